"""Lattices: their order, their repair and what an outcome implies."""

import pytest

from tests.support.in_process import chart_of

GRID = 'Will we have over {level} customers by {date}? levels:"100, 500" dates:"31 Mar, 30 Jun"'
LESS, MORE, NONE = "less likely with a higher", "more likely with a higher", "in no order"


def test_the_repair_of_section_12(chat):
    chat.play("""
        ana> /ask Will it ship by {date}? dates:31 Mar, 30 Jun, 30 Sep
        ana> 50 40 70
        bot> #1 (by 31 Mar) cannot be likelier than #2 (by 30 Jun) … #1 45%, #2 45%, #3 70%
        ana> /show 1
        bot> Closes: end of Wed 31 Mar 2027 … Your answer: 50%
        ana presses> Use the nearest
        bot> Recorded 45% on #1 … 45% on #2 … 70% on #3
    """)


@pytest.mark.parametrize(
    ("wording", "order"),
    [
        ("over {level} users", LESS),
        ("at least ${level}", LESS),
        ("{level} users or more", LESS),
        ("no fewer than {level}", LESS),
        ("under {level} outages", MORE),
        ("at most {level}", MORE),
        ("no more than {level}", MORE),
        ("exactly {level}", NONE),
        ("around {level}", "must yes be more likely, or less?"),
        ("not over {level}", "must yes be more likely, or less?"),
    ],
)
def test_the_order_comes_from_the_wording(chat, wording, order):
    assert order in chat.say("ana", f"/ask Will we have {wording}? levels:1,000, 2k")[0].text


def test_an_order_that_is_asked_about_is_kept(chat):
    chat.play("""
        ana> /ask Will we reach {level} users? levels:"500, 100"
        ana presses> Less likely
        bot> #1 100 #2 500 Yes can only get less likely
    """)


def test_with_no_order_nothing_is_implied_or_repaired(chat):
    chat.play("""
        ana> /ask Will it rain on {date}? dates:"31 Mar, 30 Jun"
        ana> /answer 1-2 90 10
        ana does not see> cannot
        ana> /resolve 1 yes
        ana does not see> settles
    """)


def test_an_outcome_settles_what_it_implies_and_takes_it_back(chat):
    chat.play(f"""
        [in #team]
        ana> /ask {GRID}
        bot> #1 over 100 by 31 Mar #2 over 100 by 30 Jun #3 over 500 by 31 Mar #4 over 500 by 30 Jun
        raj> /answer 1-4 50 60 10 20
        ana> /resolve 2 no
        bot> That also settles #1 (over 100 by 31 Mar), #3 … and #4 … Did not happen
        raj sees> #4 resolved: Did not happen … Your score: 0.08
        ana> /resolve 3 yes
        ana presses> Correct
        ana sees> cannot be true together with #2
        ana> /unresolve 2
        ana> /status
        ana sees> 4 open questions
        ana> /resolve 1 yes
        bot> That also settles #2 (over 100 by 30 Jun): Happened.
    """)


def test_one_value_for_a_groups_card_is_asked_about(chat):
    chat.play(f"""
        [in #team]
        ana> /ask {GRID}
        raj> /answer 70%
        raj sees> Which of them is that for?
        raj presses> #2 over 100 by 30 Jun
        raj sees> Recorded 70% on #2
        raj> /answer 1-4 0.5 _ 10 20
        raj sees> #1
    """)


def test_a_range_for_a_number_is_not_taken_for_a_run(chat):
    chat.play(f"""
        ana> /ask {GRID}
        ana> /ask How many?
        ana> /answer 1-4
        ana does not see> over 100
    """)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("Will it be over {level}? levels:1 2 3 4 5 dates:friday", "goes together with {date}"),
        (
            "Over {level} by {date}? kind:yesno levels:1, 2, 3, 4, 5 dates:1 Apr, 2 Apr, 3 Apr, "
            "4 Apr, 5 Apr",
            "2 to 24",
        ),
        ("Will it be over {level}? levels:few, many", "plain number"),
        ("Will it be over {level}? levels:1000, 1k", "the same"),
        ("Will it be over {level}? levels:100,500", "several levels, or one"),
        ("Will it ship by {date}? dates:3/4, 5/6", "in full"),
    ],
)
def test_refusals(chat, typed, refusal):
    assert refusal in chat.say("ana", f"/ask {typed}")[0].text


def test_the_chart_has_a_line_for_each_level(chat):
    chat.play(f"ana> /ask {GRID}\nana> 50 70 10 30")
    chart = chart_of(chat.say("ana", "/show 1"))
    assert chart["across"] == ["31 Mar", "30 Jun"]
    assert [each["values"] for each in chart["people"]] == [[0.5, 0.7], [0.1, 0.3]]


def test_a_group_survives_its_channel_being_folded_into_another(chat):
    chat.play(f"[in #old]\nana> /whoami\n[in #new]\nana> /ask {GRID}")
    chat.rig.store.write(
        lambda tx: tx.spaces.absorb(
            *(tx.spaces.find("terminal", "", each).id for each in ("old", "new"))
        )
    )
    chat.play("[in #old]\nana> /resolve 1 yes\nbot> That also settles #2")
