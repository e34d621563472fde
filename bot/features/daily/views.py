"""The week's summary."""

from bot.chat.context import Viewer
from bot.features.training.views.day import streak_line
from bot.features.training.views.record import in_plain_words
from bot.messages import Bold, Button, Reply, line
from scoring import wording
from scoring.report import Report


def week(viewer: Viewer, recent: Report, whole: Report) -> Reply:
    """What it says of bias rests on the whole record, as a week is short."""
    heading = f" {wording.summary(recent)}. {streak_line(viewer) or ''}".rstrip()
    return in_plain_words(
        whole,
        "Your record so far",
        line(Bold("Your week:"), heading),
        f"In all, you have {wording.summary(whole)}." if whole.answers > recent.answers else None,
        buttons=[Button("My score", "/score"), Button("Stop these", "/settings weekly:off")],
    )
