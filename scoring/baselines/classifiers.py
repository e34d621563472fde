"""Will a series pass its recent median? Two losses, each with and without a fitted temperature."""

from collections.abc import Callable

import numpy as np

from scoring.arrays import Flags, Floats, Integers
from scoring.baselines.history import History
from scoring.baselines.network import LAGS, Network, shown
from scoring.correcting.probabilities import Temperature
from scoring.correcting.rows import log_softmax

TAU = 0.04


def cross_entropy(logits: Floats, winners: Integers) -> Floats:
    """Return the slope of -ln softmax(z)[winner].

    >>> cross_entropy(np.zeros((1, 2)), np.array([0])).tolist()
    [[-0.5, 0.5]]
    """
    return np.asarray(np.exp(log_softmax(logits)) - np.eye(logits.shape[1])[winners])


def logitnorm(logits: Floats, winners: Integers) -> Floats:
    """Return the slope of the cross-entropy of z / (τ‖z‖), which is Wei et al.'s (2022) loss.

    It gains nothing from making the logits larger:

    >>> z = np.array([[3.0, 3.1]])
    >>> round(abs(float((logitnorm(z, np.array([0])) * z).sum())), 6)
    0.0
    """
    norms = np.linalg.norm(logits, axis=1, keepdims=True) + 1e-9
    unit = logits / norms
    slope = cross_entropy(unit / TAU, winners) / TAU
    return np.asarray((slope - unit * (slope * unit).sum(axis=1, keepdims=True)) / norms)


LOSSES = {"cross_entropy": cross_entropy, "logitnorm": logitnorm}


def passed(history: History, starts: Integers, ends: Integers) -> Flags:
    """Whether each later value is above the median of the 28 steps up to its start."""
    return history.working[ends] > shown(history, starts)[1]


def classifier(trained_on: History, ahead: int) -> Callable[[History], dict[str, float]]:
    """Train on the first three quarters, and fit each temperature on the rest."""
    starts, ends = (each[LAGS // 4 :] for each in trained_on.pairs(ahead))
    inputs, came_true, cut = (
        shown(trained_on, starts)[0],
        passed(trained_on, starts, ends),
        3 * len(starts) // 4,
    )
    winners = (~came_true).astype(np.intp)

    def fitted(loss: Callable[[Floats, Integers], Floats]) -> tuple[Network, Temperature]:
        network = Network(2, 0).fit(inputs[:cut], lambda said, at: loss(said, winners[at]))
        return network, Temperature.fit(
            _chances(network, inputs[cut:]), came_true[cut:], penalty=0.5
        )

    models = {name: fitted(loss) for name, loss in LOSSES.items()}

    def chances(past: History) -> dict[str, float]:
        row, found = shown(past, np.array([len(past) - 1]))[0], dict[str, float]()
        for name, (network, temperature) in models.items():
            said = _chances(network, row)
            found |= {name: float(said[0]), f"{name}_scaled": float(temperature.apply(said)[0])}
        return found

    return chances


def _chances(network: Network, inputs: Floats) -> Floats:
    return np.exp(log_softmax(network(inputs)))[:, 0]
