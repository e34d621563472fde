"""A chance, then one true clue about the case that was drawn. Some clues say almost nothing."""

import random
from collections.abc import Iterator
from dataclasses import replace

from tools.bank.forecasting import base_rates, cases
from tools.bank.forecasting.cases import Group, Measured, Trait
from tools.bank.forecasting.indicators import COUNTRIES, PRICES, Made
from tools.bank.wording import capital

_FEWEST = 25
_FEWEST_WITH_CLUE = 10
_TRIES = 12


def questions(dice: random.Random) -> Iterator[Made]:
    groups = [each for each in cases.of_countries() if len(each.measured.figures) >= _FEWEST]
    for each in cases.of_years():
        groups += [each] * (4 if each.measured.indicator in PRICES else 1)
    for group in groups:
        if made := next(filter(None, (_attempt(group, dice) for _ in range(_TRIES))), None):
            yield made


def _evidence(group: Group, dice: random.Random) -> Measured:
    """How the same thing went before, or how something else stood at the time."""
    indicator = group.measured.indicator
    if group.history is not None:
        if indicator in PRICES and dice.random() < 0.5:
            other = dice.choice(PRICES)
            rivals = [each for each in other.series if each != group.history]
            found = cases.yearly(other, dice.choice(rivals))
            return replace(found, claim=f"{found.claim} that year")
        return cases.yearly(indicator, group.history, before=True)
    if dice.random() < 0.4:
        earlier = cases.decade if group.measured.is_change else cases.level
        return earlier(indicator, group.year - (10 if group.measured.is_change else 20))
    others = [each for each in COUNTRIES if each.topic != indicator.topic]
    other = dice.choice(
        [each for each in others if each.unit != "%" or not group.measured.is_change]
    )
    return (cases.decade if group.measured.is_change else cases.level)(other, group.year)


def _attempt(group: Group, dice: random.Random) -> Made | None:
    """Everything that can refuse a question comes before the draw, so the draw is fair."""
    evidence = _evidence(group, dice).among(group.measured.figures)
    everyone = set(evidence.figures)
    if len(everyone) < _FEWEST:
        return None
    measured = group.measured.among(everyone)
    if group.history is not None:
        group = cases.years(measured.indicator, group.history, measured)
    elif everyone != set(group.measured.figures):
        return None  # or the words would not say which countries are meant
    trait, sign = cases.a_trait(measured, dice), cases.a_trait(evidence, dice)
    if trait is None or sign is None:
        return None
    sides = [sign, Trait(evidence, sign.limit, not sign.over)]
    if sides[0].cases | sides[1].cases != everyone or not all(
        len(each.cases) >= _FEWEST_WITH_CLUE
        and each.cases & trait.cases
        and each.cases - trait.cases
        for each in sides
    ):
        return None
    name = dice.choice(sorted(everyone))
    clue = next(each for each in sides if name in each.cases)
    both = len(clue.cases & trait.cases)
    explanation = (
        f"{base_rates.counted(group, trait)} Among the {len(clue.cases)} that fit the clue it was "
        f"so for {both}, which is {100 * both / len(clue.cases):.0f}%. "
        f"{base_rates.drawn(group, name)}"
    )
    counts = [len(trait.cases), len(everyone), both, len(clue.cases)]
    return Made(
        f"update-{measured.indicator.column}",
        measured.indicator,
        "update",
        group.subject,
        group.year,
        base_rates.drawing(group, trait),
        int(name not in trait.cases),
        explanation,
        {"hint": base_rates.hint(group), "clue": [f"{capital(clue.words)}.", *counts]},
        group.tags,
    )
