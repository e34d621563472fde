"""A question as JSON, for `/status json`, the API and the sync."""

from datetime import UTC, datetime
from typing import Any

from bot.features.forecasts.queries.status import Standing
from domain.answers import Points, Values
from domain.calendar import day_and_time
from domain.display.numbers import significant
from domain.questions import Kind, Question


def as_json(standing: Standing, at: datetime) -> dict[str, Any]:
    question = standing.question
    return {
        "number": question.reference.number,
        "text": question.text,
        "kind": question.kind.value,
        "options": [] if question.kind is Kind.YESNO else list(question.options),
        "unit": question.unit,
        "tags": list(question.tags),
        "status": state(question, at),
        "closes": question.closes_at and f"{question.closes_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "forecasters": standing.forecasters,
        "outcome": _outcome(question),
        "mine": forecast(question, standing.mine),
        "crowd": forecast(question, standing.crowd),
        "crowd_week_ago": None if standing.since else forecast(question, standing.before),
    }


def state(question: Question, at: datetime) -> str:
    if question.voided or question.resolved:
        return "void" if question.voided else "resolved"
    return "open" if question.is_open(at) else "closed"


def forecast(question: Question, values: Values | None) -> dict[str, Any] | None:
    if values is None:
        return None
    if isinstance(values, Points):
        pairs = zip(values.levels, values.values, strict=True)
        return {
            "percentiles": {f"{float(100 * at):g}": _value(question, each) for at, each in pairs}
        }
    each = [None if p is None else round(float(p), 6) for p in values.each]
    return {"probability": each[0]} if question.kind is Kind.YESNO else {"probabilities": each}


def _value(question: Question, value: float) -> float | str:
    return str(day_and_time(value)[0]) if question.kind is Kind.DATE else significant(value, 9)


def _outcome(question: Question) -> object:
    if not question.resolved:
        return None
    first = question.outcomes[0]
    if first.value is not None:
        value = _value(question, first.value)
        return {first.bound.value: value} if first.bound else value
    if question.kind is Kind.MULTI:
        return [occurred for _, occurred in sorted(question.settled.items())]
    winner = next(each.option or 0 for each in question.outcomes if each.occurred)
    return winner == 0 if question.kind is Kind.YESNO else question.options[winner]
