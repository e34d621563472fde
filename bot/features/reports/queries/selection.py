"""Whose resolved answers a score or a trend covers: one's own, a space's or the AI's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.forecasts.internal import crowds
from bot.features.reports.internal import markets, own_answers
from bot.features.reports.record import Record
from bot.features.training import internal
from domain.answers import Answer, standing
from domain.errors import AmbiguousError, Invalid
from domain.filters import Filters, Who
from domain.naming import shown_name
from domain.people import AI_NAME, Guest
from domain.questions import Question
from domain.spaces import Space, SpaceKind
from scoring.report import Report, build_report

_AT_ONCE = 20_000  # answers held as objects, on their way into columns


@dataclass(frozen=True)
class Selection:
    record: Record  # oldest first
    filters: Filters
    who: Who
    name: str  # of the person, the space or the AI
    team: Space | None = None
    waiting: int = 0  # questions that one has answered and that are not yet resolved


def of(actor: Actor, who: Who, filters: Filters, *, priced: bool = False) -> Selection:
    """With `priced`, yes/no answers get the crowd's price, which takes a read for each question."""
    return {Who.ME: _own, Who.TEAM: _team, Who.AI: _ai}[who](actor, filters, priced)


def own_report(actor: Actor, filters: Filters) -> Report:
    return build_report(own_answers.of(actor, filters)[0].answers, ordinal=True)


def imported_count(actor: Actor) -> int:
    return actor.tx.imported.answer_count(actor.person.id)


def _own(actor: Actor, filters: Filters, priced: bool) -> Selection:
    record, waiting = own_answers.of(actor, filters, priced=priced)
    return Selection(record, filters, Who.ME, shown_name(actor.person), waiting=waiting)


def _ai(actor: Actor, filters: Filters, priced: bool) -> Selection:
    """The AI's resolved forecasts in the space named, else this channel, else all of one's own."""
    tx = actor.tx
    spaces = [each.id for each in access.scope(actor, filters.space)]
    answered = []
    if ai_id := tx.people.guests().get(Guest.AI):
        questions = tx.questions.many(
            tx.search.resolved(spaces, replace(filters, since=None, until=None), actor.now)
        )
        answers = tx.answers.by(ai_id, [each.id for each in questions])
        answered = [(each, answers[each.id]) for each in questions if each.resolved]
    record = _record(actor, answered, filters, priced)
    return Selection(record, filters, Who.AI, AI_NAME)


def _team(actor: Actor, filters: Filters, priced: bool) -> Selection:
    """A space's resolved forecasts, whose answers hiding no longer covers.

    A channel's moderators also get the training that it wrote or assigned, as its cards tell
    those who answer. Other training is each person's own record.
    """
    space, tx = shared_space(actor, filters), actor.tx
    found = tx.search.questions([space.id], filters, actor.person.id, actor.now)
    questions = [each for each in tx.questions.many(found) if each.resolved]
    assigned = [
        each for each in tx.assignments.where(space_id=space.id) if each.home_id != space.id
    ]
    trains = assigned or any(each.training for each in questions)
    if trains and not (space.is_channel and roles.moderates(actor, space)):
        questions, assigned = [each for each in questions if not each.training], []
    asked = ((each, crowds.people_only(actor, tx.answers.each_to(each.id))) for each in questions)
    trained = []
    for assignment in assigned:
        wanted = set(
            tx.search.questions(
                [assignment.home_id], filters, actor.person.id, actor.now, bank=True
            )
        )
        in_set = [
            each
            for each in internal.questions_of(actor, assignment.home_id, assignment.set_name)
            if each.id in wanted
        ]
        enrolled = internal.enrolled_answers(actor, assignment, in_set)
        trained += [(each, enrolled[each.id]) for each in in_set]
    record = _record(actor, chain(asked, trained), filters, priced)
    return Selection(record, filters, Who.TEAM, space.name, space)


def _record(
    actor: Actor,
    answered: Iterable[tuple[Question, Iterable[Answer]]],
    filters: Filters,
    priced: bool,
) -> Record:
    """Keep the answers that stand and pass from:, to: and last:, oldest first."""
    given = ((each, answer) for each, answers in answered for answer in standing(each, answers))
    parts = [Record.of([])]
    while some := list(islice(given, _AT_ONCE)):
        parts.append(Record.of(some, markets.prices(actor, some) if priced else None))
    whole = Record.join(parts)
    parts.clear()
    return whole.dated(filters)


def shared_space(actor: Actor, filters: Filters) -> Space:
    """The space named, else this channel, else one's only channel, else the public space."""
    if filters.space is not None:
        space = access.space_named(actor, filters.space)
        if space.kind is SpaceKind.DIRECT:
            raise Invalid("Your private questions have no team.", example="/score in:private")
        return space
    if actor.here.is_channel:
        return actor.here
    shared = [
        each for each in access.spaces_of(actor, in_use=True) if each.kind is not SpaceKind.DIRECT
    ]
    channels = [each for each in shared if each.is_channel]
    if len(channels) < 2:
        return channels[0] if channels else actor.tx.spaces.public()
    raise AmbiguousError("For which space?", choices=access.choices(shared))
