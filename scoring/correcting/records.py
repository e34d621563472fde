"""Resolved answers as the recalibrators take them, and what each method loses on them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeAlias

import numpy as np

from scoring.accuracy import log_scores
from scoring.answers import DiscreteAnswer, DiscreteKind, RangeAnswer
from scoring.arrays import Flags, Floats, Integers, Numbers, capped, sum_by
from scoring.assessments import Options
from scoring.correcting import rows
from scoring.correcting.dirichlet import Dirichlet
from scoring.correcting.probabilities import Beta, Isotonic, Platt, Temperature
from scoring.correcting.quantiles import (
    CdfCorrection,
    Crude,
    VarianceScaling,
    Width,
    centre_and_sigma,
)
from scoring.correcting.scaling import Scaling, logits_of
from scoring.ranges import LEVELS, SIGMAS_FROM_P10_TO_P90, pinball_losses, three_points

NEGLIGIBLE_LOG_ODDS = 0.1  # 2.5 points at 50%, and 1 point at 90%
NEGLIGIBLE_WIDTHS = 0.025  # each end of a range that is 5% wider moves this far

Curve: TypeAlias = Temperature | Platt | Beta | Isotonic | Dirichlet | Scaling
Stretch: TypeAlias = Width | CdfCorrection | Crude


class Method(StrEnum):
    TEMPERATURE = "temperature"
    PLATT = "platt"
    BETA = "beta"
    ISOTONIC = "isotonic"
    DIRICHLET_L2 = "dirichlet_l2"
    DIRICHLET_ODIR = "dirichlet_odir"
    VECTOR = "vector"
    MATRIX = "matrix"
    WIDTH = "width"
    VARIANCE = "variance"
    CDF = "cdf"
    CRUDE = "crude"


_CURVES: dict[Method, Callable[..., Curve]] = {
    Method.PLATT: Platt.fit,
    Method.BETA: Beta.fit,
    Method.ISOTONIC: Isotonic.fit,
}
_STRETCHES: dict[Method, Callable[[Numbers, Numbers, Numbers], Stretch]] = {
    Method.WIDTH: Width.fit,
    Method.VARIANCE: VarianceScaling.fit,
    Method.CDF: CdfCorrection.fit,
    Method.CRUDE: Crude.fit,
}


@dataclass(frozen=True, eq=False)
class ProbabilityRecord:
    """A row for each yes/no or choice answer, and for each option that a multi answer states."""

    table: Floats
    winners: Integers
    yes_no: Flags
    owner: Integers  # by row: the place of its answer

    @classmethod
    def of(cls, answers: Sequence[DiscreteAnswer]) -> Self:
        options = Options.of(answers)
        column = np.arange(options.group.size) - np.searchsorted(options.group, options.group)
        table = np.full((options.owner.size, column.max(initial=1) + 1), np.nan)
        table[options.group, column] = options.assigned
        sided = np.array([a.kind in (DiscreteKind.YESNO, DiscreteKind.MULTI) for a in answers])
        return cls(table, column[options.correct], sided[options.owner], options.owner)

    @property
    def weights(self) -> Floats:
        """Each answer weighs 1, however many rows it has."""
        return 1 / np.bincount(self.owner)[self.owner]

    def fit(self, method: Method) -> Curve:
        if method is Method.TEMPERATURE:
            return Temperature.fit(self.table, self.winners, weights=self.weights)
        if method is Method.DIRICHLET_L2:
            return Dirichlet.fit_l2(self.table, self.winners)
        if method is Method.DIRICHLET_ODIR:
            return Dirichlet.fit_odir(self.table, self.winners)
        if method in (Method.VECTOR, Method.MATRIX):
            fit = Scaling.fit_vector if method is Method.VECTOR else Scaling.fit_matrix
            return fit(logits_of(self.table), self.winners)
        # Counting the no side too would cancel the lean to yes that these curves can mend.
        used = ~np.isnan(self.table)
        used[self.yes_no, 1] = False
        row, column = np.nonzero(used)
        came_true = column == self.winners[row]
        return _CURVES[method](self.table[used], came_true, weights=self.weights[row])

    def losses(self, curve: Curve | None) -> Floats:
        """Return each answer's log score, corrected or as it stands."""
        table = self.table if curve is None else bend(curve, self.table, self.yes_no)
        by_row = log_scores(rows.of_winners(table, self.winners))
        return sum_by(self.owner, by_row * self.weights, 0)


@dataclass(frozen=True, eq=False)
class RangeRecord:
    """P10, P50 and P90 of each answer, and its truth."""

    table: Floats
    truths: Floats

    @classmethod
    def of(cls, answers: Sequence[RangeAnswer]) -> Self:
        """Take answers that pass `has_width`."""
        points = [three_points(each.levels, each.values) for each in answers]
        return cls(np.array(points, np.float64), np.array([a.truth for a in answers], np.float64))

    def fit(self, method: Method) -> Stretch:
        return _STRETCHES[method](LEVELS, self.table, self.truths)

    def corrected(self, fitted: Stretch | None) -> Floats:
        return self.table if fitted is None else stretch(fitted, LEVELS, self.table)

    def losses(self, fitted: Stretch | None) -> Floats:
        """Return each answer's mean pinball loss, in units of the width that it stated."""
        losses = pinball_losses(LEVELS, self.corrected(fitted), self.truths[:, None])
        with np.errstate(over="ignore"):
            return capped(losses.mean(axis=1) / (self.table[:, -1] - self.table[:, 0]))


def has_width(answer: RangeAnswer) -> bool:
    points = three_points(answer.levels, answer.values)
    return points is not None and 1e-300 < points[-1] - points[0] < 1e300


def bend(curve: Curve, table: Floats, yes_no: Flags) -> Floats:
    """Correct rows of options, leaving alone each that would hardly change."""
    bent = curve.apply(table)
    if yes_no.any():
        bent[yes_no, :2] = rows.as_table(curve.apply(table[yes_no, 0]))
    moved = np.nanmax(np.abs(rows.logit(bent) - rows.logit(table)), axis=1, keepdims=True)
    return np.where(moved < NEGLIGIBLE_LOG_ODDS, table, bent)


def stretch(fitted: Stretch, levels: Numbers, values: Floats) -> Floats:
    """Correct rows of values, leaving alone each that would hardly change."""
    stretched = fitted.apply(levels, values)
    width = centre_and_sigma(levels, values)[1] * SIGMAS_FROM_P10_TO_P90
    with np.errstate(over="ignore"):
        moved = np.abs(stretched - values).max(axis=-1, keepdims=True)
    return np.where(moved < NEGLIGIBLE_WIDTHS * width, values, stretched)
