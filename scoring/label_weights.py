"""The chance that a stored truth is right, given the probabilities that people put on it.

A record's 20-bin histogram of them goes in, and a reliability for each bin comes out.
The map between them is a ridge regression, learnt from simulated records in which a known share of
truths is flipped. A single value is read off by linear interpolation.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from scoring.arrays import Flags, Floats, Numbers
from scoring.correcting.rows import logistic, logit

BINS = 20
_CENTRES = (np.arange(BINS) + 0.5) / BINS
_RECORDS, _RIDGE = 300, 0.01
_FLIPPED = 0.02  # the share that the chances assume
# People share mistakes, so their answers are far from independent.
_ALIKE = 0.3


def reliabilities(probabilities: Numbers) -> Floats:
    """Return, for each bin, the chance that a truth is right if one answer gave it that much.

    >>> found = reliabilities(np.concatenate(simulated(np.random.default_rng(1), 500, 0.02)[0]))
    >>> bool(found[0] < 0.95 and found[-1] > 0.99)
    True
    """
    return logistic(_features(np.asarray(probabilities, float)) @ _learnt())


def chances_right(by_question: Sequence[Floats]) -> Floats:
    """Add up each question's answers in log odds, as fewer for their being alike."""
    each_bin, prior = (
        reliabilities(np.concatenate(by_question)),
        float(logit(np.array(1 - _FLIPPED))),
    )
    evidence = [
        (logit(np.interp(said, _CENTRES, each_bin)) - prior).sum() / (1 + _ALIKE * (said.size - 1))
        for said in by_question
    ]
    return logistic(prior + np.array(evidence))


def simulated(
    random: np.random.Generator, questions: int, flipped: float
) -> tuple[list[Floats], Flags]:
    """Yes/no questions of 3 to 30 answers: what was put on each truth, and which are wrong."""
    skill, boldness = random.uniform(0.6, 2), random.uniform(0.7, 1.8)
    ease, wrong = random.normal(skill, 1, questions), random.random(questions) < flipped
    counts = np.exp(random.uniform(np.log(3), np.log(31), questions)).astype(int)
    odds = boldness * random.normal(np.repeat(np.where(wrong, -ease, ease), counts), 1.2)
    return np.split(logistic(odds), np.cumsum(counts)[:-1]), wrong


def _histogram(probabilities: Floats) -> Floats:
    return np.histogram(probabilities, BINS, (0, 1))[0].astype(float)


def _features(probabilities: Floats) -> Floats:
    return np.append(np.sqrt(_histogram(probabilities) / probabilities.size), 1)


@cache
def _learnt() -> Floats:
    random, seen, wanted = np.random.default_rng(0), [], []
    for _ in range(_RECORDS):
        said, wrong = simulated(random, 2000, _FLIPPED)
        every, flipped = np.concatenate(said), np.repeat(wrong, [each.size for each in said])
        seen.append(_features(every))
        wanted.append(
            np.log((_histogram(every[~flipped]) + 0.5) / (_histogram(every[flipped]) + 0.5))
        )
    inputs = np.array(seen)
    return np.asarray(
        np.linalg.solve(inputs.T @ inputs + _RIDGE * np.eye(BINS + 1), inputs.T @ wanted)
    )
