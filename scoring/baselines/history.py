"""What is known of a series, and the simplest forecast from it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from scoring.arrays import Floats, Integers, Numbers, as_finite

LEVELS = (0.1, 0.5, 0.9)
WINDOW = 90  # values


@dataclass(frozen=True, eq=False)
class History:
    """Values at rising times, counted in steps. A gap is left out. `period` is a season's steps."""

    times: Floats
    values: Floats
    period: int | None = None

    @classmethod
    def of(cls, values: Numbers, times: Numbers | None = None, period: int | None = None) -> Self:
        known = as_finite(values)
        at = np.arange(known.size, dtype=float) if times is None else as_finite(times)
        if at.shape != known.shape or (np.diff(at) <= 0).any():
            raise ValueError("Each value needs a time that is later than the one before.")
        return cls(at, known, period)

    def __len__(self) -> int:
        return self.values.size

    def first(self, count: int) -> "History":
        return History(self.times[:count], self.values[:count], self.period)

    @property
    def in_logs(self) -> bool:
        """Models work in logs where all values are positive."""
        return bool((self.values > 0).all())

    @property
    def working(self) -> Floats:
        return np.log(self.values) if self.in_logs else self.values

    def restored(self, working: Floats) -> Floats:
        return np.exp(np.minimum(working, 700)) if self.in_logs else working

    def pairs(self, ahead: float) -> tuple[Integers, Integers]:
        """The places of the values that have another just so far ahead, and of those others."""
        later = np.minimum(np.searchsorted(self.times, self.times + ahead), len(self) - 1)
        found = np.flatnonzero(self.times[later] == self.times + ahead)
        return found, later[found]


def naive(past: History, ahead: int) -> Floats:
    """Return P10, P50 and P90: the last value, plus those of past changes over the same distance.

    This is the bootstrapped naive method of Hyndman and Athanasopoulos (2021), section 5.5.

    >>> naive(History.of([0, 2, 4, 6, 8]), 2).tolist()
    [12.0, 12.0, 12.0]
    """
    (starts, ends), values = past.pairs(ahead), past.working
    recent = ends >= len(past) - WINDOW
    changes = (values[ends] - values[starts])[recent]
    return past.restored(values[-1] + np.quantile(changes if changes.size else [0.0], LEVELS))
