"""A chart of a real series, and where it was five or ten years on.

Starting years are drawn without looking at what came next. Picking the surprises would punish
people who forecast well.
"""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tools.bank import tables
from tools.bank.forecasting.indicators import (
    COUNTRIES,
    DEGREES,
    PRICES,
    Indicator,
    Made,
    change,
    well_known,
)
from tools.bank.tables import History, significant
from tools.bank.wording import capital

HORIZONS = (5, 10)
_LEAST_SHOWN, _MOST_SHOWN = 10, 30  # years
_FIRST_START = 1970
_EACH = {"gdp_per_person": 2, "co2": 2}  # the less predictable, the more there is to learn
_EACH_IN_THE_US = 5


def in_real_terms(history: History) -> History:
    (general,) = tables.histories("prices_all").values()
    values = {year: value / general.values[year] for year, value in history.values.items()}
    return replace(history, values=values)


def _series(indicator: Indicator) -> list[History]:
    return [in_real_terms(each) if indicator in PRICES else each for each in indicator.series]


def changes(indicator: Indicator, ahead: int) -> list[float]:
    """Every percentile, from 0 to 100, of the ratios over that many years."""
    ratios = [
        each.values[year + ahead] / value
        for each in _series(indicator)
        for year, value in each.values.items()
        if year + ahead in each.values
    ]
    return [significant(each, 4) for each in np.percentile(ratios, range(101))]


def questions(dice: random.Random) -> Iterator[Made]:
    for indicator in (*COUNTRIES, *PRICES, DEGREES):
        usual = {ahead: changes(indicator, ahead) for ahead in HORIZONS}
        for history in _series(indicator):
            if history.region and history.id not in well_known():
                continue
            first = max(min(history.values) + _LEAST_SHOWN, _FIRST_START)
            spans = [
                (year, ahead)
                for year in history.values
                for ahead in HORIZONS
                if year >= first and year + ahead in history.values
            ]
            wanted = _EACH.get(indicator.column, 1) if history.region else _EACH_IN_THE_US
            ends = set()
            for year, ahead in dice.sample(spans, min(wanted, len(spans))):
                if year + ahead not in ends:
                    ends.add(year + ahead)
                    yield _question(indicator, history, year, ahead, usual[ahead])


def _question(
    indicator: Indicator, history: History, start: int, ahead: int, usual: list[float]
) -> Made:
    end, scale = start + ahead, 100 / history.values[start] if indicator in PRICES else 1
    values = {
        year: significant(value * scale, 4)
        for year, value in history.values.items()
        if start - _MOST_SHOWN <= year <= end
    }
    last, truth, amount = values[start], significant(values[end], 3), indicator.amount
    if indicator in PRICES:
        title = f"US price of {history.name}, after inflation"
        text = (
            f"The chart shows the US price of {history.name} after inflation, set to US$100 in "
            f"{start}. What was it in {end}?"
        )
    else:
        title = capital(f"{indicator.what} in {history.name}")
        text = f"{title} was {amount(last)} in {start}. What was it in {end}?"
    if indicator.topic == "technology":
        text += " Prices allow for gains in quality."
    if indicator.column == "gdp_per_person":
        text += " Dollars are those of 2011, at local buying power."
    trend = last * last / values[start - ahead]
    nearer = "nearer" if abs(trend - truth) < abs(last - truth) else "further off"
    relative = " of the starting figure" * (indicator.unit == "%")
    others = "countries" if history.region else "fields" if indicator is DEGREES else "such prices"
    spread = (
        f"Across {others} and years, 8 in 10 changes over {ahead} years were between "
        f"{change(usual[10])} and {change(usual[90])}."
    )
    explanation = (
        f"From {amount(last)} to {amount(truth)} is {change(truth / last)}{relative}. Had the "
        f"trend of the {ahead} years before gone on, it would have been {amount(trend)}. That is "
        f"{nearer} than guessing no change. {spread}"
    )
    shows = [f"countries/{history.id}/fertility"] * (indicator.column == "fertility")
    more = {
        "hint": f"{spread} Start there, then ask what is special about this case.",
        "shows": shows if 1970 in values else [],
        "series": [title, start, list(values), list(values.values())],
    }
    sort = f"next-{ahead}-{indicator.column}"
    tags = [history.region] if history.region else []
    return Made(sort, indicator, "what-next", history.id, end, text, truth, explanation, more, tags)
