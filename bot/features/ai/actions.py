"""Giving the AI work, and starting and stopping its audit."""

from dataclasses import replace

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.ai import queries
from bot.features.ai.internal import audits, budget, gating, tasks
from bot.features.ai.model.audit_plan import Size
from domain import limits
from domain.ai import Audit, Opinion, Task, TaskKind
from domain.errors import Conflict, Invalid
from domain.questions import Lock, Reference

MOST_WAITING = 5  # for one account


def request(
    actor: Actor, kind: TaskKind, reference: Reference | None, words: str = ""
) -> Task | Opinion:
    """Queue a task. If it has a forecast from today, and nothing is new, return that."""
    _require_on(actor)
    alone = kind in (TaskKind.DRAFT, TaskKind.READ)
    if alone != (reference is None) or (reference is None and not words.strip()):
        raise Invalid(
            "A draft or a reading takes words, and the other tasks a question.", field="question"
        )
    limits.require_length("That", words, limits.COMMAND, field="words")
    question = access.require(actor, reference) if reference else None
    channel_id = actor.here.id if actor.here.is_channel else None
    about = question.id if question else None
    task = Task(0, kind, actor.now, actor.identity.id, channel_id, about, words, actor.thread)
    if question:
        tasks.require_fit(actor, kind, question)
    spaces = tasks.spaces_of(actor, task, question, actor.person.id)
    budget.require(actor, spaces)
    tasks.require_allowed(spaces)
    if question and not tasks.is_scored(actor, task, question):
        tasks.require_sight(actor, question)
    repeats = question and kind is TaskKind.FORECAST and not words
    if question and repeats and (made := tasks.forecast_today(actor, question)):
        return replace(made, raw=None)  # its figures may be hidden, which `queries.forecast` knows
    waiting = actor.tx.ai.tasks(identity_id=actor.identity.id)
    if any((each.kind, each.question_id, each.words) == (kind, about, words) for each in waiting):
        raise Conflict("The AI is already working on that.")
    if len(waiting) >= MOST_WAITING:
        raise Conflict(f"The AI has {MOST_WAITING} things to do for you. Let it finish first.")
    actor.tx.ai.add_task(task)
    return task


def say_still_open(actor: Actor, reference: Reference) -> None:
    """Decide a sweep in which the AI asked for help."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_moderator(actor, access.space_of(actor, question), "review")
    unsure = {
        each.option for each in actor.tx.ai.verdicts(question_id=question.id) if each.asks_for_help
    }
    gating.note_rejection(actor, question, unsure, "still open")


def start_audit(actor: Actor, size: Size, ticket: str) -> tuple[Audit | None, bool]:
    """Return the audit under way, if any, and whether this started it.

    None starts without the `ticket` of the cost that was shown, so an old button buys nothing.
    """
    _require_admin(actor, "start")
    if running := audits.running(actor):
        if running.hitch and not audits.is_stale(actor, running):
            running = audits.start(actor, Size(running.size), running.identity_id)
        return running, False
    if ticket != queries.audit_offer(actor, size)[1]:
        return None, False
    return audits.start(actor, size, actor.identity.id), True


def stop_audit(actor: Actor) -> Audit:
    _require_admin(actor, "stop")
    if (running := audits.running(actor)) is None:
        raise Conflict("No audit is running.", example="/ai audit")
    return audits.pause(actor, running.id, "an admin stopped it")


def _require_on(actor: Actor) -> None:
    if actor.policy.ai_model is None:
        raise Conflict("The AI is off.")


def _require_admin(actor: Actor, deed: str) -> None:
    queries.require_admin(actor, deed)
    _require_on(actor)
    audits.lock(actor)
