"""Questions that are asked together: the branches of a conditional, or a lattice's positions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from domain.characters import shorten
from domain.questions import Kind, Question
from domain.resolutions import Outcome

MOST_POSITIONS = 24
DEEPEST = 3  # indicators of indicators


@dataclass(frozen=True)
class Lattice:
    """Its positions run level by level. Each way is 1 if the chance of yes cannot fall along that
    axis, -1 if it cannot rise, and 0 if it can do either. An axis that is not used has one "".
    """

    levels: tuple[str, ...]
    dates: tuple[str, ...]
    level_way: int
    date_way: int
    closes: tuple[datetime, ...] = ()  # one for each date

    def __len__(self) -> int:
        return len(self.levels) * len(self.dates)

    def parts(self, place: int) -> tuple[str, str]:
        level, day = divmod(place, len(self.dates))
        return self.levels[level], self.dates[day]

    def fill(self, text: str, place: int) -> str:
        level, day = self.parts(place)
        return text.replace("{level}", level).replace("{date}", day)

    def implies(self, one: int, other: int) -> bool:
        """Say whether a yes at one position means a yes at another.

        >>> over_by = Lattice(("100", "500"), ("March", "June"), -1, 1)
        >>> [other for other in range(4) if over_by.implies(2, other)]
        [0, 1, 3]
        """
        starts, ends = divmod(one, len(self.dates)), divmod(other, len(self.dates))
        steps = zip(starts, ends, (self.level_way, self.date_way), strict=True)
        return one != other and all(a == b or (b - a) * way > 0 for a, b, way in steps)

    def follows(self, one: int, happened: bool, other: int) -> bool:
        """Say whether the outcome at one position must be the other's too."""
        return self.implies(one, other) if happened else self.implies(other, one)

    def orders(self, places: Sequence[int]) -> list[tuple[int, int]]:
        """Pairs of indexes into `places`, of which the first cannot be likelier."""
        numbered = list(enumerate(places))
        return [(i, j) for i, one in numbered for j, other in numbered if self.implies(one, other)]


@dataclass(frozen=True)
class Held:
    """An outcome that belongs to whichever branch proves true."""

    outcomes: tuple[Outcome, ...]
    known_at: datetime
    details: str | None = None
    resolver_id: int | None = None


@dataclass(frozen=True)
class Terms:
    """`members` are by position, or by the condition's option."""

    text: str
    members: tuple[int, ...] = ()
    lattice: Lattice | None = None
    labels: tuple[str, ...] = ()  # "if we hire" and "if not", or "over 100 by 31 Mar"
    texts: tuple[str, ...] = ()  # as they were asked, so that a rewording can be shown
    held: tuple[Held, ...] = ()
    implied: tuple[int, ...] = ()  # the resolutions that the group itself entered
    voided: tuple[int, ...] = ()  # the branches that the group itself voided


@dataclass(frozen=True)
class Group:
    id: int
    space_id: int
    terms: Terms
    condition_id: int | None = None
    about_id: int | None = None  # the same question as its branches, with no condition


@dataclass(frozen=True)
class Members:
    """A group with its questions, by their places in it. One that was deleted is left out."""

    group: Group
    at: dict[int, Question]
    condition: Question | None = None

    @property
    def questions(self) -> list[Question]:
        return list(self.at.values())

    @property
    def has_outcome(self) -> bool:
        """Its whole outcome is known, and waits for the condition."""
        held, first = self.group.terms.held, self.questions[0]
        whole = len(first.options) if first.kind is Kind.MULTI else 1
        return sum(len(each.outcomes) for each in held) >= whole

    def place(self, question: Question) -> int:
        return self.group.terms.members.index(question.id)

    def label(self, question: Question) -> str:
        return self.group.terms.labels[self.place(question)]


def numbers(questions: Sequence[Question]) -> str:
    """Name questions as /answer takes them: `5-7`, or `5,8` where they are not a run."""
    found = [each.reference.number for each in questions]
    is_run = len(found) > 1 and found == list(range(found[0], found[-1] + 1))
    return f"{found[0]}-{found[-1]}" if is_run else ",".join(map(str, found))


def if_labels(condition: Question) -> tuple[str, ...]:
    """Say "if we hire" and "if not", or "if" with each option."""
    if condition.kind is not Kind.YESNO:
        return tuple(f"if {shorten(each)}" for each in condition.options)
    # Other subjects, and "be", would need the verb to agree.
    said = re.fullmatch(
        r"will ((?:we|i|you|they) (?!be )[^?,]{1,40}?)(?: (?:by|before) [^?]+)?\?",
        condition.text,
        re.I,
    )
    return (f"if {said[1]}" if said else f"if {condition.reference} happens", "if not")


def branch_text(text: str, condition: Question, option: int) -> str:
    """A branch is also met on its own, in a list or a reminder, so it names its condition."""
    ways = ("happens", "does not happen")
    way = (
        ways[option] if condition.kind is Kind.YESNO else f"is {shorten(condition.options[option])}"
    )
    return f"{text} (if {condition.reference} {way})"
