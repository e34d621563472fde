"""An answer as the fields of a form. Each error names its field."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from bot.text.answers import read_answer
from bot.text.compact import answer_command
from bot.text.echo import show_values
from bot.text.lines import read_reference, split_command
from bot.text.readings import Reading
from domain import limits
from domain.answers import Points, Probabilities, Values
from domain.display.numbers import exact_decimal
from domain.display.speaker import Speaker
from domain.display.values import is_year
from domain.errors import DomainError
from domain.questions import YES_NO, Kind, Question

BECAUSE = "because"
LEVELS = "levels"
USUAL_LEVELS = ("10", "50", "90")
MOST_LEVELS = 20  # a form is no place for more; a typed answer takes 99
_LEVEL = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,4})?")


def option_field(option: int) -> str:
    return f"option{option}"


def open_options(question: Question) -> list[int]:
    settled = {} if question.training else question.settled
    return [at for at in range(len(question.options)) if at not in settled]


def levels_in(fields: Mapping[str, str]) -> list[str]:
    """The percentiles that have a field of their own."""
    found = [name[1:] for name in fields if name[0] == "p" and _LEVEL.fullmatch(name[1:])]
    return sorted(found, key=Fraction) or list(USUAL_LEVELS)


def wanted_levels(fields: Mapping[str, str]) -> list[str]:
    """The percentiles that the person has listed."""
    typed = re.sub("[p%,;]", " ", fields.get(LEVELS, "").lower()).split()
    if not typed:
        return levels_in(fields)
    if len(typed) > MOST_LEVELS or not all(
        _LEVEL.fullmatch(each) and float(each) for each in typed
    ):
        raise DomainError(
            f"List up to {MOST_LEVELS} percentiles between 0 and 100, such as 5 50 95.",
            field=LEVELS,
        )
    return [_written(level) for level in sorted(set(map(Fraction, typed)))]


def stated_probabilities(
    fields: Mapping[str, str], question: Question, speaker: Speaker
) -> dict[int, Fraction]:
    stated = {}
    for option in open_options(question):
        if typed := fields.get(option_field(option)):
            with _at(option_field(option)):
                values = read_answer(typed, _as_yes_no(question), speaker).values
            assert isinstance(values, Probabilities)
            stated[option] = values.each[0] or Fraction(0)
    return stated


def stated_points(fields: Mapping[str, str], question: Question, speaker: Speaker) -> Points:
    """The points as they stand in the form, not yet checked to rise or fall."""
    stated = {}
    for level in levels_in(fields):
        if typed := fields.get(f"p{level}"):
            with _at(f"p{level}"):
                values = read_answer(f"p50 {typed}", question, speaker).values
                if not isinstance(values, Points) or len(values.values) > 1:
                    raise DomainError("Give one value here.")
            stated[Fraction(level) / 100] = values.values[0]
    return Points(tuple(stated), tuple(stated.values()))


def read_fields(
    fields: Mapping[str, str], question: Question, speaker: Speaker, *, auto_fill: bool = True
) -> Reading:
    """Read each field alone, then the whole by the rules of a typed answer."""
    with _at(BECAUSE):
        limits.require_length("A rationale", fields.get(BECAUSE, ""), limits.RATIONALE)
    values = _unchecked(fields, question, speaker)
    command = answer_command(values, question, replace(speaker, high_first=False))
    _, typed = read_reference(split_command(command).arguments)
    try:
        reading = read_answer(typed, question, speaker)
    except DomainError as error:
        rescale = any(choice.label == "Rescale" for choice in error.choices)
        hint = " Auto fill shares out the rest, or rescales." if rescale and auto_fill else ""
        raise DomainError(error.message + hint, choices=error.choices) from None
    return replace(reading, rationale=fields.get(BECAUSE) or None)


def write_fields(values: Values, question: Question, speaker: Speaker) -> dict[str, str]:
    """Return fields that read back as this answer, its percentiles just as they are given."""
    if isinstance(values, Probabilities):
        return {
            option_field(option): show_values(
                Probabilities((p, 1 - p)), _as_yes_no(question), speaker
            )
            for option, p in enumerate(values.each)
            if p is not None and option in open_options(question)
        }
    plain = question if is_year(question) else replace(question, unit=None)
    return {
        f"p{_written(level * 100)}": show_values(
            Points((Fraction(1, 2),), (value,)), plain, speaker
        ).removeprefix("P50 ")
        for level, value in zip(values.levels, values.values, strict=True)
    }


def _unchecked(fields: Mapping[str, str], question: Question, speaker: Speaker) -> Values:
    if question.kind.continuous:
        points = stated_points(fields, question, speaker)
        if not points.levels:
            raise DomainError("Give at least one value.")
        return points
    stated = stated_probabilities(fields, question, speaker)
    if not stated:
        raise DomainError("Give at least one probability.")
    if question.kind is Kind.YESNO:
        return Probabilities((stated[0], 1 - stated[0]))
    blank = None if question.kind is Kind.MULTI else Fraction(0)
    return Probabilities(tuple(stated.get(at, blank) for at in range(len(question.options))))


def _as_yes_no(question: Question) -> Question:
    return replace(question, kind=Kind.YESNO, options=YES_NO, resolutions=())


def _written(level: Fraction) -> str:
    return exact_decimal(level) or f"{float(level):.4f}"


@contextmanager
def _at(field: str) -> Iterator[None]:
    try:
        yield
    except DomainError as error:
        # Its choices are whole answers to a stand-in question, so only their labels are of use.
        error.field = field
        error.choices = tuple(
            replace(each, label=each.label.removeprefix("P50 ")) for each in error.choices
        )
        raise
