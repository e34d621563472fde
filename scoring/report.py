"""Everything that can be said about a set of resolved answers."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from scoring import accuracy, calibration, ranges, tallies
from scoring.advice import Advice, advise
from scoring.answers import DiscreteKind
from scoring.arrays import Flags, Floats, count_distinct, mean
from scoring.assessments import Answers, Assessments, Points
from scoring.calibration import Calibration, Fit, TableRow
from scoring.ece_variants import Variant, quantile_rmsce, variants
from scoring.resampling import cb_interval
from scoring.tallies import Tallies
from scoring.verdict import Confidence, Verdict, judge

WELL_CALIBRATED_WITHIN = 0.15


@dataclass(frozen=True)
class YesSide:
    """Yes/no answers by their probability of yes. Counting both sides hides a lean to yes."""

    forecasts: int
    said_yes: float  # the mean probability of yes
    was_yes: float  # the share that happened
    murphy: accuracy.Murphy
    ece: float | None
    auroc: float | None


@dataclass(frozen=True)
class Report:
    """A figure that is undefined for these answers is None."""

    questions: int
    forecasters: int
    discrete_answers: int
    range_answers: int
    assessments: int
    table: tuple[TableRow, ...]
    calibration_score: float | None
    ece: float | None
    ece_variants: dict[str, Variant]
    fit: Fit | None  # through all the answers: gives slope, intercept and CB
    range_fit: Fit | None  # through the ranges alone: gives shift and DB
    stake_fit: Fit | None  # through ranges with a stake, costs mirrored: a high lean is optimism
    cb_interval: tuple[float, float] | None
    ordinal: bool  # some answers got the ordinal Brier
    brier: float | None
    log_score: float | None
    auroc: float | None
    yes_side: YesSide | None
    pinball: float | None
    gaussian_nll: float | None
    quantile_rmsce: float | None
    market_return: float | None  # over the yes/no answers that have a price
    coverage_50: float | None
    coverage_80: float | None
    coverage_90: float | None
    verdict: Verdict | None  # only for one forecaster
    advice: Advice
    tallies: Tallies

    @property
    def answers(self) -> int:
        return self.discrete_answers + self.range_answers

    @property
    def mixed(self) -> bool:
        return self.discrete_answers > 0 and self.range_answers > 0

    @property
    def well_calibrated(self) -> bool:
        """CB is surely small, and no bias has been shown that still holds."""
        if self.cb_interval is None or max(map(abs, self.cb_interval)) > WELL_CALIBRATED_WITHIN:
            return False
        if self.verdict is not None:
            return not self.verdict.still_biased
        # CB cannot see a lean. Allow it the gap that the largest CB opens at 0% and 100%.
        return self.range_fit is None or abs(self.range_fit.shift) <= WELL_CALIBRATED_WITHIN / 2

    def to_json(self) -> dict[str, Any]:
        """Return plain data for `json.dumps`, with no NaN or infinity in it."""
        fit, lean, stake = self.fit, self.range_fit, self.stake_fit
        data: dict[str, Any] = {
            "questions": self.questions,
            "forecasters": self.forecasters,
            "answers": self.answers,
            "assessments": self.assessments,
            "table": [asdict(row) for row in self.table],
            "calibration_score": self.calibration_score,
            "ece": self.ece,
            "ece_variants": {name: asdict(each) for name, each in self.ece_variants.items()},
            "slope": fit.slope if fit else None,
            "intercept": fit.intercept if fit else None,
            "cb": fit.cb if fit else None,
            "cb_interval": list(self.cb_interval) if self.cb_interval else None,
            "well_calibrated": self.well_calibrated,
            "db": lean.db if lean else None,
            "db_unclamped": lean.db_unclamped if lean else None,
            "shift": lean.shift if lean else None,
            "optimism": {"shift": stake.shift, "db": stake.db} if stake else None,
            "brier": self.brier,
            "ordinal": self.ordinal,
            "log_score": self.log_score,
            "auroc": self.auroc,
            "pinball": self.pinball,
            "gaussian_nll": self.gaussian_nll,
            "quantile_rmsce": self.quantile_rmsce,
            "market_return": self.market_return,
            "coverage_50": self.coverage_50,
            "coverage_80": self.coverage_80,
            "coverage_90": self.coverage_90,
            "binary_yes_only": _flat(self.yes_side, "murphy") if self.yes_side else None,
        }
        if self.verdict is not None:
            data["verdict"] = _flat(self.verdict, "evidence")
        return data


def build_report(answers: Answers, ordinal: bool = False, *, group: bool = False) -> Report:
    """Score answers, given oldest first. With `ordinal`, ordered ones get the ordinal Brier.

    With `group` there is no personal verdict, even if only one person has answered.

    >>> from scoring.answers import DiscreteAnswer
    >>> report = build_report([DiscreteAnswer.yes_no("Rain?", "ana", 0.75, happened=True)])
    >>> report.brier, report.assessments
    (0.125, 2)
    """
    pairs = Assessments.of(answers)
    options, points = pairs.options, pairs.points
    assigned, correct = pairs.assigned, pairs.correct
    whole = Calibration.of(assigned, correct)
    staked = points.towards_good()
    forecasters = count_distinct(pairs.forecaster)
    verdict = judge(pairs) if forecasters == 1 and not group else None
    interval = cb_interval(pairs)
    (p10, p50, p90), has_three = points.stated(*ranges.LEVELS)
    ordinal = ordinal and bool(options.are(DiscreteKind.ORDERED).any())
    said, was, prices = options.yes_side()
    priced, errors = ~np.isnan(prices), variants(pairs, said, was)
    return Report(
        questions=pairs.questions,
        forecasters=forecasters,
        discrete_answers=len(options),
        range_answers=len(points),
        assessments=assigned.size,
        table=whole.table,
        calibration_score=whole.score,
        ece=errors["default"].value,
        ece_variants=errors,
        fit=whole.fit,
        range_fit=calibration.fit_line(points.levels, points.correct),
        stake_fit=calibration.fit_line(staked.levels, staked.correct),
        cb_interval=interval,
        ordinal=ordinal,
        brier=accuracy.mean_brier(options, ordinal=ordinal),
        log_score=mean(options.mean_by_answer(accuracy.log_scores(options.happened))),
        auroc=accuracy.auroc(options.assigned, options.correct),
        yes_side=_yes_side(said, was, errors["market"].value),
        pinball=mean(
            ranges.pinball_losses(points.levels, points.values, points.truths[points.owner])
        ),
        gaussian_nll=ranges.gaussian_nll(p10, p50, p90, points.truths[has_three]),
        quantile_rmsce=quantile_rmsce(points.levels, points.correct),
        market_return=accuracy.market_return(said[priced], prices[priced], was[priced]),
        coverage_50=_coverage(points, 0.25, 0.75),
        coverage_80=_coverage(points, 0.1, 0.9),
        coverage_90=_coverage(points, 0.05, 0.95),
        verdict=verdict,
        advice=advise(pairs, _bias_to_correct(verdict, interval)),
        tallies=tallies.count(pairs),
    )


def group_bias(interval: tuple[float, float] | None) -> Confidence:
    """Judge several people by the CB interval: their answers to a question are not independent."""
    if interval is None or interval[0] <= 0 <= interval[1]:
        return Confidence.UNCLEAR
    return Confidence.OVER if interval[0] > 0 else Confidence.UNDER


def _bias_to_correct(verdict: Verdict | None, interval: tuple[float, float] | None) -> Confidence:
    if verdict is None:
        return group_bias(interval)
    return Confidence.UNCLEAR if verdict.confidence_past else verdict.confidence


def _coverage(points: Points, low: float, high: float) -> float | None:
    (lows, highs), stated = points.stated(low, high)
    return ranges.coverage(lows, highs, points.truths[stated])


def _yes_side(said: Floats, was: Flags, ece: float | None) -> YesSide | None:
    parts = accuracy.murphy(said, was)
    if parts is None:
        return None
    return YesSide(
        forecasts=said.size,
        said_yes=float(said.mean()),
        was_yes=float(was.mean()),
        murphy=parts,
        ece=ece,
        auroc=accuracy.auroc(said, was),
    )


def _flat(record: YesSide | Verdict, inner: str) -> dict[str, Any]:
    fields = asdict(record)
    return {**fields.pop(inner), **fields}
