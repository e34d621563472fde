"""How sure the confidence bias is, found by resampling whole questions."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum

import numpy as np

from scoring.answers import Answer, DiscreteKind, RangeAnswer
from scoring.arrays import LARGEST, Floats, Integers, sum_by
from scoring.assessments import Assessments
from scoring.bins import Bins, bin_numbers
from scoring.calibration import TABLE_BINS, confidence_biases, slopes

FEWEST_QUESTIONS = 10
_RESAMPLES = 1000
_DRAWS_AT_ONCE = 1_000_000  # bounds the memory that a long history takes
_MANY = 5000  # from here on, questions with the same figures are drawn as one
_SEED = 0  # the same answers always get the same interval


class Change(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


def cb_interval(pairs: Assessments) -> tuple[float, float] | None:
    """Return a 95% interval for CB, or None with under ten questions.

    A record with no surprise in it would resample to a falsely narrow interval. So a phantom
    copy of the boldest answer joins the questions: it goes badly for the upper end, and well
    for the lower.
    """
    questions = _by_question(pairs)
    if len(questions) < FEWEST_QUESTIONS:
        return None
    boldest = pairs.answers[pairs.owner[pairs.assigned.round(12).argmax()]]
    well, badly = (_by_question(Assessments.of([each])) for each in _phantoms(boldest))
    lows, highs = [], []
    generator = np.random.default_rng(_SEED)
    if len(questions) < _MANY:
        draws = _draws(len(questions) + 1, generator)
    else:
        questions, repeats = _distinct(questions)
        draws = _weighted_draws(np.append(repeats, 1), generator)
    for times in draws:
        real = times[:, :-1] @ questions
        lows.append(_biases(real + times[:, -1:] * well))
        highs.append(_biases(real + times[:, -1:] * badly))
    low, high = _percentile(np.hstack(lows), 2.5), _percentile(np.hstack(highs), 97.5)
    return None if low is None or high is None else (min(low, high), max(low, high))


def compare(earlier: Sequence[Answer], later: Sequence[Answer]) -> Change:
    """Say whether CB moved towards 0 or away, where 97.5% of resamples agree that it did."""
    generator = np.random.default_rng(_SEED)
    before, after = (
        np.hstack([_biases(times @ questions) for times in _draws(len(questions), generator)])
        for questions in (_by_question(Assessments.of(each)) for each in (earlier, later))
    )
    # A resample with no line is NaN, which agrees with neither.
    gain = np.abs(before) - np.abs(after)
    if (gain > 1e-9).mean() >= 0.975:
        return Change.BETTER
    return Change.WORSE if (gain < -1e-9).mean() >= 0.975 else Change.UNCLEAR


def _by_question(pairs: Assessments) -> Floats:
    """Return a row for each question: its bins' counts, probability sums and correct counts."""
    rows: dict[Hashable, int] = {}
    row = np.array([rows.setdefault(each.question, len(rows)) for each in pairs.answers], np.intp)
    assigned = pairs.assigned
    slots = row[pairs.owner] * TABLE_BINS + bin_numbers(assigned, TABLE_BINS)
    table = np.empty((len(rows), 3 * TABLE_BINS))
    for part, values in zip(
        np.hsplit(table, 3), (np.ones(slots.size), assigned, pairs.correct), strict=True
    ):
        part[:] = sum_by(slots, values, len(rows) * TABLE_BINS).reshape(-1, TABLE_BINS)
    return table


def _draws(size: int, generator: np.random.Generator) -> Iterator[Floats]:
    """Yield blocks of resamples, each a row saying how many times each question was drawn."""
    step = max(1, _DRAWS_AT_ONCE // size)
    for done in range(0, _RESAMPLES, step):
        rows = min(step, _RESAMPLES - done)
        picks = generator.integers(size, size=(rows, size)) + size * np.arange(rows)[:, None]
        times = np.bincount(picks.ravel(), minlength=rows * size)
        yield times.reshape(rows, size).astype(np.float64)


def _distinct(questions: Floats) -> tuple[Floats, Integers]:
    """Return each different row once, and how often it occurs."""
    repeats = Counter(row.tobytes() for row in questions)
    rows = np.frombuffer(b"".join(repeats)).reshape(len(repeats), -1)
    return rows, np.array(list(repeats.values()), np.intp)


def _weighted_draws(repeats: Integers, generator: np.random.Generator) -> Iterator[Floats]:
    """The same as `_draws` in distribution, for rows that each stand for several questions."""
    step, total = max(1, _DRAWS_AT_ONCE // repeats.size), int(repeats.sum())
    for done in range(0, _RESAMPLES, step):
        rows = min(step, _RESAMPLES - done)
        yield generator.multinomial(total, repeats / total, rows).astype(np.float64)


def _biases(totals: Floats) -> Floats:
    return confidence_biases(slopes(Bins(*np.hsplit(totals, 3))))


def _percentile(biases: Floats, percent: float) -> float | None:
    fitted = biases[~np.isnan(biases)]
    return float(np.percentile(fitted, percent)) if fitted.size else None


def _phantoms(answer: Answer) -> tuple[Answer, Answer]:
    """Return the answer as it would be had it gone well, and had it gone badly."""
    if isinstance(answer, RangeAnswer):
        lowest = answer.values[0]
        just_above = math.nextafter(lowest, LARGEST)
        return replace(answer, truth=just_above), replace(answer, truth=lowest)
    stated = [float(p or 0) for p in answer.probabilities]
    if answer.kind == DiscreteKind.MULTI:
        well = tuple(p >= 0.5 for p in stated)
        badly = tuple(p < 0.5 for p in stated)
    else:
        places = range(len(stated))
        well = tuple(place == stated.index(max(stated)) for place in places)
        badly = tuple(place == stated.index(min(stated)) for place in places)
    return replace(answer, happened=well), replace(answer, happened=badly)
