"""The sorts of value in `measures.toml`, each with its rows from the tables."""

import hashlib
import itertools
import math
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.bank.records import DIFFICULTIES
from tools.bank import tables
from tools.bank.tables import Fact

_RATIOS = (1, 1.5, 3, 6)
_YEARS = (3, 10, 30, 60)
_EARTH_RADIUS = 6371
_SHORTEST_TRIP = 300


@dataclass(frozen=True)
class Measure:
    """docs/contributors/bank.md explains the keys."""

    name: str
    table: str
    column: str
    topic: str
    source: str
    tags: str = ""
    only: str = ""
    family: str = ""
    unit: str | None = None
    imperial: list[Any] | None = None
    is_year: bool = False
    series: bool = False
    us_only: bool = False
    once: bool = False
    share: float = 1
    margin: float = 0
    gap: float = 0
    bands: Sequence[float] = ()
    what: str = ""
    among: str = ""
    shown: str = "{x}"
    number: str = ""
    pair: str = ""
    threshold: str = ""
    pick: str = ""
    ladder: bool = True
    whether: str = ""
    who: str = ""

    @cached_property
    def facts(self) -> list[Fact]:
        if self.column == "distance":
            return list(_distances())
        return [
            fact
            for fact in tables.read(self.table)
            if fact.column == self.column and (not self.only or self.only in fact.tags.split())
        ]

    @cached_property
    def span(self) -> tuple[float, float]:
        values = [fact.number for fact in self.facts]
        return min(values), max(values)

    @property
    def steps(self) -> Sequence[float]:
        """The edges of the difficulties as differences; empty where values compare by ratio."""
        return _YEARS if self.is_year else self.bands

    def has(self, form: str) -> bool:
        return bool(getattr(self, form)) and (form != "ladder" or bool(self.number))

    def difficulty(self, one: float, other: float) -> str | None:
        """Return how far apart two values are; None if too near to be safe, or absurdly far."""
        low, high = sorted((abs(one), abs(other)))
        margin = self.margin or (1 if self.steps else 1.1)
        # The slack keeps a pair that sits exactly on the margin from hanging on rounding.
        if (one * other > 0 and high < low * margin * (1 + 1e-9)) or abs(one - other) < self.gap:
            return None
        distance, edges = (abs(one - other), self.steps) if self.steps else (high / low, _RATIOS)
        if distance < edges[0]:
            return None
        bands = zip(DIFFICULTIES, edges[1:], strict=True)
        return next((name for name, edge in bands if distance <= edge), None)

    def band(self, difficulty: str) -> tuple[float, float]:
        edges, index = self.steps or _RATIOS, list(DIFFICULTIES).index(difficulty)
        return edges[index], edges[index + 1]

    def moved(self, value: float, distance: float, times: int) -> float:
        return value + distance * times if self.steps else value * distance**times


def _distances() -> Iterator[Fact]:
    """Yield a sample of the city pairs, which stays the same when cities are added."""
    rows = {(fact.id, fact.column): fact for fact in tables.read("cities")}
    places = {
        fact: (math.radians(fact.number), math.radians(rows[city, "longitude"].number))
        for (city, column), fact in rows.items()
        if column == "latitude"
    }
    for (a, (north_a, east_a)), (b, (north_b, east_b)) in itertools.combinations(places.items(), 2):
        haversine = (
            math.sin((north_a - north_b) / 2) ** 2
            + math.cos(north_a) * math.cos(north_b) * math.sin((east_a - east_b) / 2) ** 2
        )
        km = 2 * _EARTH_RADIUS * math.asin(math.sqrt(haversine))
        key = f"{a.id}~{b.id}"
        lot = hashlib.sha256(key.encode()).digest()[0] / 256
        # Most pairs are half a world apart, so near ones are favoured. London is a landmark.
        if km >= _SHORTEST_TRIP and (lot < (0.3 if km < 3000 else 0.07) or a.id == "london"):
            tags = a.tags if a.tags == b.tags else ""
            yield Fact(key, f"{a.name} to {b.name}", "distance", round(km, -1), None, tags)


def load() -> dict[str, Measure]:
    entries = tomllib.loads((tables.HERE / "measures.toml").read_text("utf-8"))
    for name, entry in entries.items():
        entries[name] = entries.get(entry.pop("like", ""), {}) | entry
    return {name: Measure(name, **keys) for name, keys in entries.items()}
