"""Reads `levels:` and `dates:`, and their order from the wording."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from bot.features.reports.grammar.adjusting import stand_in
from bot.text.ask_fields import Fields
from bot.text.keys import Key, pick
from bot.text.number_values import number_lists
from domain.characters import cite, plain
from domain.display.speaker import Speaker
from domain.errors import AmbiguousError, Choice, DomainError
from domain.groups import MOST_POSITIONS, Lattice
from domain.questions import Kind

T = TypeVar("T", float, datetime)

EXAMPLE = (
    '/ask Will we have over {level} customers by {date}? levels:"100, 500" dates:"31 Mar, 30 Jun"'
)
_LEVEL = r" ?[$€£¥₹]?\{level\}"
_OVER = r"over|above|(?:more|greater|higher) than|exceed(?:ed|ing|s)?|>=?|≥"
_UNDER = r"under|below|(?:less|fewer|lower) than|<=?|≤"
# The first that matches gives the way in which the chance of yes goes along that axis.
_WAYS = {
    "levels": (
        (rf"\bexactly{_LEVEL}", 0),
        (rf"\b(?:no (?:{_OVER})|at most){_LEVEL}", 1),
        (rf"\b(?:no (?:{_UNDER})|at least){_LEVEL}", -1),
        (rf"(?<!\w)(?:{_OVER}){_LEVEL}|\{{level\}}(?:\+|\S*(?: \w+)? or more)", -1),
        (rf"(?<!\w)(?:{_UNDER}){_LEVEL}|\{{level\}}\S*(?: \w+)? or (?:less|fewer)", 1),
    ),
    "dates": (
        (r"\b(?:by|before) (?:the )?(?:end of )?\{date\}", 1),
        (r"\b(?:on|exactly) \{date\}", 0),
    ),
}
# These may turn the order round, so it is asked about.
_DOUBT = re.compile(
    r"\b(?:not|never|fail\w*|still|avoid|miss|without|stay|remain|keep|no(?! \w+ than))\b|n't\b"
)
_AXES = {
    "levels": ("{level}", "higher", "a higher level"),
    "dates": ("{date}", "later", "a later date"),
}
_ANSWERS = {"more": 1, "less": -1, "neither": 0}


def read(keys: Mapping[str, Key], text: str, speaker: Speaker) -> tuple[Lattice, list[str]]:
    """Return the lattice, and a short label for each position."""
    for name, (blank, _, _) in _AXES.items():
        if (name in keys) != (blank in text):
            raise DomainError(
                f"{name}: goes together with {blank} in the wording.", example=EXAMPLE, field=name
            )
    levels = _sorted(keys["levels"], _level, speaker) if "levels" in keys else []
    dates = _sorted(keys["dates"], _close, speaker) if "dates" in keys else []
    exact = re.search(rf"\bexactly{_LEVEL}", plain(text))
    ways = [
        0 if exact else _way(name, len(each), keys, text)
        for name, each in (("levels", levels), ("dates", dates))
    ]
    lattice = Lattice(
        tuple(typed for _, typed in levels) or ("",),
        tuple(typed for _, typed in dates) or ("",),
        ways[0],
        ways[1],
        tuple(at for at, _ in dates),
    )
    leads = r"no \w+ than|\w+ than|at \w+|over|under|above|below|exactly|by|before|on"
    pattern = rf"(?:\b(?:{leads}) )?[$€£¥₹<>≤≥=]*\{{(?:level|date)\}}[%+kKmM]?"
    label = " ".join(dict.fromkeys(re.findall(pattern, text, re.IGNORECASE)))
    return lattice, [lattice.fill(label, place) for place in range(len(lattice))]


def _sorted(
    key: Key, value_of: Callable[[Key, Speaker], T], speaker: Speaker
) -> list[tuple[T, str]]:
    # A comma inside 1,000 or before a year is not one between items.
    comma = r",(?!\d{3}(?!\d))" if key.name == "levels" else r",(?! ?\d{4}(?![\d-]))"
    items = [each.strip() for each in re.split(rf"[;|]|{comma}| and ", key.value) if each.strip()]
    if key.name == "levels" and len(items) == 1:
        items = re.split(r"\s+(?=[-$€£]?\d)", items[0])
        if len(items) == 1 and "," in key.value:
            apart = key.value.replace(",", ", ")
            readings = (apart, key.value.replace(",", ""))
            raise AmbiguousError(
                f"Is {cite(key.value)} several levels, or one?",
                choices=[Choice(each, f"/ask {key.with_value(each)}") for each in readings],
            )
    if not 1 <= len(items) <= MOST_POSITIONS:
        raise DomainError(
            f"{key.name}: takes 1 to {MOST_POSITIONS} values.", example=EXAMPLE, field=key.name
        )
    found = sorted((value_of(replace(key, value=each), speaker), each) for each in items)
    if len({value for value, _ in found}) < len(found):
        raise DomainError(f"Two of the {key.name} are the same.", field=key.name)
    return found


def _level(key: Key, speaker: Speaker) -> float:
    figures = re.sub(r"[$€£¥₹%]", "", plain(key.value))
    with suppress(DomainError):
        readings = {row.values for row in number_lists(figures, stand_in(Kind.NUMBER, speaker))}
        if len(readings) == 1 and len(only := readings.pop()) == 1:
            return only[0]
    raise DomainError(
        f"Write the level {cite(key.value)} as a plain number, such as 1500.", field="levels"
    )


def _close(key: Key, speaker: Speaker) -> datetime:
    try:
        closes_at = Fields([replace(key, name="closes")], "/ask", speaker).closes_at()
    except AmbiguousError:
        closes_at = None
    if closes_at is None:
        raise DomainError(
            f"Write the date {cite(key.value)} in full, such as 31 Mar 2027.", field="dates"
        )
    return closes_at


def _way(name: str, count: int, keys: Mapping[str, Key], text: str) -> int:
    _, told, step = _AXES[name]
    if told in keys:
        return pick(keys[told], _ANSWERS, "/ask", {})
    way = next((way for pattern, way in _WAYS[name] if re.search(pattern, plain(text))), None)
    if count < 2 or way == 0:
        return 0
    if way is None or _DOUBT.search(plain(text)):
        labels = ("More likely", "Less likely", "Could be either")
        raise AmbiguousError(
            f"With {step}, must yes be more likely, or less?",
            choices=[
                Choice(label, f"/ask {keys[name].line} {told}:{word}")
                for label, word in zip(labels, _ANSWERS, strict=True)
            ],
            field=told,
        )
    return way
