"""Giving an answer, taking it back, and looking at the crowd."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.core import access, hooks, notify, units
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts.internal import alerts, cards, crowds, reminders, scores
from bot.features.forecasts.internal.outcomes import RESOLVED, result_key
from bot.features.forecasts.queries import positions
from bot.store.repositories.outbox import Notice
from domain import checks
from domain.answers import UNDO_WINDOW, Answer, Values, standing, still_open
from domain.errors import Choice, Conflict, Invalid, NotFound
from domain.hiding import Sight
from domain.positions import Position
from domain.questions import Question, Reference


@dataclass(frozen=True)
class Recorded:
    position: Position  # with the new answer in it
    answer: Answer
    replaced: Answer | None  # an earlier one from the same day
    before: Answer | None = None  # what they held until now


def give_answer(
    actor: Actor,
    target: Reference | Position,
    values: Values,
    rationale: str | None = None,
    first_said: Values | None = None,
) -> Recorded:
    """`first_said` is what `values` are a correction of.

    A front end that has read its position `to_answer` can pass that, to save reading it again.
    """
    position = _locked(actor, target)
    question, earlier = position.question, position.own
    position.require_answerable()
    checks.require_answer(question, values, rationale)
    if first_said is not None:
        checks.require_answer(replace(question, minimum=None, maximum=None), first_said, None)
    elif (held := position.held) and held.values == values:
        first_said = held.first_said  # given again, as to add a reason, it is still a correction
    # Messages come in the order sent, but only some of them say when that was.
    at = max([position.counts_from or actor.now, *(each.given_at for each in earlier)])
    day = at.astimezone(actor.zone).date() if question.training else question.day(at)
    hooks.before_answer(actor, question)
    stored, first = (
        units.to_store(question, values),
        first_said and units.to_store(question, first_said),
    )
    deferred, before = question.revealed_on(day) or position.peek_day == day, position.held
    answer = actor.tx.answers.add(
        actor.person.id,
        question,
        stored,
        at,
        rationale,
        day,
        first,
        round_number=question.round_number if question.in_round else None,
        deferred=deferred,
        blind=position.is_blind and not deferred,
        helped=position.hinted,
    )
    answer = replace(answer, values=values, first_said=first_said)
    replaced = next((each for each in earlier if each.slot == answer.slot), None)
    if question.training:  # whose truth they may now see
        return Recorded(positions.require(actor, question.reference), answer, replaced)
    reminders.plan_stale(actor, answer)
    _note_change(actor, position)
    if not earlier or question.in_round:
        cards.refresh(actor, question.id)
    forecasters = position.forecasters + (not earlier and not position.summarised)
    if forecasters >= alerts.FEWEST:
        alerts.plan(actor, question, position.space)
    position = replace(
        position, own=standing(question, [*earlier, answer]), forecasters=forecasters
    )
    return Recorded(position, answer, replaced, before)


def explain(actor: Actor, reference: Reference, reason: str) -> Answer:
    """Give the reason for the forecast that they hold, which stays as it is."""
    position = positions.require(actor, reference, to_answer=True)
    position.question.require_open(actor.now)
    if position.question.training or position.held is None:
        raise Conflict(f"You have no forecast on {reference} to explain.")
    if not reason.strip():
        raise Invalid("A reason needs some words.", field="reason")
    checks.require_answer(
        position.question, still_open(position.question, position.held.values), reason
    )
    actor.tx.answers.explain(position.held.id, reason)
    return replace(position.held, rationale=reason)


def undo(
    actor: Actor, reference: Reference | None = None, answer_id: int | None = None
) -> tuple[Question, Answer]:
    """Take back the last forecast: of all, or on one question. A button also names its answer."""
    about = access.require(actor, reference).id if reference else None
    answer = actor.tx.answers.last(actor.person.id, about)
    if answer_id is not None and (answer is None or answer.id != answer_id):
        raise Conflict("That answer has already been taken back or replaced.")
    position = positions.find(actor, answer.question_id, to_answer=True) if answer else None
    if answer is None or position is None:
        raise NotFound("You have no forecast to take back.")
    question, at = position.question, position.counts_from
    name = question.reference
    if question.training:
        raise Conflict(
            f"Your answer to {name} stands: it is a training question, and you have seen its "
            "truth. To take back a forecast, give its question's number.",
            choices=[Choice("Next", "/more")],
        )
    if at is None or _any_settled_between(question, answer.given_at, at):
        raise Conflict(f"{name} has closed or been settled, so your answer stands.")
    if at - answer.given_at > UNDO_WINDOW:
        raise Conflict(
            f"Your last forecast, on {name}, is over ten minutes old, so it stands. "
            "You can give a new one.",
            choices=[Choice(f"Answer {name}", f"/answer {name}")],
        )
    revealed = question.last_reveal_at and answer.given_at <= question.last_reveal_at
    unseen = question.in_round and answer.round_number == question.round_number
    if (revealed or position.peek_day == answer.day) and not unseen:
        raise Conflict(f"You have seen the crowd on {name}, so that answer is final.")
    actor.tx.answers.undo(answer.id, actor.now)
    _note_change(actor, position)
    # Otherwise its count is the same.
    if question.in_round or actor.tx.answers.last(actor.person.id, question.id) is None:
        cards.refresh(actor, question.id)
    return question, answer


def peek(actor: Actor, reference: Reference) -> bool:
    """Look at the crowd. True if that cost the right to change the first day's answer."""
    position = positions.require(actor, reference, to_answer=True)
    if position.question.training:
        raise Conflict("Training answers are private, so there is no crowd to show.")
    if position.sight() is not Sight.BEHIND_BUTTON:
        return False
    actor.tx.answers.note_peek(position.question.id, actor.person.id, position.own[0].day)
    return True


def _locked(actor: Actor, target: Reference | Position) -> Position:
    if isinstance(target, Reference):
        return positions.require(actor, target, to_answer=True)
    if target.locked and (target.person_id, target.at) == (actor.person.id, actor.now):
        return target
    return _locked(actor, target.question.reference)


def _note_change(work: UnitOfWork, position: Position) -> None:
    crowds.note_change(work, position)
    if position.question.resolved:  # by a message that was sent in time, and held up
        work.tx.questions.outdate([position.question.id])
        scores.plan_rescore(work, position.question.id)
        # The others may have been told already. The key keeps anyone from hearing it twice.
        resolution_id = position.question.standing_resolutions[-1].id
        notice = Notice(RESOLVED, {"question": position.question.id, "resolution": resolution_id})
        notify.to_person(
            work, position.person_id, position.space, notice, result_key(resolution_id)
        )


def _any_settled_between(question: Question, start: datetime, end: datetime) -> bool:
    """On a multi question, undoing after an option is settled would erase a known miss."""
    return any(start < each.entered_at <= end for each in question.standing_resolutions)
