"""Comparison classes, of countries or of years, and a figure for each case in one."""

import random
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import median

from tools.bank.forecasting.indicators import COUNTRIES, PRICES, Indicator, change, well_known
from tools.bank.tables import History, significant

REGIONS = {
    "": "",
    "africa": " in Africa",
    "asia": " in Asia",
    "europe": " in Europe",
    "americas": " in the Americas",
}
FEWEST = 15
# Outside these, most people would know the answer without thinking.
LEAST_SHARE, MOST_SHARE = 0.15, 0.85


@dataclass(frozen=True)
class Measured:
    """A level or a ratio for each case, by name. `claim` has a place for how it compares."""

    indicator: Indicator
    figures: Mapping[str, float]
    claim: str
    is_change: bool

    def shown(self, value: float) -> str:
        return change(value) if self.is_change else self.indicator.amount(value)

    @property
    def middle(self) -> str:
        return self.shown(median(self.figures.values()))

    def among(self, names: Collection[str]) -> "Measured":
        return replace(self, figures={k: v for k, v in self.figures.items() if k in names})


@dataclass(frozen=True)
class Trait:
    """Something that is so of some cases: their figure is over, or under, a limit."""

    measured: Measured
    limit: float
    over: bool

    @property
    def cases(self) -> set[str]:
        figures, sign = self.measured.figures.items(), 1 if self.over else -1
        return {name for name, value in figures if sign * (value - self.limit) > 0}

    @property
    def share(self) -> float:
        return len(self.cases) / len(self.measured.figures)

    @property
    def words(self) -> str:
        measured, percent = self.measured, round(100 * (self.limit - 1), 6)
        if not measured.is_change:
            how = f"was {'over' if self.over else 'under'} {measured.shown(self.limit)}"
        elif not percent:
            how = "rose" if self.over else "fell"
        elif self.over == (percent > 0):
            how = f"{'rose' if self.over else 'fell'} by over {abs(percent):g}%"
        else:
            way, other = ("fell", "rose") if self.over else ("rose", "fell")
            how = f"either {other}, or {way} by under {abs(percent):g}%,"
        return measured.claim.format(how).removesuffix(",")


@dataclass(frozen=True)
class Group:
    """`name` follows a count: "countries in Asia with over 5 million people"."""

    measured: Measured
    subject: str
    year: int
    name: str
    one: str  # "country" or "year"
    tags: tuple[str, ...] = ()
    history: History | None = None  # which the years are of

    def __str__(self) -> str:
        return f"{'the ' * (self.one == 'year')}{len(self.measured.figures)} {self.name}"


def a_trait(measured: Measured, dice: random.Random) -> Trait | None:
    """A round limit near a random one of the figures. None if few cases, or most, pass it."""
    near = dice.choice(sorted(measured.figures.values()))
    if not measured.is_change:
        limit, over = significant(near, 2), dice.random() < 0.5
    else:
        limit = 1 if dice.random() < 0.3 else 1 + significant(round(near - 1, 2), 1)
        # Only a plain rise or fall, which reads easily.
        over = limit > 1 or (limit == 1 and dice.random() < 0.5)
    trait = Trait(measured, limit, over)
    tied = any(abs(each - limit) < 1e-9 for each in measured.figures.values()) and limit != 1
    return trait if LEAST_SHARE <= trait.share <= MOST_SHARE and not tied else None


def level(indicator: Indicator, year: int, region: str = "") -> Measured:
    figures = {
        each.name: each.values[year]
        for each in indicator.series
        if year in each.values and region in ("", each.region)
    }
    return Measured(indicator, figures, f"{indicator.what} {{}} in {year}", is_change=False)


def decade(indicator: Indicator, end: int, region: str = "") -> Measured:
    before, after = (level(indicator, year, region).figures for year in (end - 10, end))
    figures = {name: value / before[name] for name, value in after.items() if name in before}
    claim = f"{indicator.what} {{}} from {end - 10} to {end}"
    return Measured(indicator, figures, claim, is_change=True)


def yearly(indicator: Indicator, history: History, *, before: bool = False) -> Measured:
    """Each year's change on the last. With `before`, that of the year before it."""
    values, what = history.values, f"{indicator.what} in {history.name}"
    what = (
        f"the US price of {history.name}, in dollars of the day," if indicator in PRICES else what
    )
    figures = {
        str(year + before): value / values[year - 1]
        for year, value in values.items()
        if year - 1 in values
    }
    claim = f"{what} {{}}" + " the year before" * before
    return Measured(indicator, figures, claim, is_change=True)


def countries(measured: Measured, year: int, region: str) -> Group:
    name = f"countries{REGIONS[region]} with over 5 million people"
    subject = f"{region or 'world'}-{year}"
    return Group(measured, subject, year, name, "country", (region,) if region else ())


def years(indicator: Indicator, history: History, measured: Measured) -> Group:
    first, *_, last = measured.figures
    name, tags = f"years from {first} to {last}", (history.region,) if history.region else ()
    return Group(measured, history.id, int(last), name, "year", tags, history)


def of_countries() -> Iterator[Group]:
    for indicator in COUNTRIES:
        for region in REGIONS:
            for year in range(1970, 2021, 5):
                # A percentage that "rose by 2%" could be read in two ways.
                found = [decade(indicator, year, region)] if indicator.unit != "%" else []
                found += [level(indicator, year, region)] if year >= 1990 else []
                for each in found:
                    if len(each.figures) >= FEWEST:
                        yield countries(each, year, region)


def of_years() -> Iterator[Group]:
    uneven = [each for each in COUNTRIES if each.column in ("gdp_per_person", "co2")]
    for indicator in (*PRICES, *uneven):
        for history in indicator.series:
            if not history.region or history.id in well_known():
                yield years(indicator, history, yearly(indicator, history))
