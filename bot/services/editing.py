"""Changing a question after it was asked."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.parsing.asking import quote
from bot.services import access, ai_tasks, asking, cards, log, post, queue, reminders, roles, scores
from bot.services.context import Context
from bot.store.outbox import Notice
from domain.errors import DomainError
from domain.hiding import require_no_looser
from domain.questions import Question
from domain.spaces import Space

REWORDED = "reworded"
REOPENED = "reopened"
# What an answer means rests on these.
LOCKED = ("kind", "options", "unit")
# The words that people type, where a field has another name.
KEYS = {"closes_at": "closes", "set_name": "set", "tags": "tag"}


def edit(ctx: Context, question: Question, changes: Mapping[str, Any]) -> Question:
    """Apply changes, keyed by the fields of `Question`. The caller holds the exclusive lock."""
    roles.require_author_or_moderator(ctx, question, "change")
    changes = {key: new for key, new in changes.items() if new != getattr(question, key)}
    if not changes:
        return question
    if question.outcomes and not question.training and changes.keys() & {"text", "details"}:
        space = ctx.tx.spaces.get(question.space_id)
        roles.require_moderator(ctx, space, "reword a question that has an outcome")
    _require_unlocked(ctx, question, changes)
    if "hide" in changes and (
        ctx.tx.answers.forecasters(question.id) or ctx.tx.ai.has_answered(question.id)
    ):
        require_no_looser(question, changes["hide"])
    if "closes_at" in changes and not question.training and (question.resolved or question.voided):
        raise DomainError(
            f"{question.reference} has ended, so its close cannot move.",
            example=f"/unresolve {question.reference.number}",
        )
    edited = ctx.tx.questions.save(replace(question, **changes))
    log.record(ctx, edited, "changed " + ", ".join(KEYS.get(key, key) for key in changes))
    if "closes_at" in changes:
        reminders.plan_question(ctx, edited)
    cards.refresh(ctx, edited.id)
    if edited.resolved:
        scores.plan_rescore(ctx, edited.id)
    if changes.keys() & {"text", "details", "source", *LOCKED}:
        ai_tasks.offer(ctx, edited)
    space = ctx.tx.spaces.get(edited.space_id)
    if {"text", "details"} & set(changes):
        _tell(ctx, REWORDED, edited, space)
    if not question.is_open(ctx.now) and edited.is_open(ctx.now):
        _tell(ctx, REOPENED, edited, space)
        notice = Notice(REOPENED, {"question": edited.id})
        post.to_channel(ctx, space, notice, f"{REOPENED}:{edited.id}:{edited.revision}")
    return edited


def move(ctx: Context, question: Question, space: Space) -> Question:
    """Take a question to another space, while it is still its author's alone."""
    if question.author_id != ctx.person.id:
        raise DomainError(f"Only its author can move {question.reference}.")
    if space.id == question.space_id:
        return question
    if set(ctx.tx.answers.forecasters(question.id)) - {ctx.person.id}:
        raise DomainError(f"Others have answered {question.reference}, so it stays where it is.")
    if question.outcomes and not question.training:
        raise DomainError(f"{question.reference} has an outcome, so it stays where it is.")
    if asking.needs_review(ctx, space):
        raise DomainError(
            f"Questions for {space.name} go to its moderators first, so ask it afresh there.",
            example=f"/ask Will it rain tomorrow? in:{quote(space.name)}",
        )
    access.require_postable(ctx, space)
    queue.overtake(ctx, question)
    log.record(ctx, question, "moved to another space")
    # The AI's reasons may repeat what was pasted for it in the space that the question leaves.
    ctx.tx.ai.withdraw(question.id)
    moved = ctx.tx.questions.save(replace(question, space_id=space.id))
    ai_tasks.offer(ctx, moved)
    cards.refresh(ctx, moved.id)
    asking.post_card(ctx, moved, space)
    return moved


def close(ctx: Context, question: Question, why: str | None) -> Question:
    roles.require_author_or_moderator(ctx, question, "close")
    if question.training:
        raise DomainError(
            f"{question.reference} is a training question, which never closes.",
            example=f"/void {question.reference.number}",
        )
    if not question.is_open(ctx.now):
        raise DomainError(f"{question.reference} already takes no answers.")
    closed = ctx.tx.questions.save(replace(question, closes_at=ctx.now))
    log.record(ctx, closed, "closed", why)
    reminders.plan_question(ctx, closed)
    cards.refresh(ctx, closed.id)
    return closed


def delete(ctx: Context, question: Question, why: str | None) -> None:
    roles.require_author_or_moderator(ctx, question, "delete")
    if set(ctx.tx.answers.forecasters(question.id)) - {ctx.person.id}:
        raise DomainError(
            f"Others have answered {question.reference}, so it cannot be deleted. "
            "A moderator can void it.",
            example=f"/void {question.reference.number}",
        )
    log.record(ctx, question, "deleted", why)
    queue.overtake(ctx, question)
    ctx.tx.questions.delete(question.id)
    cards.refresh(ctx, question.id)


def _require_unlocked(ctx: Context, question: Question, changes: Mapping[str, Any]) -> None:
    locked = [key for key in LOCKED if key in changes]
    if locked == ["unit"] and question.unit is None:
        return
    if locked:
        # The AI's answer locks nothing, or an author could not mend a slip where it answers at
        # once. A refusal below brings it back.
        ctx.tx.ai.withdraw(question.id)
    # Undone answers and reversed outcomes lock it too: they are kept, and must still fit.
    if locked and (question.resolutions or ctx.tx.answers.to(question.id)):
        raise DomainError(
            f"{question.reference} has an answer or an outcome, so its {locked[0]} cannot change. "
            "Void it and ask again.",
            example=f"/void {question.reference.number}",
        )


def _tell(ctx: Context, kind: str, question: Question, space: Space) -> None:
    notice, key = (
        Notice(kind, {"question": question.id}),
        f"{kind}:{question.id}:{question.revision}",
    )
    post.to_forecasters(ctx, question.id, space, notice, key, but=ctx.person.id)
