"""A quantity that is the product of two or three that can be guessed."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tools.bank import tables
from tools.bank.forecasting.indicators import (
    EMISSIONS,
    PENN,
    UN,
    Indicator,
    Made,
    figure,
    well_known,
)
from tools.bank.tables import significant
from tools.bank.wording import with_unit

FACTBOOK = "The World Factbook (CIA)"
_SCALES = {"million": 1e6, "billion": 1e9}
_PUPILS_A_TEACHER = 25
_KWH_A_STATION = 1e6 * 24 * 365


@dataclass(frozen=True)
class Step:
    """`shown` takes the figure, and the product takes it times `size`."""

    what: str
    column: str
    shown: str
    size: float = 1


@dataclass(frozen=True)
class Recipe:
    """The population is always the first step. Without `years`, the year is the Factbook's."""

    name: str
    topic: str
    unit: str
    source: str
    text: str
    steps: tuple[Step, ...]
    years: tuple[int, ...] = ()
    divisor: tuple[float, str] = (1, "")


RECIPES = (
    Recipe(
        "co2",
        "climate",
        "million tonnes",
        EMISSIONS,
        "About how much CO₂ did {a} put out in {year}?",
        (Step("the tonnes for each person", "co2", "{} tonnes each"),),
        (1980, 2000),
    ),
    Recipe(
        "work",
        "work",
        "billion hours",
        PENN,
        "About how many hours of paid work were done in {a} in {year}?",
        (
            Step("the share who have a job", "in_work", "{}% in work", 0.01),
            Step("each one's hours in a year", "hours", "{} hours each"),
        ),
        (1995, 2015),
    ),
    Recipe(
        "elders",
        "population",
        "million people",
        UN,
        "About how many people aged 65 or more lived in {a} in {year}?",
        (Step("the share aged 65 or more", "over_65", "{}% aged 65 or more", 0.01),),
        (2020,),
    ),
    Recipe(
        "output",
        "economy",
        "billion US dollars",
        PENN,
        "About how large was the economy of {a} in {year}? Give its GDP in 2011 dollars, at local "
        "buying power.",
        (Step("a year's output for each person", "gdp_per_person", "US${} each"),),
        (1995,),
    ),
    Recipe(
        "teachers",
        "education",
        "teachers",
        UN,
        "About how many teachers would {a} have needed in {year}, at one for every 25 children "
        "aged 5 to 14?",
        (Step("the share aged 5 to 14", "school_age", "{}% aged 5 to 14", 0.01),),
        (2020,),
        (_PUPILS_A_TEACHER, "25 children a teacher"),
    ),
    Recipe(
        "doctors",
        "health",
        "doctors",
        FACTBOOK,
        "About how many doctors did {a} have in {year}?",
        (Step("the doctors for every 1,000", "physicians", "{} doctors per 1,000", 0.001),),
    ),
    Recipe(
        "online",
        "technology",
        "million people",
        FACTBOOK,
        "About how many people in {a} used the internet in {year}?",
        (Step("the share who are online", "internet", "{}% online", 0.01),),
    ),
    Recipe(
        "stations",
        "energy",
        "power stations",
        FACTBOOK,
        "About how many one-gigawatt power stations, running all year, would have supplied the "
        "electricity that {a} used in {year}?",
        (Step("the kWh used for each person in a year", "electricity", "{} kWh each"),),
        divisor=(_KWH_A_STATION, "8.76 billion kWh a station"),
    ),
)


def questions(_dice: random.Random) -> Iterator[Made]:
    facts = {(each.id, each.column): each for each in tables.read("countries")}
    for recipe in RECIPES:
        columns = [step.column for step in recipe.steps]
        for code in sorted(well_known() & set(tables.histories("population"))):
            if not recipe.years:
                if (fact := facts.get((code, columns[0]))) and fact.year and fact.year >= 2020:
                    each = 1e3 / _population(code, fact.year) if columns[0] == "electricity" else 1
                    yield _question(recipe, code, fact.year, [fact.number * each])
                continue
            found = [tables.histories(column).get(code) for column in columns]
            for year in recipe.years:
                values = [each.values[year] for each in found if each and year in each.values]
                if len(values) == len(columns):
                    yield _question(recipe, code, year, values)


def _population(code: str, year: int) -> float:
    """In millions, on a straight line between the UN's figures for every fifth year."""
    known = tables.histories("population")[code].values
    return float(np.interp(year, list(known), list(known.values())))


def _question(recipe: Recipe, code: str, year: int, values: list[float]) -> Made:
    country, people = tables.histories("population")[code], _population(code, year)
    pairs = list(zip(recipe.steps, values, strict=True))
    divisor, divided = recipe.divisor
    whole = people * 1e6 * math.prod(step.size * value for step, value in pairs) / divisor
    truth = significant(whole / _SCALES.get(recipe.unit.split()[0], 1), 3)
    start = f"{figure(people)} million people"
    steps = " × ".join([start, *(step.shown.format(figure(value)) for step, value in pairs)])
    explanation = f"{steps}{divided and f' ÷ {divided}'} = {with_unit(truth, recipe.unit)}."
    rest = ", then by ".join(step.what for step in recipe.steps)
    rest += divided and f", and divide by {divided}"
    more = {
        "hint": f"Start from its {start}. Multiply by {rest}.",
        "shows": [
            *([] if recipe.years else [f"countries/{code}/{recipe.steps[0].column}"]),
            *([f"countries/{code}/population_2020"] if year == 2020 else []),
        ],
    }
    source = "; ".join(dict.fromkeys((recipe.source, UN)))
    indicator = Indicator(recipe.name, recipe.topic, "", recipe.unit, source, "{}")
    text = recipe.text.format(a=country.name, year=year)
    sort, tags = f"fermi-{recipe.name}", [country.region]
    return Made(sort, indicator, "fermi", code, year, text, truth, explanation, more, tags)
