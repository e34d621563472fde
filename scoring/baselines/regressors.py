"""Three ways for a network to say how unsure it is. Each fit returns a mean and a variance."""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from scoring.arrays import Floats, Integers
from scoring.baselines.history import LEVELS, History
from scoring.baselines.network import HIDDEN, Network, examples, shown
from scoring.ensemble import gaussian_ensemble

Predict = Callable[[Floats], tuple[float, float]]
Fit = Callable[[Floats, Floats], Predict]
PASSES, MEMBERS, FEATURES = 200, 5, 128
_DEVIATIONS = np.array([NormalDist().inv_cdf(each) for each in LEVELS])


def dropout(inputs: Floats, targets: Floats) -> Predict:
    """MC dropout (Gal and Ghahramani, 2016): the spread of 200 passes with dropout left on.

    Alone that is far too narrow, so the residual variance is added.

    >>> x = np.random.default_rng(0).normal(size=(600, 28))
    >>> round(dropout(x, 2 * x[:, 0])(np.eye(28)[0])[0])
    2
    """
    network = Network(1, 0, dropout=0.1).fit(inputs, lambda said, at: said - targets[at, None])
    residual = np.mean((np.mean([network(inputs)[:, 0] for _ in range(10)], axis=0) - targets) ** 2)

    def predict(row: Floats) -> tuple[float, float]:
        network.random = np.random.default_rng(0)
        passes = network(np.tile(row, (PASSES, 1)))
        return float(passes.mean()), float(passes.var() + residual)

    return predict


def ensemble(inputs: Floats, targets: Floats) -> Predict:
    """A deep ensemble (Lakshminarayanan et al., 2017): five networks, each with a mean μ and a
    log variance v, trained on the Gaussian loss (v + (y - μ)² / eᵛ) / 2.

    >>> x = np.random.default_rng(0).normal(size=(600, 28))
    >>> round(ensemble(x, 2 * x[:, 0] + x[:, 1] ** 2 / 9)(np.eye(28)[0])[0])
    2
    """
    usual = float(targets.var()) or 1e-12

    def variances(said: Floats) -> Floats:
        return usual * np.exp(np.clip(said[:, 1], -4, 4))

    def slope(said: Floats, at: Integers) -> Floats:
        errors, spread = said[:, 0] - targets[at], variances(said)
        return np.column_stack([errors / spread, (1 - errors**2 / spread) / 2])

    networks = [Network(2, seed).fit(inputs, slope) for seed in range(MEMBERS)]

    def predict(row: Floats) -> tuple[float, float]:
        said = np.vstack([each(row[None]) for each in networks])
        pooled = gaussian_ensemble(said[:, 0], variances(said))
        return pooled.mean, pooled.variance

    return predict


def sngp(inputs: Floats, targets: Floats) -> Predict:
    """SNGP (Liu et al., 2020): a bounded spectral norm keeps distances meaningful, and random
    Fourier features φ = √(2/D) cos(hW + b) give the variance σ² (1 + φ'(Φ'Φ + I)⁻¹φ).

    >>> x = np.random.default_rng(0).normal(size=(600, 28))
    >>> predict = sngp(x, 2 * x[:, 0])
    >>> predict(x[0])[1] < predict(np.full(28, 6.0))[1]
    True
    """
    network = Network(1, 0, bound=0.95).fit(inputs, lambda said, at: said - targets[at, None])
    length = float(np.sqrt(2 * network.layers(inputs)[-1].var(axis=0).sum())) or 1
    turns, shifts = (
        network.random.normal(0, 1 / length, (HIDDEN, FEATURES)),
        network.random.uniform(0, 2 * np.pi, FEATURES),
    )

    def features(rows: Floats) -> Floats:
        return np.asarray(np.sqrt(2 / FEATURES) * np.cos(network.layers(rows)[-1] @ turns + shifts))

    # The network's own head is the process's prior mean.
    seen, errors = features(inputs), targets - network(inputs)[:, 0]
    covariance = np.linalg.inv(seen.T @ seen + np.eye(FEATURES))
    weights, noise = covariance @ seen.T @ errors, np.mean(errors**2)

    def predict(row: Floats) -> tuple[float, float]:
        here = features(row[None])[0]
        return float(network(row[None])[0, 0] + here @ weights), float(
            noise * (1 + here @ covariance @ here)
        )

    return predict


def forecaster(fit: Fit, trained_on: History, ahead: int) -> Callable[[History], Floats]:
    """Train once. What is returned gives P10, P50 and P90 for any later history."""
    predict = fit(*examples(trained_on, ahead))

    def forecast(past: History) -> Floats:
        inputs, _, typical = shown(past, np.array([len(past) - 1]))
        mean, variance = predict(inputs[0])
        return past.restored(
            past.working[-1] + typical[0] * (mean + np.sqrt(variance) * _DEVIATIONS)
        )

    return forecast
