"""A run of training questions, which Next continues."""

from dataclasses import replace

from bot.chat.context import Viewer
from bot.conversation import Practice
from bot.core import access
from bot.features.forecasts.queries import positions
from bot.features.training.queries import practice
from bot.features.training.queries.practice import SKIPS_KEPT
from bot.text.filters import read_filters
from bot.text.keys import quote
from domain.filters import Filters
from domain.questions import Question


def begin(viewer: Viewer, filters: str = "") -> None:
    """Start a run. What was skipped stays skipped, or the same question would come back."""
    earlier = viewer.conversation.practice or Practice()
    viewer.remember(
        practice=Practice(filters, () if filters else earlier.skipped, earlier.prompted)
    )


def skip(viewer: Viewer, question: Question) -> None:
    run = viewer.conversation.practice or Practice()
    viewer.remember(practice=replace(run, skipped=(*run.skipped, question.id)[-SKIPS_KEPT:]))


def pass_over_last_prompt(viewer: Viewer) -> int | None:
    """Skip the question that the last daily prompt led with, or it would come back each day."""
    run = viewer.conversation.practice or Practice()
    if run.prompted is not None and run.prompted not in run.skipped:
        found = positions.find(viewer, run.prompted)
        if found and not found.own:
            skip(viewer, found.question)
    return run.prompted


def note_prompt(viewer: Viewer, question: Question) -> None:
    viewer.remember(
        practice=replace(viewer.conversation.practice or Practice(), prompted=question.id)
    )


def filters_of(viewer: Viewer) -> Filters:
    typed = (viewer.conversation.practice or Practice()).filters
    return read_filters(typed, viewer.speaker, "/train", dated=False).filters


def next_question(viewer: Viewer) -> Question | None:
    skipped = (viewer.conversation.practice or Practice()).skipped
    return practice.next_question(viewer, filters_of(viewer), skipped)


def filters_for(home_id: int, name: str) -> str:
    return f"set:{quote(name)} in:{access.SPACE_MARK}{home_id}"
