"""What is sent: a question, one distribution and one winner. No names, and no single answers."""

import logging
from dataclasses import replace
from datetime import UTC, timedelta
from uuid import uuid4

from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays
from bot.features.forecasts.internal import alerts, reminders
from bot.features.forecasts.queries import status
from bot.features.forecasts.queries.status import Standing
from bot.features.forecasts.question_json import as_json
from bot.store.repositories.outbox import Notice, OutboxEntry
from domain.answers import Values
from domain.calendar import instant
from domain.people import UTC_ZONE
from domain.questions import Kind, Question
from domain.spaces import Space

log = logging.getLogger(__name__)

PLATFORM = "sync"  # in the outbox
CROWDS = "sync-crowds"
KEPT_FOR = timedelta(days=30)
_SENT = ("number", "text", "kind", "options", "unit", "closes")


def is_on(work: UnitOfWork, space: Space) -> bool:
    return work.policy.sync and space.settings.sync


def send(work: UnitOfWork, question: Question, event: str) -> None:
    """`event` is asked, resolved, reversed, voided or crowd."""
    if (
        question.training
        or not work.policy.sync
        or not work.tx.spaces.get(question.space_id).settings.sync
    ):
        return
    if question.kind is Kind.MULTI:
        if event != "crowd":
            log.info("%s is not synced: a multi question has no one winner", question.reference)
        return
    standing = status.for_all(work, question)
    crowd, is_new = _daily_figure(work, standing)
    if event == "crowd" and not is_new:
        return
    whole = as_json(replace(standing, crowd=crowd), work.now)
    message = {
        "type": f"question.{event}",
        "timestamp": f"{work.now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "data": {
            "question": {name: whole[name] for name in _SENT},
            "distribution": whole["crowd"],
            "winner": whole["outcome"],
        },
    }
    notice = Notice(PLATFORM, {"id": f"msg_{uuid4().hex}", "message": message})
    # As an edit, it queues apart from the space's chat, and in order among its own kind.
    entry = OutboxEntry(
        PLATFORM,
        question.space_id,
        None,
        notice,
        work.now + KEPT_FOR,
        replaces=PLATFORM,
        edit_only=True,
    )
    work.tx.outbox.add(entry, work.now)


def plan(work: UnitOfWork, space: Space) -> None:
    zone = space.zone or UTC_ZONE
    days = (work.now.astimezone(zone).date() + timedelta(ahead) for ahead in (0, 1))
    due = next(at for day in days if (at := instant(day, reminders.USUAL_TIME, zone)) > work.now)
    work.tx.jobs.add(CROWDS, space.id, due.isoformat(), due)


def _daily_figure(work: UnitOfWork, standing: Standing) -> tuple[Values | None, bool]:
    """The crowd, and whether it is new. A second figure in a day could show one person's change."""
    question = standing.question
    if standing.crowd is None or standing.forecasters < alerts.FEWEST:
        return None, False
    told, today, figures = (
        work.tx.reported.get(question.id),
        question.day(work.now),
        arrays.as_figures(standing.crowd),
    )
    if told.synced and (told.synced_on == today or told.synced == figures):
        return arrays.as_values(question, told.synced), False
    work.tx.reported.change(question.id, synced=figures, synced_on=today)
    return standing.crowd, True
