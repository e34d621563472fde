from itertools import product
from statistics import NormalDist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.answers import DiscreteAnswer, DiscreteKind, RangeAnswer
from scoring.training import discrete_points, group_points, range_points
from tests.scoring.examples import LEVELS

PEERS = range(101)  # P10, P50 and P90 are 10, 50 and 90


def answer(values, truth):
    return RangeAnswer("q", "ana", LEVELS, values, truth)


@pytest.mark.parametrize(("said", "points"), [(0.8, 42), (0.2, -78), (0.5, 0)])
def test_points_on_a_true_statement(said, points):
    assert discrete_points(DiscreteAnswer.yes_no("q", "ana", said, True)) == pytest.approx(points)


@pytest.mark.parametrize(
    ("kind", "points"),
    [(DiscreteKind.CHOICE, 75), (DiscreteKind.MULTI, 50), (DiscreteKind.ORDERED, 175 / 3)],
)
def test_a_perfect_answer_earns_the_score_of_even_odds(kind, points):
    perfect = DiscreteAnswer("q", "ana", (1, 0, 0, 0), (True, False, False, False), kind)
    assert discrete_points(perfect) == pytest.approx(points)


def test_peers_that_span_a_hundredfold_are_compared_in_logs():
    in_logs = range_points(answer((1e2, 1e3, 1e5), 1e4), [10.0**n for n in range(11)])
    assert in_logs == pytest.approx(range_points(answer((2, 3, 5), 4), range(11)))


def test_in_logs_a_value_of_zero_or_less_is_as_low_as_can_be():
    peers = [10.0**n for n in range(11)]
    at_zero = range_points(answer((0, 1e3, 1e5), 1e4), peers)
    assert at_zero == range_points(answer((-5, 1e3, 1e5), 1e4), peers)
    assert at_zero == pytest.approx(range_points(answer((-1e300, 3, 5), 4), range(11)))


def test_without_peers_points_come_from_the_groups_median_answer():
    lone = RangeAnswer("q", "di", (0.5,), (5,), 5)
    answers = [answer((4, 5, 6), 5), answer((5, 7, 9), 5), answer((20, 30, 40), 5), lone]
    best, middle, worst, unranked = group_points(answers)
    assert best > middle > 0 > worst
    assert unranked is None
    assert range_points(answers[0], []) is None


@pytest.mark.parametrize(
    ("values", "points"),
    [
        ((1000, 5000, 20000), 11.21),
        ((2000, 3000, 4000), 26.74),
        ((2000, 2500, 2800), 26.89),
        ((5000, 6000, 7000), -126.21),
    ],
)
def test_the_check_values_of_range_points(values, points):
    assert range_points(answer(values, 2888), range(1000, 5001, 400)) == pytest.approx(
        points, abs=0.005
    )


FIGURES = st.floats(-1e12, 1e12)


@settings(derandomize=True, max_examples=300)
@given(
    st.lists(FIGURES, min_size=4, max_size=4),
    st.booleans(),
    st.lists(FIGURES, min_size=1, max_size=9),
    st.booleans(),
)
def test_a_range_that_holds_the_truth_never_loses_points(figures, below, peers, in_logs):
    low, one, other, high = sorted(figures)
    middle, truth = (other, one) if below else (one, other)
    peers = [1, 1000, *(abs(each) + 1 for each in peers)] if in_logs else peers
    assert 0 <= range_points(answer((low, middle, high), truth), peers) <= 50


def test_ones_true_percentiles_earn_most_on_average():
    truths = [NormalDist(60, 15).inv_cdf((each + 0.5) / 200) for each in range(200)]
    honest = [NormalDist(60, 15).inv_cdf(level) for level in (0.1, 0.5, 0.9)]

    def earned(values):
        return sum(range_points(answer(values, truth), PEERS) for truth in truths)

    for place, shift in product(range(3), (-5, 5)):
        assert earned([each + shift * (at == place) for at, each in enumerate(honest)]) < earned(
            honest
        )
