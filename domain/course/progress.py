"""How far a person is through the course, and which lesson comes next."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from domain.course import first_guesses, habits, second_thoughts
from domain.course.exercises import TO_PASS, Exercise, Lesson

LESSONS: dict[int, Lesson] = dict(
    enumerate((*first_guesses.LESSONS, *second_thoughts.LESSONS, *habits.LESSONS), 1)
)


@dataclass(frozen=True)
class Try:
    id: int  # which also seeds its figures
    lesson: int
    marks: tuple[bool, ...] = ()
    finished_at: datetime | None = None

    @property
    def exercises(self) -> Sequence[Exercise]:
        return LESSONS[self.lesson].exercises(random.Random(self.id))

    @property
    def passed(self) -> bool:
        return self.finished_at is not None and sum(self.marks) >= TO_PASS


@dataclass(frozen=True)
class Progress:
    tries: Sequence[Try]  # oldest first

    @property
    def under_way(self) -> Try | None:
        return next((each for each in self.tries if each.finished_at is None), None)

    @property
    def passed(self) -> set[int]:
        return {each.lesson for each in self.tries if each.passed}

    @property
    def finished(self) -> dict[int, datetime]:
        """When each lesson was last finished."""
        return {each.lesson: each.finished_at for each in self.tries if each.finished_at}

    @property
    def fresh(self) -> int | None:
        return next((number for number in LESSONS if number not in self.finished), None)

    def to_repeat(self, before: datetime) -> int | None:
        """The failed lesson that has waited longest, if it was last tried before that time."""
        failed = {n: at for n, at in self.finished.items() if n not in self.passed and at < before}
        return min(failed, key=lambda number: failed[number], default=None)
