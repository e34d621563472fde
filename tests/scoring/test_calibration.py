from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from scoring.accuracy import mean_brier
from scoring.arrays import BLOCK
from scoring.assessments import Options
from scoring.bins import bin_numbers
from scoring.calibration import Fit, calibration_table, ece, fit_line
from scoring.report import build_report
from tests.scoring.examples import TEN_RANGES, TEN_YES_NO, four_places, ranges, yes_no


def test_the_ten_yes_no_answers():
    report = build_report(TEN_YES_NO)
    assert report.calibration_score == four_places(0.1056)
    assert (report.fit.slope, report.fit.intercept) == four_places((0.8943, 0.0529))
    assert report.fit.cb == four_places(0.1057)
    assert (report.ece, report.yes_side.ece) == pytest.approx((0.29, 0.325))
    assert report.range_fit is None


def test_the_ten_ranges():
    report = build_report(TEN_RANGES)
    fit = report.range_fit
    assert report.calibration_score == four_places(0.0667)
    assert (fit.slope, fit.intercept, fit.cb) == pytest.approx((0.5, 0.45, 0.5))
    assert (fit.shift, fit.db) == pytest.approx((0.2, 0.8))


def test_db_ignores_the_discrete_answers_of_a_mixed_set():
    assert build_report(TEN_YES_NO + TEN_RANGES).to_json()["db"] == pytest.approx(0.8)


@pytest.mark.parametrize("number", [Fraction, float])
def test_case_2_every_whole_percent_lands_in_exactly_one_bin(number):
    report = build_report(yes_no([number(Fraction(p, 100)) for p in range(101)], [1] * 101))
    expected = Counter(min(p * 11 // 100, 10) for p in range(101))
    assert report.assessments == 202
    assert {row.bin: row.count for row in report.table} == {n: 2 * c for n, c in expected.items()}


@pytest.mark.parametrize("bins", [2, 3, 10, 11, 20, 49, 100, 128])
def test_floats_and_their_complements_land_where_exact_arithmetic_puts_them(bins):
    for whole in (100_000, bins):
        steps = np.arange(whole + 1)
        exact = np.minimum(steps * bins // whole, bins - 1)
        assert np.array_equal(bin_numbers(steps / whole, bins), exact)
        assert np.array_equal(bin_numbers(1 - steps / whole, bins), exact[::-1])


@given(st.integers(1, 9), st.integers(3, 40))
def test_a_fraction_just_under_an_edge_stays_under_it(edge, digits):
    on = Fraction(edge, 10)
    assert bin_numbers([on - Fraction(1, 10**digits), on], 10).tolist() == [edge - 1, edge]


@pytest.mark.parametrize(
    ("size", "bins"), [(2000, 11), (2 * BLOCK + 1, 11), (BLOCK, 127), (BLOCK, 128)]
)
def test_the_table_and_line_agree_with_scikit_learn_and_polyfit(size, bins):
    generator = np.random.default_rng(1)
    said = generator.random(size)
    happened = generator.random(size) < said**2
    correct, assigned = calibration_curve(happened, said, n_bins=bins)
    counts, _ = np.histogram(said, bins, (0, 1))
    table, fit = calibration_table(said, happened, bins), fit_line(said, happened, bins)
    assert [row.count for row in table] == counts.tolist()
    assert [row.assigned for row in table] == pytest.approx(assigned, abs=1e-9)
    assert [row.correct for row in table] == pytest.approx(correct, abs=1e-9)
    expected = np.polyfit(assigned, correct, 1, w=np.sqrt(counts))
    assert (fit.slope, fit.intercept) == pytest.approx(expected, abs=1e-9)


def test_one_bin_gives_no_line_and_no_answers_give_no_scores():
    assert build_report(yes_no([0.5, 0.5], [0, 1])).to_json()["cb"] is None
    empty = build_report([]).to_json()
    assert [empty[key] for key in ("calibration_score", "ece", "brier", "slope")] == [None] * 4


def test_db_is_undefined_at_a_slope_of_one_despite_rounding():
    perfect = build_report(ranges([80] + [95] * 4 + [105] * 4 + [120]))
    assert (perfect.fit.slope, perfect.range_fit.db) == (1, None)
    assert Fit(-0.1, 0.5).db is None


def test_truths_all_below_the_range_give_the_largest_db():
    assert build_report(ranges([0] * 7)).range_fit.db == pytest.approx(1)


def test_three_points_cannot_show_a_cb_below_minus_a_fifth():
    assert build_report(ranges([95, 105] * 5)).fit.cb == pytest.approx(-0.2)


@pytest.mark.parametrize(
    ("said", "happened"), [([1.2], [1]), ([float("nan")], [1]), ([0.5], [2]), ([0.5], [1, 0])]
)
def test_impossible_arrays_are_refused(said, happened):
    with pytest.raises(ValueError, match="must"):
        ece(said, happened)
    with pytest.raises(ValueError, match="must"):
        ece(np.append(np.zeros(BLOCK), said), np.append(np.zeros(BLOCK), happened))


def test_the_brier_of_a_long_record_agrees_with_scikit_learn():
    said, chance = np.random.default_rng(2).random((2, BLOCK // 2 + 3))
    options = Options.of(yes_no(said.tolist(), chance < said))
    assert mean_brier(options) == pytest.approx(2 * brier_score_loss(chance < said, said), abs=1e-9)
