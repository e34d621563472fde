"""The table, line and Brier of /score for a million assessments, against scikit-learn."""

import numpy as np
from sklearn.calibration import calibration_curve  # type: ignore[import-untyped]
from sklearn.metrics import brier_score_loss  # type: ignore[import-untyped]

from benchmarks.result import Result
from benchmarks.timing import in_turn
from scoring.accuracy import mean_brier
from scoring.answers import DiscreteAnswer
from scoring.arrays import Floats
from scoring.assessments import Options
from scoring.calibration import TABLE_BINS, Calibration

ASSESSMENTS = 1_000_000
ROUNDS = 31
TOLERANCE = 1e-9


def forecasts(*, whole_percents: bool) -> Options:
    """Yes/no answers from an overconfident crowd. Each is two assessments, as in /score."""
    chance = np.random.default_rng(1)
    log_odds = chance.normal(-0.4, 1.3, ASSESSMENTS // 2)
    happened = chance.random(log_odds.size) < 1 / (1 + np.exp(-log_odds))
    said = 1 / (1 + np.exp(-1.5 * log_odds))
    pairs = zip(
        (said.round(2) if whole_percents else said).tolist(), happened.tolist(), strict=True
    )
    return Options.of([DiscreteAnswer.yes_no(n, "ana", *pair) for n, pair in enumerate(pairs)])


def ours(options: Options) -> tuple[Calibration, float | None]:
    return Calibration.of(options.assigned, options.correct), mean_brier(options)


def theirs(options: Options) -> tuple[Floats, Floats, float]:
    outcomes = options.correct.view(np.int8)  # the same bytes, which it reads faster than booleans
    correct, assigned = calibration_curve(outcomes, options.assigned, n_bins=TABLE_BINS)
    return assigned, correct, brier_score_loss(outcomes, options.assigned)


def disagreement(options: Options) -> str:
    (found, brier), (assigned, correct, half_brier) = ours(options), theirs(options)
    # scikit-learn gives neither counts nor a line, so numpy's are checked instead.
    counts, _ = np.histogram(options.assigned, TABLE_BINS, (0, 1))
    line = np.polyfit(assigned, correct, 1, w=np.sqrt(counts))
    table = [(row.count, row.assigned, row.correct) for row in found.table]
    compared = {
        "table": (table, np.column_stack([counts, assigned, correct])),
        "line": (found.fit and (found.fit.slope, found.fit.intercept), line),
        "Brier": (brier, np.array(2 * half_brier)),
    }
    return " ".join(
        f"The {name} differs from the reference."
        for name, (got, wanted) in compared.items()
        if not np.allclose(np.array(got, dtype=np.float64), wanted, rtol=0, atol=TOLERANCE)
    )


def compare(name: str, options: Options) -> Result:
    fault = disagreement(options)  # which also warms both up
    figure, baseline = in_turn(ours, theirs, [options] * ROUNDS)
    return Result(
        f"Table, line and Brier for {ASSESSMENTS:,} assessments, {name}",
        "million a second",
        ASSESSMENTS / figure / 1000,
        ASSESSMENTS / baseline / 1000,
        at_least=8,
        note=f"{figure:.1f} ms against {baseline:.1f} ms",
        fault=fault,
    )


def measure() -> list[Result]:
    return [
        compare("whole percents", forecasts(whole_percents=True)),
        compare("continuous", forecasts(whole_percents=False)),
    ]
