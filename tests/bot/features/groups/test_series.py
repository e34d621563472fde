"""Questions that repeat."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.in_process import chart_of, in_process

BERLIN = ZoneInfo("Europe/Berlin")


def asked(chat, series=1):
    return chat.rig.store.read(lambda tx: tx.questions.linked("series_id", series))


@pytest.mark.simulation
def test_a_year_asks_each_period_once_across_clock_changes_and_downtime(database_url):
    with in_process(database_url) as chat, in_process(database_url) as second:
        chat.play("""
            [at 2027-03-31T20:00]
            [in #team]
            ana> /settings timezone:Berlin
            ana> /ask How many calls? every:week
            ana> /ask Will we make budget? every:month
        """)
        answered, now = set(), chat.rig.clock.now
        while (now := now + timedelta(hours=23)) < datetime(2028, 3, 31, tzinfo=UTC):
            if date(2027, 8, 1) <= now.date() < date(2027, 8, 18):
                continue  # the bot is down
            chat.move_to(now)
            second.move_to(now)
            for series, values in ((1, "1 2 3"), (2, "50")):
                if (last := asked(chat, series)[-1].reference) not in answered:
                    answered.add(last)
                    chat.say("ana", f"/answer {last} {values}")
        weeks, months = asked(chat, 1), asked(chat, 2)
    mondays = [date(2027, 3, 29) + timedelta(weeks=each) for each in range(53)]
    mondays = [each for each in mondays if each not in (date(2027, 8, 2), date(2027, 8, 9))]
    assert [each.text for each in weeks] == [
        f"How many calls? (week of {day.day} {day:%b %Y})" for day in mondays
    ]
    ends = [each.closes_at.astimezone(BERLIN) for each in weeks]
    assert [(each.date() - timedelta(7), each.hour) for each in ends] == [
        (day, 0) for day in mondays
    ]
    firsts = [date(2027 + month // 12, month % 12 + 1, 1) for month in range(2, 15)]
    assert [each.text for each in months] == [
        f"Will we make budget? ({day:%B %Y})" for day in firsts
    ]


def test_it_pauses_after_four_that_nobody_answered_and_can_start_again(chat):
    chat.play("[in #team]\nana> /ask Will the build pass? every:day")
    for _ in range(4):
        chat.wait(days=1)
    chat.play("bot> Nobody answered the last 4\n[2 days pass]")
    assert len(asked(chat)) == 4
    chat.play("ana presses> Start it again\nbot> #5 Will the build pass? (Sun 7 Mar 2027)")


def test_off_stops_it_and_an_edit_carries_forward(chat):
    chat.play("""
        ana> /ask Will I run? every:weekday 60%
        bot> (Mon 1 Mar 2027) … It repeats every weekday … Recorded 60%
        ana> /edit 1 tag:health
        [4 days pass]
        bot to ana> #2 Will I run? (Fri 5 Mar 2027) … tagged health
        [2 days pass]
        ana> /edit 1 every:off
        [2 days pass]
    """)
    assert len(asked(chat)) == 2


def test_closes_counts_from_the_start_of_each_period(chat):
    chat.play("ana> /ask How many? every:friday closes:2d\n[4 days pass]")
    assert asked(chat)[1].closes_at == datetime(2027, 3, 7, tzinfo=UTC)
    chat.play("ana> /ask How many? every:week closes:friday\nbot> closes: is a length")


def test_show_draws_forecast_against_actual(chat):
    chat.play("""
        ana> /ask How many? every:week
        ana> 10 20 30
        [7 days pass]
        ana> /resolve 1 25
        ana> /answer 2 15 25 40
    """)
    data = chart_of(chat.say("ana", "/show 2"))
    assert (data["said"], data["truths"]) == ([[10, 20, 30], [15, 25, 40]], [25, None])
