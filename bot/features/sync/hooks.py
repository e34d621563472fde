"""When there is something to send."""

from bot.core import hooks
from bot.core.context import Actor, UnitOfWork
from bot.core.jobs import job, successor
from bot.features.sync import internal
from bot.store.repositories.jobs import Job
from domain.filters import Filters, Status, Type
from domain.questions import Question
from domain.spaces import Space


@hooks.question_asked.connect
def asked(work: UnitOfWork, question: Question) -> None:
    internal.send(work, question, "asked")


@hooks.outcome_changed.connect
def outcome_changed(work: UnitOfWork, question: Question, news: str) -> None:
    internal.send(work, question, news)


@hooks.before_edit.connect
def withdrawn(actor: Actor, old: Question, new: Question | None) -> None:
    if new is None or new.space_id != old.space_id:
        internal.send(actor, old, "voided")


@hooks.settings_changed.connect
def start_crowds(work: UnitOfWork, space: Space) -> None:
    if space.settings.sync:
        internal.plan(work, space)


@job(internal.CROWDS)
def send_crowds(work: UnitOfWork, due: Job) -> None:
    for space in work.tx.spaces.many([due.subject_id]).values():
        if internal.is_on(work, space):
            for status in (Status.AVAILABLE, Status.CLOSED):
                ids = work.tx.search.questions(
                    [space.id], Filters(type=Type.FORECAST, status=status), None, work.now
                )
                for question in work.tx.questions.many(ids):
                    internal.send(work, question, "crowd")
    plan_next(work, due)


@successor(internal.CROWDS)
def plan_next(work: UnitOfWork, due: Job) -> None:
    for space in work.tx.spaces.many([due.subject_id]).values():
        start_crowds(work, space)
