from datetime import date

import pytest

from bot.features.reports.views.trend import over_time
from bot.messages import Table
from domain.filters import Who
from scoring.trend import periods
from tests.scoring.examples import yes_no
from tests.support.in_process import chart_of, score_json


def groups(chat, person, keys):
    return {each["name"]: each for each in score_json(chat, person, keys)["groups"]}


def test_groups_are_compared_on_one_chart_and_over_time(chat):
    chat.play("""
        ana> /ask Will it rain? tag:home,weather 90%
        ana> /resolve 1 yes
        [40 days pass]
        ana> /ask Will it ship? tag:home 60%
        ana> /resolve 2 no
        ana> /ask How many? truth:5
        ana> 1 4 9
        ana> /score by:tag
        bot> home 2 0.370 … (no tag) 1 - … weather 1 0.020
        ana> /score by:month
        bot> Apr 2027 2 0.720 … Mar 2027 1 0.020
        ana> /score by:knid
        ana presses> by:kind
    """)
    assert [each["title"] for each in chart_of(chat.last)["groups"]] == ["yesno", "number"]
    brier = chart_of(chat.say("ana", "/trend kind:yesno full"))["metrics"][0]
    assert [each["value"] for each in brier["estimates"]] == pytest.approx([0.02, 0.72])
    chat.play("""
        bot> 2 questions in 2 periods … No clear change yet
        ana> /trend tag:weather
        bot> A trend needs at least 2 resolved questions
        ana> /score full
        bot> Log score 0.511 … Log score: like the Brier … Pinball loss: the error of percentiles
    """)
    blocks = [block for message in chat.driver.shown for block in message.reply.body]
    tables = [block.text for block in blocks if isinstance(block, Table)]
    assert max(len(row) for table in tables for row in table.splitlines()) <= 32


def test_many_groups_come_in_pages(chat):
    chat.play("""
        ana> /ask Will it rain? tag:a,b,c,d,e,f,g 90%
        ana> /resolve 1 yes
        ana> /score by:tag
        bot> 7 tags, page 1 of 2
        ana presses> Next page
    """)
    assert [each["title"] for each in chart_of(chat.last)["groups"]] == ["g"]


@pytest.mark.parametrize(
    ("each", "finding"), [(10, "Brier score is better"), (9, "No clear change yet")]
)
def test_a_change_is_named_from_ten_questions_a_period(each, finding):
    answers = yes_no([0.2] * each + [0.9] * each, [1] * 2 * each)
    days = [date(2027, 3, 1)] * len(answers)
    assert finding in over_time(periods(answers), days, name="ana", who=Who.ME, filters="").text


def test_a_team_is_its_resolved_forecasts_and_for_moderators_its_training(team):
    team.play("""
        ana> /ask Will it rain? 70%
        raj> /answer 1 10
        ana> /resolve 1 yes
        ana> /ask Will it snow?
        raj> /answer 2 99
        [in dm]
        ana> /ask How tall is it? truth:5 in:team
        raj> /answer 3 1 4 9
        raj> /ask Will I resign? 83%
        raj> /resolve 4 yes
        bo> /score who:team full
        bot> Calibration of team: 2 answers to 1 question by 2 forecasters. … Brier score 0.900
        eve> /score by:person in:team
        bot> You are in no space called team.
    """)
    for person, expected in (("bo", 1), ("ana", 2)):
        assert groups(team, person, "by:person")["raj"]["answers"] == expected
    assert score_json(team, "bo", "who:team type:training")["answers"] == 0
    assert "verdict" not in score_json(team, "ana", "who:team type:training")
    # The crowd's figure was 37.594%.
    assert score_json(team, "ana")["market_return"] == pytest.approx(1 / 0.375937, rel=1e-5)
    assert score_json(team, "raj")["market_return"] == 0


def test_the_price_is_the_crowds_figure_on_the_day_of_the_answer(team):
    team.play("""
        ana> /ask Will it rain? 70%
        [1 day passes]
        raj> /answer 1 90
        [1 day passes]
        bo> /answer 1 5
        ana> /resolve 1 yes
    """)
    assert score_json(team, "ana")["market_return"] is None
    assert score_json(team, "raj")["market_return"] == pytest.approx(1 / 0.859538)


def test_the_public_space_names_only_those_who_chose_it_and_keeps_training_private(chat):
    chat.play("""
        root> /ask Will it rain? in:public
        root> /ask How tall is it? truth:5 in:public
        ana> /answer 1 70
        ana> /answer 2 1 4 9
        raj> /answer 1 60
        bo> /answer 1 50
        bo> /settings public-name:on
        root> /resolve 1 yes
    """)
    found = groups(chat, "root", "by:person in:public")
    assert {name: each["answers"] for name, each in found.items()} == {"(unnamed)": 2, "bo": 1}


def test_the_crowds_uncertainty_is_split_only_for_those_who_may_see_it(team):
    # Means of 10 and 14, with variances of 4 and 2.
    team.play("""
        ana> /ask How many? unit:people
        ana> /answer 1 7.4369 10 12.5631
        raj> /answer 1 12.1876 14 15.8124
        bo> /show 1
        bo does not see> uncertainty
        ana> /show 1
        ana does not see> uncertainty
        ana presses> Show the crowd
        ana> /show 1
        bot to ana> uncertainty: ±2.65 people … 43% is what each person admits (±1.73 people)
        bot to ana> 57% is how much they disagree (±2 people)
    """)
