"""What each correction would have done: fitted on the earlier half, scored on the later."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from scoring.answers import Answer
from scoring.arrays import Floats, mean
from scoring.correcting import choosing
from scoring.correcting.records import Method, ProbabilityRecord, RangeRecord
from scoring.ranges import coverage


@dataclass(frozen=True)
class Backtest:
    """`method` is the one that `choosing` picks, having seen only the earlier half."""

    loss: Literal["log_score", "pinball_per_width"]
    fitted_on: int
    tested_on: int
    method: Method
    loss_before: float
    losses: dict[Method, float]
    coverage_80_before: float | None = None
    coverage_80_after: float | None = None

    @property
    def loss_after(self) -> float:
        return self.losses[self.method]

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "loss_after": self.loss_after}


def of_probabilities(answers: Sequence[Answer], *, shared: bool = True) -> Backtest | None:
    """Take answers oldest first. None unless the earlier half has ten.

    `shared` says that choices of one length have the same options, in the same order.
    """
    earlier, later = choosing.halves(choosing.probability_answers(answers))
    chosen = choosing.correct_probabilities(earlier, window=len(earlier))
    if chosen is None or not later:
        return None
    past, test = ProbabilityRecord.of(earlier), ProbabilityRecord.of(later)
    methods: list[Method] = [*choosing.PROBABILITY_METHODS]
    if shared and past.table.shape[1] == test.table.shape[1] and all(map(_all_alike, (past, test))):
        methods += [Method.DIRICHLET_L2, Method.DIRICHLET_ODIR, Method.VECTOR, Method.MATRIX]
    losses = {each: _mean(test.losses(past.fit(each))) for each in methods}
    before = _mean(test.losses(None))
    return Backtest("log_score", len(earlier), len(later), chosen.method, before, losses)


def of_ranges(answers: Sequence[Answer]) -> Backtest | None:
    """Take answers oldest first. None unless the earlier half has ten with a width."""
    earlier, later = choosing.halves(choosing.range_answers(answers))
    chosen = choosing.correct_ranges(earlier, window=len(earlier))
    if chosen is None or not later:
        return None
    past, test = RangeRecord.of(earlier), RangeRecord.of(later)
    before, after = test.table, test.corrected(chosen.stretch)
    return Backtest(
        loss="pinball_per_width",
        fitted_on=len(earlier),
        tested_on=len(later),
        method=chosen.method,
        loss_before=_mean(test.losses(None)),
        losses={each: _mean(test.losses(past.fit(each))) for each in choosing.RANGE_METHODS},
        coverage_80_before=coverage(before[:, 0], before[:, -1], test.truths),
        coverage_80_after=coverage(after[:, 0], after[:, -1], test.truths),
    )


def _all_alike(record: ProbabilityRecord) -> bool:
    return not record.yes_no.any() and not np.isnan(record.table).any()


def _mean(losses: Floats) -> float:
    return mean(losses) or 0.0
