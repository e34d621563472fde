"""A person's run of questions."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.bank import by_number, choose, choosing, questions
from domain.questions import Kind

START = date(2027, 1, 1)


def train(allowed, days, seed=1):
    """Answer ten a day, or until nothing is left."""
    history = []
    for index in range(10 * days):
        today = START + timedelta(index // 10)
        if (question := choose(allowed, history, today, seed)) is None:
            break
        history.append((question.number, today))
    return history


def shortest_rest(history, keys):
    """Return the fewest days between two questions that share a key."""
    last, rests = {}, []
    for number, day in history:
        for key in keys(by_number(number)):
            if key in last:
                rests.append((day - last[key]).days)
            last[key] = day
    return min(rests, default=None)


def values(question):
    return [(question.sort.table, question.sort.column, each) for each in question.subjects]


def tens(history):
    asked = [by_number(number) for number, _ in history]
    return [asked[start : start + 10] for start in range(len(asked) - 9)]


def loose(sort, form="number"):
    return [
        each
        for each in questions()
        if (each.sort.name, each.form, each.set_name, each.retired) == (sort, form, None, False)
    ]


@pytest.fixture(scope="module")
def year():
    return train(None, 365)


def test_a_year_has_no_empty_day_no_repeat_and_no_leak(year):
    assert len({number for number, _ in year}) == 3650
    assert shortest_rest(year, values) > 180
    assert shortest_rest(year, lambda each: each.families) > 60


def test_a_year_leaves_the_sets_fresh(year):
    assert not any(by_number(number).set_name for number, _ in year)


def test_any_ten_in_a_row_are_varied(year):
    for ten in tens(year[:1825]):
        assert max(Counter(each.topic for each in ten).values()) <= 2
        assert max(Counter(each.template for each in ten).values()) <= 2
        assert max(Counter(entity for each in ten for entity in each.entities).values()) == 1


@pytest.mark.parametrize("days", [slice(0, 40), slice(0, 200), slice(1200, 1800)])
def test_half_is_like_forecasting_no_topic_passes_a_tenth_and_nothing_is_a_giveaway(year, days):
    asked = [by_number(number) for number, _ in year[days]]
    forms = Counter(each.tags[1] if each.teaching else "fact" for each in asked)
    shares = {"fact": 0.5, **dict.fromkeys(("what-next", "base-rate", "fermi", "update"), 0.125)}
    assert {each: count / len(asked) for each, count in forms.items()} == pytest.approx(
        shares, abs=0.051
    )
    assert max(Counter(each.topic for each in asked).values()) <= len(asked) / 10
    assert not [each for each in asked if each.difficulty in ("medium", "wide")]


def test_less_of_a_topic_makes_it_rare_and_twice_makes_it_stop():
    def count(less):
        history = []
        for index in range(200):
            today = START + timedelta(index // 5)
            history.append((choose(None, history, today, 1, less).number, today))
        return sum(by_number(number).topic == "health" for number, _ in history)

    assert count(["health"] * 2) == 0 < count(["health"]) < count([]) / 2


def test_the_same_arguments_give_the_same_question_and_seeds_differ(year):
    history, (number, day) = year[:2000], year[2000]
    assert choose(None, history, day, 1).number == number
    assert len({choose(None, history, day, seed).number for seed in range(20)}) > 15


def test_a_narrow_filter_is_used_up_without_a_leak():
    allowed = [each.number for each in questions() if each.topic == "animals"]
    history = train(allowed, 30)
    assert 40 < len(history) < len(allowed)
    assert {number for number, _ in history} <= set(allowed)
    assert shortest_rest(history, values) is None
    in_a_set = [bool(by_number(number).set_name) for number, _ in history]
    assert in_a_set == sorted(in_a_set)
    shown = {value for number, _ in history for value in values(by_number(number))}
    assert all(shown & set(values(by_number(number))) for number in allowed)


def test_one_topic_still_has_the_mix_of_kinds():
    history = train({each.number for each in questions() if each.topic == "food"}, 10)
    kinds = Counter(by_number(number).kind for number, _ in history)
    assert 55 <= kinds[Kind.NUMBER] <= 65
    assert 5 <= kinds[Kind.CHOICE] <= 15
    for ten in tens(history):
        assert max(Counter(each.template for each in ten).values()) <= 2


def test_a_set_comes_in_its_order():
    starter = [each.number for each in questions() if each.set_name == "Starter"]
    assert [number for number, _ in train(starter[::-1], 2)] == starter


def test_a_value_comes_back_only_after_180_days():
    ranges = {each.values: each for each in loose("film-year")}
    again = next(each for each in loose("film-year", "threshold") if each.values in ranges)
    history = [(ranges[again.values].number, START)]
    assert choose([again.number], history, START + timedelta(180), 1) is None
    assert choose([again.number], history, START + timedelta(181), 1) == again


def test_a_related_value_is_asked_only_if_nothing_else_is_left():
    first, second, *_ = loose("co2")
    other, history = loose("river")[0], [(first.number, START)]
    for seed in range(10):
        assert choose([second.number, other.number], history, START, seed) == other
    assert choose([second.number], history, START, 1) == second


def test_unknown_numbers_are_ignored():
    assert choose([], [], START, 1) is None
    assert choose([0, 10**6], [], START, 1) is None
    assert choose([1], [(10**6, START)], START, 1).number == 1


def test_a_retired_question_is_never_chosen(monkeypatch):
    gone = [1, loose("river")[0].number]
    bank = [replace(each, retired=True) if each.number in gone else each for each in questions()]
    monkeypatch.setattr(choosing, "questions", lambda: bank)
    for cached in ("_shelves", "_in_sets"):
        monkeypatch.setattr(choosing, cached, getattr(choosing, cached).__wrapped__)
    assert choose(gone, [], START, 1) is None
    assert choose([*gone, 2], [], START, 1).number == 2
