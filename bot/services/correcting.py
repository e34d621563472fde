"""Correcting an answer by its author's own record."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.parsing.display import is_year
from bot.services import arrays, scores
from bot.services.context import Viewer
from domain.answers import Points, Probabilities, Values
from domain.filters import Filters
from domain.questions import Kind, Question
from scoring.answers import Answer
from scoring.correcting import choosing
from scoring.correcting.choosing import ProbabilityCorrection, RangeCorrection
from scoring.correcting.rows import CLIP

_MINUTES_A_DAY = 24 * 60
# Days since 1970 of the years that a typed date can have.
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_896


@dataclass(frozen=True)
class Corrected:
    """With too short a record there is no `correction`, and `values` are as they were."""

    values: Values
    correction: ProbabilityCorrection | RangeCorrection | None
    usable: int  # answers of this sort in the record, up to the window


def correct(
    viewer: Viewer, question: Question, values: Values, filters: Filters, command: str
) -> Corrected:
    """Correct probabilities by past probabilities, and two or more points by past ranges."""
    record = _record(viewer, question, filters, command)
    if isinstance(values, Points):
        if (stretch := choosing.correct_ranges(record)) is None:
            return Corrected(values, None, len(choosing.range_answers(record)))
        moved = stretch.points(values.levels, values.values)
        return Corrected(moved_points(values, moved, question), stretch, len(stretch.answers))
    if (curve := choosing.correct_probabilities(record)) is None:
        return Corrected(values, None, len(choosing.probability_answers(record)))
    return Corrected(bent_probabilities(values, curve, question.kind), curve, len(curve.answers))


def _record(viewer: Viewer, question: Question, filters: Filters, command: str) -> list[Answer]:
    alike = frozenset(kind for kind in Kind if kind.continuous == question.kind.continuous)
    wanted = replace(filters, kinds=alike & (filters.kinds or alike))
    given, _ = scores.own_resolved(viewer, wanted, command)
    # A question's own outcome must not correct the answer to it.
    return [arrays.judged(*each) for each in given if each[0].id != question.id]


def bent_probabilities(
    said: Probabilities, curve: ProbabilityCorrection, kind: Kind
) -> Probabilities:
    if kind is Kind.MULTI:
        return Probabilities(tuple(p if p is None else _yes(p, curve) for p in said.each))
    stated = [p or Fraction(0) for p in said.each]
    if kind is Kind.YESNO:
        yes = _yes(stated[0], curve)
        return Probabilities((yes, 1 - yes))
    bent = curve.choice(stated)
    if bent == [float(p) for p in stated]:
        return said
    # In thousandths where whole percents would erase an option or leave the total far off.
    fine = min(bent) < 0.01 or len(bent) > 5
    each = [max(round(Fraction(p), 3 if fine else 2), Fraction(1, 1000)) for p in bent]
    each[bent.index(max(bent))] += 1 - sum(each)
    return Probabilities(tuple(each))


def _yes(said: Fraction, curve: ProbabilityCorrection) -> Fraction:
    bent = curve.yes(said)
    if bent == float(said):
        return said
    # As people speak: whole percents, with more figures only near certainty.
    doubt = min(bent, 1 - bent)
    places = 2 if doubt >= 0.02 else 3 if doubt >= 0.001 else 4
    return round(Fraction(min(max(bent, CLIP), 1 - CLIP)), places)


def moved_points(said: Points, moved: list[float], question: Question) -> Points:
    """Round to about a hundredth of the new width. A value that has not moved stays as typed."""
    width = moved[-1] - moved[0]

    def rounded(value: float) -> float:
        if question.kind is Kind.DATE:
            whole = all(float(each).is_integer() for each in said.values)
            steps = 1 if whole else _MINUTES_A_DAY
            return round(min(max(value, _FIRST_DAY), _LAST_DAY) * steps) / steps
        places = 2 - math.floor(math.log10(width)) if width > 0 else 12
        return min(max(round(value, 0 if is_year(question) else places), -1e100), 1e100) + 0.0

    each = [
        old if math.isclose(old, new, rel_tol=1e-14) else rounded(new)
        for old, new in zip(said.values, moved, strict=True)
    ]
    return Points(said.levels, tuple(sorted(each)))
