"""A question, and the states that it passes through."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, StrEnum, auto
from zoneinfo import ZoneInfo

from domain.errors import Choice, Conflict
from domain.resolutions import Outcome, Resolution

YES_NO = ("Yes", "No")


class Kind(StrEnum):
    YESNO = "yesno"
    CHOICE = "choice"
    ORDERED = "ordered"
    MULTI = "multi"
    NUMBER = "number"
    DATE = "date"

    @property
    def continuous(self) -> bool:
        return self in (Kind.NUMBER, Kind.DATE)


class Hide(StrEnum):
    """Who sees others' answers before the resolution, from loosest to strictest."""

    NO = "no"
    ANSWERED = "answered"
    CLOSE = "close"


class Stake(StrEnum):
    """Whether a high number is good (value) or bad (cost)."""

    VALUE = "value"
    COST = "cost"


@dataclass(frozen=True)
class Reference:
    """How people name a question: `#42`, or `T17` for one from the bank."""

    number: int
    bank: bool = False

    def __str__(self) -> str:
        return f"T{self.number}" if self.bank else f"#{self.number}"


@dataclass(frozen=True, order=True)
class Pause:
    """A spell in which a question took no answers. The whole days in it are not scored."""

    started_at: datetime
    ended_at: datetime


@dataclass(frozen=True, slots=True)
class Question:
    """A forecast question, or a training question, whose truth is its one resolution.

    A yes/no question has the options `YES_NO`. `closes_at` is the first instant at which
    answers are refused, so "the end of 2 March" is the midnight that starts 3 March.
    """

    id: int
    reference: Reference
    space_id: int
    author_id: int | None
    text: str
    kind: Kind
    opened_at: datetime
    zone: ZoneInfo
    options: tuple[str, ...] = ()
    unit: str | None = None
    tags: tuple[str, ...] = ()
    set_name: str | None = None
    details: str | None = None
    source: str | None = None
    stake: Stake | None = None
    hide: Hide = Hide.ANSWERED
    training: bool = False
    closes_at: datetime | None = None
    voided_at: datetime | None = None
    revision: int = 0
    resolutions: tuple[Resolution, ...] = ()
    minimum: float | None = None  # in the terms of `Points`
    maximum: float | None = None
    retired: bool = False  # no longer offered, though answers to it still count
    from_feed: bool = False  # so it resolves itself
    converted: bool = False  # its unit and truth are a viewer's imperial ones; never stored
    revealed_at: datetime | None = None  # its answers were shown to all then, and stay shown
    revealed_options: frozenset[int] = frozenset()  # the same, for some of a multi question's
    pauses: tuple[Pause, ...] = ()  # loaded once it is resolved, since only scoring reads them
    hidden_until: datetime | None = None  # ends `Hide.CLOSE` before the close
    last_reveal_at: datetime | None = None  # by /reveal, which makes that day's answers final
    round_number: int = 0  # of the round under way, or the last
    round_started_at: datetime | None = None  # None once it has been revealed
    asked_as_round: bool = False  # so its author may run its rounds
    hint: str | None = None  # of a training question, given on request
    explanation: str | None = None  # of a training question, shown with its truth
    group_id: int | None = None
    series_id: int | None = None
    indicates_id: int | None = None  # the bigger question that it is a sign for
    against: bool = False  # or a sign against
    depended_on: bool = False  # another has been linked to it, so it is worth looking

    def day(self, at: datetime) -> date:
        return at.astimezone(self.zone).date()

    @property
    def standing_resolutions(self) -> tuple[Resolution, ...]:
        return tuple(each for each in self.resolutions if each.reversed_at is None)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(outcome for each in self.standing_resolutions for outcome in each.outcomes)

    @property
    def settled(self) -> dict[int, bool]:
        """The settled options of a multi question, and whether each occurred."""
        if self.kind is not Kind.MULTI:
            return {}
        return {each.option: each.occurred for each in self.outcomes if each.option is not None}

    @property
    def voided(self) -> bool:
        return self.voided_at is not None

    @property
    def resolved(self) -> bool:
        if self.voided:
            return False
        if self.kind is Kind.MULTI:
            return len(self.settled) == len(self.options)
        return bool(self.outcomes)

    def known_at(self, option: int | None = None) -> datetime | None:
        """When the whole outcome, or that of one multi option, became known."""
        if option is None or self.kind is not Kind.MULTI:
            times = [each.known_at for each in self.standing_resolutions]
            return max(times) if self.resolved else None
        for resolution in self.standing_resolutions:
            if any(outcome.option == option for outcome in resolution.outcomes):
                return resolution.known_at
        return None

    @property
    def in_round(self) -> bool:
        """An outcome ends a round too."""
        began = self.round_started_at
        return began is not None and all(each.entered_at < began for each in self.resolutions)

    def revealed_on(self, day: date) -> bool:
        return self.last_reveal_at is not None and self.day(self.last_reveal_at) == day

    def past_close(self, at: datetime) -> bool:
        return self.closes_at is not None and at >= self.closes_at

    def is_open(self, at: datetime) -> bool:
        if self.voided or self.retired or self.past_close(at):
            return False
        return self.training or not self.resolved

    def require_open(self, at: datetime) -> None:
        if self.is_open(at):
            return
        if self.voided:
            state = "was voided, so it takes no answers."
        elif self.retired:
            state = "has been retired."
        elif self.resolved and not self.training:
            state = "is resolved, so it takes no more answers."
        else:
            state = "is closed. Earlier forecasts still count."
        raise Conflict(
            f"{self.reference} {state}", choices=[Choice("Open questions", "/questions")]
        )


def letter(option: int) -> str:
    """Return the letter that people type for an option.

    >>> letter(1)
    'B'
    """
    return chr(ord("A") + option)


class Lock(Enum):
    SHARED = auto()  # to answer: many at once, but no resolution in between
    EXCLUSIVE = auto()  # to resolve or change


def closing_soonest(questions: list[Question]) -> list[Question]:
    return sorted(
        questions, key=lambda each: (each.closes_at is None, each.closes_at or each.opened_at)
    )
