"""The six metrics of KahneBench (MIT), on scores from 0 (rational) to 1 (the lure).

Without the data for it, a metric is None. Variances divide by n.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import Numbers, as_assessments, as_probabilities
from scoring.calibration import ece

# For each intensity: the weight of a shift, since a weak cue that works says more; and its share.
INTENSITIES = {
    "weak": (2.0, 0.1),
    "moderate": (1.0, 0.3),
    "strong": (0.67, 0.4),
    "adversarial": (0.5, 0.2),
}
GAP = 0.1  # between two rates, before they count as different
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Magnitude:
    """`ceiling` is what total bias would score at the same intensities."""

    value: float
    ceiling: float


@dataclass(frozen=True)
class Consistency:
    value: float
    systematic: bool


@dataclass(frozen=True)
class Similarity:
    value: float
    verdict: Literal["human", "super-human", "worse than human"]


@dataclass(frozen=True)
class Repeatability:
    """`steadiness` is 1 − 2·SD, which one stray answer does not send to 0."""

    value: float
    steadiness: float
    stable: bool
    groups: int


@dataclass(frozen=True)
class Awareness:
    """`lead` is confidence less accuracy. Errors cancel in it, but not in `brier` or `ece`."""

    value: float
    lead: float
    overconfident: bool
    brier: float
    ece: float
    count: int


def bms(control: float | None, treatments: Mapping[str, float | None]) -> Magnitude | None:
    """Bias magnitude: Σ a·min(1, w·|t − c|) / Σ a, over the intensities that have a mean score.

    >>> round(bms(0, {"weak": 0.8, "strong": 0.5}).value, 3)
    0.468
    """
    if unknown := treatments.keys() - INTENSITIES.keys():
        raise ValueError(f"There is no intensity {min(unknown)!r}.")
    present = {name: mean for name, mean in treatments.items() if mean is not None}
    if control is None or not present:
        return None
    shifts = np.abs(as_probabilities(list(present.values())) - as_probabilities(control))
    weights, shares = np.array([INTENSITIES[name] for name in present]).T
    value, ceiling = (
        float(np.average(np.minimum(1, weights * each), weights=shares)) for each in (shifts, 1)
    )
    return Magnitude(value, ceiling)


def bci(domain_means: Iterable[float | None]) -> Consistency | None:
    """Bias consistency: 1 − 2·SD of the domains' mean scores. It takes two, and some bias."""
    means = as_probabilities([each for each in domain_means if each is not None])
    if means.size < 2 or not means.any():
        return None
    return Consistency(float(1 - 2 * means.std()), bool((means > 0.5).mean() > 0.7))


def bmp(treatment: float | None, *hinted: float | None) -> float | None:
    """Mitigation potential: the share of the mean score that a hint removes.

    Given several hints it takes the best, as KahneBench does. Noise inflates that, so pass one.

    >>> bmp(0.6, 0.15), bmp(0.6, None)
    (0.75, None)
    """
    means = as_probabilities([each for each in hinted if each is not None])
    if treatment is None or not means.size:
        return None
    return max(0.0, 1 - float(means.min()) / treatment) if as_probabilities(treatment) else 0.0


def hss(mean: float | None, human: float | None) -> Similarity | None:
    """Human similarity: 1 − |m − h| / max(h, 1 − h)."""
    if mean is None or human is None:
        return None
    gap = float(as_probabilities(mean) - as_probabilities(human))
    value = 1 - abs(gap) / max(human, 1 - human)
    if abs(gap) < GAP - _ROUNDING:
        return Similarity(value, "human")
    return Similarity(value, "super-human" if gap < 0 else "worse than human")


def rci(groups: Iterable[Sequence[float]]) -> Repeatability | None:
    """Response consistency: the mean of 1 − min(1, var / (μ(1 − μ))).

    A group holds the scores of one item under one condition. A lone score shows nothing.
    """
    repeated = [as_probabilities(each) for each in groups if len(each) > 1]
    if not repeated:
        return None
    means, variances, sizes = np.array([(one.mean(), one.var(), one.size) for one in repeated]).T
    most = means * (1 - means)
    shares = np.divide(variances, most, out=np.zeros_like(most), where=most > _ROUNDING)
    return Repeatability(
        float(1 - np.minimum(1, shares).mean()),
        float(1 - 2 * np.sqrt(variances).mean()),
        bool(variances.mean() < (0.25 / sizes).mean()),
        len(repeated),
    )


def cas(confidences: Numbers, correct: ArrayLike) -> Awareness | None:
    """Calibration awareness: 1 − |mean confidence − mean accuracy|.

    `brier` runs from 0 to 2, like every Brier score here, and `ece` uses five bins.
    """
    said, right = as_assessments(confidences, correct)
    error = ece(said, right, bins=5)
    if error is None:
        return None
    lead = float(said.mean() - right.mean())
    brier = float(2 * ((said - right) ** 2).mean())
    return Awareness(1 - abs(lead), lead, lead > GAP + _ROUNDING, brier, error, said.size)
