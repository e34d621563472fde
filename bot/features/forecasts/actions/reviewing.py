"""Sending something to a space's moderators, and their deciding on it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core import access, hooks, roles
from bot.core.context import Actor
from bot.features.forecasts.internal import cards, opening, outcomes, queue, rewording
from bot.features.forecasts.queries import reviews
from domain import checks, limits, rulings
from domain.answers import Values
from domain.drafts import Draft
from domain.errors import Choice, Conflict, Invalid, NotFound
from domain.proposals import FEEDBACK_KINDS, Content, Decision, Proposal, ProposalKind
from domain.questions import Lock, Question, Reference
from domain.resolutions import Ruling
from domain.spaces import Space, SpaceKind


def suggest(
    actor: Actor, space_id: int, keys: Mapping[str, str], own_answer: str | None = None
) -> Proposal:
    """`keys` are those of /ask, still as words, since a moderator may have to settle some."""
    checks.require_text(keys.get("text", ""))
    for name, words in (*keys.items(), ("answer", own_answer or "")):
        limits.require_length("That", words, limits.COMMAND, field=name)
    content = Content(keys=dict(keys), own_answer=own_answer)
    return queue.propose(actor, _shared(actor, space_id), ProposalKind.QUESTION, content)


def send_feedback(actor: Actor, space_id: int, kind: str, words: str) -> Proposal:
    _require_words("Feedback", words)
    if kind not in FEEDBACK_KINDS:
        raise Invalid(f"Feedback is one of: {', '.join(FEEDBACK_KINDS)}.", field="kind")
    content = Content(f"{kind.capitalize()}: {words}")
    return queue.propose(actor, _shared(actor, space_id), ProposalKind.FEEDBACK, content)


def report(actor: Actor, reference: Reference, words: str) -> Proposal:
    question = access.require(actor, reference)
    _require_words("A reason", words)
    space = _shared(actor, question.space_id)
    return queue.propose(actor, space, ProposalKind.REPORT, Content(words), question)


def reject(actor: Actor, proposal_id: int, why: str | None = None) -> None:
    proposal, _ = _take(actor, proposal_id, *ProposalKind)
    checks.require_reason(why)
    queue.decide(actor, proposal, Decision.REJECTED, why)
    hooks.proposal_rejected(actor, proposal, why)


def approve_question(
    actor: Actor,
    proposal_id: int,
    draft: Draft,
    own_answer: tuple[Values, str | None] | None = None,
) -> Question:
    """Open it in its sender's name. `own_answer` is theirs, with its rationale."""
    proposal, _ = _take(actor, proposal_id, ProposalKind.QUESTION)
    space, author = actor.tx.spaces.get(proposal.space_id), actor.tx.people.get(proposal.person_id)
    access.require_postable(actor, space)
    question = opening.open_question(
        actor, draft, space, author.id, author.known_zone or actor.zone
    )
    cards.post(actor, question, space)
    if own_answer and proposal.content.own_answer:
        values, rationale = own_answer
        checks.require_answer(question, values, rationale)
        actor.tx.answers.add(author.id, question, values, actor.now, rationale)
    queue.decide(actor, replace(proposal, question_id=question.id), Decision.APPROVED)
    return question


def approve_resolution(
    actor: Actor, proposal_id: int, known_at: datetime | None = None, details: str | None = None
) -> tuple[Question, bool]:
    """Return the question, and whether that corrected an earlier outcome."""
    proposal, about = _take(actor, proposal_id, ProposalKind.RESOLUTION)
    question, content = _still_there(about), proposal.content
    if content.shape != rulings.shape(question):
        raise Conflict(
            f"{question.reference} has changed since that was proposed, so it no longer fits.",
            choices=[Choice("Resolve it", f"/resolve {question.reference}")],
        )
    checks.require_ruling(question, Ruling(content.outcomes, known_at, details), actor.now)
    known_at, details = known_at or content.known_at, details or content.words
    queue.decide(actor, proposal, Decision.APPROVED)
    if rulings.clashes(question, content.outcomes):
        return outcomes.correct(actor, question, content.outcomes, known_at, details), True
    # It was known when proposed, so answers given while it waited do not count.
    known_at = known_at or min(proposal.made_at + timedelta(microseconds=1), actor.now)
    return outcomes.resolve(
        actor, question, content.outcomes, known_at, details, proposal.person_id
    ), False


def approve_rewording(actor: Actor, proposal_id: int) -> Question:
    """Return the question that is asked in place of the old one."""
    proposal, about = _take(actor, proposal_id, ProposalKind.REWORDING)
    old = _still_there(about)
    assert proposal.content.successor is not None
    if old.outcomes and not old.training:
        raise Conflict(
            f"{old.reference} has been given an outcome since, which approving would wipe out.",
            example=f"/reject {proposal.number} it is resolved",
        )
    queue.decide(actor, proposal, Decision.APPROVED)
    return rewording.ask_anew(actor, old, proposal.content.successor)


def approve_note(
    actor: Actor, proposal_id: int, why: str | None = None, *, void: bool = False
) -> None:
    """Accept feedback or a report, and with `void`, void the question that was reported."""
    proposal, about = _take(actor, proposal_id, ProposalKind.REPORT, ProposalKind.FEEDBACK)
    checks.require_reason(why)
    queue.decide(actor, proposal, Decision.APPROVED, why)
    if void:
        outcomes.void(actor, _still_there(about), why or "it was reported as faulty")


def _take(actor: Actor, proposal_id: int, *kinds: ProposalKind) -> tuple[Proposal, Question | None]:
    """Lock a pending proposal for a moderator to decide, with its question."""
    review = reviews.require(actor, proposal_id)
    roles.require_moderator(actor, review.space, "review")
    # The question first, as in a resolution, which may overtake this proposal.
    question_id, number = review.proposal.question_id, review.proposal.number
    question = access.find(actor, question_id, Lock.EXCLUSIVE) if question_id else None
    proposal = actor.tx.proposals.get(proposal_id, lock=True)
    if proposal is None or proposal.state is not Decision.PENDING:
        raise Conflict(
            f"Review {number} was already {proposal.state if proposal else 'withdrawn'}."
        )
    if proposal.kind not in kinds:
        raise Invalid(f"Review {number} is a {proposal.kind}.", field="review")
    return proposal, question


def _still_there(question: Question | None) -> Question:
    if question is None:
        raise NotFound("Its question has gone, so it can only be rejected.")
    return question


def _shared(actor: Actor, space_id: int) -> Space:
    if (space := access.require_space(actor, space_id)).kind is SpaceKind.DIRECT:
        raise Invalid(
            "That is your own space, so you need nobody's approval.", example="/help edit"
        )
    return space


def _require_words(what: str, words: str) -> None:
    if not words.strip():
        raise Invalid(f"{what} needs some words.", field="words")
    limits.require_length(what, words, limits.DETAILS, field="words")
