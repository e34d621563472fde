"""What a reading of a market leads to: its question, a guest's answer, or a proposal."""

from dataclasses import replace
from fractions import Fraction

from bot.core import log, notify
from bot.core.context import UnitOfWork
from bot.features.forecasts.internal import cards, opening, queue
from bot.ports.outside import Market
from bot.store.repositories.groups import Followed
from bot.store.repositories.outbox import Notice
from domain import limits, rulings
from domain.answers import Probabilities
from domain.characters import shorten, storable
from domain.errors import Conflict, Invalid
from domain.people import Guest, Person
from domain.proposals import Content, ProposalKind
from domain.questions import YES_NO, Kind, Lock, Question
from domain.resolutions import Outcome

ASKED = "market-asked"
_STEP = 10**6  # chances are kept to six places


def ask(work: UnitOfWork, followed: Followed, market: Market) -> Followed:
    if market.resolved or (market.closes_at and market.closes_at <= work.now):
        raise Conflict("That market has closed, so there is nothing left to forecast.")
    if len(market.options) > limits.MOST_OPTIONS:
        raise Invalid(
            f"That market has {len(market.options)} answers, and a question has at most "
            f"{limits.MOST_OPTIONS}."
        )
    if followed.asker_id is None:
        raise Conflict("Whoever asked has left.")
    asker, typed = work.actor(followed.asker_id, followed.space_id), followed.terms.draft
    draft = replace(
        typed,
        text=" ".join(storable(market.text).split()),
        kind=Kind.CHOICE if market.options else Kind.YESNO,
        options=tuple(
            shorten(" ".join(storable(each).split()), limits.OPTION_TEXT) for each in market.options
        )
        or YES_NO,
        closes_at=typed.closes_at or market.closes_at,
        source=typed.source or storable(market.address),
    )
    question = opening.open_question(work, draft, asker.here, asker.person.id, asker.zone)
    terms = replace(followed.terms, draft=draft, answer_ids=market.answer_ids, other=market.other)
    work.tx.markets.note_asked(followed, question.id, terms)
    cards.post(work, question, asker.here)
    if not asker.here.is_channel:
        notify.to_identity(work, asker.identity, Notice(ASKED, {"question": question.id}))
    return replace(followed, question_id=question.id, terms=terms)


def record(work: UnitOfWork, followed: Followed, market: Market) -> bool:
    """Say whether it is worth reading again."""
    question, draft = (
        work.tx.questions.find(followed.question_id or 0, Lock.EXCLUSIVE),
        followed.terms.draft,
    )
    if question is None or question.resolved or question.voided:
        return False
    if (question.text, question.kind, question.options) != (draft.text, draft.kind, draft.options):
        log.record_automatic(
            work, "market", question, "stopped following", "its wording was changed"
        )
        return False
    guest = work.tx.people.enrol_guest(Guest.MARKET, work.now)
    if market.resolved:
        _propose(work, guest, question, followed, market)
    elif question.is_open(work.now) and (values := _chances(followed, market)):
        work.tx.answers.add(guest.id, question, values, work.now)
        cards.refresh(work, question.id)
    return not market.resolved


def _option(followed: Followed, answer_id: str | None) -> int | None:
    """An answer that was added since is part of what was then "Other"."""
    ids = followed.terms.answer_ids
    return ids.index(answer_id) if answer_id in ids else followed.terms.other if answer_id else None


def _chances(followed: Followed, market: Market) -> Probabilities | None:
    parts = [0] * len(followed.terms.answer_ids)
    for answer_id, chance in zip(market.answer_ids, market.chances, strict=True):
        if (option := _option(followed, answer_id)) is not None:
            parts[option] += round(chance * _STEP)
    return (
        Probabilities(tuple(Fraction(each, sum(parts)) for each in parts)) if any(parts) else None
    )


def _propose(
    work: UnitOfWork, guest: Person, question: Question, followed: Followed, market: Market
) -> None:
    if (winner := _option(followed, market.winner)) is None:
        how = "was cancelled" if market.cancelled else "ended without a winner among these options"
        kind, content = ProposalKind.REPORT, Content(f"The market {how}, so this should be voided.")
    else:
        known_at = min(max(market.resolved_at or work.now, question.opened_at), work.now)
        kind = ProposalKind.RESOLUTION
        content = Content(
            "the market resolved so", (Outcome(option=winner),), known_at, rulings.shape(question)
        )
    queue.submit(work, guest.id, work.tx.spaces.get(question.space_id), kind, content, question.id)
