"""Works out every forecasting question afresh, from its words and the tables."""

import re
from functools import cache
from statistics import median

import numpy as np
import pytest

from bot.bank import peers, questions
from tests.bot.bank.facts import TOOLS, column, rows

MEASURES = {
    "life expectancy": "life_expectancy",
    "infant mortality": "infant_mortality",
    "the birth rate": "fertility",
    "the share of people aged 65 or more": "over_65",
    "yearly co₂ per person": "co2",
    "income per person (real gdp)": "gdp_per_person",
    "the average worker's yearly time at work": "hours",
    "the share of all people who have a job": "in_work",
    "women's share of us bachelor's degrees": "degrees",
}
WHAT = "|".join(map(re.escape, MEASURES))
FIGURE = r"\d[\d,]*(?:\.\d+)?"


@cache
def table():
    """By column and lower-case name: the region, and the values by year."""
    found = {}
    for row in rows(TOOLS / "tables" / "histories.csv"):
        values = [float(each) for each in row["values"].split()]
        years = [int(row["first_year"]) + at * int(row["step"]) for at in range(len(values))]
        name = "prices" if row["column"].startswith("prices") else row["column"]
        series = dict(zip(years, values, strict=True))
        found.setdefault(name, {})[row["name"].lower()] = row["region"], series
    return found


def series(name, of):
    return table()[name][of.lower()][1]


def figures(text):
    return [
        float(each.replace(",", "")) for each in re.findall(FIGURE, text.replace("per 1,000", ""))
    ]


def of_form(*forms):
    found = [each for each in questions() if each.form in forms and not each.retired]
    assert found
    return found


def near(value):
    """To three figures, after a rounding to four."""
    return pytest.approx(value, rel=0.0056)


def test_what_next_is_the_later_value_and_its_chart_is_the_series():
    for question in of_form("what-next"):
        text = question.text.lower()
        start, end = map(int, re.search(r"in (\d+)\. what was it in (\d+)", text).groups())
        if price := re.search("price of (.+) after inflation", text):
            own, general = series("prices", price[1]), series("prices", "all goods")
            values = {y: 100 * own[y] / own[start] * general[start] / general[y] for y in own}
        else:
            what, name = re.match(rf"({WHAT}) in (.+?) was ", text).groups()
            values = series(MEASURES[what], name)
            assert figures(text.partition(" was ")[2])[0] == near(values[start]), question
        assert end - start in (5, 10)
        assert question.truth == near(values[end]), question
        chart = question.series
        assert (chart.until, chart.years[-1], question.year) == (start, end, end)
        assert list(chart.values) == pytest.approx([values[y] for y in chart.years], rel=6e-4)
        before, after, moved, _, trend, _, low, high = figures(
            question.explanation.replace("8 in 10", "")
        )
        assert (before, after) == (near(values[start]), near(values[end])), question
        assert moved == pytest.approx(100 * abs(question.truth / values[start] - 1), abs=0.7)
        assert trend == near(values[start] ** 2 / values[2 * start - end]), question
        ends = np.percentile(peers(question), (10, 90)) / values[start]
        assert [low, high] == pytest.approx(100 * abs(ends - 1), abs=0.7), question
        errors = abs(trend - after), abs(before - after)
        if abs(errors[0] - errors[1]) > 0.02 * after:
            assert ("is nearer" in question.explanation) == (errors[0] < errors[1]), question


def test_the_usual_changes_are_those_of_every_country_and_year():
    question = next(each for each in of_form("what-next") if each.sort.name == "next-10-co2")
    ratios = [v[y + 10] / v[y] for _, v in table()["co2"].values() for y in v if y + 10 in v]
    moved = np.percentile(peers(question), (10, 50, 90)) / question.series.known[-1]
    assert moved == pytest.approx(np.percentile(ratios, (10, 50, 90)), rel=1e-3)


def measured(claim, region):
    """Return each case's figure, and what the claim says of it."""
    claim = claim.lower()
    if found := re.fullmatch(r"the us price of (.+), in dollars of the day, (.+)", claim):
        values, how = series("prices", found[1]), found[2]
    elif found := re.fullmatch(rf"({WHAT}) in (.+?) ((?:rose|fell|either).*)", claim):
        values, how = series(MEASURES[found[1]], found[2]), found[3]
    else:
        pattern = rf"({WHAT}) (.+) (?:in|from (\d+) to) (\d+)\."
        what, how, start, end = re.fullmatch(pattern, claim).groups()
        return {
            name: values[int(end)] / (values[int(start)] if start else 1)
            for name, (where, values) in table()[MEASURES[what]].items()
            if region in (None, where) and {int(end), int(start or end)} <= values.keys()
        }, how
    lag = "the year before" in how
    return {str(y + lag): values[y] / values[y - 1] for y in values if y - 1 in values}, how


def holds(how, value):
    limit = next(iter(figures(how)), 0)
    if how.startswith("was"):
        return value > limit if "over" in how else value < limit
    change = round(100 * (value - 1), 9)
    if how.startswith("either"):
        return change < limit if "rose by" in how else change > -limit
    return change > limit if how.startswith("rose") else change < -limit


def cases_of(question):
    pattern = r"Take (?:the )?(\d+) (.+?)(?:, and draw|\. For what).*\? (.+)"
    count, group, claim = re.fullmatch(pattern, question.text).groups()
    region = re.match(r"countries in (?:the )?(\w+)", group)
    values, how = measured(claim, region and region[1].lower())
    if years := re.fullmatch(r"years from (\d+) to (\d+)", group):
        values = {str(y): values[str(y)] for y in range(int(years[1]), int(years[2]) + 1)}
    assert len(values) == int(count), question
    return values, {name for name, value in values.items() if holds(how, value)}


def test_a_base_rate_is_the_count_in_the_table():
    for question in of_form("share", "chance", "update"):
        values, so = cases_of(question)
        share = 100 * len(so) / len(values)
        assert 15 <= round(share, 9) <= 85, question
        counted = f"It was so for {len(so)} of the {len(values)}, which is {share:.0f}%."
        assert question.explanation.startswith(counted), question
        middle, is_level = median(values.values()), "figure was" in question.hint
        stated = near(middle) if is_level else pytest.approx(100 * abs(middle - 1), abs=0.51)
        assert figures(question.hint)[0] == stated, question
        if question.form == "share":
            assert question.truth == pytest.approx(share, abs=0.051), question
            ends = [each.lower() for each in re.findall(r"\((.+?)\)[ ,]", question.explanation)]
            assert [values[each] for each in ends] == [min(values.values()), max(values.values())]
        else:
            drawn = re.search(r"The one drawn was (.+):", question.explanation)[1].lower()
            assert drawn in values, question
            assert question.options[question.truth] == ("Yes" if drawn in so else "No"), question


def test_a_clue_is_true_of_the_case_drawn_and_its_strength_is_counted():
    weak = 0
    for question in of_form("update"):
        values, so = cases_of(question)
        evidence, how = measured(question.clue.text, None)
        fitting = {name for name in values if holds(how, evidence[name])}
        assert re.search(r"drawn was (.+):", question.explanation)[1].lower() in fitting, question
        assert (
            f"the {len(fitting)} that fit the clue it was so for {len(fitting & so)},"
            in question.explanation
        )
        after = question.clue.applied_to(len(so) / len(values))
        assert after == pytest.approx(len(fitting & so) / len(fitting)), question
        weak += 2 / 3 < question.clue.strength < 1.5
    assert 0.2 < weak / len(of_form("update")) < 0.7


def test_a_fermi_answer_is_the_product_of_its_steps_and_each_step_is_in_the_tables():
    for question in of_form("fermi"):
        (code,), year = question.subjects, question.year
        name = column("countries", "median_age")[code]["name"]
        assert re.search(f" {name} .*in {year}", question.text), question
        census = series("population", name)
        people = np.interp(year, list(census), list(census.values()))

        def step(what, name=name, year=year, code=code):
            if what in table():
                return series(what, name)[year]
            assert int(column("countries", what)[code]["year"]) == year
            return float(column("countries", what)[code]["value"])

        steps, scale = next(
            (found(step, people), scale)
            for words, found, scale in RECIPES
            if words in question.text
        )
        assert question.truth == near(people * np.prod(steps) * scale), question
        shown = figures(re.sub(r"aged \d+( to \d+)?", "", question.explanation))
        assert shown[: 1 + len(steps)] == [near(each) for each in (people, *steps)], question
        assert min(abs(np.log10(shown[-1] / question.truth) - n) for n in (-3, 0, 6)) < 1e-6


# The words that tell it, its steps after the population in millions, and what makes its unit.
RECIPES = [
    ("CO₂", lambda step, _: [step("co2")], 1),
    ("paid work", lambda step, _: [step("in_work"), step("hours")], 1e6 / 100 / 1e9),
    ("aged 65", lambda step, _: [step("over_65")], 1 / 100),
    ("economy", lambda step, _: [step("gdp_per_person")], 1e6 / 1e9),
    ("teachers", lambda step, _: [step("school_age")], 1e6 / 100 / 25),
    ("doctors", lambda step, _: [step("physicians")], 1e6 / 1000),
    ("internet", lambda step, _: [step("internet")], 1 / 100),
    ("power stations", lambda step, people: [step("electricity") * 1000 / people], 1e6 / 8.76e9),
]
