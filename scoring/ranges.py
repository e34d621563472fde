"""How close points on a distribution came to a true number."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import (
    LARGEST,
    Floats,
    Numbers,
    Probability,
    as_finite,
    as_probabilities,
    capped,
    mean,
    median,
)

LEVELS = (0.1, 0.5, 0.9)
SIGMAS_FROM_P10_TO_P90 = 2.5631
_NORMAL = NormalDist()


def pinball_losses(levels: Numbers, values: Numbers, truths: Numbers) -> Floats:
    """Return max(t e, (t - 1) e) for each point, where t is its level and e = truth - value.

    0 is best. The loss has the question's unit, so compare like questions only.

    >>> pinball_losses([0.25, 0.75], [90, 110], 130).tolist()
    [10.0, 15.0]
    """
    level = as_probabilities(levels)
    half_error = as_finite(truths) / 2 - as_finite(values) / 2
    with np.errstate(over="ignore"):
        return capped(2 * np.maximum(level * half_error, (level - 1) * half_error))


def coverage(lows: Numbers, highs: Numbers, truths: Numbers) -> float | None:
    """Return the share of ranges that hold their truth, ends included.

    >>> coverage([1, 1], [5, 5], [5, 6])
    0.5
    """
    truth = as_finite(truths)
    return mean((as_finite(lows) <= truth) & (truth <= as_finite(highs)))


def gaussian_nll(p10s: Numbers, p50s: Numbers, p90s: Numbers, truths: Numbers) -> float | None:
    """Return the mean of ln(2π σ²) / 2 + z² / 2, where z = (truth - P50) / σ. Lower is better.

    σ is (P90 - P10) / 2.5631. None if any range has no width.

    >>> round(gaussian_nll([-1.28155], [0], [1.28155], [0]), 4)
    0.9189
    """
    sigma = (as_finite(p90s) / 2 - as_finite(p10s) / 2) / (SIGMAS_FROM_P10_TO_P90 / 2)
    if (sigma <= 0).any():
        return None
    with np.errstate(over="ignore"):
        z = (as_finite(truths) - as_finite(p50s)) / sigma
        return mean(capped(math.log(2 * math.pi) / 2 + np.log(sigma) + z**2 / 2))


def value_at(
    levels: Sequence[Probability], values: Sequence[float], level: Probability
) -> float | None:
    """Read a level off cumulative points, along straight lines on normal probability paper.

    A single point gives only its own level.

    >>> round(value_at([0.05, 0.5], [900, 1000], 0.1), 2)
    922.09
    """
    stated, wanted = [float(each) for each in levels], float(level)
    above = bisect_left(stated, wanted - 1e-12)
    if above < len(stated) and stated[above] < wanted + 1e-12:
        return float(values[above])
    if len(stated) < 2:
        return None
    above = min(max(above, 1), len(stated) - 1)
    start, end, at = (_probit(each) for each in (stated[above - 1], stated[above], wanted))
    share = (at - start) / (end - start) if end > start else 0.0
    low, high = float(values[above - 1]), float(values[above])
    # In halves, since the gap between two finite floats can overflow.
    return max(-LARGEST, min(LARGEST, 2 * (low / 2 + share * (high / 2 - low / 2))))


def level_at(levels: Sequence[Probability], values: Sequence[float], value: float) -> float | None:
    """Return the chance of a truth at or below a value. This undoes `value_at`.

    >>> round(level_at([0.1, 0.5, 0.9], [960, 1000, 1040], 1040), 4)
    0.9
    """
    if len(values) < 2:
        return None
    above = min(max(bisect_right(values, value), 1), len(values) - 1)
    low, high = values[above - 1], values[above]
    if low == high:  # the answer leaves nothing beyond that end
        return float(value >= high)
    start, end = (_probit(float(each)) for each in levels[above - 1 : above + 1])
    return _NORMAL.cdf(start + (end - start) * (value / 2 - low / 2) / (high / 2 - low / 2))


def three_points(levels: Sequence[Probability], values: Sequence[float]) -> list[float] | None:
    """Return P10, P50 and P90, or None for an answer of one point."""
    points = [value for level in LEVELS if (value := value_at(levels, values, level)) is not None]
    return points if len(points) == len(LEVELS) else None


@dataclass(frozen=True)
class Scale:
    """Squeezes a quantity into 0 to 1, which bounds what one wild miss can cost."""

    centre: float
    width: float

    @classmethod
    def around(cls, centre: float, width: float) -> Self:
        """Make a scale even where there is no spread, from a tenth of the centre."""
        return cls(centre, min(width, LARGEST) if width > 0 else max(abs(centre), 1) / 10)

    @classmethod
    def of_crowd(cls, points: Numbers, days: ArrayLike | None = None) -> Self:
        """Take the median P50 and half the median P90 - P10 from rows of P10, P50, P90.

        `days` says for how long each row was held.

        >>> Scale.of_crowd([[960, 1000, 1040], [800, 1100, 1400]])
        Scale(centre=1050.0, width=170.0)
        """
        p10, p50, p90 = as_finite(points).T
        return cls.around(median(p50, days), median(p90 / 2 - p10 / 2, days))

    def squeeze(self, values: ArrayLike) -> Floats:
        """Return 1/2 + atan((value - centre) / width) / π."""
        with np.errstate(over="ignore"):
            distance = (np.asarray(values, dtype=np.float64) / 2 - self.centre / 2) / self.width
            return 0.5 + np.arctan(2 * distance) / np.pi


def range_scores(points: ArrayLike, truth: float, scale: Scale) -> Floats:
    """Return 4 × the mean pinball loss of each squeezed row of P10, P50, P90.

    Like the Brier, it runs from 0 (best) to 2 and has no unit.

    >>> range_scores([[960, 1000, 1040]], 1034, Scale(1050, 170)).round(4).tolist()
    [0.059]
    """
    losses = pinball_losses(LEVELS, scale.squeeze(np.atleast_2d(points)), scale.squeeze(truth))
    return np.asarray(4 * losses.mean(axis=1))


def _probit(level: float) -> float:
    # A level such as 99.999999999999999999% rounds to 1 as a float.
    return _NORMAL.inv_cdf(min(max(level, 1e-300), 1 - 1e-16))
