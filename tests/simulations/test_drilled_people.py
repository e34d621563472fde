"""Simulated people answer real drill items. `python -m tools.simulate_drills` prints more."""

import pytest

from domain.drills import Bias
from tools.simulate_drills import NOISES, false_flags, power

pytestmark = pytest.mark.simulation


@pytest.mark.parametrize("bias", Bias)
def test_a_planted_bias_is_flagged(bias):
    [found] = power(bias, [48], runs=50)
    assert found >= 0.9


@pytest.mark.parametrize("noise", NOISES)
def test_at_most_a_tenth_of_unbiased_people_are_flagged_for_any_bias(noise):
    assert max(false_flags(NOISES[noise], [[8], [24], [96]], runs=150)) <= 0.1
