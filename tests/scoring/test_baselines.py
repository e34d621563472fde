"""The models of a series, against scikit-learn, scipy and the figures of the scoring design."""

import csv
from datetime import date

import numpy as np
import pytest
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel
from sklearn.linear_model import LogisticRegression

from scoring import label_weights
from scoring.baselines import backtest, classifiers, gaussian_process
from scoring.baselines.history import History
from scoring.correcting.scaling import Scaling
from tests.support.shared_data import shared


def test_one_kernel_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    times = np.sort(random.choice(60, 41, replace=False)).astype(float)
    values = 5 + random.normal(size=40).cumsum()
    centre, spread, *_ = gaussian_process.posterior(
        gaussian_process.kernel(times, 8, 0.5)[None], values
    )
    # A very wide constant stands for the level that is integrated out.
    same = (
        ConstantKernel(1e7)
        + ConstantKernel(0.5 / (1 - np.exp(-1 / 8))) * Matern(8, nu=0.5)
        + WhiteKernel(0.5)
    )
    theirs = GaussianProcessRegressor(same, optimizer=None).fit(times[:-1, None], values)
    mean, deviation = theirs.predict(times[-1:, None], return_std=True)
    assert [centre[0], spread[0]] == pytest.approx([mean[0], deviation[0] ** 2], rel=1e-4)


@pytest.mark.parametrize("degrees", [2, 7, 89])
def test_its_quantiles_are_students(degrees):
    one = gaussian_process.Forecast(
        History.of([-1]), np.ones(1), np.array([3.0]), np.array([2.0]), degrees
    )
    assert one.quantiles() == pytest.approx(stats.t.ppf([0.1, 0.5, 0.9], degrees, 3, 2), abs=1e-3)
    assert one.chance_above(4) == pytest.approx(stats.t.sf(4, degrees, 3, 2), abs=1e-4)


def test_matrix_scaling_agrees_with_scikit_learn_and_a_vector_stays_diagonal():
    random = np.random.default_rng(0)
    logits = random.normal(size=(500, 3))
    winners = (
        logits @ [[0.5, 0.4, 0], [0, 0.6, 0], [0, 0, 0.3]] + random.gumbel(size=(500, 3))
    ).argmax(axis=1)
    theirs = (
        LogisticRegression(C=1e9, tol=1e-10, max_iter=1000)
        .fit(logits, winners)
        .predict_proba(logits)
    )
    assert Scaling.fit_matrix(logits, winners, penalty=1e-8).of_logits(logits) == pytest.approx(
        theirs, abs=1e-4
    )
    weights = Scaling.fit_vector(logits, winners).weights
    assert (weights == np.diag(np.diag(weights))).all()
    assert np.diag(weights).max() < 0.9


def test_logitnorms_slope_is_that_of_its_loss():
    def loss(z):
        scaled = z / np.linalg.norm(z) / classifiers.TAU
        return np.logaddexp(*scaled) - scaled[1]

    z = np.array([1.0, 1.1])
    by_hand = [(loss(z + step) - loss(z - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert classifiers.logitnorm(z[None], np.array([1]))[0] == pytest.approx(by_hand, rel=1e-4)


def test_no_forecast_changes_when_later_values_do():
    values = 50 + np.random.default_rng(0).normal(size=90).cumsum()
    # A value below zero would take every model out of logs, if it could be seen.
    changed = np.append(values[:70], -3 * values[70:])
    one, other = (
        list(backtest.walk(History.of(each, period=7), 3, np.arange(66, 71)))
        for each in (values, changed)
    )
    for name in one[0].ranges:
        assert [
            (a.ranges[name] == b.ranges[name]).all() for a, b in zip(one, other, strict=True)
        ] == [True] * 4 + [False]
    assert [each.chances for each in one[:4]] == [each.chances for each in other[:4]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [0, 7.3])
def test_a_series_that_never_changes_is_forecast_to_stay(value):
    found = backtest.run(History.of([value] * backtest.needed(1)), 1)
    assert np.array(list(found.next.ranges.values())) == pytest.approx(value, abs=1e-5)


@pytest.mark.simulation
@pytest.mark.parametrize(
    ("name", "ahead", "most"), [("wikipedia_views", 3, 0.75), ("seattle_high", 5, 1.1)]
)
def test_real_series(name, ahead, most):
    _, *rows = csv.reader(shared(f"series/{name}.csv").read_text().splitlines())
    history = History.of(
        [float(value) for _, value in rows],
        [date.fromisoformat(day).toordinal() for day, _ in rows],
        7,
    )
    found = backtest.run(history, ahead)
    shares = {
        method: found.losses(method).mean() / found.losses("naive").mean()
        for method in found.next.ranges
    }
    assert shares["gp"] <= most
    assert 0.72 <= found.coverage("gp") <= 0.92
    assert all(shares[each] < 1 and found.coverage(each) >= 0.65 for each in backtest.NETWORKS)


def flipped_among_the_20_most_doubted(seed):
    """People who know, guess, or share a misconception: not the model that it learnt from."""
    random = np.random.default_rng(seed)
    wrong, said = random.random(1000) < 0.02, []
    for flipped in wrong:
        count, known = random.integers(5, 40), random.beta(1.2, 2)
        knows, believed = random.random(count) < known, 0.15 if random.random() < 0.03 else 0.92
        sure = np.where(
            knows, believed + random.uniform(-0.07, 0.07, count), random.beta(4, 4, count)
        )
        said.append(1 - sure if flipped else sure)
    return [
        wrong[np.argsort(each)[:20]].sum()
        for each in (label_weights.chances_right(said), [it.mean() for it in said])
    ]


@pytest.mark.simulation
def test_label_weights_find_flipped_truths_about_as_well_as_the_plain_mean():
    weighted, plain = np.mean(
        [flipped_among_the_20_most_doubted(seed) for seed in range(40)], axis=0
    )
    assert weighted > 10 * 0.4  # which chance would give
    assert weighted > plain - 0.5
