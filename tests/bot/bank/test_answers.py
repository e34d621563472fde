"""Works out every answer afresh, from the question's words and the extracted tables."""

import re

import pytest

from bot.bank import peers, questions
from tests.bot.bank.facts import fact

GREATER = (
    "more most after later last higher highest above larger largest longer longest north "
    "heavier heaviest"
)
LESSER = (
    "less least fewer fewest before earlier first lower lowest below smaller smallest shorter "
    "shortest south lighter lightest"
)
DIRECTIONS = dict.fromkeys(GREATER.split(), 1) | dict.fromkeys(LESSER.split(), -1)
# These hold one of those words without comparing anything.
IDIOMS = re.compile("first released|highest point|above sea level")
FIGURE = re.compile(r"(-?\d[\d,]*(?:\.\d+)?)(?: (million|billion|trillion))?")
SCALES = {"million": 1e6, "billion": 1e9, "trillion": 1e12}
MILE, FOOT, POUND = 1.609344, 0.3048, 0.45359237
IN_METRIC = {
    "square miles": lambda x: x * MILE**2,
    "miles": lambda x: x * MILE,
    "feet": lambda x: x * FOOT,
    "pounds": lambda x: x * POUND,
    "ounces": lambda x: x * POUND * 1000 / 16,
    "short tons": lambda x: x * POUND * 2,
    "US pints": lambda x: x * 0.473176473,
    "°F": lambda x: (x - 32) / 1.8,
    "Fahrenheit degrees": lambda x: x / 1.8,
}
RATIOS = {
    1.15: "play-words role-words",
    1.2: "gdp gdp-per-person river",
    1.3: "protein fat water carbohydrate sugars fibre energy",
    1.5: "film-gross",
    2: "calcium potassium vitamin-c body-weight brain-weight",
    3: "crust",
}
GAPS = {"sleep": 3, "latitude": 1, "melting": 50, "boiling": 50}

ASKED = [each for each in questions() if not (each.retired or each.teaching)]
RANGES = {each.sort.name: each for each in questions() if each.form == "number"}


def of_form(form):
    found = [each for each in ASKED if each.form == form]
    assert found
    return found


def facts(question):
    return [fact(question, subject) for subject in question.subjects]


def comparison(question):
    """Return 1 if the question asks for the greater, or -1, and the words after the comparing."""
    text = question.text
    for name, _, _ in sorted(facts(question), key=lambda each: -len(each[0])):
        text = text.replace(name, "…")
    (word,) = [w for w in re.findall(r"\w+", IDIOMS.sub("", text)) if w in DIRECTIONS]
    return DIRECTIONS[word], re.split(rf"\b{word}\b", text, maxsplit=1)[1]


def readings(question, words):
    """Return the figure that the words state, and then the imperial one, both in metric."""
    about = RANGES[question.sort.name]
    scale = SCALES.get((about.unit or "").partition(" ")[0], 1)
    figures = [
        float(digits.replace(",", "")) * SCALES.get(word, 1) / scale
        for digits, word in FIGURE.findall(words)
    ]
    if not about.imperial:
        return figures[:1]
    convert = next(each for name, each in IN_METRIC.items() if name[:-1] in words)
    return [figures[0], convert(figures[1])]


def assert_margin(question, one, other):
    about, gap = RANGES[question.sort.name], abs(one - other)
    if about.is_year:
        assert gap >= 3, question
    elif about.sort.name in GAPS:
        assert gap >= GAPS[about.sort.name], question
    else:
        ratio = next((r for r, sorts in RATIOS.items() if about.sort.name in sorts.split()), 1.1)
        assert max(one / other, other / one) >= ratio, question
        assert about.unit != "%" or gap >= 5, question


def test_a_number_is_the_value_in_the_table():
    for question in of_form("number"):
        ((name, value, _),) = facts(question)
        assert name in question.text, question
        assert question.truth == value, question
        assert value in peers(question), question
        assert not (value.is_integer() and abs(value) < 15), question


def test_a_pair_is_true_when_its_words_are():
    for question in of_form("pair"):
        (first, one, _), (second, other, _) = facts(question)
        assert re.search(f"{re.escape(first)}.+{re.escape(second)}", question.text), question
        holds = comparison(question)[0] * (one - other) > 0
        assert question.options[question.truth] == ("Yes" if holds else "No"), question
        assert_margin(question, one, other)


def test_a_threshold_is_true_when_its_words_are_in_either_system():
    for question in of_form("threshold"):
        ((name, value, _),) = facts(question)
        assert name in question.text, question
        sign, rest = comparison(question)
        limits = readings(question, rest)
        for limit in limits:
            holds = sign * (value - limit) > 0
            assert question.options[question.truth] == ("Yes" if holds else "No"), question
        assert_margin(question, value, limits[0])


def test_the_winner_of_a_pick_clears_the_rest():
    for question in of_form("pick"):
        values = {name.lower(): value for name, value, _ in facts(question)}
        shown = [values[option.lower()] for option in question.options]
        best, second, *_ = sorted(shown, reverse=comparison(question)[0] > 0)
        assert shown.index(best) == question.truth, question
        assert_margin(question, best, second)


def test_the_right_rung_of_a_ladder_is_the_nearest_in_either_system():
    for question in of_form("ladder"):
        ((name, value, _),) = facts(question)
        assert name in question.text, question
        systems = list(zip(*(readings(question, each) for each in question.options), strict=True))
        for rungs in systems:
            assert list(rungs) == sorted(set(rungs)), question
            assert rungs[question.truth] == min(rungs, key=lambda x: abs(x - value)), question
        if RANGES[question.sort.name].is_year:
            assert systems[0][question.truth] == value, question
        for place, rung in enumerate(systems[0]):
            if place != question.truth:
                assert_margin(question, value, rung)


def test_directors_are_those_in_the_table():
    for question in of_form("who") + of_form("whether"):
        ((film, director, _),) = facts(question)
        assert film in question.text, question
        if question.form == "who":
            right = [place for place, name in enumerate(question.options) if name == director]
            assert right == [question.truth], question
        else:
            holds = question.text.startswith(f"Did {director} direct")
            assert question.options[question.truth] == ("Yes" if holds else "No"), question


def test_a_dated_value_has_its_year_in_the_question():
    for question in ASKED:
        assert {year for _, _, year in facts(question)} == {question.year}, question
        assert question.year is None or str(question.year) in question.text, question


def test_the_reveal_states_every_value():
    for question in ASKED:
        rest = question.explanation
        for name, value, _ in facts(question):
            _, found, rest = rest.partition(f"{name[1:]}: ")
            assert found, question
            if isinstance(value, str):
                assert value in rest, question
            else:
                metric, *imperial = readings(question, rest)
                assert abs(metric - value) < 1e-6 * max(1, value), question
                assert all(abs(each - value) <= 0.01 * abs(value) + 0.1 for each in imperial)


def test_conversions_are_exact():
    convertible = [each for each in RANGES.values() if each.imperial]
    assert len(convertible) >= 10
    for question in convertible:
        imperial = question.imperial
        back = IN_METRIC[imperial.unit.removeprefix("million ")]
        assert back(imperial.from_metric(40)) == pytest.approx(40)
        assert imperial.to_metric(40) == pytest.approx(back(40))
