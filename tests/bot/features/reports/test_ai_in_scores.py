"""The AI is a forecaster that never moves the crowd. Every figure here is worked out by hand."""

import re
from fractions import Fraction

import pytest

from domain.answers import Points, Probabilities
from domain.naming import looks_like_a_guest
from domain.people import Guest
from tests.support.in_process import board_json, chart_of, score_json

TENTHS = (Fraction(1, 10), Fraction(1, 2), Fraction(9, 10))


def ai_says(chat, number, *values, why="the base rate is high"):
    now = chat.rig.clock.now

    def answer(tx):
        question = tx.questions.get(number)
        shares = [None if each is None else Fraction(each) / 100 for each in values]
        said = Probabilities((*shares, 1 - shares[0]) if len(shares) == 1 else tuple(shares))
        said = Points(TENTHS, values) if question.kind.continuous else said
        tx.answers.add(tx.people.enrol_guest(Guest.AI, now).id, question, said, now, why)

    chat.rig.store.write(answer)


def board(chat, filters=""):
    return [tuple(row.values()) for row in board_json(chat, "ana", filters)]


def row(*values):
    return tuple(
        each if isinstance(each, str) else pytest.approx(each, abs=5e-5) for each in values
    )


@pytest.fixture
def rain(team):
    team.play("""
        ana> /ask Will it rain?
        raj> /answer 1 70
        bo> /answer 1 40
    """)
    ai_says(team, 1, 90)
    return team


def test_it_is_hidden_like_the_others_and_is_not_in_the_crowd(rain):
    rain.play("""
        ana> /show 1
        ana sees> 2 people have answered.
        ana does not see> base rate
        ana does not see> 90%
        raj> /show 1
        raj does not see> base rate
        raj presses> Show the crowd
        raj sees> 2 people have answered. Crowd: 56%
        raj sees> • The AI (not in the crowd): 90%, because the base rate is high • bo: 40%
        raj> /decide 1 Umbrella: 100, 0 | None: 0, 0
        raj sees> +56.24
    """)
    assert [day["values"] for day in crowd_line(rain, "raj")] == [[pytest.approx(0.562383)]]


def crowd_line(chat, person):
    return chart_of(chat.say(person, "/show 1"))["crowd"]


def test_it_is_ranked_against_the_peoples_median(rain):
    # Briers are 0.18, 0.72 and 0.02, and the people's median is 0.45.
    rain.play("""
        [2 days pass]
        ana> /resolve 1 yes
        bot> Crowd of 2: 56% … 1. raj: 0.18 … 2. bo: 0.72 … The AI: 0.02 over 2 days (-0.43 against
        bot to raj> Against the median: -0.27 … Your rank: 1 of 2
    """)
    assert board(rain) == [
        row(1, "The AI", 1, 0.02, -0.43, 1),
        row(2, "raj", 1, 0.18, -0.27, 1),
        row(3, "bo", 1, 0.72, 0.27, 1),
    ]
    assert score_json(rain, "ana", "who:team")["brier"] == pytest.approx(0.45)
    assert score_json(rain, "ana", "who:ai")["brier"] == pytest.approx(0.02)
    assert [each["name"] for each in score_json(rain, "ana", "by:person")["groups"]] == [
        "bo",
        "raj",
    ]


def test_a_day_without_people_earns_it_nothing(team):
    team.play("ana> /ask Will it rain?")
    ai_says(team, 1, 90)
    team.play("""
        [3 days pass]
        raj> /answer 1 70
        bo> /answer 1 40
        [1 day passes]
        ana> /resolve 1 yes
    """)
    assert board(team)[0] == row(1, "The AI", 1, 0.02, -0.43 / 4, 1)


def test_it_does_not_make_a_contest_of_one_person(team):
    team.play("ana> /ask Will it rain? 70%")
    ai_says(team, 1, 90)
    team.play("""
        ana> /resolve 1 yes
        ana does not see> who also forecast it
        ana sees> Your rank: 1 of 1
    """)
    assert board(team) == []


@pytest.mark.parametrize(
    ("asked", "raj", "bo", "ai", "outcome"),
    [
        ("How far?", "960 1000 1040", "800 1100 1400", (1.0, 5e3, 9e5), "1034"),
        ("Which? | A | B | C kind:ordered", "10 30 60", "33 33 34", (90, 5, 5), "c"),
        ("Which? | A | B kind:multi", "80 30", "_ 50", (1, None), "a yes b no"),
    ],
)
def test_no_persons_score_moves_by_even_a_digit(team, asked, raj, bo, ai, outcome):
    for number, tag in ((1, "alone"), (2, "joined")):
        team.play(f"ana> /ask {asked} tag:{tag}\nraj> /answer {number} {raj}")
        team.play(f"[1 day passes]\nbo> /answer {number} {bo}\n[2 days pass]")
        if tag == "joined":
            ai_says(team, number, *ai)
        team.play(f"[4 days pass]\nana> /resolve {number} {outcome}")
    joined = board(team, "tag:joined")
    assert [each[1:] for each in joined if each[1] != "The AI"] == [
        each[1:] for each in board(team, "tag:alone")
    ]
    assert len(joined) == 3


def test_its_range_is_scored_on_the_peoples_scale(team):
    team.play("ana> /ask How far?\nraj> /answer 1 960 1000 1040\nbo> /answer 1 800 1100 1400")
    ai_says(team, 1, 960.0, 1000.0, 1040.0)
    team.play("ana> /resolve 1 1034")
    assert row(1, "The AI", 1, 0.0590, (0.0590 - 0.1694) / 2, 1) in board(team)


def test_a_settled_option_shows_its_figure_but_not_its_reasons(team):
    team.play("ana> /ask Which? | EU | US kind:multi")
    ai_says(team, 1, 81, 37)
    team.play("""
        ana> /resolve 1 a yes
        bo> /show 1
        bo sees> The AI … 81%
        bo does not see> 37%
        bo does not see> base rate
    """)


def test_it_is_named_in_public(chat):
    chat.play("root> /ask Will it rain? in:public\nraj> /answer 1 70\nbo> /answer 1 40")
    ai_says(chat, 1, 90)
    chat.play("""
        root> /resolve 1 yes
        ana> /show 1
        ana sees> The AI (not in the crowd): 90%, because the base rate is high • Someone
    """)
    assert [each[1] for each in board(chat, "in:public")] == ["The AI", "Someone", "Someone"]


def test_its_score_covers_only_resolved_questions_that_one_may_see(rain):
    rain.play("""
        raj> /score who:ai
        raj sees> The AI has no resolved forecast here yet.
        ana> /resolve 1 yes
        ana> /ask Will it snow?
        [in dm]
        ana> /ask Will I quit?
    """)
    ai_says(rain, 2, 50)
    ai_says(rain, 3, 20)
    rain.play("ana> /resolve 3 yes")
    seen = {each: score_json(rain, each, "who:ai") for each in ("ana", "raj", "stranger")}
    assert [each["answers"] for each in seen.values()] == [2, 1, 0]
    assert seen["ana"]["brier"] == pytest.approx((0.02 + 1.28) / 2)
    rain.play("""
        ana> /trend who:ai
        ana sees> The AI's trend: 2 questions
        ana> /export who:ai
        ana sees> exported with everyone's
        [in #team]
        ana> /score who:ai
        ana sees> The AI's score: 1 answer to 1 question. What it thought
        ana presses> More figures
        ana sees> The AI's calibration: 1 answer
    """)


def test_its_verdict_does_not_speak_of_the_reader(team):
    for number in range(1, 9):
        team.play(f"ana> /ask Will {number} happen?")
        ai_says(team, number, 99)
        team.play(f"ana> /resolve {number} no")
    text = team.say("raj", "/score who:ai full")[0].text
    assert "The AI is overconfident" in text
    assert not re.search(r"\byour?\b", text, re.IGNORECASE)


def test_a_person_cannot_pass_for_it(rain):
    rain.play("""
        AI> /answer 1 10
        ana> /resolve 1 yes
        bot> 3. Human: AI: 1.62
    """)
    assert [each[1] for each in board(rain)] == ["The AI", "raj", "bo", "Human: AI"]


@pytest.mark.parametrize(
    "name",
    ["The AI", "the  a.i.", "The AI (not in the crowd)", "Th\u0435 \u0410I", "A\u200bI", "🤖AI"],
)
def test_look_alikes(name):
    assert looks_like_a_guest(name)
