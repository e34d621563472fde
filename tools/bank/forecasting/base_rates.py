"""How often something happened, and the chance for one case that is drawn at random."""

import random
from collections.abc import Iterator
from itertools import islice

from tools.bank.forecasting import cases
from tools.bank.forecasting.cases import Group, Trait
from tools.bank.forecasting.indicators import PRICES, Made
from tools.bank.wording import capital

_OF_COUNTRIES = 400
_TRIES = 6


def questions(dice: random.Random) -> Iterator[Made]:
    groups = dice.sample(list(cases.of_countries()), _OF_COUNTRIES)
    for each in cases.of_years():
        groups += [each] * (4 if each.measured.indicator in PRICES else 1)
    lean = 0.0  # how many more yeses than noes the chances so far are expected to give
    for group in groups:
        traits = filter(None, (cases.a_trait(group.measured, dice) for _ in range(_TRIES)))
        if dice.random() < 0.55:
            yield from (_share(group, each) for each in islice(traits, 1))
        elif trait := next((each for each in traits if (each.share - 0.5) * lean <= 0.2), None):
            lean += trait.share - 0.5
            yield _chance(group, trait, dice)


def counted(group: Group, trait: Trait) -> str:
    count, total = len(trait.cases), len(group.measured.figures)
    return f"It was so for {count} of the {total}, which is {100 * count / total:.0f}%."


def drawing(group: Group, trait: Trait) -> str:
    return f"Take {group}, and draw one at random. Is this true of it? {capital(trait.words)}."


def drawn(group: Group, name: str) -> str:
    return f"The one drawn was {name}: {group.measured.shown(group.measured.figures[name])}."


def hint(group: Group) -> str:
    what = "change" if group.measured.is_change else "figure"
    return (
        f"Start from the middle {group.one}, whose {what} was {group.measured.middle}. Half lie "
        "on each side of that. How widely do they spread?"
    )


def _spread(group: Group) -> str:
    measured = group.measured
    low, *_, high = sorted(measured.figures, key=lambda name: measured.figures[name])
    ends = (f"{measured.shown(measured.figures[name])} ({name})" for name in (low, high))
    return f"They ran from {' to '.join(ends)}, and the middle one was {measured.middle}."


def _share(group: Group, trait: Trait) -> Made:
    indicator, total = group.measured.indicator, len(group.measured.figures)
    text = f"Take {group}. For what percentage of them is this true? {capital(trait.words)}."
    truth = round(100 * len(trait.cases) / total, 1)
    explanation = f"{counted(group, trait)} {_spread(group)}"
    sort, more = f"rate-{indicator.column}", {"hint": hint(group)}
    return Made(
        sort,
        indicator,
        "share",
        group.subject,
        group.year,
        text,
        truth,
        explanation,
        more,
        group.tags,
    )


def _chance(group: Group, trait: Trait, dice: random.Random) -> Made:
    indicator, name = group.measured.indicator, dice.choice(sorted(group.measured.figures))
    best = f"So {100 * trait.share:.0f}% was the best forecast, whichever {group.one} came up."
    explanation = f"{counted(group, trait)} {best} {drawn(group, name)}"
    return Made(
        f"rate-{indicator.column}",
        indicator,
        "chance",
        group.subject,
        group.year,
        drawing(group, trait),
        int(name not in trait.cases),
        explanation,
        {"hint": hint(group)},
        group.tags,
    )
