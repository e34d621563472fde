"""Assigning a set and starting on it, taking a hint, and asking for less of a topic."""

from dataclasses import replace
from datetime import datetime

from bot.core import access, log, notify, roles
from bot.core.bank_loading import entry_of
from bot.core.context import Actor
from bot.features.forecasts.queries import positions
from bot.features.training import internal
from bot.features.training.internal import ASSIGNED
from bot.features.training.queries import sets, streaks
from bot.store.repositories.outbox import Notice
from domain import checks
from domain.errors import Conflict, Invalid, NotFound
from domain.questions import Lock, Reference
from domain.spaces import SpaceKind
from domain.training import Assignment

FIRST_STEP = "Think of a few similar cases that you do know, and start from those."


def assign(actor: Actor, space_id: int, name: str, due_at: datetime | None = None) -> Assignment:
    tx, space = actor.tx, access.require_space(actor, space_id)
    if not space.is_channel:
        raise Invalid("A set is assigned in a channel.", field="space")
    roles.require_moderator(actor, space, "assign a set")
    checks.require_future_close(due_at, actor.now, "due")
    chosen = sets.find(actor, space.id, name, own_too=True)
    access.require_postable(actor, space)
    home_id = chosen.space_id or space.id
    if tx.spaces.get(home_id).kind is SpaceKind.DIRECT:
        # Nobody else can see a private set, so it moves to where it is assigned.
        for question_id in tx.training.in_set(home_id, chosen.name):
            if question := tx.questions.find(question_id, Lock.EXCLUSIVE):
                tx.questions.save(replace(question, space_id=space.id))
        home_id = space.id
    assigned = tx.assignments.add(space.id, home_id, chosen.name, actor.now, due_at)
    internal.plan(actor, assigned, actor.person.id)
    log.record_in(actor, space, f"assigned the set {chosen.name}")
    notice = Notice(ASSIGNED, {"assignment": assigned.id, "zone": actor.zone.key})
    thread = actor.thread if space.id == actor.here.id else None
    notify.to_channel(actor, space, notice, f"{ASSIGNED}:{actor.key}", thread=thread)
    return assigned


def begin(actor: Actor, assignment_id: int) -> Assignment:
    """Join an assignment, which lets its moderators see one's answers to the set."""
    for assigned in actor.tx.assignments.where(id=assignment_id):
        if access.belongs(actor, actor.tx.spaces.get(assigned.space_id)):
            actor.tx.assignments.enrol(assigned.id, actor.person.id)
            return assigned
    raise NotFound("I can't find that assignment.", example="/sets")


def take_hint(actor: Actor, reference: Reference) -> str:
    """Before an answer, this marks that answer as helped."""
    position = positions.require(actor, reference, to_answer=True)
    question, entry = position.question, entry_of(position.question)
    if not question.training:
        raise Conflict(f"{reference} is a forecast, so it has no hint. {FIRST_STEP}")
    hint = entry.hint if entry else question.hint
    if hint and position.can_answer:
        actor.tx.answers.note_peek(question.id, actor.person.id, streaks.today(actor))
    if hint is None:
        raise Conflict(f"{reference} has no hint of its own. {FIRST_STEP}")
    return hint


def want_less(actor: Actor, reference: Reference) -> str:
    """Have a bank question's topic come more rarely or, the second time, not at all."""
    if (entry := entry_of(access.require(actor, reference))) is None:
        raise Invalid(f"{reference} is not from the question bank. You can skip it.")
    if (less := actor.person.preferences.less).count(entry.topic) < 2:
        actor.prefer(less=(*less, entry.topic))
    return entry.topic
