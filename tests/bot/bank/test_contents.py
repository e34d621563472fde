"""What the bank holds: its size and mix, its fairness, its sets and its credits."""

import re
from collections import Counter, defaultdict

import pytest

from bot.bank import by_number, questions
from bot.text.units import own_unit
from domain.questions import Kind
from tests.support.paths import CHECKOUT

ASKED = [each for each in questions() if not each.retired]


def shares(values):
    counts = Counter(values)
    return {value: count / counts.total() for value, count in counts.items()}


def grouped(items, key):
    groups = defaultdict(list)
    for each in items:
        groups[key(each)].append(each)
    return groups


def test_the_size_and_the_mix():
    assert len(ASKED) >= 5000
    topics = shares(each.topic for each in ASKED)
    assert len(topics) >= 10
    assert max(topics.values()) <= 0.25
    kinds = {Kind.NUMBER: 0.5, Kind.YESNO: 0.35, Kind.CHOICE: 0.15}
    assert shares(each.kind for each in ASKED if not each.teaching) == pytest.approx(
        kinds, abs=0.01
    )
    difficulties = shares(each.difficulty for each in ASKED if each.difficulty)
    assert difficulties == pytest.approx({"close": 0.3, "medium": 0.4, "wide": 0.3}, abs=0.02)
    assert shares(each.sort.us_only for each in ASKED)[True] < 0.15
    forms = Counter(each.tags[1] for each in ASKED if each.teaching)
    assert forms.keys() == {"what-next", "base-rate", "fermi", "update"}
    assert min(forms.values()) >= 300
    assert forms.total() >= 2000


def test_a_number_finds_its_question():
    last = len(questions())
    assert [by_number(n).number for n in range(1, last + 1)] == list(range(1, last + 1))
    assert [by_number(n) for n in (-1, 0, last + 1)] == [None] * 3


def test_every_question_is_complete_and_plainly_put():
    assert len({(each.text, each.options) for each in ASKED}) == len(ASKED)
    for each in ASKED:
        assert each.topic in each.tags, each
        assert all(re.fullmatch(r"[a-z-]+", tag) for tag in each.tags), each
        assert "?" in each.text, each
        assert not re.search(r"[{}\[\]|<>]|None|  |&\w+;", each.text + each.explanation), each
        assert len(set(each.options)) == len(each.options), each
        assert each.kind is not Kind.NUMBER or (each.unit is None) == each.is_year, each


def test_every_source_is_on_the_credits_page():
    credits_page = (CHECKOUT / "docs/contributors/bank.md").read_text("utf-8")
    assert {
        name for each in ASKED for name in each.source.split("; ") if name not in credits_page
    } == set()


def test_units_with_an_imperial_twin_are_left_out_of_the_text_and_can_be_typed():
    for each in ASKED:
        if each.imperial:
            assert not re.search(rf"(?<!\w){each.unit}(?!\w)", each.text), each
            metric, imperial = own_unit(each.unit), own_unit(each.imperial.unit)
            assert metric.unit.dimension == imperial.unit.dimension, each
            assert metric.scale == imperial.scale, each


def test_each_option_is_right_equally_often_in_every_template():
    dealt = (each for each in ASKED if each.options and not each.teaching)
    discrete = grouped(dealt, lambda each: each.template)
    for template, own in discrete.items():
        truths, size = Counter(each.truth for each in own), len(own[0].options)
        for option in range(size):
            # A small template cannot come nearer than one question.
            assert abs(truths[option] - len(own) / size) <= max(0.02 * len(own), 1), template


@pytest.mark.parametrize(
    "clue",
    [
        lambda each: True,
        lambda each: bool(re.search(r"\b(more|after|higher|above|larger|longer)\b", each.text)),
        lambda each: each.difficulty,
        lambda each: each.number % 2,
        lambda each: each.subjects[0] < each.subjects[-1],
    ],
)
def test_nothing_but_knowledge_tells_true_from_false(clue):
    for own in grouped((each for each in ASKED if each.kind is Kind.YESNO), clue).values():
        three_errors = 1.5 / len(own) ** 0.5
        assert shares(each.truth for each in own)[0] == pytest.approx(0.5, abs=three_errors)


def test_between_48_and_52_percent_are_true():
    assert 0.48 <= shares(each.truth for each in ASKED if each.kind is Kind.YESNO)[0] <= 0.52


def test_a_city_pair_is_used_once():
    trips = [trip for each in ASKED if each.sort.name == "distance" for trip in each.subjects]
    assert len({frozenset(trip.split("~")) for trip in trips}) == len(trips) > 500


def test_sets_are_whole_and_nothing_leaks_into_them():
    sets = grouped((each for each in questions() if each.set_name), lambda each: each.set_name)
    uses = Counter(value for each in questions() for value in each.values)
    assert len(sets) >= 30
    for name, own in sets.items():
        assert len(own) in (10, 20), name
        assert [each.position for each in own] == list(range(1, len(own) + 1)), name
        for keys in ([each.entities for each in own], [each.families for each in own]):
            assert len(frozenset().union(*keys)) == sum(map(len, keys)), name
        assert {uses[value] for each in own for value in each.values} == {1}, name
    assert [each.kind for each in sets["Starter"][:5]] == [Kind.NUMBER] * 5
