from datetime import timedelta

import pytest

from tests.support.in_process import score_json


def test_case_11_a_second_answer_that_day_replaces_the_first(team):
    team.play("""
        ana> /ask Will it rain? hide:no
        raj> /answer 1 15
        [1 minute passes]
        raj> /answer 1 51
        bot to raj> replaces your earlier answer today (15%). 1 person has answered. Crowd: 51%
        ana> /resolve 1 yes
    """)
    assert score_json(team, "raj")["answers"] == 1


def test_case_23_one_certain_answer_does_not_carry_the_crowd(team):
    team.play("""
        ana> /ask Will it rain? hide:no
        ana> /answer 1 100
        raj> /answer 1 30
        bo> /answer 1 30
        bot to bo> Crowd: 54%
    """)


def test_the_day_is_the_questions_not_the_answerers(team):
    team.play("""
        ana> /timezone Auckland
        ana> /ask Will it rain?
        [at 2027-03-01T10:59]
        raj> /answer 1 10
        [at 2027-03-01T11:00]
        raj> /answer 1 20
        raj does not see> replaces
        raj> /show 1
        bot to raj> 1 Mar 2027: 10% • 2 Mar 2027: 20%
    """)


def test_undo_brings_back_the_answer_that_was_replaced(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> 10
        ana> 20
        [10 minutes pass]
        ana> /undo
        bot> Took back 20% on #1. … Your answer is 10% again.
        [1 second passes]
        ana> /undo
        bot> over ten minutes old
    """)


def test_an_undo_button_takes_back_only_its_own_answer(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> 10
        ana> 20
        ana presses> Undo
        ana presses> Undo
        bot> already been taken back
        ana> /show 1
        bot> Your answer: 10%
    """)


def test_nothing_is_undone_once_the_question_has_ended(chat):
    chat.play("""
        ana> /ask Will it rain? 90%
        ana> /resolve 1 no
        ana> /undo
        bot> your answer stands
    """)


def test_a_first_number_that_names_nothing_is_offered_as_a_value(chat):
    chat.play("""
        ana> /ask How many?
        ana> /answer 960 1000 1040
        bot> I can't find #960. Did you mean those values for #1
        ana presses> P10 960, P50 1,000, P90 1,040 on #1
        bot> Recorded P10 960, P50 1,000, P90 1,040 on #1.
    """)


def test_a_number_and_auto_has_two_readings(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> /ask Will it snow?
        ana> /answer 1 auto
        bot> [Even odds on #1] [1% on #2]
        ana presses> Even odds on #1
        bot> Recorded 50% on #1.
    """)


@pytest.mark.parametrize("typed", ["70", "70 auto", "/answer 70", "/answer 70% auto", "/ANSWER 70"])
def test_values_alone_go_to_the_current_question(chat, typed):
    chat.play(f"""
        ana> /ask Will it snow?
        ana> /ask Will it rain?
        ana> {typed}
        bot> Recorded 70% on #2.
    """)


def test_a_hash_anywhere_picks_another_question(chat):
    chat.play("""
        ana> /ask How many?
        ana> /ask Will it rain?
        ana> /p10 1 p50 2 #1 p90 3
        bot> Recorded P10 1, P50 2, P90 3 on #1.
    """)


def test_values_with_no_current_question_are_refused_with_an_example(chat):
    chat.play("""
        ana> /p10 1 p50 2 p90 3
        bot> Which question is that for? … For example: /answer 1 70
    """)


def test_a_colleagues_new_card_becomes_current_unless_one_is_in_mid_answer(team):
    team.play("""
        ana> /ask Will it rain?
        raj> /show 1
        bo> /answer 1 10
        ana> /ask Will it snow?
        raj> /answer 30
        bot to raj> Recorded 30% on #1.
        bo> /answer 40
        bot to bo> Recorded 40% on #2.
    """)


def test_high_first_is_offered_once_and_then_shows_every_range_that_way(chat):
    chat.play("""
        ana> /ask How many?
        ana> /p10 1040 p50 1000 p90 960
        bot> Recorded P10 960, P50 1,000, P90 1,040 … [Always call the high one P10]
        ana> /p10 1040 p50 1000 p90 950
        ana does not see> Always call
        ana presses> Always call the high one P10
        ana> /show 1
        bot> Your answer: P10 1,040, P50 1,000, P90 950
    """)


@pytest.mark.parametrize("values", ["170", "-5", "nan", "lots", "10 20 30"])
def test_a_bad_answer_gets_an_example_that_works_and_stores_nothing(chat, values):
    chat.say("ana", "/ask Will it rain?")
    [refusal] = chat.say("ana", f"/answer 1 {values}")
    assert not chat.driver.shown[-1].reply.ok
    chat.play("""
        ana> /show 1
        ana does not see> Your answer
    """)
    chat.say("ana", refusal.text.partition("For example: ")[2])
    chat.play("bot> Recorded")


def test_a_training_question_is_answered_once_and_can_be_seen_again(chat):
    chat.play("""
        ana> /ask Is Lisbon east of Dublin? truth:no
        ana> /train
        ana does not see> Truth
        ana presses> Yes
        ana presses> 80%
        bot> Truth: No … Points: -78
        ana presses> 50%
        bot> answered once
        ana> /undo
        bot> Your answer to #1 stands
        ana> /show 1
        bot> Truth: No Your answer: 80% yes
        ana> /train
        bot> No training question is left for you
    """)


def test_a_lopsided_training_range_is_confirmed_first(chat):
    chat.play("""
        ana> /ask How far is it? unit:miles truth:1034
        ana> 960 1000 10400
        bot> Is it a typo?
        ana does not see> 1,034
        ana presses> Keep it
        bot> Truth: 1,034 miles … P90 10,400 miles
        ana> /ask How many ants are there? truth:50
        ana> 10 1000 100000
        bot> Truth: 50
    """)


def test_control_characters_are_dropped(chat):
    chat.say("ana", "/ask Will it\x00 rain\x1b?")
    chat.play("bot> #1 Will it rain?")


def test_a_date_answer_may_be_all_words_and_start_like_a_command(chat):
    chat.play("""
        ana> /ask When will it ship?
        ana> next week, in 2 weeks, end of month
        bot> Which did you mean?
        ana> tomorrow, friday, end of month
        bot> Recorded P10 2 Mar 2027, P50 5 Mar 2027, P90 31 Mar 2027
        ana> Will we hit 200 users by Friday?
        bot> [Ask it as a question]
    """)


def test_percentiles_sent_one_at_a_time_can_be_kept_together(chat):
    chat.play("""
        ana> /ask How many?
        ana> /p10 960
        ana> /p90 1040
        ana presses> Keep the other percentiles too
        bot> Recorded P10 960, P90 1,040
    """)


def test_a_slip_does_not_spend_a_training_question(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> /ask Is it so? truth:yes
        ana> /answer 1
        bot> [1% on #2] [Answer #1]
        ana> /ask How many? truth:77
        ana> /p10 20
        bot> one point and no range
        ana does not see> 77
    """)


def test_an_answer_that_arrived_before_the_outcome_counts_though_it_was_stored_after(team):
    team.play("ana> /ask Will it rain? 60%")
    arrived = team.rig.clock.now + timedelta(seconds=1)
    team.play("[2 seconds pass]\nana> /resolve 1 yes")
    team.rig.clock.now = arrived
    team.play("raj> /answer 1 90\nbot to raj> Recorded 90%\nbot to raj> Your score: 0.02")
