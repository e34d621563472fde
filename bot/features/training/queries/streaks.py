"""A person's days of training: their streak, and today's answers."""

import heapq
from dataclasses import dataclass
from datetime import date
from operator import itemgetter

from bot.core.context import Actor
from bot.features.forecasts import arrays
from bot.features.forecasts.internal import scores
from domain.answers import standing
from domain.streaks import DAY, Streak, streak_on
from scoring.answers import DiscreteAnswer, RangeAnswer


def today(actor: Actor) -> date:
    return actor.now.astimezone(actor.zone).date()


def streak(actor: Actor) -> Streak:
    """A day counts with an answer to a question or a drill, or with a finished lesson."""
    tx, me, now = actor.tx, actor.person.id, today(actor)
    others = (
        [(at, None) for at in each]
        for each in (tx.drills.answer_times(me), tx.course.finish_times(me))
    )
    times = heapq.merge(tx.training.answer_times(me), *others, key=itemgetter(0), reverse=True)
    days: set[date] = set()
    earliest = now
    for given_at, own_day in times:
        day = own_day or given_at.astimezone(actor.zone).date()
        # No streak spans such a gap, even with days put out of order by a change of zone. The one
        # before it matters only until the new one has begun.
        if day < earliest - 5 * DAY and earliest < now:
            break
        days.add(day)
        earliest = min(day, earliest)
    return streak_on(now, days)


def trained_today(actor: Actor) -> int:
    return len(_todays(actor))


@dataclass(frozen=True)
class Marked:
    scored: DiscreteAnswer | RangeAnswer
    points: float | None
    helped: bool


def marked_today(actor: Actor) -> list[Marked]:
    questions = [each for each in actor.tx.questions.many(_todays(actor)) if each.resolved]
    given = actor.tx.answers.by(actor.person.id, [each.id for each in questions])
    return [
        Marked(arrays.judged(each, answer), scores.earned(each, answer), answer.helped)
        for each in questions
        for answer in standing(each, given[each.id])
    ]


def _todays(actor: Actor) -> list[int]:
    return actor.tx.training.questions_on(actor.person.id, today(actor), actor.now - 3 * DAY)
