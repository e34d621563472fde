"""Asking, resolving and voiding the questions that come from feeds. Nobody moderates them."""

from dataclasses import replace
from hashlib import sha256

from bot.core import hooks, log
from bot.core.context import UnitOfWork
from bot.features.baseline import internal as baseline
from bot.features.feeds.topics import Topic
from bot.features.feeds.wording import PUBLISHERS, Worded, reason
from bot.features.forecasts import timing
from bot.features.forecasts.internal import queue, reminders
from bot.features.forecasts.internal.outcomes import RESOLVED, VOIDED, announce
from bot.store.repositories.feeds import Awaited, Terms
from domain import hiding
from domain.display.values import show_outcomes
from domain.questions import YES_NO, Kind, Lock, Question, Reference
from domain.resolutions import Outcome
from scoring.baselines.history import History

TAG = "feed"


def ask(work: UnitOfWork, topic: Topic, worded: Worded, request: str) -> Question | None:
    """Open a public question, unless another process just has."""
    tx, publisher = work.tx, PUBLISHERS[topic.feed]
    # Counting locks a row, so a second process waits here and then finds the question.
    tx.questions.next_number(TAG)
    if tx.feeds.was_asked(topic.key):
        return None
    space = tx.spaces.public()
    new = Question(
        id=0,
        reference=Reference(tx.questions.next_number()),
        space_id=space.id,
        author_id=None,
        text=worded.text,
        kind=topic.kind,
        opened_at=work.now,
        zone=topic.zone,
        options=YES_NO if topic.kind is Kind.YESNO else (),
        unit=topic.unit if topic.kind is Kind.NUMBER else None,
        tags=(TAG, publisher.tag),
        details=worded.details,
        source=publisher.credit,
        hide=space.settings.hide,
        hidden_until=hiding.ends(space.settings.hide_for, work.now, topic.zone),
        closes_at=topic.starts_at,
    )
    question = tx.questions.add(new, source_key=topic.key)
    terms = Terms(
        measure=topic.measure,
        request=request,
        unit=topic.unit,
        threshold=worded.threshold,
        known_at=topic.ends_at,
        read_from=topic.read_from,
        wording=_digest(question),
    )
    tx.feeds.add(question.id, topic.feed, terms)
    # Forecasters are reminded of the close as usual, but nobody is asked for the outcome.
    last_day = topic.starts_at - timing.DAY
    tx.jobs.add(reminders.CLOSING_SOON, question.id, topic.starts_at.isoformat(), last_day)
    # Counted from the period that is asked about.
    times = [(day - topic.measure.first).days / topic.measure.days for day in worded.figures]
    past = History.of(list(worded.figures.values()), times, 7 if topic.measure.days == 1 else None)
    baseline.answer(work, question, past, -times[-1], worded.threshold)
    hooks.question_changed(work, question)
    hooks.question_asked(work, question)
    return question


def still_ours(work: UnitOfWork, awaited: Awaited) -> Question | None:
    """Lock a question. If a moderator has ended or reworded it, stop waiting and return None."""
    tx, question_id = work.tx, awaited.question_id
    question = tx.questions.find(question_id, Lock.EXCLUSIVE)
    if question and not question.resolved and not question.voided:
        if _digest(question) == awaited.terms.wording:
            return question
        # The figure may no longer answer it, so it is for the moderators to resolve.
        if tx.feeds.finish(question_id):
            _log(
                work,
                awaited,
                question,
                "skipped",
                "it was changed, so a moderator must resolve it.",
            )
            reminders.plan_question(work, question)
    tx.feeds.finish(question_id)
    return None


def resolve(work: UnitOfWork, awaited: Awaited, reply: str, figure: float) -> None:
    question, terms = still_ours(work, awaited), awaited.terms
    if question is None or not work.tx.feeds.finish(question.id):
        return
    work.tx.feeds.keep_reply(question.id, reply, work.now)
    if terms.threshold is None:
        outcome = Outcome(value=figure)
    else:
        outcome = Outcome(option=0 if figure > terms.threshold else 1)
    question = work.tx.questions.resolve(
        question.id,
        [outcome],
        known_at=terms.known_at,
        entered_at=work.now,
        resolver_id=None,
        details=reason(awaited.feed, figure, terms.unit),
    )
    in_words = show_outcomes((outcome,), question)
    _log(work, awaited, question, f"resolved {in_words}", question.resolutions[-1].details)
    queue.overtake(work, question, [outcome])
    announce(work, question, RESOLVED, resolution=question.resolutions[-1].id)


def void(work: UnitOfWork, awaited: Awaited, why: str) -> None:
    question = still_ours(work, awaited)
    if question is None or not work.tx.feeds.finish(question.id):
        return
    question = work.tx.questions.save(replace(question, voided_at=work.now))
    _log(work, awaited, question, "voided", why)
    queue.overtake(work, question)
    announce(work, question, VOIDED, why=why)


def _log(
    work: UnitOfWork, awaited: Awaited, question: Question, what: str, why: str | None
) -> None:
    log.record_automatic(work, f"{awaited.feed} feed", question, what, why)


def _digest(question: Question) -> str:
    meaning = (question.kind, question.unit or "", question.text, question.details or "")
    return sha256("\n".join(meaning).encode()).hexdigest()
