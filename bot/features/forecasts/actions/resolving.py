"""Saying what happened, and taking that back."""

from bot.core import access, hooks, log, roles
from bot.core.context import Actor
from bot.features.forecasts.internal import (
    cards,
    crowds,
    outcomes,
    queue,
    reminders,
    reopening,
    scores,
)
from bot.features.forecasts.queries import rights
from bot.store.repositories.outbox import place
from domain import checks, rulings
from domain.errors import Choice, Conflict
from domain.proposals import Content, Proposal, ProposalKind
from domain.questions import Lock, Question, Reference
from domain.resolutions import Ruling


def resolve(actor: Actor, reference: Reference, ruling: Ruling) -> Question | Proposal:
    """The outcome of someone who may not resolve it goes to review."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    if question.training:  # a proposal, or the reply to one, could be used to fish for the truth
        roles.require_not_from_bank(question)
        rights.require_resolver(actor, question)
    _require_new(actor, question, ruling)
    if not rights.may_resolve(actor, question):
        return _propose(actor, question, ruling)
    if rulings.clashes(question, ruling.outcomes):
        raise Conflict(f"{reference} is already resolved. You can correct it.")
    return outcomes.resolve(actor, question, ruling.outcomes, ruling.known_at, ruling.details)


def propose(actor: Actor, reference: Reference, ruling: Ruling) -> Proposal:
    """Send an outcome to review, even if one could have resolved it."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    if question.training:
        raise Conflict(f"{reference} is a training question, so it has its truth.")
    _require_new(actor, question, ruling)
    return _propose(actor, question, ruling)


def correct(actor: Actor, reference: Reference, ruling: Ruling) -> Question:
    """Replace outcomes without reopening anything. Known times stay unless one is given."""
    question = _to_rule_on(actor, reference, "resolve")
    roles.require_not_from_bank(question)
    _require_new(actor, question, ruling)
    known_at = None if question.training else ruling.known_at
    return outcomes.correct(actor, question, ruling.outcomes, known_at, ruling.details)


def void(actor: Actor, reference: Reference, why: str | None = None) -> Question:
    return outcomes.void(actor, _to_rule_on(actor, reference, "void", why), why)


def unresolve(actor: Actor, reference: Reference, why: str | None = None) -> Question:
    """Reverse every resolution. A voided question instead goes back to how it was before."""
    question = _to_rule_on(actor, reference, "unresolve", why)
    name, was_void = question.reference, question.voided
    if any(hooks.before_reversal(actor, question)):
        log.record(actor, question, "unresolved", why)
        cards.refresh(actor, question.id)
        return question
    if question.training and not was_void:
        raise Conflict(
            f"{name} is a training question, so it always has a truth. You can correct it.",
            choices=[Choice("Correct it", f"/resolve {name}")],
        )
    if not question.outcomes and not was_void:
        raise Conflict(f"{name} is not resolved, so there is nothing to reverse.")
    wrong = [] if was_void else [each.id for each in question.standing_resolutions]
    question = outcomes.restore(actor, question) if was_void else _take_back(actor, question, wrong)
    log.record(actor, question, "restored" if was_void else "unresolved", why)
    outcomes.announce(
        actor, question, outcomes.REVERSED, resolutions=wrong, was_void=was_void, why=why
    )
    reminders.plan_question(actor, question)
    return question


def reopen(
    actor: Actor, reference: Reference, resolution_id: int, why: str | None = None
) -> Question:
    """Reverse one resolution, which reopens the options that it decided."""
    question = _to_rule_on(actor, reference, "reopen", why)
    rulings.require_not_void(question)
    wrong = next((each for each in question.standing_resolutions if each.id == resolution_id), None)
    if wrong is None or question.training:
        raise Conflict(f"{reference} has no such resolution to take back.")
    hooks.before_reversal(actor, question)
    question = _take_back(actor, question, [wrong.id])
    taken_back = outcomes.in_words(question, wrong.outcomes)
    log.record(actor, question, f"reopened took back {taken_back}", why)
    outcomes.announce(
        actor, question, outcomes.REVERSED, resolutions=[wrong.id], was_void=False, why=why
    )
    reminders.plan_question(actor, question)
    return question


def announce_here(actor: Actor, question: Question) -> bool:
    """Say that the reply to the ruling just made will carry its news, so no notice need follow.

    False where it cannot: in another channel or thread, or if the scores take a job.
    """
    question = _to_rule_on(actor, question.reference, "resolve")
    announced = actor.tx.jobs.is_due(outcomes.ANNOUNCE, question.id, actor.now)
    if question.training or not announced or crowds.is_popular(actor, question):
        return False
    told: dict[str, object] = {"told": actor.person.id}
    if actor.here.is_channel:
        chat = place(actor.here.id, None)
        threads = [each.thread for each in actor.tx.cards.live(question.id) if each.place == chat]
        if actor.here.id != question.space_id or actor.thread != next(iter(threads), None):
            return False
        told = {"channel_told": True}
    scores.rescore(actor, question)
    actor.tx.jobs.amend(outcomes.ANNOUNCE, question.id, str(question.revision), **told)
    return True


def _propose(actor: Actor, question: Question, ruling: Ruling) -> Proposal:
    content = Content(ruling.details, ruling.outcomes, ruling.known_at, rulings.shape(question))
    return queue.propose(
        actor, access.space_of(actor, question), ProposalKind.RESOLUTION, content, question
    )


def _take_back(actor: Actor, question: Question, resolution_ids: list[int]) -> Question:
    reopened = outcomes.take_back(actor, question, resolution_ids)
    reopening.require_allowed(actor, question, reopened)
    return reopened


def _to_rule_on(actor: Actor, reference: Reference, deed: str, why: str | None = None) -> Question:
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    rights.require_resolver(actor, question, deed)
    checks.require_reason(why)
    return question


def _require_new(actor: Actor, question: Question, ruling: Ruling) -> None:
    rulings.require_not_void(question)
    checks.require_ruling(question, ruling, actor.now)
    if rulings.changes_nothing(question, ruling):
        raise Conflict(f"{question.reference} already has that outcome.")
