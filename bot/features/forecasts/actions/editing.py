"""Changing a question after it was asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.core import access, hooks, log, notify, roles
from bot.core.context import Actor
from bot.features.forecasts import changes
from bot.features.forecasts.internal import (
    cards,
    crowds,
    outcomes,
    queue,
    reminders,
    reopening,
    rewording,
    scores,
)
from bot.features.forecasts.internal.rewording import REOPENED, REWORDED
from bot.features.forecasts.queries import positions, rights
from bot.store.repositories.outbox import Notice
from domain import checks, pauses
from domain.answers import Points, standing
from domain.bounds import firm
from domain.drafts import Meaning
from domain.errors import Choice, Conflict, Forbidden, Invalid
from domain.hiding import Sight, require_no_looser, shown_since
from domain.people import Identity
from domain.proposals import Proposal
from domain.questions import Lock, Question, Reference
from domain.spaces import Space

# Answers point into these, so they could not be read after a change.
LOCKED = ("kind", "options", "unit")


@dataclass(frozen=True)
class Edited:
    old: Question
    new: Question  # another question, if the old one was voided and asked anew


def edit(
    actor: Actor,
    reference: Reference,
    wanted: Mapping[str, Any],
    meaning: Meaning | None = None,
    implied_closes: Sequence[datetime | None] = (),
) -> Edited | Proposal:
    """`wanted` holds new values by the names of `Draft`'s fields.

    A new meaning voids an answered question and asks it anew, or else proposes that. If the new
    wording has just one of `implied_closes`, the new question takes it.
    """
    old = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, old, "change")
    new, truth = _checked(actor, old, wanted), wanted.get("truth")
    _require_may_reword(actor, old, new)
    if meaning is Meaning.CHANGED and changes.of_wording(old, new):
        if rewording.needs_voiding(actor, old):
            draft = rewording.successor(actor, old, wanted, implied_closes)
            if rights.may_void(actor, old):
                return Edited(old, rewording.ask_anew(actor, old, draft))
            return rewording.propose(actor, old, draft)
        actor.tx.ai.withdraw(old.id)
    _require_allowed(actor, old, new)
    if meaning is None:
        rewording.ask_if_meaning_changed(actor, old, new)
    edited = _save(actor, old, new)
    if truth is not None and truth != edited.outcomes:
        edited = outcomes.correct(actor, edited, truth, None, None)
    if wanted.get("space") is not None:
        edited = _move(actor, edited, access.space_named(actor, wanted["space"]))
    return Edited(old, edited)


def hand_over(actor: Actor, reference: Reference, account: Identity) -> Question:
    """The new owner has an author's rights, and is asked for the outcome."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, question, "hand over")
    space, owner = access.space_of(actor, question), actor.tx.people.get(account.person_id)
    if question.training or not space.is_channel:
        raise Conflict("Only a channel's forecast question can change its owner.")
    if not access.has_member(actor, space, account):
        raise Invalid(f"{owner.name} is not a member of {space.name}.", field="owner")
    question = actor.tx.questions.save(replace(question, author_id=owner.id))
    log.record(actor, question, "changed owner")
    if question.resolved:
        scores.plan_rescore(actor, question.id)
    return question


def close(actor: Actor, reference: Reference, why: str | None = None) -> Question:
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, question, "close")
    checks.require_reason(why)
    if question.training:
        raise Conflict(
            f"{question.reference} is a training question, which never closes.",
            example=f"/void {question.reference.number}",
        )
    if not question.is_open(actor.now):
        raise Conflict(f"{question.reference} already takes no answers.")
    closed = actor.tx.questions.save(replace(question, closes_at=actor.now))
    log.record(actor, closed, "closed", why)
    reminders.plan_question(actor, closed)
    cards.refresh(actor, closed.id)
    return closed


def delete(actor: Actor, reference: Reference, why: str | None = None) -> None:
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, question, "delete")
    checks.require_reason(why)
    if set(actor.tx.answers.forecasters(question.id)) - {actor.person.id}:
        raise Conflict(
            f"Others have answered {question.reference}, so it cannot be deleted. "
            "A moderator can void it.",
            example=f"/void {question.reference.number}",
        )
    log.record(actor, question, "deleted", why)
    hooks.before_edit(actor, question, None)
    queue.overtake(actor, question)
    actor.tx.questions.delete(question.id)
    cards.refresh(actor, question.id)


def _require_answers_inside(actor: Actor, old: Question, new: Question) -> None:
    was, wanted = firm(old), firm(new)
    if wanted.holds(was.low, was.high):
        return
    name, seen = old.reference, positions.of(actor, old).sight()
    # Whatever the answers are: if the reply depended on them, a few tries would find them.
    if seen is not Sight.OPEN and crowds.has_others(actor, old, actor.person.id):
        peek = [Choice("Show the crowd", f"/crowd {name}")] if seen is Sight.BEHIND_BUTTON else []
        raise Conflict(
            f"{name} has answers that are hidden from you, so you can only widen its min: and "
            "max:. Checking narrower ones would give those answers away.",
            choices=peek,
        )
    for answer in standing(old, actor.tx.answers.each_to(old.id)):
        if isinstance(answer.values, Points) and not wanted.holds(*answer.values.values):
            side, key = ("below", "min")
            if min(answer.values.values) >= wanted.low:
                side, key = ("above", "max")
            raise Conflict(
                f"An answer to {name} goes {side} that {key}, so nothing was changed.",
                choices=[Choice("Details", f"/show {name}")],
            )


def _checked(actor: Actor, old: Question, wanted: Mapping[str, Any]) -> Question:
    if unknown := wanted.keys() - {*changes.FIELDS.values(), "truth", "space"}:
        raise Invalid("A question has no such field.", field=min(unknown))
    new, truth = changes.applied(old, wanted), wanted.get("truth")
    if truth is not None and not old.training:
        raise Invalid(
            "Only a training question has a truth. A forecast is resolved.", field="truth"
        )
    checks.require_question(new, truth)
    if new.closes_at != old.closes_at:
        checks.require_future_close(new.closes_at, actor.now)
    if truth is None and old.outcomes and (new.minimum, new.maximum) != (old.minimum, old.maximum):
        rights.require_truth_known(actor, old)
        checks.require_possible(
            new, *(o.value for o in old.outcomes if o.value is not None and not o.bound)
        )
    return new


def _require_may_reword(actor: Actor, old: Question, new: Question) -> None:
    if old.outcomes and not old.training and changes.bear_on_meaning(old, new):
        space = access.space_of(actor, old)
        roles.require_moderator(actor, space, "reword a question that has an outcome")


def _require_allowed(actor: Actor, old: Question, new: Question) -> None:
    hooks.before_edit(actor, old, new)
    _require_unlocked(actor, old, new)
    rehidden = (new.hide, new.hidden_until) != (old.hide, old.hidden_until)
    if rehidden and actor.tx.crowds.forecasters(old.id, 1):
        _require_may_hide(actor, old, new)
    if new.closes_at != old.closes_at and not old.training and (old.resolved or old.voided):
        raise Conflict(
            f"{old.reference} has ended, so its close cannot move.",
            example=f"/unresolve {old.reference.number}",
        )
    reopening.require_allowed(actor, old, new)
    _require_answers_inside(actor, old, new)


def _save(actor: Actor, old: Question, new: Question) -> Question:
    """Store an edit that is allowed. The caller holds the exclusive lock."""
    if not (changed := changes.between(old, new)):
        return old
    if "closes" in changed and (pause := pauses.since_close(old, actor.now)):
        actor.tx.questions.add_pause(old.id, pause)
    revealed_at = reopening.still_shown(actor, old).revealed_at
    edited = actor.tx.questions.save(replace(new, revealed_at=revealed_at))
    log.record(actor, edited, f"changed {changes.for_log(changed)}")
    if "closes" in changed:
        reminders.plan_question(actor, edited)
    reminders.plan_showing(actor, edited)
    cards.refresh(actor, edited.id)
    if edited.resolved:
        scores.plan_rescore(actor, edited.id)
    space, reworded = actor.tx.spaces.get(edited.space_id), changes.of_wording(old, edited)
    if reworded:
        hooks.question_changed(actor, edited)
    if changes.bear_on_meaning(old, edited):
        _tell(actor, REWORDED, edited, space, changes=reworded)
    if not old.is_open(actor.now) and edited.is_open(actor.now):
        _tell(actor, REOPENED, edited, space)
        notice = Notice(REOPENED, {"question": edited.id})
        notify.to_channel(actor, space, notice, f"{REOPENED}:{edited.id}:{edited.revision}")
    return edited


def _move(actor: Actor, question: Question, space: Space) -> Question:
    """Take a question to another space, while it is still its author's alone."""
    if question.author_id != actor.person.id:
        raise Forbidden(f"Only its author can move {question.reference}.")
    if space.id == question.space_id:
        return question
    if set(actor.tx.answers.forecasters(question.id)) - {actor.person.id}:
        raise Conflict(f"Others have answered {question.reference}, so it stays where it is.")
    if question.outcomes and not question.training:
        raise Conflict(f"{question.reference} has an outcome, so it stays where it is.")
    if rights.needs_review(actor, space):
        raise Forbidden(
            f"Questions for {space.name} go to its moderators first, so ask it afresh there.",
            example=f"/ask Will it rain tomorrow? in:{access.handle(space)}",
        )
    hooks.before_edit(actor, question, replace(question, space_id=space.id))
    access.require_postable(actor, space)
    queue.overtake(actor, question)
    log.record(actor, question, "moved to another space")
    # The AI's reasons may repeat what was pasted for it in the space that the question leaves.
    actor.tx.ai.withdraw(question.id)
    # Nobody in the new space has seen its answers.
    hidden = replace(
        question,
        revealed_at=None,
        revealed_options=frozenset(),
        last_reveal_at=None,
        round_started_at=None,
    )
    moved = actor.tx.questions.save(replace(hidden, space_id=space.id))
    hooks.question_changed(actor, moved)
    hooks.question_asked(actor, moved)
    cards.refresh(actor, moved.id)
    cards.post(actor, moved, space)
    return moved


def _require_unlocked(actor: Actor, old: Question, new: Question) -> None:
    locked, name = [key for key in changes.between(old, new) if key in LOCKED], old.reference
    if not locked or (locked == ["unit"] and old.unit is None):
        return
    # The AI's answer locks nothing, or an author could not mend a slip where it answers at
    # once. A refusal brings it back.
    actor.tx.ai.withdraw(old.id)
    # Undone answers and reversed outcomes lock it too: they are kept, and must still fit.
    if old.resolutions or actor.tx.answers.to(old.id):
        raise Conflict(
            f"{name} has an answer or an outcome, so its {locked[0]} cannot change. "
            "Void it and ask again.",
            choices=[Choice("Void it and ask anew", "meaning:changed")],
        )


def _require_may_hide(actor: Actor, old: Question, new: Question) -> None:
    if shown_since(old, actor.now):
        raise Conflict(f"Answers to {old.reference} have been shown to all, so they stay shown.")
    require_no_looser(old, new)
    # Otherwise an author could read the answers, and then keep them from everyone else.
    if positions.of(actor, old).sight() is Sight.OPEN and crowds.has_others(
        actor, old, actor.person.id
    ):
        space = access.space_of(actor, old)
        roles.require_moderator(actor, space, "hide answers that you have been able to see")


def _tell(actor: Actor, kind: str, question: Question, space: Space, **details: object) -> None:
    notice = Notice(kind, {"question": question.id, **details})
    key = f"{kind}:{question.id}:{question.revision}"
    notify.to_forecasters(actor, question.id, space, notice, key, but=actor.person.id)
