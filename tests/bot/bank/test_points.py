"""Answers that need no knowledge earn no points."""

import math
from collections import Counter, defaultdict
from statistics import mean, median, quantiles

import pytest

from bot.bank import peers, questions
from domain.questions import Kind
from scoring.answers import DiscreteAnswer, DiscreteKind, RangeAnswer
from scoring.training import discrete_points, range_points

ASKED = [each for each in questions() if not each.retired]
LEVELS = (0.1, 0.5, 0.9)


@pytest.mark.parametrize("kind", [Kind.YESNO, Kind.CHOICE])
@pytest.mark.parametrize("lean", [0.05, 0.3, 1])
def test_always_favouring_the_first_option_is_right_by_chance_and_loses_points(kind, lean):
    cases = Counter((len(each.options), each.truth) for each in ASKED if each.kind is kind)
    right = sum(count for (_, truth), count in cases.items() if truth == 0)
    chance = sum(count / size for (size, _), count in cases.items())
    assert abs(right - chance) < 0.01 * cases.total()
    points = 0
    for (size, truth), count in cases.items():
        stated = tuple((1 - lean) / size + lean * (option == 0) for option in range(size))
        happened = tuple(option == truth for option in range(size))
        points += count * discrete_points(
            DiscreteAnswer("q", "ana", stated, happened, DiscreteKind(kind))
        )
    assert points < 0


def far_too_wide(centre, values):
    """Return a range a million times as wide as all the values, on the scale that scores it."""
    low, *_, high = quantiles(values, n=10, method="inclusive")
    if min(values) > 0 and max(values) >= 100 * min(values):
        reach = min(1e6 * math.log(high / low), 600)  # about as far as a float goes
        return centre * math.exp(-reach), centre, centre * math.exp(reach)
    return centre - 1e6 * (high - low), centre, centre + 1e6 * (high - low)


def test_ranges_a_million_times_too_wide_earn_less_than_knowing_only_the_sort():
    sorts = defaultdict(list)
    for each in ASKED:
        if each.kind is Kind.NUMBER:
            sorts[each.sort.name].append(each)
    gains = []
    for name, own in sorts.items():
        wide, usual = [], []
        for each in own[:12]:
            values = peers(each)
            low, *_, high = quantiles(values, n=10, method="inclusive")
            middle = median(values)
            wide.append(earned(each, far_too_wide(middle, values)))
            usual.append(earned(each, (low, middle, high)))
        assert max(wide) < 10.5, name  # nearly all of it for the best guess
        gains.append(mean(usual) - mean(wide))
    assert mean(gains) > 5


def earned(question, values):
    return range_points(RangeAnswer("q", "ana", LEVELS, values, question.truth), peers(question))


def test_betting_that_the_trend_goes_on_earns_less_than_knowing_only_how_such_things_change():
    narrow, wide, usual = [], [], []
    for each in (each for each in ASKED if each.series):
        values = dict(zip(each.series.years, each.series.values, strict=True))
        last = values[each.series.until]
        trend = last * last / values[2 * each.series.until - each.year]
        low, _, _, _, middle, _, _, _, high = quantiles(peers(each), n=10, method="inclusive")
        reach = abs(trend - last) / 4
        narrow.append(earned(each, (trend - reach, trend, trend + reach)))
        wide.append(earned(each, (trend * low / middle, trend, trend * high / middle)))
        usual.append(earned(each, (low, middle, high)))
    assert mean(narrow) < 0
    assert mean(wide) < mean(usual) - 5


@pytest.mark.parametrize("form", ["chance", "update"])
@pytest.mark.parametrize("yes", [0.2, 0.4, 0.6, 0.8])
def test_always_leaning_one_way_on_a_random_draw_loses_points(form, yes):
    draws = [each.truth == 0 for each in ASKED if each.form == form]
    assert mean(discrete_points(DiscreteAnswer.yes_no("q", "ana", yes, each)) for each in draws) < 0


def test_a_narrow_range_around_the_truth_wins_points():
    for each in [each for each in ASKED if each.kind is Kind.NUMBER][::25]:
        reach = 1 if each.is_year else abs(each.truth) / 100
        stated = (each.truth - reach, each.truth, each.truth + reach)
        assert range_points(RangeAnswer("q", "ana", LEVELS, stated, each.truth), peers(each)) > 0
