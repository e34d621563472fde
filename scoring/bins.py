"""Sorting probabilities into equal-width bins, with the edges in the right place."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import (
    Floats,
    Integers,
    Numbers,
    as_assessments,
    as_probabilities,
    blocks,
    sum_by,
)

# A few rounding errors wide. Every decimal of up to 13 places is further than this from any
# edge that it is not exactly on, for up to 100 bins.
_ROUNDING = 2 * float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Bins:
    """For each bin: its count, the sum of its probabilities, and how many came true."""

    counts: Floats
    assigned_sums: Floats
    correct_sums: Floats

    def filled(self) -> tuple[Floats, Floats, Floats]:
        """Return the count, mean probability and proportion correct of the bins in use."""
        used = self.counts > 0
        counts = self.counts[used]
        return counts, self.assigned_sums[used] / counts, self.correct_sums[used] / counts


def bin_numbers(probabilities: Numbers, bins: int) -> Integers:
    """Return min(floor(p × bins), bins - 1) for each probability.

    A float within rounding error of an edge is on that edge. Fractions are binned exactly.

    >>> bin_numbers([0, 1 - 0.9, 0.0999999, 0.3, 1], 10).tolist()
    [0, 1, 0, 3, 9]
    """
    given = np.asarray(probabilities)
    _check(bins)
    return _numbers(given, as_probabilities(given), bins).astype(np.intp).reshape(given.shape)


def bin_assessments(probabilities: Numbers, outcomes: ArrayLike, bins: int) -> Bins:
    """Total the pairs (probability, came true) in each of `bins` equal-width bins.

    >>> bin_assessments([0.2, 0.7, 0.9], [0, 1, 0], 2).correct_sums.tolist()
    [0.0, 1.0]
    """
    given, came_true = np.asarray(probabilities), np.asarray(outcomes)
    if given.shape != came_true.shape:
        raise ValueError("There must be one outcome for each probability.")
    _check(bins)
    given, came_true = given.ravel(), came_true.ravel()
    # Each bin has two slots: one for what did not come true, and one for what did.
    counts, sums = np.zeros((2, 2 * bins))
    for block in blocks(given.size):
        assigned, correct = as_assessments(given[block], came_true[block])
        numbers = _numbers(given[block], assigned, bins)
        slots = (numbers + numbers + correct).astype(np.intp)
        counts += np.bincount(slots, minlength=2 * bins)
        sums += sum_by(slots, assigned, 2 * bins)
    return Bins(counts[::2] + counts[1::2], sums[::2] + sums[1::2], counts[1::2])


def _check(bins: int) -> None:
    if bins < 1:
        raise ValueError("There must be at least one bin.")


def _numbers(given: np.ndarray, assigned: Floats, bins: int) -> np.ndarray:
    """Return bin numbers in the narrowest type that holds twice as many: it is the quickest."""
    scaled = assigned.ravel() * bins
    scaled += _ROUNDING * bins
    numbers = scaled.astype(np.min_scalar_type(2 * bins))
    if given.dtype == np.object_:
        for place, p in enumerate(given.flat):
            if isinstance(p, Fraction):
                numbers[place] = p.numerator * bins // p.denominator
    numbers -= numbers == bins  # a probability of 1 belongs to the last bin
    return numbers
