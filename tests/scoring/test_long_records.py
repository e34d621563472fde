import numpy as np
import pytest

from scoring.answers import DiscreteAnswer
from scoring.assessments import Assessments
from scoring.resampling import cb_interval


@pytest.mark.parametrize("count", [4000, 6000])
def test_the_interval_is_the_binomial_one_however_the_questions_are_drawn(count):
    """Saying 90% of what happens a share r of the time gives CB = 1 - (2r - 1) / 0.8."""
    answers = [DiscreteAnswer.yes_no(n, "ana", 0.9, n % 10 < 7) for n in range(count)]
    reach = 1.96 * np.sqrt(0.7 * 0.3 / count) * 2 / 0.8
    assert cb_interval(Assessments.of(answers)) == pytest.approx(
        (0.5 - reach, 0.5 + reach), abs=reach / 6
    )
