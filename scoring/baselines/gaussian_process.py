"""A Gaussian process, averaged over a family of kernels by their marginal likelihood.

With a flat prior on the level and 1/σ on the scale, both integrate out (Rasmussen and Williams,
2006, section 2.7; O'Hagan, 1992). For n values y, a kernel matrix K and ones u:

    level m = u'K⁻¹y / u'K⁻¹u          S = (y - m)'K⁻¹(y - m)
    weight ∝ |K|^-½ (u'K⁻¹u)^-½ S^-(n-1)/2

and the forecast is Student's t on n - 1 degrees, about m + k'K⁻¹(y - m), with the squared scale
S/(n-1) × (k₀ - k'K⁻¹k + (1 - u'K⁻¹k)² / u'K⁻¹u). It needs no scipy, so the server can run it.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from scoring.arrays import Floats, Numbers
from scoring.baselines.history import LEVELS, WINDOW, History

FEWEST = 3
LENGTHS, NOISES, SEASONS = (2, 8, 32, 256), (0.001, 0.1, 0.5, 2, 8, 32), (0, 1, 8)
# The variance of a steady slope. Without one, a growing series is forecast to stand still.
TRENDS = (0, 0.1)
SEASON_FADES = 50  # periods
_HALVINGS = 60


@dataclass(frozen=True, eq=False)
class Forecast:
    """A mixture of t curves, in the terms that `past` works in."""

    past: History
    weights: Floats
    centres: Floats
    scales: Floats
    degrees: int

    def quantiles(self, levels: Numbers = LEVELS) -> Floats:
        wanted, reach = np.asarray(levels, float), 1000 * self.scales.max()
        low, high = (
            np.full(wanted.shape, each)
            for each in (self.centres.min() - reach, self.centres.max() + reach)
        )
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            under = self._below(middle) < wanted
            low, high = np.where(under, middle, low), np.where(under, high, middle)
        return self.past.restored((low + high) / 2)

    def chance_above(self, value: float) -> float:
        if self.past.in_logs and value <= 0:
            return 1.0
        return float(
            1 - self._below(np.array([math.log(value) if self.past.in_logs else value]))[0]
        )

    def _below(self, values: Floats) -> Floats:
        angles = np.arctan(
            (values[:, None] - self.centres) / (self.scales * math.sqrt(self.degrees))
        )
        return np.asarray(np.interp(angles, *_t_by_angle(self.degrees)) @ self.weights)


def forecast(past: History, ahead: float) -> Forecast:
    """Forecast the value that many steps after the last, from the last 90.

    >>> week = History.of([10, 10, 10, 10, 10, 30, 30] * 6, period=7)
    >>> [round(float(forecast(week, ahead).quantiles()[1]), -1) for ahead in (1, 6)]
    [10.0, 30.0]
    >>> round(forecast(History.of(range(90)), 2).quantiles()[1])
    91
    """
    if len(past) < FEWEST:
        raise ValueError(f"There must be at least {FEWEST} values.")
    times, values = np.append(past.times[-WINDOW:], past.times[-1] + ahead), past.working[-WINDOW:]
    seasons = SEASONS if past.period else (0,)
    kernels = np.array(
        [kernel(times, *each, past.period) for each in product(LENGTHS, NOISES, seasons, TRENDS)]
    )
    size = float(np.abs(values - values[-1]).max())
    centres, spreads, squares, volumes = posterior(kernels, (values - values[-1]) / (size or 1))
    degrees, squares = values.size - 1, np.maximum(squares, 1e-24)
    evidence = -volumes - degrees / 2 * np.log(squares)
    weights = np.exp(evidence - evidence.max())
    scales = np.sqrt(spreads * squares / degrees) * (size or 1)
    return Forecast(past, weights / weights.sum(), values[-1] + centres * size, scales, degrees)


def kernel(
    times: Floats,
    length: float,
    noise: float,
    season: float = 0,
    trend: float = 0,
    period: int | None = None,
) -> Floats:
    """An exponential kernel with a one-step variance of 1, plus noise, a season and a trend."""
    gaps = np.abs(times[:, None] - times)
    found = np.exp(-gaps / length) / (-2 * math.expm1(-1 / length)) + noise * np.eye(times.size)
    found += trend * np.outer(times - times[-1], times - times[-1])
    if season and period:
        found += season * (gaps % period == 0) * np.exp(-gaps / (SEASON_FADES * period))
    return np.asarray(found)


def posterior(kernels: Floats, values: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """For each kernel, whose last row is the time forecast: its centre, its variance at a scale
    of 1, S, and ½ ln(|K| u'K⁻¹u).
    """
    known, across = kernels[:, :-1, :-1], kernels[:, :-1, -1]
    columns = np.stack(np.broadcast_arrays(np.ones(values.size), values, across), axis=-1)
    # Every product a'K⁻¹b, for a and b among u, y and k.
    (uu, uy, uk), (_, yy, yk), (_, _, kk) = np.einsum(
        "mia,mib->abm", columns, np.linalg.solve(known, columns)
    )
    level = uy / uu
    spreads = kernels[:, -1, -1] - kk + (1 - uk) ** 2 / uu
    return (
        level + yk - level * uk,
        spreads,
        yy - level * uy,
        (np.linalg.slogdet(known)[1] + np.log(uu)) / 2,
    )


@cache
def _t_by_angle(degrees: int) -> tuple[Floats, Floats]:
    """With t = √ν tan θ, Student's density in θ is cos θ to the power ν - 1."""
    edges = np.linspace(-math.pi / 2, math.pi / 2, 2001)
    below = np.append(0, np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (degrees - 1)))
    return edges, below / below[-1]
