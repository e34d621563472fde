"""Where the asker stands on a question, and what hiding lets them see of the crowd."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.core import access, units
from bot.core.context import Actor
from bot.features.forecasts.internal import crowds
from bot.store.repositories.positions import Facts
from domain.answers import Answer, Probabilities, Values, standing
from domain.crowds import Day, Spread
from domain.hiding import Sight, shown_options
from domain.naming import is_named, name_of
from domain.people import Person
from domain.positions import Position
from domain.questions import Kind, Lock, Question, Reference
from domain.spaces import Space, SpaceKind

MOST_NAMED = 15


@dataclass(frozen=True)
class Named:
    name: str
    answer: Answer
    is_guest: bool


@dataclass(frozen=True)
class VisibleCrowd:
    people: int
    figure: Values | None = None
    spread: Spread | None = None
    taken_at: datetime | None = None  # of a summary, which may lag
    named: tuple[Named, ...] = ()  # the guests, and the others who answered last
    unnamed: int = 0
    plain: Values | None = None
    of_one_day: bool = False


def find(actor: Actor, wanted: Reference | int, *, to_answer: bool = False) -> Position | None:
    """With `to_answer`, no resolution can come between this and an answer."""
    question = actor.tx.questions.find(wanted, Lock.SHARED if to_answer else None)
    if question is None:
        return None
    facts = actor.tx.positions.of(question, actor.person.id, crowds.POPULAR, actor.here)
    if not access.belongs(actor, facts.space):
        return None
    access.note_looking(actor, question, facts.space)
    question = access.as_seen(actor, question, answered=bool(facts.answers))
    return _position(actor, question, facts, locked=to_answer)


def require(actor: Actor, reference: Reference, *, to_answer: bool = False) -> Position:
    if (position := find(actor, reference, to_answer=to_answer)) is None:
        raise access.no_such_question(reference)
    return position


def of(actor: Actor, question: Question) -> Position:
    """For a question that has been read already."""
    facts = actor.tx.positions.of(question, actor.person.id, crowds.POPULAR, actor.here)
    if not access.belongs(actor, facts.space):
        raise access.no_such_question(question.reference)
    return _position(actor, question, facts, locked=False)


def crowd(actor: Actor, position: Position) -> VisibleCrowd:
    if position.person_id != actor.person.id:
        position = of(actor, position.question)
    question, is_open = position.question, position.sight() is Sight.OPEN
    if not is_open and (question.training or not shown_options(question)):
        return VisibleCrowd(position.forecasters)
    whole, others, answers = crowds.with_latest(actor, position, MOST_NAMED)
    figure = whole.figure
    if not is_open:
        # A rationale may speak of the options that are still open, so it stays hidden.
        parts = ((each, _shown_only(question, each.values)) for each in answers)
        answers = [
            replace(each, values=part, rationale=None, first_said=None)
            for each, part in parts
            if part
        ]
        figure = figure and _shown_only(question, figure)
    people = actor.tx.people.many(each.person_id for each in answers)
    named = (_named(actor, position.space, people[each.person_id], each) for each in answers)
    unnamed = whole.people - others - bool(position.own) if others == MOST_NAMED else 0
    seen = VisibleCrowd(whole.people, figure, None, whole.taken_at, tuple(named), unnamed)
    if not is_open:
        return seen
    return replace(seen, spread=whole.spread, plain=whole.plain, of_one_day=whole.of_one_day)


def crowd_by_day(
    actor: Actor, question: Question, option: int
) -> list[tuple[date, Sequence[float | None]]]:
    """One option's probability, or P10, P50 and P90, at the end of each day with an answer."""
    position = of(actor, question)
    if position.space.kind is SpaceKind.DIRECT or position.sight(option) is not Sight.OPEN:
        return []
    whole = question.kind.continuous
    return [
        (each.day, each.figures if whole else [each.figures[option]])
        for each in crowds.by_day(actor, question)
    ]


def crowd_days(actor: Actor, question: Question) -> list[Day]:
    """The crowd at the end of each day with an answer, or nothing while any of it is hidden."""
    is_open = of(actor, question).sight() is Sight.OPEN and not question.training
    return crowds.by_day(actor, question) if is_open else []


def history(actor: Actor, question: Question) -> list[Named]:
    """Every answer that stands and that they may see, oldest first.

    Of a popular question it has only the people who answered last.
    """
    position, tx = of(actor, question), actor.tx
    answers = position.own
    if position.sight() is Sight.OPEN and not question.training:
        stored = tx.crowds.stored(question.id)
        some = [actor.person.id, *position.guests, *stored.recent] if stored else None
        answers = standing(
            question,
            tx.answers.of_people(question.id, some) if some else tx.answers.to(question.id),
        )
    people = tx.people.many(each.person_id for each in answers)
    return [
        Named(name_of(actor.person, position.space, each.person_id), each, False)
        if each.person_id == actor.person.id
        else _named(actor, position.space, people[each.person_id], each)
        for each in answers
    ]


def _position(actor: Actor, question: Question, facts: Facts, *, locked: bool) -> Position:
    own = [
        replace(
            each,
            values=units.to_show(question, each.values),
            first_said=each.first_said and units.to_show(question, each.first_said),
        )
        for each in standing(question, facts.answers)
    ]
    return Position(
        question=question,
        space=facts.space,
        person_id=actor.person.id,
        at=actor.now,
        counts_from=_counts_from(actor, question),
        own=own,
        peek_day=None if question.training else facts.peek_day,
        hinted=question.training and facts.peek_day is not None,
        guests=facts.guests,
        forecasters=facts.forecasters,
        summarised=facts.summarised,
        popular=not question.training and (facts.summarised or facts.has_many),
        locked=locked,
    )


def _counts_from(actor: Actor, question: Question) -> datetime | None:
    """An answer counts from the time that it was sent, even if an outcome was stored first."""
    if question.is_open(actor.now):
        return max(actor.acted_at, min(question.opened_at, actor.now))
    at = max(actor.sent_at or actor.now, question.opened_at)
    ended = question.voided or question.retired or question.past_close(at)
    known_at = None if question.training else question.known_at()
    return None if ended or (known_at and known_at <= at) else at


def _named(actor: Actor, space: Space, person: Person, answer: Answer) -> Named:
    if not is_named(person, space):
        answer = replace(answer, id=0, person_id=0, rationale=None)
    return Named(name_of(person, space, actor.person.id), answer, person.is_guest)


def _shown_only(question: Question, values: Values) -> Probabilities | None:
    if question.kind is not Kind.MULTI or not isinstance(values, Probabilities):
        return None
    shown = shown_options(question)
    each = tuple(p if option in shown else None for option, p in enumerate(values.each))
    return Probabilities(each) if any(p is not None for p in each) else None


def last_answered(actor: Actor) -> tuple[Question, datetime] | None:
    """The question that they answered last, if that was within the hour, and when."""
    last = actor.tx.answers.last(actor.person.id, None)
    recent = last is not None and actor.now - last.given_at < timedelta(hours=1)
    question = access.find(actor, last.question_id) if last and recent else None
    return (question, last.given_at) if last and question else None
