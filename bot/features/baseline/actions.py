"""Giving the Baseline a question's past values."""

from collections.abc import Sequence

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.baseline import internal
from domain.errors import Invalid
from domain.questions import Kind, Lock, Reference
from scoring.baselines.gaussian_process import FEWEST
from scoring.baselines.history import WINDOW, History


def give_history(actor: Actor, reference: Reference, values: Sequence[float]) -> None:
    """`values` are oldest first, and the question is about the next."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, question, "change")
    if question.kind is not Kind.NUMBER or question.training:
        raise Invalid("history: is for a forecast of a number.", field="history")
    if len(values) < FEWEST or not all(abs(each) < 1e100 for each in values):
        raise Invalid(f"history: takes {FEWEST} or more numbers, oldest first.", field="history")
    series = actor.tx.series.find(question.series_id, lock=True) if question.series_id else None
    if series:
        internal.answer_series(
            actor, actor.tx.series.change(series, history=tuple(values[-WINDOW:]))
        )
    else:
        internal.answer(actor, question, History.of(values), 1)
