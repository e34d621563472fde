"""Values and outcomes, written for reading."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from domain.answers import Points, Probabilities, Values
from domain.calendar import day_and_time
from domain.characters import plain
from domain.display.dates import show_clock, show_day, zone_name
from domain.display.numbers import exact_decimal, rounded_decimal, significant, write_number
from domain.display.speaker import Speaker
from domain.questions import Kind, Question
from domain.resolutions import Bound, Outcome

_SIGNS_BEFORE = ("$", "€", "£", "¥", "₹")
_ASKS_FOR_A_YEAR = re.compile(r"\b(?:what|which) year\b")


def show_percent(p: Fraction | float) -> str:
    """Round to a whole percent, but never to 0% or 100% from anything else.

    >>> [show_percent(p) for p in (0.125, 0.004, 0.99999, 1)]
    ['13%', '0.4%', '>99.9%', '100%']
    """
    percent = (p if isinstance(p, Fraction) else Fraction(str(float(p)))) * 100
    if percent <= 0 or percent >= 100:
        return "0%" if percent <= 0 else "100%"
    shown = rounded_decimal(percent, 0 if 1 <= percent <= 99 else 1)
    return {"0": "<0.1%", "100": ">99.9%"}.get(shown, f"{shown}%")


def show_value(value: float, question: Question) -> str:
    """Return a number with its unit, or a date."""
    if question.kind is not Kind.DATE:
        value = significant(value, 15)  # a computed value ends in noise
    return _alone(value, question) + _unit_after(question)


def show_bounds(question: Question) -> str | None:
    """Return its `min:` and `max:` as words, such as "from 0 to 40 people"."""
    low, high = question.minimum, question.maximum
    if low is not None and high is not None:
        return f"from {_alone(low, question)} to {show_value(high, question)}"
    if low is not None:
        return f"from {show_value(low, question)}"
    return None if high is None else f"up to {show_value(high, question)}"


def show_summary(values: Values, question: Question, speaker: Speaker) -> str:
    """Return an answer rounded for reading, such as the crowd's."""
    if isinstance(values, Probabilities):
        return show_probabilities(values, question, show_percent)
    if is_year(question):
        years = tuple(float(math.floor(value + 0.5)) for value in values.values)
        return show_points(Points(values.levels, years), question, speaker)
    if question.kind is Kind.DATE:
        # A time of day matters only when the whole range is a few days.
        steps = 1 if values.values[-1] - values.values[0] >= 3 else 24 * 60
        rounded = [math.floor(value * steps + 1e-6) / steps for value in values.values]
    else:
        rounded = _rounded(values.values)
    if len(set(rounded)) == 1:
        rounded = list(values.values) if len(set(values.values)) > 1 else rounded
    return show_points(Points(values.levels, tuple(rounded)), question, speaker)


def show_plainly(values: Values, question: Question, speaker: Speaker) -> str:
    """Like `show_summary`, but a usual range is its best guess, and then its ends in brackets."""
    if not isinstance(values, Points) or [10 * each for each in values.levels] != [1, 5, 9]:
        return show_summary(values, question, speaker)
    if question.kind is Kind.DATE:
        low, middle, high = (
            show_value(math.floor(each + 1e-6), question) for each in values.values
        )
        return f"{middle} ({low} to {high})"
    rounded = [round(each) if abs(each) >= 100 else significant(each, 3) for each in values.values]
    bare = question if is_year(question) else replace(question, unit=None)
    return (
        f"{show_value(rounded[1], question)} ({show_value(rounded[0], bare)} to "
        f"{show_value(rounded[2], bare)})"
    )


def show_outcomes(outcomes: Sequence[Outcome], question: Question) -> str:
    return ", ".join(_outcome(outcome, question) for outcome in outcomes)


def show_probabilities(
    values: Probabilities,
    question: Question,
    percent: Callable[[Fraction], str],
    name: Callable[[str], str] = str,
) -> str:
    if question.kind is Kind.YESNO and values.each[0] is not None:
        return percent(values.each[0])
    pairs = zip(question.options, values.each, strict=True)
    return ", ".join(f"{name(option)} {percent(p)}" for option, p in pairs if p is not None)


def show_points(points: Points, question: Question, speaker: Speaker, *, unit: bool = True) -> str:
    pairs = as_spoken(points, speaker)
    shown = ", ".join(f"P{level} {_alone(value, question)}" for level, value in pairs)
    return shown + _unit_after(question) if unit else shown


def as_spoken(points: Points, speaker: Speaker) -> list[tuple[str, float]]:
    """Return (percentile, value) pairs in the speaker's convention."""
    pairs = list(zip(points.levels, points.values, strict=True))
    # Several equal values always read as cumulative, so they cannot be turned round.
    if speaker.high_first and (len(pairs) == 1 or len(set(points.values)) > 1):
        pairs = [(1 - level, value) for level, value in reversed(pairs)]
    return [(rounded_decimal(level * 100, 10), value) for level, value in pairs]


def exact_percent(p: Fraction) -> str:
    """Return a percentage, with the fraction beside it if decimals cannot hold it.

    >>> exact_percent(Fraction(141, 200)), exact_percent(Fraction(1, 3))
    ('70.5%', '33.3% (1/3)')
    """
    if exact := exact_decimal(p * 100):
        return f"{exact}%"
    near = rounded_decimal(p * 100, 1)
    return str(p) if near in ("0", "100") else f"{near}% ({p})"


def _rounded(values: Sequence[float]) -> list[float]:
    """Keep four significant figures, or as many more as keep different values apart."""
    for figures in range(4, 17):
        rounded = [significant(value, figures) for value in values]
        if len(set(rounded)) == len(set(values)):
            return rounded
    return list(values)


def is_year(question: Question) -> bool:
    """Say whether the values are calendar years. The unit of a duration is "years"."""
    if question.kind is not Kind.NUMBER:
        return False
    if question.unit:
        return plain(question.unit) == "year"
    return bool(_ASKS_FOR_A_YEAR.search(plain(question.text)))


def _alone(value: float, question: Question) -> str:
    if question.kind is Kind.DATE:
        day, clock = day_and_time(value)
        if clock is None:
            return show_day(day)
        return f"{show_day(day)} {show_clock(clock)} ({zone_name(question.zone)})"
    figures = write_number(abs(value), grouped=not is_year(question))
    if question.converted:
        figures = _in_millions(abs(value)) or figures
    before = question.unit if question.unit in _SIGNS_BEFORE else ""
    return f"{'-' if value < 0 else ''}{before}{figures}{'%' if question.unit == '%' else ''}"


def _in_millions(value: float) -> str | None:
    """Return a large round number with its multiplier, which is easier to read than its zeros.

    >>> _in_millions(38_200_000), _in_millions(38_200_001), _in_millions(844_000)
    ('38.2 million', None, None)
    """
    for word, size in (("trillion", 1e12), ("billion", 1e9), ("million", 1e6)):
        if size <= value < 1e15 and value == significant(value, 5):
            return f"{write_number(significant(value / size, 5))} {word}"
    return None


def _unit_after(question: Question) -> str:
    if question.kind is Kind.DATE or question.unit in (None, "", "%", *_SIGNS_BEFORE):
        return ""
    return "" if is_year(question) else f" {question.unit}"


def bound_word(bound: Bound, question: Question) -> str:
    if question.kind is Kind.DATE or is_year(question):
        return "after" if bound is Bound.ABOVE else "before"
    return bound.value


def _outcome(outcome: Outcome, question: Question) -> str:
    if outcome.option is None:
        value = show_value(outcome.value or 0.0, question)
        return f"{bound_word(outcome.bound, question).title()} {value}" if outcome.bound else value
    name = question.options[outcome.option]
    if question.kind is Kind.MULTI and question.training:
        return f"{name}: {'yes' if outcome.occurred else 'no'}"
    if question.kind is Kind.MULTI:
        return f"{name} {'happened' if outcome.occurred else 'did not happen'}"
    if question.kind is Kind.YESNO and not question.training:
        return "Happened" if outcome.option == 0 else "Did not happen"
    return name
