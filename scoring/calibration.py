"""How closely stated probabilities match how often things came true."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import Floats, Numbers
from scoring.bins import Bins, bin_assessments

TABLE_BINS = 11  # each multiple of 10% gets a bin of its own
ECE_BINS = 10


@dataclass(frozen=True)
class TableRow:
    bin: int
    count: int
    assigned: float | None  # the mean probability; None in an empty bin
    correct: float | None  # the proportion that came true


@dataclass(frozen=True)
class Fit:
    """The line through the calibration table: correct = intercept + slope × assigned.

    >>> line = Fit(slope=0.5, intercept=0.375)
    >>> line.cb, line.shift, line.db
    (0.5, 0.125, 0.5)
    """

    slope: float
    intercept: float

    @property
    def cb(self) -> float:
        """Confidence bias, -1 to 1. Positive is overconfident."""
        return float(confidence_biases(self.slope))

    @property
    def shift(self) -> float:
        """The line's height above the diagonal at 50%. Positive means estimates run high."""
        return self.intercept + self.slope / 2 - 0.5

    @property
    def db_unclamped(self) -> float | None:
        if self.slope == 1 or self.slope < 0:
            return None
        return 2 * self.shift / abs(1 - self.slope)

    @property
    def db(self) -> float | None:
        """Directional bias, 2 × shift / |1 - slope| within -1 to 1. Meaningful for ranges only."""
        unclamped = self.db_unclamped
        return None if unclamped is None else max(-1.0, min(1.0, unclamped))


@dataclass(frozen=True)
class Calibration:
    """The table, the line and the score, from one sorting into bins.

    >>> found = Calibration.of([0, 0, 1, 1], [0, 1, 1, 1])
    >>> found.table[0].correct, found.fit, found.score
    (0.5, Fit(slope=0.5, intercept=0.5), 0.125)
    """

    table: tuple[TableRow, ...]
    fit: Fit | None
    score: float | None

    @classmethod
    def of(cls, probabilities: Numbers, outcomes: ArrayLike, bins: int = TABLE_BINS) -> Self:
        totals = bin_assessments(probabilities, outcomes, bins)
        return cls(_table(totals), _line(totals), _score(totals))


def calibration_table(
    probabilities: Numbers, outcomes: ArrayLike, bins: int = TABLE_BINS
) -> tuple[TableRow, ...]:
    """Return one row for each bin, empty ones included.

    >>> calibration_table([0.75, 0.75], [1, 0], bins=2)[1]
    TableRow(bin=1, count=2, assigned=0.75, correct=0.5)
    """
    return _table(bin_assessments(probabilities, outcomes, bins))


def calibration_score(
    probabilities: Numbers, outcomes: ArrayLike, bins: int = TABLE_BINS
) -> float | None:
    """Return the mean of (assigned - correct)² over the bins, weighted by count. 0 is best.

    >>> calibration_score([0.75, 0.75], [1, 0])
    0.0625
    """
    return _score(bin_assessments(probabilities, outcomes, bins))


def ece(probabilities: Numbers, outcomes: ArrayLike, bins: int = ECE_BINS) -> float | None:
    """Return the expected calibration error over equal-width bins. 0 is best.

    That is the mean of |assigned - correct| over the bins, weighted by count.

    >>> ece([0.75, 0.75], [1, 0])
    0.25
    """
    counts, assigned, correct = bin_assessments(probabilities, outcomes, bins).filled()
    return float(np.average(np.abs(assigned - correct), weights=counts)) if counts.size else None


def fit_line(probabilities: Numbers, outcomes: ArrayLike, bins: int = TABLE_BINS) -> Fit | None:
    """Return the least-squares line through the bins, weighted by count. It needs two bins.

    >>> fit_line([0, 0, 1, 1], [0, 1, 1, 1])
    Fit(slope=0.5, intercept=0.5)
    """
    return _line(bin_assessments(probabilities, outcomes, bins))


def slopes(totals: Bins) -> Floats:
    """Return the slope of each set of bins along the last axis; NaN with under two bins."""
    counts = totals.counts
    divisor = np.maximum(counts, 1)
    size = np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    across = totals.assigned_sums / divisor - totals.assigned_sums.sum(-1, keepdims=True) / size
    up = totals.correct_sums / divisor - totals.correct_sums.sum(-1, keepdims=True) / size
    spread = (counts * across**2).sum(axis=-1)
    fits = ((counts > 0).sum(axis=-1) >= 2) & (spread > 0)
    slope = (counts * across * up).sum(axis=-1) / np.where(fits, spread, np.nan)
    # DB is defined at a slope of exactly 0 and not at exactly 1; rounding must not decide that.
    whole = np.round(slope) + 0.0
    return np.asarray(np.where(np.abs(slope - whole) < 1e-11, whole, slope))


def confidence_biases(slope: ArrayLike) -> Floats:
    """Return CB: min(1 - slope, 1) up to a slope of 1, and 1 / slope - 1 beyond it.

    >>> confidence_biases([-0.5, 0.75, 2]).tolist()
    [1.0, 0.25, -0.5]
    """
    m = np.asarray(slope, dtype=np.float64)
    return np.where(m <= 1, np.minimum(1 - m, 1), 1 / np.maximum(m, 1) - 1)


def _table(totals: Bins) -> tuple[TableRow, ...]:
    columns = (totals.counts, totals.assigned_sums, totals.correct_sums)
    return tuple(
        TableRow(number, int(count), float(assigned / count), float(correct / count))
        if count
        else TableRow(number, 0, None, None)
        for number, (count, assigned, correct) in enumerate(zip(*columns, strict=True))
    )


def _line(totals: Bins) -> Fit | None:
    slope = float(slopes(totals))
    if np.isnan(slope):
        return None
    lift = totals.correct_sums.sum() - slope * totals.assigned_sums.sum()
    return Fit(slope, float(lift / totals.counts.sum()))


def _score(totals: Bins) -> float | None:
    counts, assigned, correct = totals.filled()
    return float(np.average((assigned - correct) ** 2, weights=counts)) if counts.size else None
