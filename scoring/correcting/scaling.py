"""Vector and matrix scaling (Guo et al., 2017), for choices that all have the same options."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from scoring.arrays import Floats, Numbers, as_finite
from scoring.correcting import rows


@dataclass(frozen=True, eq=False)
class Scaling:
    """q = softmax(Wz + b) on logits z. A vector's W is diagonal.

    >>> sure = [[4.0, 0.0]] * 4
    >>> Scaling.fit_vector(sure, [0, 0, 0, 1], penalty=1e-6).of_logits(sure[:1]).round(2).tolist()
    [[0.75, 0.25]]
    """

    weights: Floats
    biases: Floats

    @classmethod
    def fit_vector(cls, logits: Numbers, winners: ArrayLike, *, penalty: float = 1.0) -> Self:
        """Minimise the summed log loss plus penalty × (Σ(w - 1)² + Σb²)."""
        size = as_finite(logits).shape[1]
        free = np.column_stack([np.eye(size), np.ones(size)])
        return cls(*fit_linear(logits, winners, penalty * free, free))

    @classmethod
    def fit_matrix(cls, logits: Numbers, winners: ArrayLike, *, penalty: float = 1.0) -> Self:
        """Minimise the summed log loss plus penalty × (Σ(W - I)² + Σb²)."""
        size = as_finite(logits).shape[1]
        return cls(*fit_linear(logits, winners, np.full((size, size + 1), float(penalty))))

    def of_logits(self, logits: Numbers) -> Floats:
        return np.exp(rows.log_softmax(as_finite(logits) @ self.weights.T + self.biases))

    def apply(self, probabilities: Numbers) -> Floats:
        table = self.of_logits(logits_of(probabilities))
        return table if np.asarray(probabilities).ndim == 2 else table[:, 0]


def logits_of(probabilities: Numbers) -> Floats:
    """Logs that add up to 0 in each row. On the logs as they are, it would be the Dirichlet map."""
    logs = np.log(rows.clipped(as_finite(rows.as_table(probabilities))))
    return np.asarray(logs - logs.mean(axis=1, keepdims=True))


def fit_linear(
    logits: Numbers, winners: ArrayLike, pulls: Floats, free: Floats | float = 1
) -> tuple[Floats, Floats]:
    """Return W and b. `pulls` is each entry's penalty, with b's as a last column.

    An entry where `free` is 0 stays as it is in the identity.
    """
    from scipy.optimize import minimize

    features = np.column_stack([as_finite(logits), np.ones(len(as_finite(logits)))])
    identity, won = np.eye(*pulls.shape), np.eye(len(pulls))[np.asarray(winners, np.intp)]

    def loss(flat: Floats) -> tuple[float, Floats]:
        matrix = flat.reshape(pulls.shape)
        logs, moved = rows.log_softmax(features @ matrix.T), matrix - identity
        slope = (np.exp(logs) - won).T @ features + 2 * pulls * moved
        return float((pulls * moved**2).sum() - (logs * won).sum()), (slope * free).ravel()

    best = minimize(loss, identity.ravel(), jac=True, method="L-BFGS-B", options={"ftol": 1e-13})
    matrix = best.x.reshape(pulls.shape)
    return matrix[:, :-1], matrix[:, -1]
