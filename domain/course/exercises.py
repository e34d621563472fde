"""A lesson and its exercises."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.drills.items import Bias

EXERCISES = 3
TO_PASS = 2


@dataclass(frozen=True)
class Exercise:
    """With `options`, `answer` is the place of the right one. Otherwise it is a figure."""

    text: str
    answer: float
    reasoning: str
    options: tuple[str, ...] = ()
    within: float = 0  # how far off a figure may be: nobody needs a calculator
    percent: bool = False

    def is_right(self, given: float | None) -> bool:
        return given is not None and abs(given - self.answer) <= self.within + 1e-9


@dataclass(frozen=True)
class Prediction:
    """An invitation to try the idea on something real."""

    words: str
    like: str


@dataclass(frozen=True)
class Lesson:
    name: str
    idea: str
    example: str
    exercises: Callable[[random.Random], Sequence[Exercise]]
    drill: Bias | None = None
    practice: str | None = None  # a tag of the question bank
    prediction: Prediction | None = None


def pick(dice: random.Random, text: str, right: str, *wrong: str, why: str) -> Exercise:
    options = dice.sample([right, *wrong], len(wrong) + 1)
    return Exercise(text, options.index(right), why, tuple(options))


def chance(text: str, percent: float, why: str, within: float = 4) -> Exercise:
    return Exercise(text, percent, why, within=within, percent=True)


def amount(text: str, value: float, why: str, share: float = 0.1) -> Exercise:
    return Exercise(text, value, why, within=abs(value) * share)
