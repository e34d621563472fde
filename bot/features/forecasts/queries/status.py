"""What a team believes about each question, and how that has moved."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.core import access
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts import arrays
from bot.features.forecasts.internal import crowds
from bot.features.forecasts.queries import listing, positions
from domain import hiding
from domain.answers import Probabilities, Values
from domain.crowds import Day
from domain.errors import Invalid
from domain.filters import OPEN_FORECASTS, Filters, Type
from domain.hiding import Sight
from domain.naming import is_named, name_of
from domain.questions import Question, closing_soonest
from domain.spaces import Space

WEEK = timedelta(days=7)
# A middle estimate that moves by half the range's width counts as much as 15 points do.
_PER_WIDTH = 0.3


@dataclass(frozen=True)
class Standing:
    """What it says of the crowd is None unless `sight` is open."""

    question: Question
    forecasters: int
    mine: Values | None
    sight: Sight
    crowd: Values | None = None
    before: Values | None = None  # a week ago or, if it is newer, at the end of its first day
    since: date | None = None  # that first day
    newest: datetime | None = None  # the last answer's time
    joined: date | None = None  # the day of the asker's first answer
    reason: tuple[str, str] | None = None  # the newest that may be shown, after its author's name
    days: Sequence[Day] = ()  # only on request

    @property
    def move(self) -> float:
        """Its size, as a change of probability."""
        now, then = self.crowd, self.before
        if isinstance(now, Probabilities) and isinstance(then, Probabilities):
            pairs = zip(now.each, then.each, strict=True)
            return max(
                (abs(float(a - b)) for a, b in pairs if a is not None and b is not None), default=0
            )
        new, old = (each and arrays.three_points(each) for each in (now, then))
        if not new or not old or new[1] == old[1]:
            return 0
        return min(1, _PER_WIDTH * abs(new[1] - old[1]) / ((old[2] - old[0]) or math.ulp(1)))


def standings(actor: Actor, filters: Filters, *, posted: bool = False) -> list[Standing]:
    """Biggest move first, and then closing soonest. A hidden move counts as none.

    What is `posted` in this channel holds only what all its members may see.
    """
    if posted and (not actor.here.is_channel or access.scope(actor, filters.space) != [actor.here]):
        raise Invalid(
            "Only a channel's own questions can be posted, in that channel.", field="post"
        )
    ids = listing.matching(actor, replace(filters, type=Type.FORECAST))
    questions = closing_soonest(listing.load(actor, ids))
    return _by_move(for_all(actor, each) if posted else of(actor, each) for each in questions)


def in_channel(work: UnitOfWork, space: Space) -> list[Standing]:
    """A channel's open questions, as all its members may see them."""
    ids = work.tx.search.questions([space.id], OPEN_FORECASTS, None, work.now)
    return _by_move(for_all(work, each) for each in closing_soonest(work.tx.questions.many(ids)))


def of(actor: Actor, question: Question, *, by_day: bool = False) -> Standing:
    position = positions.of(actor, question)
    held, joined = position.held, position.own[0].day if position.own else None
    mine = held.values if held else None
    bare = Standing(question, position.forecasters, mine, position.sight(), joined=joined)
    return _with_crowd(actor, bare, position.space, actor.person.id, by_day=by_day)


def for_all(work: UnitOfWork, question: Question) -> Standing:
    sight = hiding.sight(question, (), work.now)
    bare = Standing(question, crowds.turnout(work, question), None, sight)
    return _with_crowd(work, bare, work.tx.spaces.get(question.space_id), None)


def _by_move(found: Iterable[Standing]) -> list[Standing]:
    return sorted(found, key=lambda each: -round(each.move, 2))


def _with_crowd(
    work: UnitOfWork, bare: Standing, space: Space, me: int | None, *, by_day: bool = False
) -> Standing:
    if bare.sight is not Sight.OPEN or not bare.forecasters:
        return bare
    moves = crowds.moves(work, bare.question, WEEK, by_day=by_day)
    last = sorted(moves.held, key=lambda each: (each.given_at, each.id), reverse=True)
    people = work.tx.people.many(each.person_id for each in last if each.rationale)
    reasons = (
        (name_of(person, space, me), each.rationale)
        for each in last
        if each.rationale and (person := people.get(each.person_id)) and is_named(person, space)
    )
    return replace(
        bare,
        crowd=moves.figure,
        before=moves.before,
        since=moves.since,
        days=moves.days,
        newest=last[0].given_at if last else None,
        reason=next(reasons, None),
    )
