"""What the yearly series measure, and how to write their values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from tools.bank import tables
from tools.bank.tables import History, significant

LAST_YEAR = {"over_65": 2020, "under_15": 2020}  # later ones are projections
GAPMINDER = "Gapminder (CC BY 4.0)"
PENN = "Penn World Table 9.1 (CC BY 4.0)"
UN = "UN World Population Prospects 2024 (CC BY 3.0 IGO)"
BLS = "US Bureau of Labor Statistics, CPI-U"
EMISSIONS = "CO₂ per person, from Bokeh sample data (public domain)"
GRADUATES = "US degrees, from Bokeh sample data (CC0)"


@dataclass(frozen=True)
class Indicator:
    column: str
    topic: str
    what: str
    unit: str
    source: str
    shown: str  # how a figure is written

    @property
    def series(self) -> list[History]:
        last = LAST_YEAR.get(self.column, 9999)
        return [_until(each, last) for each in tables.histories(self.column).values()]

    def amount(self, value: float) -> str:
        return self.shown.format(figure(value))


def _until(history: History, last: int) -> History:
    values = {year: value for year, value in history.values.items() if year <= last}
    return replace(history, values=values)


COUNTRIES = (
    Indicator("life_expectancy", "health", "life expectancy", "years", GAPMINDER, "{} years"),
    Indicator(
        "infant_mortality",
        "health",
        "infant mortality",
        "deaths per 1,000 births",
        GAPMINDER,
        "{} per 1,000 births",
    ),
    Indicator(
        "fertility",
        "population",
        "the birth rate",
        "children per woman",
        GAPMINDER,
        "{} children per woman",
    ),
    Indicator("over_65", "population", "the share of people aged 65 or more", "%", UN, "{}%"),
    Indicator("co2", "climate", "yearly CO₂ per person", "tonnes", EMISSIONS, "{} tonnes"),
    Indicator(
        "gdp_per_person", "economy", "income per person (real GDP)", "US dollars", PENN, "US${}"
    ),
    Indicator(
        "hours", "work", "the average worker's yearly time at work", "hours", PENN, "{} hours"
    ),
    Indicator("in_work", "work", "the share of all people who have a job", "%", PENN, "{}%"),
)
PRICES = tuple(
    Indicator(f"prices_{topic}", topic, "the price", "US dollars", BLS, "US${}")
    for topic in ("energy", "technology", "health", "education", "prices")
)
DEGREES = Indicator(
    "degrees", "education", "women's share of US bachelor's degrees", "%", GRADUATES, "{}%"
)


@dataclass(frozen=True)
class Made:
    """A question, with what its sort shares. `more` is what `bot.bank.records.Teaching` holds."""

    sort: str
    indicator: Indicator
    form: str
    subject: str
    year: int
    text: str
    truth: float
    explanation: str
    more: dict[str, Any]
    tags: Sequence[str] = ()


def figure(value: float) -> str:
    return f"{significant(value, 3):,.10g}"


def change(ratio: float) -> str:
    """
    >>> change(1.234), change(0.987), change(1)
    ('+23%', '-1.3%', '0%')
    """
    percent = 100 * (ratio - 1)
    return f"{percent:+.{0 if abs(percent) >= 10 else 1}f}%" if abs(percent) >= 0.05 else "0%"


@cache
def well_known() -> frozenset[str]:
    """The countries that the bank names in its other questions about the economy."""
    return frozenset(each.id for each in tables.read("countries") if each.column == "median_age")
