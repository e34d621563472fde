"""Fills in the templates, and writes amounts in both systems of units."""

import re
from collections.abc import Sequence

import numpy as np

from bot.bank.records import Conversion
from tools.bank.measures import Measure
from tools.bank.tables import Fact, significant

_LARGER = {"million": "billion", "billion": "trillion"}
_FEWEST_FOR_BEARINGS = 12
_ROWS = {"bible": "books", "football": "teams", "space": "planets and moons"}
_SINGULAR = {"grams", "hours", "litres", "pounds", "ounces", "degrees"}


def with_unit(value: float, unit: str) -> str:
    scale, _, rest = unit.partition(" ")
    if scale in _LARGER and value >= 1000 and (rest in ("people", "US dollars")):
        value, unit = value / 1000, f"{_LARGER[scale]} {rest}"
    elif scale == "million" and value < 1 and rest in ("people", "babies"):
        value, unit = value * 1e6, rest
    digits = f"{value:,.10g}"
    if unit.endswith("US dollars"):
        return f"US${digits} {unit.removesuffix('US dollars')}".strip()
    if value == 1 and unit in _SINGULAR:
        unit = unit[:-1]
    return f"{digits}%" if unit == "%" else f"{digits} {unit}"


def amount(measure: Measure, value: float | str, figures: int = 3) -> str:
    """Write a value. Its imperial twin gets so many significant figures."""
    if isinstance(value, str):
        return value
    if measure.unit is None:
        return f"{value:.0f}"
    metric = with_unit(value, measure.unit)
    if not measure.imperial:
        return metric
    other = Conversion(*measure.imperial)
    return f"{metric} ({with_unit(significant(other.from_metric(value), figures), other.unit)})"


def fill(
    measure: Measure, template: str, facts: Sequence[Fact], greater: bool = True, x: str = ""
) -> str:
    worded = re.sub(r"\[(\w+)\|(\w+)\]", r"\1" if greater else r"\2", template)
    text = worded.format(
        a=facts[0].name, b=facts[-1].name, year=facts[0].year, x=x, what=measure.what
    )
    # "the film Tim Burton's “Batman”" needs no "the film".
    return re.sub(r"the film (?!“)", "", text)


def capital(name: str) -> str:
    return name[0].upper() + name[1:]


def explanation(measure: Measure, facts: Sequence[Fact]) -> str:
    sentences = []
    for fact in facts:
        when = f" in {fact.year}" if fact.year and not measure.series else ""
        shown = measure.shown.format(x=amount(measure, fact.value))
        sentences.append(f"{capital(fact.name)}: {shown}{when}.")
    return " ".join(sentences)


def bearings(measure: Measure) -> str | None:
    """Where the sort's values lie, in figures too round to give any one away."""
    if not measure.number or measure.series or len(measure.facts) < _FEWEST_FOR_BEARINGS:
        return None
    points = np.percentile([fact.number for fact in measure.facts], (10, 50, 90))
    low, middle, high = (
        amount(measure, round(each / 5) * 5 if measure.is_year else significant(each, 2), 2)
        for each in points
    )
    among = measure.among or _ROWS.get(measure.table, measure.table)
    return (
        f"Among the {len(measure.facts):,} {among} here, the middle figure is about {middle}, and "
        f"8 in 10 lie between {low} and {high}."
    )
