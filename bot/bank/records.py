"""What the bank knows about a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.questions import Kind

MIX = {Kind.NUMBER: 0.5, Kind.YESNO: 0.35, Kind.CHOICE: 0.15}
# Sorts in which even close comparisons were labelled as giveaways.
_WELL_KNOWN = ("event", "gdp-per-person", "internet", "median-age", "water")
# The forms that are like forecasting, and the tag of each.
TAGS = {
    "what-next": "what-next",
    "share": "base-rate",
    "chance": "base-rate",
    "fermi": "fermi",
    "update": "update",
}
DIFFICULTIES = {"close": 0.3, "medium": 0.4, "wide": 0.3}


@dataclass(frozen=True, slots=True)
class Conversion:
    """A reading in `unit` is the metric reading × `factor` + `offset`.

    >>> Conversion("°F", 1.8, 32).from_metric(100)
    212.0
    """

    unit: str
    factor: float
    offset: float = 0

    def from_metric(self, value: float) -> float:
        return value * self.factor + self.offset

    def to_metric(self, value: float) -> float:
        return (value - self.offset) / self.factor


@dataclass(frozen=True, slots=True)
class Sort:
    """One sort of value, such as the lengths of rivers.

    An entity's values in one `family` hint at each other, as its population in two years does.
    In a `series`, every value hints at all the others.
    """

    name: str
    table: str
    column: str
    family: str
    series: bool
    us_only: bool
    bearings: str | None = None  # where its values lie


@dataclass(frozen=True, slots=True)
class Series:
    """What a what-next question charts. The years after `until` are shown only in its reveal."""

    title: str
    until: int
    years: Sequence[int]
    values: Sequence[float]

    @property
    def known(self) -> Sequence[float]:
        return self.values[: self.years.index(self.until) + 1]


@dataclass(frozen=True, slots=True)
class Clue:
    """Of `cases`, `so` had the trait that was asked about. Of the `fitting` ones, `fitting_so`."""

    text: str
    so: int
    cases: int
    fitting_so: int
    fitting: int

    @property
    def strength(self) -> float:
        """How many times likelier the clue is when the answer is yes than when it is no.

        >>> Clue("", so=50, cases=100, fitting_so=30, fitting=40).strength
        3.0
        """
        when_no = (self.fitting - self.fitting_so) / (self.cases - self.so)
        return round(self.fitting_so / self.so / when_no, 12)

    def applied_to(self, chance: float) -> float:
        return chance * self.strength / (chance * self.strength + 1 - chance)


@dataclass(frozen=True, slots=True)
class Teaching:
    """What only the forms that are like forecasting have. `shows` are values from other tables."""

    hint: str
    shows: Sequence[str] = ()
    series: Series | None = None
    clue: Clue | None = None


@dataclass(frozen=True, slots=True)
class BankQuestion:
    """A training question, known to people as T and its number.

    `truth` is the index of the right option (0 is Yes), or a number in `unit`. `position` counts
    from 1 within the set. `subjects` are the ids of the rows whose values the reveal shows.
    `difficulty` is close, medium or wide, and None where nothing is compared.
    """

    number: int
    text: str
    kind: Kind
    options: tuple[str, ...]
    truth: float
    unit: str | None
    imperial: Conversion | None
    is_year: bool
    year: int | None
    topic: str
    tags: tuple[str, ...]
    set_name: str | None
    position: int | None
    source: str
    explanation: str
    retired: bool
    sort: Sort
    form: str
    difficulty: str | None
    subjects: tuple[str, ...]
    teaching: Teaching | None = None

    @property
    def series(self) -> Series | None:
        return self.teaching.series if self.teaching else None

    @property
    def clue(self) -> Clue | None:
        return self.teaching.clue if self.teaching else None

    @property
    def hint(self) -> str | None:
        return self.teaching.hint if self.teaching else self.sort.bearings

    @property
    def is_giveaway(self) -> bool:
        """Most people would know it, or would see it from the size of the gap."""
        if self.kind is Kind.NUMBER or self.teaching:
            return False
        return self.difficulty != "close" or self.sort.name in _WELL_KNOWN

    @property
    def template(self) -> str:
        return f"{self.sort.name}/{self.form}"

    @property
    def values(self) -> frozenset[str]:
        own = (f"{self.sort.table}/{each}/{self.sort.column}" for each in self.subjects)
        return frozenset([*own, *(self.teaching.shows if self.teaching else ())])

    @property
    def families(self) -> frozenset[str]:
        """Two questions that share one of these have related values."""
        if self.sort.series:
            return frozenset([self.sort.name])
        return frozenset(f"{self.sort.table}/{each}/{self.sort.family}" for each in self.subjects)

    @property
    def entities(self) -> frozenset[str]:
        table = "countries" if self.teaching else self.sort.table
        return frozenset(
            f"{table}/{entity}" for each in self.subjects for entity in entities_of(each)
        )


def entities_of(subject: str) -> list[str]:
    """Return what a row is about: both ends of a distance, or a club whatever the season.

    >>> entities_of("lima~oslo"), entities_of("arsenal@2013")
    (['lima', 'oslo'], ['arsenal'])
    """
    return subject.partition("@")[0].split("~")
