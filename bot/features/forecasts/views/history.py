"""The chart of one's own answers beside the crowd's, one option at a time."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Literal

from bot.chat.context import Viewer
from bot.features.forecasts import arrays
from bot.features.forecasts.queries import positions
from bot.messages import Chart
from domain.questions import Kind, Question, letter
from scoring import chart_data

Series = list[tuple[date, Sequence[float]]]


def chart(viewer: Viewer, question: Question, option: int) -> Chart | None:
    """None where there is nothing that this person may see."""
    if question.training:
        return None
    days, whole = (
        arrays.days_of(question, positions.of(viewer, question).own),
        question.kind.continuous,
    )
    own = _series((each.day, each.figures if whole else [each.figures[option]]) for each in days)
    crowd = _series(positions.crowd_by_day(viewer, question, option))
    if not own and not crowd:
        return None
    last_open = question.closes_at - timedelta(microseconds=1) if question.closes_at else None
    ends = (viewer.now, question.known_at(option), question.voided_at, last_open)
    last_day = question.day(min(each for each in ends if each))
    data = chart_data.history(
        title=f"{question.reference} {question.text}",
        subtitle=_subtitle(question, option),
        scale=scale(question),
        own=own,
        crowd=crowd,
        last_day=max(last_day, *(day for day, _ in own + crowd)),
        truth=truth(question, option),
        unit=question.unit,
    )
    return Chart("history", data, "history.png", f"Answers to {question.reference} over time")


def scale(question: Question) -> Literal["probability", "number", "date"]:
    if not question.kind.continuous:
        return "probability"
    return "date" if question.kind is Kind.DATE else "number"


def _series(days: Iterable[tuple[date, Sequence[float | None]]]) -> Series:
    return [
        (day, [each for each in figures if each is not None])
        for day, figures in days
        if None not in figures
    ]


def _subtitle(question: Question, option: int) -> str:
    if question.kind.continuous:
        return "P10 to P90, and P50"
    return (
        "Chance of yes"
        if question.kind is Kind.YESNO
        else f"{letter(option)}. {question.options[option]}"
    )


def truth(question: Question, option: int) -> float | None:
    if question.voided or question.known_at(option) is None:
        return None
    if question.kind.continuous:
        outcome = question.outcomes[0]
        return None if outcome.bound else outcome.value  # a bound would pass for the value itself
    return float(any(each.option == option and each.occurred for each in question.outcomes))
