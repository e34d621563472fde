"""What a person said, and which of their answers stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from fractions import Fraction
from math import log

from domain.questions import Kind, Question

UNDO_WINDOW = timedelta(minutes=10)
LOPSIDED = 20
EVEN_IN_LOGS = 4  # sides within this ratio on a log scale pass as even


@dataclass(frozen=True)
class Probabilities:
    """One per option, 0 to 1; yes/no has (yes, no). None is a multi option left unstated."""

    each: tuple[Fraction | None, ...]


@dataclass(frozen=True)
class Points:
    """Points on a distribution, always cumulative: levels (0 to 1) rise and values never fall.

    A date is a count of days since 1970-01-01 on the wall clock of the question's zone: whole
    for a bare date, with a fraction for a time of day.
    """

    levels: tuple[Fraction, ...]
    values: tuple[float, ...]


Values = Probabilities | Points


@dataclass(frozen=True, slots=True)
class Answer:
    id: int
    person_id: int
    question_id: int
    given_at: datetime
    day: date  # in the question's zone; for training, in the person's
    values: Values
    rationale: str | None = None
    undone_at: datetime | None = None
    first_said: Values | None = None  # if `values` are a correction of it
    round_number: int | None = None
    deferred: bool = False  # given after that day's reveal, so it is scored from the next day
    blind: bool | None = None  # given before they could see others; None where that was not noted
    left_on: date | None = None  # the day that its person left the channel
    helped: bool = False  # by a training question's hint

    @property
    def scored_from(self) -> date:
        return self.day + timedelta(1) if self.deferred else self.day

    @property
    def slot(self) -> tuple[date, int | None]:
        """Of a person's answers with the same slot, only the last stands."""
        return self.day, (self.round_number or 0) if self.deferred else None

    @property
    def uncorrected(self) -> Values:
        return self.first_said or self.values


def standing(question: Question, answers: Iterable[Answer]) -> list[Answer]:
    """Return each person's answer for each day, and for each later round, oldest first.

    That is the day's last which is not undone and precedes the known time. On a multi
    question the rule holds option by option.
    """
    by_day: dict[tuple[int, date, int | None], Answer] = {}
    for answer in sorted(answers, key=_order):
        counted = _in_time(question, answer) if answer.undone_at is None else None
        if counted is not None:
            key = (answer.person_id, *answer.slot)
            by_day[key] = _over(by_day.get(key), counted)
    return sorted(by_day.values(), key=_order)


def latest(standing_answers: Iterable[Answer]) -> dict[int, Answer]:
    """Return what each person now holds, by person."""
    held: dict[int, Answer] = {}
    for answer in standing_answers:
        held[answer.person_id] = _over(held.get(answer.person_id), answer)
    return held


def in_crowd(standing_answers: Iterable[Answer], on: date = date.max) -> list[Answer]:
    """Return what is held by each person who had not left by that day."""
    held = latest(standing_answers).values()
    return [each for each in held if each.left_on is None or each.left_on > on]


def _order(answer: Answer) -> tuple[datetime, int]:
    return answer.given_at, answer.id


def _in_time(question: Question, answer: Answer) -> Answer | None:
    def precedes(option: int | None) -> bool:
        known_at = question.known_at(option)
        if question.training or known_at is None or answer.given_at < known_at:
            return True
        # An answer that shares its instant with a resolution made "now" was accepted
        # while the question was open, so it came first.
        return answer.given_at == known_at and any(
            each.entered_at == each.known_at == known_at for each in question.resolutions
        )

    if answer.left_on and (known := question.known_at()) and question.day(known) < answer.left_on:
        answer = replace(answer, left_on=None)
    if question.kind is not Kind.MULTI or isinstance(answer.values, Points):
        return answer if precedes(None) else None

    def counted(values: Probabilities) -> Probabilities:
        return Probabilities(tuple(p if precedes(at) else None for at, p in enumerate(values.each)))

    values, first = counted(answer.values), answer.first_said
    if all(p is None for p in values.each):
        return None
    first = counted(first) if isinstance(first, Probabilities) else None
    return replace(answer, values=values, first_said=first)


def _over(earlier: Answer | None, later: Answer) -> Answer:
    """Lay one answer over another; an unstated option keeps its earlier probability."""
    if earlier is None or isinstance(earlier.values, Points) or isinstance(later.values, Points):
        return later
    first_said = None
    if earlier.first_said or later.first_said:
        first_said = _filled(later.uncorrected, earlier.uncorrected)
    values = _filled(later.values, earlier.values)
    return replace(later, values=values, first_said=None if first_said == values else first_said)


def _filled(new: Values, old: Values) -> Values:
    if isinstance(new, Points) or isinstance(old, Points):
        return new
    pairs = zip(old.each, new.each, strict=True)
    return Probabilities(tuple(before if p is None else p for before, p in pairs))


def is_lopsided(points: Points) -> bool:
    """Say whether one side of a range is so much longer that it is likely a typo.

    >>> levels = (Fraction(1, 10), Fraction(1, 2), Fraction(9, 10))
    >>> is_lopsided(Points(levels, (960, 1000, 10400))), is_lopsided(Points(levels, (1, 50, 2500)))
    (True, False)
    """
    if len(points.values) < 3:
        return False
    inner = range(1, len(points.levels) - 1)
    centre = min(inner, key=lambda index: abs(points.levels[index] - Fraction(1, 2)))
    low, middle, high = points.values[0], points.values[centre], points.values[-1]

    def uneven(one: float, other: float, times: int) -> bool:
        return max(one, other) > times * min(one, other)

    if not uneven(middle - low, high - middle, LOPSIDED):
        return False
    return low <= 0 or uneven(log(middle) - log(low), log(high) - log(middle), EVEN_IN_LOGS)


def still_open(question: Question, values: Values) -> Values:
    """An answer without the options that have been settled since it was given."""
    if isinstance(values, Points):
        return values
    return Probabilities(
        tuple(None if at in question.settled else p for at, p in enumerate(values.each))
    )


def yes_chance(values: Values | None) -> float | None:
    """The chance of the first option, which on a yes/no question is yes."""
    first = values.each[0] if isinstance(values, Probabilities) else None
    return None if first is None else float(first)
