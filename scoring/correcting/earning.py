"""A correction that is applied unasked, as the AI's is, has first to earn its place.

It needs a long record. Fitted on the earlier half, it must also clearly beat making no
correction on the later half.
"""

from collections.abc import Iterable

from scoring.answers import Answer
from scoring.correcting import choosing
from scoring.correcting.choosing import ProbabilityCorrection, RangeCorrection
from scoring.correcting.records import ProbabilityRecord, RangeRecord

FEWEST = 100


def for_probabilities(answers: Iterable[Answer]) -> ProbabilityCorrection | None:
    record = choosing.probability_answers(answers)
    earlier, later = choosing.halves(record)
    if len(record) < FEWEST or (trial := choosing.correct_probabilities(earlier)) is None:
        return None
    test = ProbabilityRecord.of(later)
    gain = (test.losses(None) - test.losses(trial.curve)).sum()
    return choosing.correct_probabilities(record) if gain >= choosing.CLEAR_NATS else None


def for_ranges(answers: Iterable[Answer]) -> RangeCorrection | None:
    record = choosing.range_answers(answers)
    earlier, later = choosing.halves(record)
    if len(record) < FEWEST or (trial := choosing.correct_ranges(earlier)) is None:
        return None
    test = RangeRecord.of(later)
    gains = test.losses(None) - test.losses(trial.stretch)
    return choosing.correct_ranges(record) if choosing.significant(gains) else None
