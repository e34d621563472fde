import re
from dataclasses import replace

import pytest

from bot import bank
from bot.core.bank_loading import as_question
from domain.questions import Kind
from tests.support.in_process import answer_any, asked, chart_of, in_process, score_json

KM_PER_MILE = 1.609344


def first(**wanted):
    return next(
        each
        for each in bank.questions()
        if all(getattr(each, name) == value for name, value in wanted.items())
    )


def test_start_is_a_lesson_by_doing_that_ends_with_a_daily_time(school):
    opening = school.say("ana", "/start")
    assert len(opening) == 1
    assert (asked(opening).set_name, asked(opening).kind) == ("Starter", Kind.NUMBER)
    school.play("""
        bot> 1 in 10 chance of being under your low … Don't look it up.
        ana> 200 300 400
        bot> Truth: … Points: … Source:
        bot> 8 times in 10 … When shall I send them?
        ana presses> 08:00
        bot> Each day at 08:00
        ana presses> Train now
        bot> T2
        ana> 200 300 400
        ana does not see> When shall I send
    """)


def test_a_discrete_question_takes_two_taps_and_the_next_is_one_more(school):
    entry = asked(school.say("ana", "/train kind:yesno"))
    school.press("ana", entry.options[entry.truth])
    [reveal] = school.press("ana", "80%")
    assert all(each in reveal.text for each in (entry.explanation, entry.source, "Points: +42"))
    following = asked(school.press("ana", "Next"))
    assert (following.kind, following.number != entry.number) == (Kind.YESNO, True)


def test_nothing_shows_a_truth_or_its_source_before_the_answer(school):
    entry = first(kind=Kind.NUMBER)
    for text in ("/train", "/show T1", "/questions type:training", "/truth T1", "/resolve T1 5"):
        school.say("root", text)
    seen = " ".join(each.text for each in school.everything)
    assert entry.text in seen
    assert entry.explanation not in seen
    assert entry.source not in seen


def test_case_14_a_second_tap_and_a_restart_leave_one_answer(bank_url):
    with in_process(bank_url) as chat:
        entry = asked(chat.say("ana", "/train kind:yesno"))
        chat.play("""
            ana presses> Yes
            ana presses> 70%
            ana presses> 70%
            bot> answered once
        """)
    with in_process(bank_url) as chat:
        assert score_json(chat, "ana")["answers"] == 1
        assert asked(chat.say("ana", "/train kind:yesno")).number != entry.number
        chat.play("""
            ana> /ask Is it so? truth:yes tag:mine
            ana> 70
            ana> /train tag:mine
            bot> No training question is left for you (tag:mine).
        """)


def test_case_15_a_streak_counts_the_persons_own_days(school):
    school.play("""
        ana> /timezone Auckland
        ana> /daily 09:00
        [at 2027-03-08T23:59+13:00]
        ana> /answer T1 200 300 400
        bot> Streak: 1 day.
    """)
    # The clock moves on with no tick.
    school.rig.clock.now = school.rig.clock.now.replace(hour=11, minute=0, second=5)
    school.play("""
        ana> /answer T2 200 300 400
        bot> Streak: 2 days.
        [at 2027-03-10T09:00+13:00]
        bot> Your daily questions. Streak: 2 days.
        ana> /ask Will it rain? 70%
        ana> /home
        bot> Your record · Streak: 3 days.
        [at 2027-03-12T09:00+13:00]
        bot> Streak: 3 days. You missed yesterday, but one day off a week is free.
        [at 2027-03-13T09:00+13:00]
        bot> Your streak of 3 days has ended. One answer starts a new one.
        [at 2027-03-14T09:00+13:00]
        ana does not see> treak
        ana> /answer T3 200 300 400
        bot> Your streak of 3 days has ended. Day 1 of a new one.
    """)


def test_filters_hold_through_a_run_and_a_skipped_question_stays_away(school):
    seen = [asked(school.say("ana", "/train tag:films kind:number"))]
    for _ in range(3):
        seen.append(asked(school.press("ana", "Skip")))
        answer_any(school, "ana", seen[-1])
        seen.append(asked(school.press("ana", "Next")))
    assert len({each.number for each in seen}) == 7
    assert {(each.topic, each.kind) for each in seen} == {("films", Kind.NUMBER)}


def test_a_finished_set_ends_with_its_own_chart(school):
    school.say(
        "ana",
        "/answer T9000 200 300 400"
        if bank.by_number(9000).kind.continuous
        else "/answer T9000 a 60%",
    )
    school.say("ana", "/sets")
    said, earned = school.press("ana", "Starter"), 0
    for position in range(1, 11):
        assert asked(said).position == position
        reveal = answer_any(school, "ana", asked(said))
        earned += int(re.search(r"Points: ([+-]\d+)", reveal[0].text)[1])
        said = school.press("ana", "Next")
    assert f"You have finished Starter. Points: {earned:+,}." in reveal[-1].text
    assert chart_of(reveal)["subtitle"] == "10 answers to 10 questions"
    school.play("""
        bot> You have finished Starter. [See its chart]
        ana> /sets page:4
        bot> Starter: 10 of 10
    """)


def test_tags_show_ones_progress_and_lead_to_their_questions(school):
    total = sum("films" in each.tags for each in bank.questions() if not each.retired)
    school.say("ana", "/tags")
    answer_any(school, "ana", asked(school.press("ana", "films")))
    school.play(f"""
        ana> /tags
        bot> films: 1 of {total:,}
    """)


def test_imperial_units_change_what_is_shown_and_not_what_is_earned(school):
    entry = first(unit="km")
    name, miles = f"T{entry.number}", (1000, 3000, 5000)
    school.play(f"""
        ana> /show {name}
        bot> in km
        ana presses> Use miles
        bot> in miles
    """)
    [imperial] = school.say("ana", " ".join(map(str, miles)))
    [metric] = school.say(
        "raj", f"/answer {name} " + " ".join(f"{each * KM_PER_MILE:.4f}" for each in miles)
    )
    assert "P10 1,000, P50 3,000, P90 5,000 miles" in imperial.text
    shown = float(re.search(r"Truth: ([\d,.]+) miles", imperial.text)[1].replace(",", ""))
    assert shown == pytest.approx(entry.truth / KM_PER_MILE, rel=5e-3)
    assert re.search(r"Points: \S+", imperial.text)[0] == re.search(r"Points: \S+", metric.text)[0]
    school.play(f"""
        ana> /settings units:metric
        ana> /show {name}
        bot> P10 1,609.344
    """)


def test_every_unit_in_the_bank_can_be_answered_in_both_systems(school):
    school.say("raj", "/settings units:imperial")
    examples = {
        (each.unit, each.imperial, each.is_year): each
        for each in bank.questions()
        if each.kind.continuous
    }
    for entry in examples.values():
        for person in ("ana", "raj"):
            assert "Truth: " in answer_any(school, person, entry)[0].text, entry.unit


def test_a_report_reaches_the_moderators_and_voiding_clears_everyones_scores(school):
    school.play("""
        root> /whoami
        raj> /answer T1 200 300 400
        ana> /answer T1 200 300 400
        ana presses> Report
        ana> the figure is disputed
        bot to root> report from Someone T1 … the figure is disputed
        root> /edit T1 text:"How long?"
        bot to root> from the bank
        root presses> Void it
        bot to raj> T1 was voided.
    """)
    assert score_json(school, "raj")["answers"] == 0
    assert asked(school.say("bo", "/train")).number == 2


def test_a_new_edition_adds_and_retires_without_touching_history(school):
    school.say("ana", "/answer T1 200 300 400")
    before, last = score_json(school, "ana"), bank.questions()[-1]
    edition = [replace(bank.by_number(1), retired=True), replace(last, number=last.number + 1)]
    school.rig.store.write(
        lambda tx: tx.training.load_bank(
            [as_question(each, tx.spaces.public().id) for each in edition]
        )
    )
    assert score_json(school, "ana") == before
    school.play(f"""
        raj> /answer T1 200 300 400
        bot> T1 has been retired.
        raj> /show T{last.number + 1}
        bot> {last.text}
    """)


def test_the_day_comes_one_question_at_a_time_with_the_forecasts_beside_it(school):
    school.play("""
        ana> /ask Will it rain? in:team
        raj> /daily 10:00 2
        [1 hour passes]
        bot> Your daily questions. Your team awaits your forecast: #1 Will it rain? T1
        raj> 200 300 400
        bot> 1 of 2 today.
        raj presses> Next
        raj> 200 300 400
        bot> That is today's 2 done. 0 hits of 2, … points. Streak: 1 day. One thing … [One more]
        raj> /next
        bot> T3
    """)


def test_a_subscriber_gets_the_weeks_chart_once_on_sunday(school):
    school.play("""
        ana> /answer T1 200 300 400
        ana> /daily 10:00
        raj> /daily 10:00
        raj> /settings weekly:off
        bo> /daily 10:00
        [at 2027-03-10T10:00]
        ana> /answer T2 200 300 400
        raj> /answer T2 200 300 400
        [at 2027-03-13T10:00]
        ana> /answer T3 200 300 400
        ana does not see> Your week
        [at 2027-03-14T10:00]
        bot to ana> Your week: 2 answers to 2 questions. Streak: 1 day. In all, you have 3 answers
    """)
    assert chart_of(school.last)["title"] == "Your record so far"
    assert not [each for each in school.wait(days=1) if "Your week" in each.text]


def test_the_bank_stays_out_of_the_forecast_lists(school):
    school.play("""
        ana> /questions
        bot> 0 questions
        ana> /next
        bot> No open question awaits your answer. [Train]
        ana> /questions type:training set:starter
        bot> 10 questions
    """)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("tag:film", "tag:films"), ("Starter", "set:Starter"), ("set:Startr", "set:Starter")],
)
def test_a_mistyped_topic_gets_the_nearest(school, typed, meant):
    school.say("ana", f"/train {typed}")
    assert asked(school.press("ana", meant))


def test_skipping_draws_afresh(school):
    school.say("ana", "/train kind:number")
    assert len({asked(school.say("ana", "/skip")).topic for _ in range(8)}) > 2


def test_a_forecast_left_unanswered_leads_one_prompt_and_then_training_resumes(school):
    school.play("""
        ana> /daily 10:00
        ana> /ask Will it rain?
        [1 hour passes]
        bot> Your daily questions. #1 Will it rain? … [Train]
        [1 day passes]
        bot> Your daily questions. T1
        ana> /report T1
        [at 2027-03-03T09:50]
        ana> /report T1
        [10 minutes pass]
        ana> 200 300 400
        bot> Truth:
    """)


def test_start_opens_with_the_starter_set_whatever_people_have_written(school):
    school.say("root", "/ask Is it so? truth:yes in:public")
    assert asked(school.say("ana", "/start")).number == 1


def test_figures_or_years_typed_in_short_are_asked_about(school):
    millions, year = first(unit="million people"), first(is_year=True)
    school.play(f"""
        ana> /answer T{millions.number} 20 26 30
        ana does not see> Truth
        ana presses> P10 20 million, P50 26 million, P90 30 million people
        bot> Your answer: P10 20 million, P50 26 million, P90 30 million people
        ana> /answer T{year.number} 85 93 99
        ana presses> P10 1985, P50 1993, P90 1999
        bot> Your answer: P10 1985, P50 1993, P90 1999
    """)


def test_typing_an_option_is_the_first_tap(school):
    school.play("""
        ana> /train kind:yesno
        ana> false
        bot> How sure are you of No?
        ana> 80
        bot> Your answer: 80% no
    """)
