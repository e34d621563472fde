import pytest

from tests.support.in_process import chart_of, score_json

# The check set of docs/reference/scoring.md.
SAID = [10, 10, 20, 30, 40, 60, 70, 80, 85, 90]
HAPPENED = [0, 1, 0, 0, 1, 0, 1, 1, 1, 1]


def forecast(chat, number, percent, happened, keys=""):
    chat.say("ana", f"/ask Will it happen? {keys} {percent}%")
    chat.say("ana", f"/resolve {number} {'yes' if happened else 'no'}")


def test_the_check_set_comes_out_of_a_conversation(chat):
    for number, pair in enumerate(zip(SAID, HAPPENED, strict=True), 1):
        forecast(chat, number, *pair)
    figures = score_json(chat, "ana")
    expected = {"calibration_score": 0.1056, "slope": 0.8943, "cb": 0.1057, "brier": 0.3665}
    assert {key: figures[key] for key in expected} == pytest.approx(expected, abs=5e-5)
    assert chart_of(chat.say("ana", "/score full"))["fit"]["slope"] == pytest.approx(
        0.8943, abs=5e-5
    )
    chat.play("bot> 10 answers to 10 questions. No clear bias yet … Advice: … Slope 0.89")


def test_case_2_every_percentage_lands_in_one_bin(chat):
    for percent in range(101):
        forecast(chat, percent + 1, percent, percent % 2)
    figures = score_json(chat, "ana")
    assert figures["assessments"] == 202
    # Eleven bins hold ten, nine ... nine, ten of the whole percentages, each from both sides.
    assert [row["count"] for row in figures["table"]] == [20, *[18] * 9, 20]


def test_case_3_a_range_is_three_assessments(chat):
    chat.play("""
        ana> /ask How many?
        ana> 10 20 50
        ana> /resolve 1 30
        ana> /score full
        bot> 10% 0% 1 50% 0% 1 90% 100% 1
    """)


def test_narrow_ranges_are_called_overconfident_with_advice(chat):
    for number, truth in enumerate([70, 75, 80, 85, 120, 125, 130, 95, 100, 105], 1):
        chat.say("ana", f"/ask How many? truth:{truth}")
        chat.say("ana", f"/answer {number} 90 100 110")
    chat.play("""
        ana> /score
        bot> caught 3 of 10 … You are overconfident … Make your ranges … times as wide
    """)


def test_filters_narrow_the_record_and_are_stated(chat):
    forecast(chat, 1, 90, True, "tag:work")
    chat.wait(days=2)
    forecast(chat, 2, 60, True, "tag:home")
    chat.play("""
        ana> /ask How many? truth:5
        ana> 1 4 9
        ana> /score tag:work full
        bot> 1 answer to 1 question (tag:work) … Brier score 0.020
        ana> /score type:forecast last:1 full
        bot> Brier score 0.320
        ana> /score to:2027-03-02 full
        bot> Brier score 0.020
        ana> /score from:2027-03-03
        bot> 2 answers
        ana presses> Ranges only
        bot> 1 answer to 1 question … kind:continuous
        ana> /score tag:other
        bot> No resolved answers match (tag:other).
    """)


def test_with_no_data_it_says_how_to_get_some(chat):
    chat.play("""
        ana> /score
        bot> You have no score yet. … /ask … /resolve
        ana> /ask Will it rain? 70%
        ana> /score
        bot> You have answered 1 open question.
    """)


def test_the_plain_score_is_short_and_gives_an_early_sign(chat):
    for number in range(1, 29):
        chat.say(
            "ana",
            f"/ask How many? truth:{100 if number % 5 in (1, 2, 4) else (80, 120)[number % 2]}",
        )
        chat.say("ana", f"/answer {number} 90 100 110")
        if number == 2:
            assert not any(each.files for each in chat.say("ana", "/score"))
            chat.play("bot> caught 2 of 2. Too few to judge: it takes 8 more ranges.")
    said = chat.say("ana", "/score")
    chat.play("""
        bot> Your ranges caught 17 of 28; about 22 is right. Early sign: too narrow.
        bot> may still be luck … Try half as wide again … 80% range 61% 28
        ana does not see> CB
    """)
    assert len(said[0].text.splitlines()) <= 10
    chart = chart_of(said)
    assert (chart["dots"], sorted(set(chart["strip"]))) == ([], [-2, 0, 2])
    assert score_json(chat, "ana")["verdict"]["confidence"] == "unclear"
    chat.play("ana> /trend\nbot> No clear change yet … Ranges caught 9 of 14 … and 8 of 14")
