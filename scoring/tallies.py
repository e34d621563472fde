"""A record as counts that anyone can check: what was said, and how often it happened."""

from dataclasses import dataclass

import numpy as np

from scoring.advice import Tally
from scoring.arrays import Flags, Floats, Integers, first_places, numbered
from scoring.assessments import Answers, Assessments, Options, Points
from scoring.evidence import bet_on_options, bet_on_points

EARLY_SIGN_AT = 5
FEWEST = 10  # answers, before a count says more than luck does
STRIP = 30  # the latest ranges, as many as a phone can show
_EDGES = np.array([0.6, 0.7, 0.8, 0.9]) - 1e-9
_MOST_LEVELS = 3


@dataclass(frozen=True)
class Tallies:
    """Over each person's first answer to each question.

    A probability counts by its likelier side, so confidence runs from 50 to 100%. A range runs
    from its lowest stated point to its highest.
    """

    picks: Tally | None
    ranges: Tally | None
    by_confidence: tuple[Tally, ...]  # small groups are joined to the next
    by_width: tuple[Tally, ...]  # 80% ranges, 90% ranges and so on, where there are enough
    strip: tuple[float, ...]  # where each truth fell: -1 at the low end, 0 midway, 1 at the high
    too_sure: bool  # an early sign, which may still be luck
    too_narrow: bool


def count(answers: Answers) -> Tallies:
    """
    >>> from scoring.answers import RangeAnswer
    >>> truths = [5] * 17 + [12] * 11
    >>> found = count([RangeAnswer(n, "ana", (0.1, 0.9), (1, 9), t) for n, t in enumerate(truths)])
    >>> found.ranges.came_true, round(found.ranges.expected), found.too_narrow
    (17, 22, True)
    """
    first = Assessments.of(answers).firsts()
    sure, right = _confidences(first.options)
    widths, inside, places = _ranges(first.points)
    levels, sizes = np.unique(widths, return_counts=True)
    commonest = np.sort(levels[np.argsort(-sizes, kind="stable")[:_MOST_LEVELS]])
    on_options, on_points = bet_on_options(first.options), bet_on_points(first.points)
    picks, ranges = on_options.evidence.over, on_points.evidence.over
    together = (on_options + on_points).evidence.over >= EARLY_SIGN_AT
    return Tallies(
        _tally(sure, right),
        _tally(widths, inside),
        _rows(sure, right, _bands(sure)),
        _rows(widths, inside, [widths == each for each in commonest]),
        tuple(places[-STRIP:].tolist()),
        too_sure=picks >= EARLY_SIGN_AT or (together and picks > ranges),
        too_narrow=ranges >= EARLY_SIGN_AT or (together and ranges >= picks),
    )


def behind(answers: Answers) -> tuple[list[Integers], Integers]:
    """Return the places of the answers in each row of `by_confidence`, and of those in `strip`."""
    every = Assessments.of(answers)
    places = first_places(
        numbered(every.question_order + every.questions * numbered(every.forecaster))
    )
    first = every.take(places)
    picks = places[~first.ranged][_leaning(first.options)]
    bands = _bands(_confidences(first.options)[0])
    return [picks[each] for each in bands], places[first.ranged][first.points.sizes > 1][-STRIP:]


def halves(answers: Answers) -> tuple[Tallies, Tallies]:
    """Count the earlier and the later half of the questions, from answers in time order."""
    first = Assessments.of(answers).firsts()
    late = first.question_order >= first.questions // 2
    return count(first.take(np.flatnonzero(~late))), count(first.take(np.flatnonzero(late)))


def better(earlier: Tally, later: Tally) -> bool | None:
    """Say whether the gap between said and happened shrank or grew. None if luck could do that.

    >>> better(Tally(50, 20, 40), Tally(50, 38, 40)), better(Tally(50, 34, 40), Tally(50, 38, 40))
    (True, None)
    """
    both = (earlier, later)
    gaps = [abs(each.came_true - each.expected) / each.count for each in both]
    shares = [(each.came_true + 1) / (each.count + 2) for each in both]
    error = sum(p * (1 - p) / each.count for p, each in zip(shares, both, strict=True)) ** 0.5
    return None if abs(gaps[0] - gaps[1]) <= 1.96 * error else gaps[1] < gaps[0]


def _leaning(options: Options) -> Flags:
    """Even odds on two options favour neither, and are left out."""
    return (np.abs(options.assigned[options.likeliest()] - 0.5) > 1e-9) | (options.sizes > 2)


def _confidences(options: Options) -> tuple[Floats, Flags]:
    tops, leaning = options.likeliest(), _leaning(options)
    said, right = options.assigned[tops], options.correct[tops]
    return np.maximum(said, 1 - said)[leaning], (right == (said >= 0.5))[leaning]


def _bands(sure: Floats) -> list[Flags]:
    band, groups, taken = np.searchsorted(_EDGES, sure), [], 0
    for end in range(1, _EDGES.size + 2):
        group, above = (taken <= band) & (band < end), np.count_nonzero(band >= end)
        if np.count_nonzero(group) >= FEWEST and not 0 < above < FEWEST:
            groups.append(group)
            taken = end
    return groups


def _ranges(points: Points) -> tuple[Floats, Flags, Floats]:
    several = points.sizes > 1
    first, truths = points.starts[several], points.truths[several]
    last = first + points.sizes[several] - 1
    low, high = points.values[first], points.values[last]
    widths = (points.levels[last] - points.levels[first]).round(6)
    inside = (low <= truths) & (truths <= high)
    with np.errstate(all="ignore"):
        places = np.nan_to_num((truths / 2 - (low / 4 + high / 4)) / (high / 4 - low / 4))
    return widths, inside, np.where(inside, places.clip(-1, 1), places.clip(-1e6, 1e6))


def _tally(said: Floats, happened: Flags) -> Tally | None:
    return Tally(said.size, int(happened.sum()), float(said.sum())) if said.size else None


def _rows(said: Floats, happened: Flags, groups: list[Flags]) -> tuple[Tally, ...]:
    found = (_tally(said[each], happened[each]) for each in groups)
    return tuple(each for each in found if each and each.count >= FEWEST)
