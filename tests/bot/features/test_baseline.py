"""The Baseline as a guest."""

import pytest

from domain.people import Guest

FLAT = "100 " * 8


def answers(chat, number):
    def read(tx):
        guest = tx.people.guests().get(Guest.BASELINE)
        return [each.values.values for each in tx.answers.to(number) if each.person_id == guest]

    return chat.rig.store.read(read)


def test_it_is_hidden_in_no_crowd_scored_and_in_the_summary(chat):
    chat.play("""
        [in #team]
        ana> /ask How many sign-ups? history:"700 710 690 700 705 695" tag:growth
        bot> tagged growth … Only the Baseline has answered
        raj> /show 1
        raj does not see> 70
        raj> /answer 1 10 20 30
        bo> /answer 1 10 20 30
        [2 days pass]
        raj> /show 1
        raj sees> Crowd: P10 10, P50 20, P90 30 … The Baseline (not in the crowd): P10 6
        ana> /resolve 1 21
        raj> /leaderboard
        raj sees> The Baseline is scored against the people's median
        raj> /summary
        raj sees> We beat the Baseline … better on 1 of 1 question. That could still be luck.
    """)


def test_a_series_gets_it_once_eight_values_are_known(chat):
    chat.say("ana", "/ask How many? every:week")
    for number in range(1, 9):
        chat.play(f"ana> /answer {number} 90 100 110\n[7 days pass]")
        assert answers(chat, number) == answers(chat, number + 1) == []
        chat.say("ana", f"/resolve {number} 100")
    assert answers(chat, 9) == [pytest.approx((100, 100, 100))]


def test_a_history_starts_a_series_off_and_later_values_change_no_earlier_answer(chat):
    chat.play(
        f'ana> /ask How many? every:week max:5000 history:"{FLAT}"\n'
        "[7 days pass]\nana> /resolve 1 4000"
    )
    assert answers(chat, 1) == [pytest.approx((100, 100, 100))]
    before, after = answers(chat, 2)
    assert (before[2], 200 < after[2] <= 5000) == (pytest.approx(100), True)


@pytest.mark.parametrize(
    "typed", ["1,000 1,000 1,000", "1k, 1k, 1k", "1000,1000,1000", "$1000; $1000; $1000"]
)
def test_histories_as_people_type_them(chat, typed):
    chat.say("ana", f"/ask How many? history:{typed} unit:people")
    assert answers(chat, 1) == [pytest.approx((1000, 1000, 1000))]


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("Will it? history:1 2 3", "forecast of a number"),
        ("How many? history:1 2", "3 or more"),
        ("How many? history:1 2 lots", "plain number"),
    ],
)
def test_a_bad_history_asks_nothing(chat, typed, refusal):
    chat.play(f"ana> /ask {typed}\nbot> {refusal}\nana> /show 1\nbot> can't find #1")
