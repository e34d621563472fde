"""Points for an answer, where higher is better."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.accuracy import answer_briers
from scoring.answers import DiscreteAnswer, DiscreteKind, RangeAnswer
from scoring.arrays import Floats, Numbers, as_finite
from scoring.assessments import Options
from scoring.ranges import LEVELS, Scale, three_points

_DISCRETE_FACTOR = 100
_FOR_THE_RANGE, _FOR_THE_MIDDLE = 40, 10
_MISS = 10  # 2 / (1 - 0.8), which makes P10 and P90 the best ends to give
_LOGS_FROM = 100  # the ratio of the largest peer to the smallest


def is_hit(answer: DiscreteAnswer | RangeAnswer) -> bool | None:
    """Say whether the truth was inside the range, or was the favourite. None with no favourite.

    Where several options can occur, most of them must have gone the way that was leaned.

    >>> [is_hit(DiscreteAnswer.yes_no("q", "ana", p, happened=False)) for p in (0.3, 0.5, 0.6)]
    [True, None, False]
    """
    if isinstance(answer, RangeAnswer):
        return answer.values[0] <= answer.truth <= answer.values[-1]
    stated = [
        each
        for each in zip(answer.probabilities, answer.happened, strict=True)
        if each[0] is not None
    ]
    if answer.kind == DiscreteKind.MULTI:
        lead = sum(np.sign(float(p or 0) - 0.5) * (1 if occurred else -1) for p, occurred in stated)
    else:
        others = max(p or 0 for p, happened in stated if not happened)
        lead = next(p or 0 for p, happened in stated if happened) - others
    return None if lead == 0 else bool(lead > 0)


def discrete_points(answer: DiscreteAnswer, brier: float | None = None) -> float:
    """Return 100 × (the Brier of even odds - the answer's). Ordered options score ordinally.

    A `brier`, such as a mean over several days, takes the place of the answer's own.

    >>> round(discrete_points(DiscreteAnswer.yes_no("q", "ana", 0.8, happened=True)))
    42
    """
    even = 0.5 if answer.kind == DiscreteKind.MULTI else 1 / len(answer.probabilities)
    guess = replace(answer, probabilities=(even,) * len(answer.probabilities))
    baseline, own = answer_briers(Options.of([guess, answer]), ordinal=True)
    return float(_DISCRETE_FACTOR * (baseline - (own if brier is None else brier)))


def range_points(answer: RangeAnswer, peers: Numbers) -> float | None:
    """Return 40 (1 - width - 10 miss) + 10 (1 - the middle's error), on the peers' scale.

    `peers` are the truths of all questions of that sort. Positive peers that span a factor of
    100 are compared in logs. The rule is strictly proper and at most +50, and a range that holds
    the truth never loses points. None for an answer of one point, or without peers.

    >>> answer = RangeAnswer("q", "ana", (0.1, 0.5, 0.9), (2000, 3000, 4000), 2888)
    >>> round(range_points(answer, range(1000, 5001, 400)), 2)
    26.74
    """
    points, others = three_points(answer.levels, answer.values), as_finite(peers)
    if points is None or not others.size:
        return None
    own = np.array([*points, answer.truth])
    if others.min() > 0 and others.max() / _LOGS_FROM >= others.min():
        others = np.log(others)
        with np.errstate(divide="ignore"):
            own = np.log(np.maximum(own, 0))
    return _points(own, 2 * np.quantile(others / 2, LEVELS))


def group_points(answers: Sequence[RangeAnswer]) -> list[float | None]:
    """Return points for answers to a question with no peers, on their median answer's scale."""
    read = [three_points(each.levels, each.values) for each in answers]
    ranked = np.array([each for each in read if each is not None])
    if not ranked.size:
        return [None] * len(answers)
    usual = 2 * np.median(ranked / 2, axis=0)
    return [
        None if points is None else _points(np.array([*points, answer.truth]), usual)
        for answer, points in zip(answers, read, strict=True)
    ]


def _points(own: Floats, usual: Floats) -> float:
    """`own` is P10, P50, P90 and the truth. `usual` is the P10, P50 and P90 that set the scale."""
    scale = Scale.around(float(usual[1]), float(usual[2] / 4 - usual[0] / 4))
    low, middle, high, truth = scale.squeeze(own).tolist()
    miss = max(low - truth, truth - high, 0)
    width, error = high - low, abs(middle - truth)
    return float(_FOR_THE_RANGE * (1 - width - _MISS * miss) + _FOR_THE_MIDDLE * (1 - error))
