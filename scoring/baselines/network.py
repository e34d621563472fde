"""One small residual network, trained by Adam (Kingma and Ba, 2015), and what it is shown."""

from collections.abc import Callable

import numpy as np

from scoring.arrays import Floats, Integers
from scoring.baselines.history import WINDOW, History

LAGS, HIDDEN = 28, 32
FARTHEST = 6  # typical changes. One spike would otherwise be all that is learnt.
_STEPS, _BATCH, _RATE, _DECAY = 800, 64, 0.004, 0.3
# Given outputs and the places of their examples, the loss's slope in each output.
Slope = Callable[[Floats, Integers], Floats]


class Network:
    """h = xW₀ + b₀, then h + relu(hW₁ + b₁), then a linear head."""

    def __init__(
        self, outputs: int, seed: int, *, dropout: float = 0, bound: float | None = None
    ) -> None:
        """With `bound`, no hidden layer's spectral norm may pass it."""
        self.random, self._dropout, self._bound = np.random.default_rng(seed), dropout, bound
        sizes = ((LAGS, HIDDEN), (HIDDEN, HIDDEN), (HIDDEN, outputs))
        self.weights = [
            self.random.normal(0, 0.5 / np.sqrt(rows), (rows, columns)) for rows, columns in sizes
        ]
        self.biases = [np.zeros(columns) for _, columns in sizes]

    def layers(self, inputs: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """The first layer, the residual branch, what dropout keeps, and the last hidden layer."""
        first = inputs @ self.weights[0] + self.biases[0]
        branch = np.maximum(first @ self.weights[1] + self.biases[1], 0)
        kept = (self.random.random(first.shape) >= self._dropout) / (1 - self._dropout)
        return first, branch, kept, (first + branch) * kept

    def __call__(self, inputs: Floats) -> Floats:
        return np.asarray(self.layers(inputs)[-1] @ self.weights[2] + self.biases[2])

    def fit(self, inputs: Floats, slope: Slope) -> "Network":
        parts = [*self.weights, *self.biases]
        means, squares = ([np.zeros_like(each) for each in parts] for _ in range(2))
        # A few examples are soon learnt by heart.
        steps = min(_STEPS, len(inputs))
        for step in range(1, steps + 1):
            rate, places = (
                _RATE * (1 - (step - 1) / steps),
                self.random.integers(len(inputs), size=_BATCH),
            )
            for part, change, mean, square in zip(
                parts, self._slopes(inputs, places, slope), means, squares, strict=True
            ):
                mean += 0.1 * (change - mean)
                square += 0.001 * (change**2 - square)
                part -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
            for each in self.weights:
                each *= 1 - rate * _DECAY
            for each in self.weights[:2] if self._bound else ():
                each /= max(1, np.linalg.norm(each, 2) / (self._bound or 1))
        return self

    def _slopes(self, inputs: Floats, places: Integers, slope: Slope) -> list[Floats]:
        first, branch, kept, last = self.layers(inputs[places])
        at_head = slope(last @ self.weights[2] + self.biases[2], places) / len(places)
        at_last = at_head @ self.weights[2].T * kept
        at_branch = at_last * (branch > 0)
        at_first = at_last + at_branch @ self.weights[1].T
        layers = ((inputs[places], at_first), (first, at_branch), (last, at_head))
        return [
            *(before.T @ after for before, after in layers),
            *(after.sum(axis=0) for _, after in layers),
        ]


def shown(past: History, places: Integers) -> tuple[Floats, Floats, Floats]:
    """At each place: the last 28 steps less their median, in typical changes; that median; and
    that typical change. Gaps are bridged by straight lines. Nothing later than a place is used.
    """
    values = past.working
    recent = np.interp(past.times[places, None] - np.arange(LAGS), past.times, values)
    moved, starts = np.append(0, np.cumsum(np.abs(np.diff(values)))), np.maximum(places - WINDOW, 0)
    medians = np.median(recent, axis=1)
    typical = np.maximum(
        (moved[places] - moved[starts]) / np.maximum(places - starts, 1),
        1e-9 * (1 + np.abs(medians)),
    )
    return (
        np.clip((recent - medians[:, None]) / typical[:, None], -FARTHEST, FARTHEST),
        medians,
        typical,
    )


def examples(past: History, ahead: int) -> tuple[Floats, Floats]:
    """What could be seen at each time, and the change from the last value that followed."""
    starts, ends = past.pairs(ahead)
    starts, ends = starts[starts >= LAGS // 4], ends[starts >= LAGS // 4]
    inputs, _, typical = shown(past, starts)
    return inputs, np.clip(
        (past.working[ends] - past.working[starts]) / typical, -2 * FARTHEST, 2 * FARTHEST
    )
