"""Which model would have forecast a series best. Each forecast sees only what came before it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from scoring.accuracy import brier_scores
from scoring.arrays import Floats, Integers
from scoring.baselines import classifiers, gaussian_process, regressors
from scoring.baselines.history import LEVELS, History, naive
from scoring.calibration import ece
from scoring.correcting.choosing import significant
from scoring.ranges import pinball_losses

STARTS, FEWEST_STARTS = 200, 20
FEWEST_BEFORE = 30  # examples, for the networks to learn from
RETRAINED_AFTER = 100  # starting points
NETWORKS = {"dropout": regressors.dropout, "ensemble": regressors.ensemble, "sngp": regressors.sngp}


@dataclass(frozen=True)
class Step:
    """What each model said from one starting point."""

    ranges: dict[str, Floats]
    chances: dict[str, float]


@dataclass(frozen=True, eq=False)
class Backtest:
    history: History
    starts: Integers
    ends: Integers
    steps: list[Step]
    next: Step  # from the last value

    def ranges(self, method: str) -> Floats:
        return np.array([each.ranges[method] for each in self.steps])

    def losses(self, method: str) -> Floats:
        """The mean pinball loss from each start, in logs where all values are positive."""
        said = np.log(self.ranges(method)) if self.history.in_logs else self.ranges(method)
        return np.asarray(
            pinball_losses(LEVELS, said, self.history.working[self.ends, None]).mean(axis=1)
        )

    def coverage(self, method: str) -> float:
        (low, _, high), truths = self.ranges(method).T, self.history.values[self.ends]
        slack = 1e-9 * np.abs(
            truths
        )  # a value that never changes comes back from its log a hair off
        return float(np.mean((low <= truths + slack) & (truths - slack <= high)))

    @property
    def best(self) -> str:
        return min(self.next.ranges, key=lambda method: self.losses(method).mean())

    @property
    def clearly_beats_naive(self) -> bool:
        """Neighbouring forecasts overlap, so they are judged in ten blocks."""
        gains = np.array(
            [
                each.mean()
                for each in np.array_split(self.losses("naive") - self.losses(self.best), 10)
            ]
        )
        return significant(gains)

    def classified(self, name: str) -> tuple[float, float | None]:
        """A classifier's Brier, from 0 to 2, and its ECE."""
        said, came_true = (
            [each.chances[name] for each in self.steps],
            classifiers.passed(self.history, self.starts, self.ends),
        )
        return float(brier_scores(said, came_true).mean()), ece(said, came_true)


def usable_starts(history: History, ahead: int) -> tuple[Integers, Integers]:
    """The last 200 values that have one so far ahead, and enough before them to train on."""
    starts, ends = history.pairs(ahead)
    usable = np.searchsorted(ends, starts, side="right") >= FEWEST_BEFORE
    return starts[usable][-STARTS:], ends[usable][-STARTS:]


def needed(ahead: int) -> int:
    """The fewest values that will do, if there is no gap among them."""
    return FEWEST_BEFORE + FEWEST_STARTS + 2 * ahead - 1


def run(
    history: History, ahead: int, progress: Callable[[int, int], None] = lambda *_: None
) -> Backtest:
    starts, ends = usable_starts(history, ahead)
    if starts.size < FEWEST_STARTS:
        raise ValueError(f"There must be at least {needed(ahead)} values.")
    steps = []
    for step in walk(history, ahead, starts):
        steps.append(step)
        progress(len(steps), starts.size)
    return Backtest(
        history, starts, ends, steps, next(walk(history, ahead, np.array([len(history) - 1])))
    )


def walk(history: History, ahead: int, starts: Integers) -> Iterator[Step]:
    trained_in_logs = None
    for count, start in enumerate(starts):
        past = history.first(start + 1)
        if count % RETRAINED_AFTER == 0 or past.in_logs != trained_in_logs:
            networks = {
                name: regressors.forecaster(fit, past, ahead) for name, fit in NETWORKS.items()
            }
            classify, trained_in_logs = classifiers.classifier(past, ahead), past.in_logs
        ranges = {
            "naive": naive(past, ahead),
            "gp": gaussian_process.forecast(past, ahead).quantiles(),
        }
        yield Step(ranges | {name: each(past) for name, each in networks.items()}, classify(past))
