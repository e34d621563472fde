"""Reads the answers, outcomes and keys that come as JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from fractions import Fraction
from typing import Any

from bot.text.compact import outcome_words
from bot.text.keys import in_quotes, quote
from bot.text.resolving import read_resolution
from domain import checks
from domain.answers import Points, Probabilities, Values
from domain.calendar import day_value
from domain.characters import cite, storable
from domain.display.numbers import write_number
from domain.display.speaker import Speaker
from domain.errors import DomainError, Invalid
from domain.questions import Kind, Question
from domain.resolutions import Outcome, Ruling

_ROUNDING = Fraction(1, 10**4)  # so that thirds can be sent as they were received


def key_line(keys: Mapping[str, Any]) -> str:
    """Write JSON's values as the keys of /ask or /edit. Null clears one."""
    words = []
    for name, value in keys.items():
        if name == "options" and any("|" in each for each in value or ()):
            raise Invalid("An option cannot have a | in it.", field=name)
        if isinstance(value, list):
            value = {"options": " | ", "tag": ",", "history": " "}.get(name, "; ").join(
                map(_word, value)
            ) or None
        cleared = "never" if name == "closes" else "none"
        words.append(f"{name}:{cleared if value is None else quote(_word(value))}")
    return " ".join(words)


def answer(question: Question, given: Mapping[str, Any]) -> Values:
    """`given` has one of probability, probabilities and percentiles."""
    if len(given) != 1:
        raise Invalid(
            "Give one of probability, probabilities and percentiles.", field=_fitting(question)
        )
    ((name, value),) = given.items()
    if name != _fitting(question) and (name, question.kind) != ("probabilities", Kind.YESNO):
        raise Invalid(f"{question.reference} takes {_fitting(question)}.", field=name)
    if name == "percentiles":
        values: Values = _points(question, value)
    else:
        values = _probabilities(
            question, [value, 1 - Fraction(str(value))] if name == "probability" else value
        )
    with at_field(name):
        checks.require_answer(question, values, None)
    return values


def ruling(
    question: Question, outcome: Any, known: str | None, reason: str | None, speaker: Speaker
) -> Ruling:
    with at_field("outcome"):
        found = _outcomes(question, outcome, speaker)
        checks.require_outcomes(question, found)
    with at_field("reason"):
        checks.require_reason(reason)
    known_at = None
    if known:
        with at_field("known"):
            words = outcome_words(found, question, speaker)
            known_at = read_resolution(
                f"{words} known:{in_quotes(known)}", question, speaker
            ).known_at
    return Ruling(found, known_at, storable(reason or "").strip() or None)


@contextmanager
def at_field(name: str) -> Iterator[None]:
    try:
        yield
    except DomainError as error:
        error.field = name
        raise


def _word(value: object) -> str:
    return write_number(value) if isinstance(value, float) else str(value)


def _fitting(question: Question) -> str:
    if question.kind.continuous:
        return "percentiles"
    return "probability" if question.kind is Kind.YESNO else "probabilities"


def _probabilities(question: Question, given: Sequence[Any] | Mapping[str, Any]) -> Probabilities:
    if isinstance(given, Mapping):
        if unknown := given.keys() - set(question.options):
            raise Invalid(f"There is no option {cite(min(unknown))}.", field="probabilities")
        given = [
            given.get(each, None if question.kind is Kind.MULTI else 0) for each in question.options
        ]
    each = [None if p is None else Fraction(str(p)) for p in given]
    total = sum(filter(None, each), Fraction(0))
    if question.kind is not Kind.MULTI and abs(total - 1) <= _ROUNDING:
        each = [p and p / total for p in each]
    return Probabilities(tuple(each))


def _points(question: Question, given: Mapping[str, Any]) -> Points:
    points = {}
    for level, value in given.items():
        if not (found := re.fullmatch(r"[pP]?([0-9]{1,2}(?:\.[0-9]{1,6})?)", level)):
            raise Invalid(
                f"{cite(level)} is no percentile. They look like 10 or 97.5.", field="percentiles"
            )
        with at_field("percentiles"):
            points[Fraction(found[1]) / 100] = _figure(question, value)
    if len(points) < len(given):
        raise Invalid("A percentile is given twice.", field="percentiles")
    return Points(tuple(sorted(points)), tuple(points[each] for each in sorted(points)))


def _figure(question: Question, value: object) -> float:
    if (
        question.kind is Kind.NUMBER
        and isinstance(value, int | float)
        and not isinstance(value, bool)
    ):
        return float(value)
    if question.kind is Kind.DATE and isinstance(value, str):
        with suppress(ValueError):
            return day_value(date.fromisoformat(value))
    wanted = {Kind.DATE: "a date such as 2027-03-31", Kind.NUMBER: "a number"}.get(
        question.kind, "one of its options"
    )
    raise Invalid(f"{question.reference} takes {wanted}.")


def _outcomes(question: Question, given: object, speaker: Speaker) -> tuple[Outcome, ...]:
    """It takes what the question's JSON gives as an outcome, and what /resolve takes."""
    if isinstance(given, str):
        if given in question.options and question.kind is not Kind.MULTI:
            return (Outcome(option=question.options.index(given)),)
        return read_resolution(given, question, speaker).outcomes
    if isinstance(given, bool) and question.kind is Kind.YESNO:
        return (Outcome(option=0 if given else 1),)
    if (
        isinstance(given, list)
        and question.kind is Kind.MULTI
        and len(given) == len(question.options)
    ):
        return tuple(Outcome(at, each) for at, each in enumerate(given) if each is not None)
    return (Outcome(value=_figure(question, given)),)
