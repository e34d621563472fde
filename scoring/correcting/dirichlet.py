"""Recalibrating choices that all have the same options, such as a classifier's classes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import Floats, Numbers, as_finite
from scoring.correcting import rows
from scoring.correcting.scaling import fit_linear


@dataclass(frozen=True, eq=False)
class Dirichlet:
    """q = softmax(W ln p + b). It can learn that one option is often mistaken for another.

    >>> halved = Dirichlet(np.eye(2) / 2, np.zeros(2))
    >>> halved.apply([[0.9, 0.1]]).round(2).tolist()
    [[0.75, 0.25]]
    """

    weights: Floats
    biases: Floats

    @classmethod
    def fit_l2(cls, probabilities: Numbers, outcomes: ArrayLike, *, penalty: float = 1.0) -> Self:
        """Minimise the summed log loss plus penalty × (Σ(W - I)² + Σb²)."""
        size = rows.as_table(probabilities).shape[1]
        return cls._fit(probabilities, outcomes, np.full((size, size + 1), float(penalty)))

    @classmethod
    def fit_odir(
        cls,
        probabilities: Numbers,
        outcomes: ArrayLike,
        *,
        off_diagonal: float = 100.0,
        bias: float = 10.0,
        penalty: float = 0.1,
    ) -> Self:
        """Minimise the summed log loss plus off_diagonal × mean(off-diagonal W²) + bias × mean(b²).

        The diagonal is nearly free: `penalty` pulls it towards 1 just enough to keep it finite.
        """
        size = rows.as_table(probabilities).shape[1]
        pulls = np.full((size, size + 1), off_diagonal / (size * (size - 1)))
        pulls[:, -1] = bias / size
        np.fill_diagonal(pulls, penalty)
        return cls._fit(probabilities, outcomes, pulls)

    def apply(self, probabilities: Numbers) -> Floats:
        logs = _logs(rows.as_table(probabilities))
        if logs.shape[1] != len(self.biases):
            raise ValueError(f"Each row needs {len(self.biases)} options.")
        table = np.exp(rows.log_softmax(logs @ self.weights.T + self.biases))
        return table if np.asarray(probabilities).ndim == 2 else table[:, 0]

    @classmethod
    def _fit(cls, probabilities: Numbers, outcomes: ArrayLike, pulls: Floats) -> Self:
        table, winners = rows.as_record(probabilities, outcomes)
        return cls(*fit_linear(_logs(table), winners, pulls))


def _logs(table: Floats) -> Floats:
    if np.isnan(table).any():
        raise ValueError("Every row needs the same options.")
    return np.log(rows.clipped(as_finite(table)))
