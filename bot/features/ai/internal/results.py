"""Storing what the AI made of a question, and telling whoever asked."""

from dataclasses import replace
from typing import Any

from bot.core import notify
from bot.core.context import UnitOfWork
from bot.features.ai.internal import gating
from bot.features.ai.model.evidence import Sources
from bot.features.ai.model.forecasting import Forecast
from bot.features.ai.model.judging import Sweep
from bot.features.forecasts.internal import cards, queue
from bot.messages import Reply
from bot.store.repositories.outbox import Notice, OutboxEntry
from domain import limits, rulings
from domain.ai import Opinion, Task, TaskKind
from domain.answers import Values
from domain.characters import shorten
from domain.errors import DomainError
from domain.people import Guest
from domain.proposals import Content, ProposalKind
from domain.questions import Question

FORECAST = "ai-forecast"
SWEPT = "ai-swept"


def tell(work: UnitOfWork, task: Task, content: Reply | Notice) -> None:
    """Always in private: where it was asked if the platform can whisper, else the direct chat."""
    if task.identity_id is None:
        return
    account = work.tx.people.identity(task.identity_id)
    there = task.space_id if work.platforms[account.platform].whispers else None
    thread = task.thread if there == task.space_id else None
    entry = OutboxEntry(
        account.platform, there, account.id, content, work.now + notify.NOTICE_LASTS, thread
    )
    work.tx.outbox.add(entry, work.now)


def forecast(
    work: UnitOfWork,
    question: Question,
    model: str,
    made: Forecast,
    given: Values | None,
    read: Sources,
) -> Notice:
    """`given` is the forecast after any correction. The caller holds the question's lock."""
    tx, answer_id = work.tx, None
    if given is not None:
        me = tx.people.enrol_guest(Guest.AI, work.now)
        answer_id = tx.answers.add(me.id, question, given, work.now, made.rationale).id
        cards.refresh(work, question.id)
    opinion = _opinion(work, question, TaskKind.FORECAST, model, given is None, made.knows)
    opinion = replace(opinion, answer_id=answer_id, raw=made.values)
    return _notice(FORECAST, tx.ai.add_opinion(opinion, read.evidence), question, read.notes)


def sweep(
    work: UnitOfWork,
    question: Question,
    model: str,
    made: Sweep,
    read: Sources,
    asker_id: int | None,
) -> Notice:
    """It only proposes, whoever asked. The caller holds the question's exclusive lock."""
    uncalibrated = any(not each.gated for each in made.verdicts)
    reviews = [
        _propose(work, question, replace(each, uncalibrated=uncalibrated), asker_id)
        for each in made.proposals
    ]
    gating.keep(
        work,
        question,
        model,
        made.verdicts,
        {it.option for each in made.proposals for it in each.quotes},
    )
    least = min((each.p_true or 0 for each in made.proposals), default=None)
    opinion = _opinion(work, question, TaskKind.RESOLVE, model, not reviews, least)
    opinion_id = work.tx.ai.add_opinion(opinion, read.evidence)
    notes = (*read.notes, *made.dropped)
    return _notice(
        SWEPT,
        opinion_id,
        question,
        notes,
        reviews=reviews,
        read=bool(read.evidence),
        unsure=any(each.asks_for_help for each in made.verdicts),
    )


def _propose(work: UnitOfWork, question: Question, content: Content, asker_id: int | None) -> int:
    tx, me = work.tx, work.tx.people.enrol_guest(Guest.AI, work.now)
    space, shape = tx.spaces.get(question.space_id), rulings.shape(question)
    for earlier in tx.proposals.pending_on(question.id):
        was = earlier.content.outcomes, earlier.content.known_at, earlier.content.shape
        if earlier.person_id == me.id and was == (content.outcomes, content.known_at, shape):
            return earlier.id
    queue.overtake(work, question, content.outcomes, only_from=me.id)
    waiting = sum(each.space_id == space.id for each in tx.proposals.pending_by(me.id))
    if waiting >= queue.MOST_PENDING:
        raise DomainError(f"It has {waiting} proposals awaiting review, which is the limit.")
    quoted = " and ".join(dict.fromkeys(f"“{each.words}”" for each in content.quotes))
    why = shorten(f"the AI read {quoted}", limits.DETAILS)
    content = replace(content, words=why, shape=shape, asker_id=asker_id)
    return queue.submit(work, me.id, space, ProposalKind.RESOLUTION, content, question.id).id


def _opinion(
    work: UnitOfWork,
    question: Question,
    kind: TaskKind,
    model: str,
    declined: bool,
    sure: int | None,
) -> Opinion:
    return Opinion(question.id, question.revision, kind, model, work.now, declined, sure)


def _notice(
    kind: str, opinion_id: int, question: Question, notes: tuple[str, ...], **more: Any
) -> Notice:
    return Notice(kind, {"opinion": opinion_id, "question": question.id, "notes": notes, **more})
