"""One forecast from several samples of a model. Nothing is extremized, since that does harm."""

from collections.abc import Sequence

import numpy as np

from scoring.arrays import Numbers
from scoring.correcting.rows import logistic, logit

LEAST = 0.01


def pool_chances(samples: Sequence[Numbers], *, exclusive: bool) -> list[float]:
    """Average each option's log-odds, within 1% to 99%. Exclusive options are scaled to total 1.

    >>> [round(p, 2) for p in pool_chances([[0.5, 1], [0.9, 1]], exclusive=False)]
    [0.75, 0.99]
    """
    stated = np.clip(np.array(samples, np.float64), LEAST, 1 - LEAST)
    pooled = logistic(logit(stated).mean(axis=0))
    return [float(p) for p in (pooled / pooled.sum() if exclusive else pooled)]


def pool_points(samples: Sequence[Numbers]) -> list[float]:
    """Take the median of each percentile, so that one sample in the wrong unit does no harm.

    >>> pool_points([[1, 2, 3], [6, 4, 2], [1000, 2000, 3000]])
    [2.0, 4.0, 6.0]
    """
    return [float(each) for each in np.median(np.sort(np.array(samples, np.float64)), axis=0)]
