"""Storing a new question."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import hooks
from bot.core.context import UnitOfWork
from bot.features.forecasts.internal import reminders
from domain import checks, hiding
from domain.drafts import Draft
from domain.errors import Invalid
from domain.questions import Kind, Question, Reference
from domain.spaces import Space


def open_question(
    work: UnitOfWork,
    draft: Draft,
    space: Space,
    author_id: int | None,
    zone: ZoneInfo,
    **links: Any,
) -> Question:
    """Open a question without posting its card. `links` are further fields of `Question`."""
    questions = work.tx.questions
    new, hide = draft.as_question(work.now, zone), draft.hide or space.settings.hide
    usual = hiding.ends(space.settings.hide_for, work.now, space.zone or zone)
    until = draft.hidden_until if draft.hide else usual
    new = replace(
        new, space_id=space.id, author_id=author_id, hide=hide, hidden_until=until, **links
    )
    checks.require_question(new, draft.truth)
    checks.require_future_close(new.closes_at, work.now)
    if draft.truth is not None and new.kind is Kind.MULTI and len(draft.truth) < len(new.options):
        raise Invalid("The truth has to say yes or no for every option.", field="truth")
    question = questions.add(replace(new, reference=Reference(questions.next_number())))
    if draft.truth is not None:
        times = {"known_at": work.now, "entered_at": work.now}
        question = questions.resolve(
            question.id, draft.truth, resolver_id=author_id, details=None, **times
        )
    reminders.plan_question(work, question)
    reminders.plan_showing(work, question)
    hooks.question_changed(work, question)
    hooks.question_asked(work, question)
    return question
