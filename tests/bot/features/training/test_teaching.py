"""Hints, clues, charts and the mix, as a trainee meets them."""

from bot import bank
from tests.support.in_process import asked, chart_of, score_json


def first(form):
    return next(each for each in bank.questions() if each.form == form)


def test_a_hint_gives_bearings_and_marks_the_answer(school):
    school.play("""
        ana> /train
        ana> hint
        bot> Among the 17 rivers here, the middle figure is about 3,100 km … marked as helped
        ana does not see> 2,888
        ana> 2000 3000 4000
        bot> Hit. … P90 4,000 km (with a hint) … Among the 17 rivers
        raj> /answer T1 2000 3000 4000
        raj does not see> with a hint
        raj> /hint T1
        raj> /show T1
        raj does not see> with a hint
    """)


def test_a_teachers_hint_and_explanation_wait_their_turn(team):
    team.play("""
        [in dm]
        ana> /ask How tall is it? truth:5 in:team hint:"Think of a house" explanation:"Two floors"
        raj> /train
        raj does not see> house
        raj presses> Hint
        bot> Think of a house
        raj does not see> floors
        raj> 1 4 9
        bot> (with a hint) Two floors
        ana> /edit 1 explanation:"Three floors"
        bo does not see> floors
        bo> /show 1
        bo does not see> floors
        ana> /ask Will it rain? hint:"Look up"
        bot> is for a training question
    """)


def test_a_chart_stops_at_the_forecast_until_it_is_answered(school):
    entry = first("what-next")
    before = chart_of(school.say("ana", f"/show T{entry.number}"))
    assert (before["points"][-1][0], before["end"]) == (entry.series.until, entry.year)
    after = chart_of(school.say("ana", f"/sure T{entry.number} 1 20 90"))
    assert after["points"][-1][0] == entry.year
    assert after["people"][0] == {"name": "You", "values": [1, 20, 90]}
    assert chart_of(school.say("raj", f"/show T{entry.number}")) == before


def test_a_clue_comes_before_the_truth_and_only_the_first_answer_counts(school):
    entry = next(
        each for each in bank.questions() if each.clue and 2.96 < each.clue.strength < 3.04
    )
    school.play(f"""
        ana> /clued T{entry.number} 50
        bot> has no clue for you
        ana> /show T{entry.number}
        ana does not see> {entry.clue.text}
        ana> 50
        bot> Clue about the one drawn: {entry.clue.text} How likely is it now?
        ana does not see> Truth
        ana> 170
        ana does not see> Truth
        ana> 60
        bot> Truth: … 3 times as often when the answer is yes … take you to 75%.
        bot> You went to 60%: not far enough.
    """)
    assert score_json(school, "ana")["brier"] == 0.5


def test_less_of_this_skips_and_can_be_taken_back(school):
    school.play("""
        ana> /train
        ana presses> Less of this
        bot> Fewer questions on geography from now on. T2
        ana> /less T1
        bot> No more questions on geography
        ana presses> Bring all topics back
        ana> /less T1
        bot> Fewer questions
    """)


def test_an_unanswered_question_does_not_come_back(school):
    school.say("ana", "/daily 10:00")
    school.wait(hours=1)
    numbers = [asked(school.last).number, *(asked(school.wait(days=1)).number for _ in range(8))]
    assert len(set(numbers)) == 9
    school.play("ana> /answer T1 2000 3000 4000\nbot> Hit.")


def test_a_changed_prediction_earns_the_mean_of_its_days(chat):
    # Three days at 90% and four at 95% have a Brier of .0114, and even odds .5.
    chat.play("""
        ana> /ask Will it ship? 90%
        [3 days pass]
        ana> /answer 1 95
        [4 days pass]
        ana> /resolve 1 yes
        bot> Hit. … Points: +49 … an average over the days
        ana> /ask How many?
        ana> 10 20 30
        ana> /resolve 2 40
        bot> Miss. The truth is above your range
        ana does not see> Points
    """)
