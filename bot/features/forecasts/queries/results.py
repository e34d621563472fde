"""Scores on one question: one's own, and what its whole space may be told."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import access
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts import arrays, crowd_record
from bot.features.forecasts.internal import crowds, scores
from bot.features.forecasts.queries import positions
from domain.answers import Values, latest, standing
from domain.crowds import Crowd
from domain.errors import Forbidden
from domain.naming import shown_name
from domain.questions import Question
from domain.resolutions import Resolution
from domain.scores import Score, Spell
from domain.spaces import SpaceKind
from scoring.answers import DiscreteAnswer, RangeAnswer
from scoring.training import discrete_points

PODIUM = 5


@dataclass(frozen=True)
class OwnScore:
    pending: bool = False  # a job is still scoring a popular question
    score: Score | None = None
    spells: Sequence[Spell] = ()


def own_score(actor: Actor, question: Question) -> OwnScore | None:
    """None unless it is a resolved forecast that they answered."""
    if not question.resolved or question.training or not positions.of(actor, question).own:
        return None
    if scores.is_pending(actor, question):
        return OwnScore(pending=True)
    own = scores.own(actor, question, actor.person.id)
    return OwnScore(score=own, spells=scores.spells(actor, question, own) if own else ())


def own_points(
    actor: Actor, question: Question
) -> tuple[DiscreteAnswer | RangeAnswer, float | None]:
    """Their training answer beside its truth, in the stored unit, and what it earns."""
    given = actor.tx.answers.to(question.id, actor.person.id)
    stored = actor.tx.questions.get(question.id)
    if (
        not stored.training
        or (answer := latest(standing(stored, given)).get(actor.person.id)) is None
    ):
        raise Forbidden(f"Answer {question.reference} first.")
    return arrays.judged(stored, answer), scores.earned(stored, answer)


def private_result(
    actor: Actor, question: Question
) -> tuple[DiscreteAnswer | RangeAnswer, float | None, bool] | None:
    """For a resolved prediction of one's own: the last answer beside the outcome, the points of
    a probability, and whether they are a mean over several answers."""
    position = positions.of(actor, question)
    if position.space.kind is not SpaceKind.DIRECT or not (question.resolved and position.held):
        return None
    scored = arrays.judged(question, position.held)
    if isinstance(scored, RangeAnswer):
        return scored, None, False
    changed = any(each.values != position.held.values for each in position.own)
    daily = scores.own(actor, question, actor.person.id) if changed else None
    return scored, discrete_points(scored, daily.score if daily else None), daily is not None


def late_forecasters(actor: Actor, question: Question) -> int:
    """How many people answered after its last outcome was known."""
    question = access.require(actor, question.reference)
    if (
        question.training
        or not question.resolutions
        or question.resolutions[-1].known_at >= actor.now
    ):
        return 0
    return actor.tx.crowds.late(question.id, question.resolutions[-1].known_at)


@dataclass(frozen=True)
class Results:
    crowd: Crowd
    podium: list[tuple[int, str, Score]]  # rank, name and score
    guests: list[tuple[str, Score]]


def turnout(work: UnitOfWork, question: Question) -> tuple[int, list[str]]:
    """How many people have answered, and which guests have."""
    return crowds.turnout(work, question), work.tx.answers.guests(question.id)


def results(work: UnitOfWork, question: Question) -> Results | None:
    """None until its resolution has lifted the hiding. Only a channel's are announced."""
    if (
        question.training
        or not question.resolved
        or not work.tx.spaces.get(question.space_id).is_channel
    ):
        return None
    best = scores.ranked(work, question)[:PODIUM]
    people = work.tx.people.many(each.person_id for _, each in best)
    podium = [(rank, shown_name(people[each.person_id]), each) for rank, each in best]
    guests = (
        (name, work.tx.scores.own(question, id_)) for name, id_ in work.tx.people.guests().items()
    )
    return Results(crowds.of(work, question), podium, [(name, own) for name, own in guests if own])


def crowd_in_the_end(work: UnitOfWork, question: Question) -> tuple[Values, Values] | None:
    """Once it is resolved: the last figure of two or more people, and that held over time."""
    if question.training or not question.resolved:
        return None
    days = crowds.by_day(work, question)
    held = crowd_record.held_over_time(question, days)
    last = arrays.as_values(question, days[-1].figures) if days else None
    return (last, held) if last and held and max(each.people for each in days) > 1 else None


def interested_resolver(work: UnitOfWork, question: Question, resolution: Resolution) -> str | None:
    """The resolver's name, if they forecast it too and were not alone in that."""
    resolver_id = resolution.resolver_id
    if not resolver_id or not crowds.forecast_among_others(work, question, resolver_id):
        return None
    named = work.tx.spaces.get(question.space_id).is_channel
    return shown_name(work.tx.people.get(resolver_id)) if named else "a moderator"
