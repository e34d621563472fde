"""Entering, correcting and reversing outcomes. Callers hold the question's exclusive lock."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.core import hooks, log
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts.internal import cards, queue, reopening
from domain import pauses
from domain.display.values import show_outcomes
from domain.errors import Choice, Conflict
from domain.questions import Kind, Question
from domain.resolutions import Outcome, Ruling
from domain.rulings import clashes

ANNOUNCE = "announce"
RESOLVED = "resolved"
REVERSED = "reversed"
VOIDED = "voided"


def resolve(
    actor: Actor,
    question: Question,
    outcomes: Sequence[Outcome],
    known_at: datetime | None,
    details: str | None,
    proposer_id: int | None = None,
) -> Question:
    """The question comes back unresolved if the outcome has to wait for a condition."""
    ruling = Ruling(tuple(outcomes), known_at or actor.now, details)
    if any(hooks.before_outcome(actor, question, ruling)):
        log.record(
            actor, question, f"held {in_words(question, outcomes)}, for its condition", details
        )
        queue.overtake(actor, question, outcomes)
        cards.refresh(actor, question.id)
        return question
    resolved = _enter(actor, question, outcomes, known_at or actor.now, details)
    log.record(actor, resolved, "resolved " + in_words(resolved, outcomes), details)
    queue.overtake(actor, resolved, outcomes)
    announce(
        actor, resolved, RESOLVED, resolution=resolved.resolutions[-1].id, proposer=proposer_id
    )
    return resolved


def correct(
    actor: Actor,
    question: Question,
    outcomes: Sequence[Outcome],
    known_at: datetime | None,
    details: str | None,
) -> Question:
    """Replace outcomes without reopening anything. Known times stay unless one is given."""
    wrong = clashes(question, outcomes)
    if not wrong:
        raise Conflict(
            f"{question.reference} has no such outcome to correct.",
            choices=[Choice("Resolve it", f"/resolve {question.reference}")],
        )
    hooks.before_outcome(actor, question, Ruling(tuple(outcomes), known_at, details))
    question = actor.tx.questions.reverse(question.id, [each.id for each in wrong], actor.now)
    multi = question.kind is Kind.MULTI
    fresh = {each.option: each for each in outcomes}
    for old in wrong:
        right = [fresh.pop(each.option, each) for each in old.outcomes] if multi else outcomes
        same = tuple(right) == old.outcomes
        why = details or (old.details if same else None)
        question = _enter(actor, question, right, known_at or old.known_at, why)
        announce(actor, question, RESOLVED, resolution=question.resolutions[-1].id, was=old.id)
    log.record(actor, question, "corrected " + in_words(question, outcomes), details)
    queue.overtake(actor, question, outcomes)
    if multi and fresh:
        question = resolve(actor, question, list(fresh.values()), known_at, details)
    return question


def void(actor: Actor, question: Question, why: str | None, **details: object) -> Question:
    """`details` go to its notices."""
    if question.voided:
        raise Conflict(f"{question.reference} is already void.")
    question = reopening.still_shown(actor, question)
    question = actor.tx.questions.save(replace(question, voided_at=actor.now))
    log.record(actor, question, "voided", why)
    queue.overtake(actor, question)
    announce(actor, question, VOIDED, why=why, **details)
    return question


def restore(work: UnitOfWork, question: Question) -> Question:
    """Bring a voided question back as it was."""
    if pause := pauses.since_voiding(question, work.now):
        work.tx.questions.add_pause(question.id, pause)
    return work.tx.questions.save(replace(question, voided_at=None))


def take_back(work: UnitOfWork, question: Question, resolution_ids: list[int]) -> Question:
    if (shown := reopening.still_shown(work, question)) != question:
        work.tx.questions.save(shown)
    return work.tx.questions.reverse(question.id, resolution_ids, work.now)


def in_words(question: Question, outcomes: Sequence[Outcome]) -> str:
    if question.training:
        return "its truth"
    return show_outcomes(tuple(outcomes), question)


def _enter(
    actor: Actor,
    question: Question,
    outcomes: Sequence[Outcome],
    known_at: datetime,
    details: str | None,
) -> Question:
    return actor.tx.questions.resolve(
        question.id,
        outcomes,
        known_at=known_at,
        entered_at=actor.now,
        resolver_id=actor.person.id,
        details=details,
    )


def announce(work: UnitOfWork, question: Question, news: str, **details: object) -> None:
    """Scoring and telling everyone can be slow, so it is a job, committed with the change."""
    cards.refresh(work, question.id)
    details.setdefault("revision", question.revision)
    work.tx.jobs.add(
        ANNOUNCE, question.id, str(details["revision"]), work.now, news=news, **details
    )
    hooks.outcome_changed(work, question, news)


def result_key(resolution_id: int) -> str:
    """The outbox key that keeps a chat from being told of one resolution twice."""
    return f"{RESOLVED}:{resolution_id}"
