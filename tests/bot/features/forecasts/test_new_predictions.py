"""Predictions typed with no command, and the other things that people say."""

import random
import re

import pytest

from bot.text.suggestions import without_own_answer
from domain.questions import Reference
from tests.support.in_process import asked, score_json


def questions(chat):
    found = chat.rig.store.read(lambda tx: [tx.questions.find(Reference(n)) for n in range(1, 9)])
    return list(filter(None, found))


@pytest.mark.parametrize(
    ("line", "words", "answer", "close"),
    [
        ("70% I finish the thesis by June", "I finish the thesis by June", "70%", "30 Jun 2027"),
        ("Will it rain tomorrow? 30%", "Will it rain tomorrow?", "30%", "2 Mar 2027"),
        ("Close the deal by Friday: 70%", "Close the deal by Friday", "70%", "5 Mar 2027"),
        ("Ask Ana out by Friday: 20%", "Ask Ana out by Friday", "20%", "5 Mar 2027"),
        ("Close 3 deals this week 40%", "Close 3 deals this week", "40%", "7 Mar 2027"),
        ("Sign-ups in April: 60 to 120", "Sign-ups in April", "P10 60, P90 120", "30 Apr 2027"),
    ],
)
def test_a_sentence_is_shown_as_it_was_read_and_saved_by_one_press(
    chat, line, words, answer, close
):
    [preview] = chat.say("ana", line)
    assert re.search(f"{re.escape(words)}\nYour answer: {answer}. Closes: .*{close}", preview.text)
    assert not questions(chat)
    [saved] = chat.press("ana", "Save")
    assert f"#1 {words}" in saved.text
    assert f"Recorded {answer} on #1" in saved.text
    assert close in saved.text


@pytest.mark.parametrize("command", ["/ask", "/forecast", "/predict", "ask", "predict"])
def test_after_a_command_it_is_saved_at_once_in_one_message(chat, command):
    [saved] = chat.say("ana", f"{command} 70% I finish the thesis by June #phd")
    assert "#1 I finish the thesis by June" in saved.text
    assert all(each in saved.text for each in ("Recorded 70%", "30 Jun 2027", "tagged phd"))
    assert "How likely" not in saved.text


def test_a_command_without_its_slash_stays_one(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> answer 1 70% because the sky is grey
        bot> Recorded 70% on #1 … Because the sky is grey
    """)
    assert len(questions(chat)) == 1


@pytest.mark.parametrize("saving", ["Save", "/ask"])
@pytest.mark.parametrize("kind", ["number", "yesno"])
def test_a_training_question_stays_waiting(school, saving, kind):
    waiting = asked(school.say("ana", f"/train kind:{kind}"))
    if kind == "yesno":
        school.press("ana", "Yes")
    if saving == "Save":
        school.say("ana", "70% I finish the thesis by June")
        school.press("ana", "Save")
    else:
        school.say("ana", "/ask 70% I finish the thesis by June")
    school.say("ana", "80" if kind == "yesno" else "p10 1 p90 2000")
    if "Keep it" in school.last[0].buttons:
        school.press("ana", "Keep it")
    assert f"T{waiting.number} " in school.say("ana", "/export")[0].files[0].decode().replace(
        ",", " "
    )


def test_save_means_the_close_that_was_shown_and_a_second_press_asks_nothing_twice(chat):
    chat.play("""
        ana> 60% the parcel comes this week
        [6 days pass]
        ana presses> Save
        bot> Closes: end of Sun 7 Mar
        ana> 80% the parcel comes this week
        ana> ok
        bot> Recorded 80% on #1. This replaces your earlier answer today (60%)
    """)
    assert len(questions(chat)) == 1


def test_several_lines_are_previewed_and_saved_together(chat):
    lines = "My year:\n- I read 15 books this year: 90%\n- ...20 books: 60%\n- Rain by Friday (30%)"
    [preview] = chat.say("ana", lines)
    assert "these 3 predictions" in preview.text
    [saved] = chat.press("ana", "Save")
    assert "#2 I read 15 books this year ... 20 books · 60%" in saved.text
    assert [str(each.closes_at.date()) for each in questions(chat)] == [
        *["2028-01-01"] * 2,
        "2027-03-06",
    ]


def test_a_close_with_two_readings_is_asked_about_among_several(chat):
    chat.say("ana", "I move by 2029: 40%\nI swim today: 80%")
    chat.play("""
        bot> “I move by 2029”, 40%: … start or by its end
        ana presses> Sun 31 Dec 2028
        bot> Save these 2 predictions? … 31 Dec 2028 … 1 Mar 2027
        ana presses> Save
        bot> Saved 2 predictions.
    """)


def test_words_after_a_figure_may_be_a_reason_for_the_waiting_question(chat):
    chat.play("""
        ana> /ask Will it ship?
        ana> 70% the vendor signed
        ana presses> It answers #1
        bot> Recorded 70% on #1 … Because the vendor signed
    """)


def test_a_figure_that_may_belong_to_the_claim_is_asked_about(chat):
    chat.play("""
        ana> /ask We raise prices 5%
        bot> Is “5%” your own answer, or part of the question?
    """)


def test_talk_in_a_channel_asks_nothing(chat):
    chat.play("[in #team]\nana> 70% I finish the thesis by June\nana does not see> [Save]")
    assert not questions(chat)


def test_a_suggestion_keeps_its_figure_out_of_the_wording(chat):
    chat.play("""
        [in #team]
        ana> /whoami
        raj> /suggest 83% we ship by Friday
        ana does not see> 83%
        ana presses> Approve
        bot> #1 we ship by Friday
        ana does not see> 83%
    """)


@pytest.mark.parametrize("slip", ["/forget", "/forgetm", "/delet 1", "/voi 1", "/forecas", "delet"])
def test_a_slip_never_suggests_what_destroys(chat, slip):
    [told] = chat.say("ana", slip)
    assert not re.search("Did you mean /(forgetme|delete|void)", told.text)
    assert not {"/forgetme", "/delete", "/void"} & set(told.buttons)


@pytest.mark.parametrize(("word", "saved"), [("yes", 1), ("OK!", 1), ("no", 0)])
def test_a_typed_yes_or_no_presses_the_button(school, word, saved):
    school.say("ana", "/train kind:yesno")
    school.say("ana", "70% I finish the thesis by June")
    [told] = school.say("ana", word)
    assert ("Recorded 70%" if saved else "Nothing was saved") in told.text
    assert len(questions(school)) == saved


def test_yes_confirms_a_range_once(chat):
    chat.play("""
        ana> /ask How many will come?
        ana> between five and six
        bot> Shall I take those as P10 and P90
        ana> yes
        bot> Recorded P10 5, P90 6
        ana> yes
        ana does not see> Recorded
    """)


def test_only_a_plain_yes_erases(chat):
    chat.play("""
        ana> /forgetme
        ana> ok
        ana does not see> erased
        ana> /forgetme
        ana> yes
        bot> Your data is erased.
    """)


def test_yes_is_asked_about_if_something_was_asked_after_the_confirmation(chat):
    chat.play("""
        ana> /ask Will it rain? 60% closes:10min
        ana> 70% I finish the thesis by June
        [11 minutes pass]
        bot> What happened?
        ana> yes
        ana presses> It is for the confirmation
        bot> Recorded 70% on #2
    """)


def test_an_option_that_is_a_number_is_picked(chat):
    chat.play("""
        ana> /ask When was it built? | 1886 | 1901 | 1923 kind:choice
        ana> 1886
        bot> How likely is A. 1886?
        ana> 60
        bot> Recorded 1886 60%
    """)


@pytest.mark.parametrize("start", ["/train", "/show T1"])
def test_next_while_training_brings_the_next_training_question(school, start):
    first = asked(school.say("ana", start))
    assert asked(school.say("ana", "next")) != first


@pytest.mark.parametrize("words", ["no idea", "idk", "I don't know", "Not sure!"])
def test_no_idea_is_told_how_to_answer(school, words):
    school.say("ana", "/train kind:number")
    school.say("ana", words)
    school.play("bot> give a wide range … [Skip]")
    school.say("ana", "/ask Will it rain?")
    school.say("ana", words)
    school.play("ana presses> Even odds\nbot> Recorded 50%")


def test_thanks_and_a_question_about_a_term_are_answered(chat):
    chat.play("""
        ana> thanks!
        bot> You're welcome.
        ana> what does P10 mean
        bot> P10 is your low one
        ana> What's a Brier score?
        bot> The Brier score is your squared error
    """)


def test_a_reason_after_an_answer_is_its_reason(school):
    school.play("""
        ana> /ask Will it ship?
        ana> 40
        ana> because the vendor is late
        bot> Recorded 40% on #1 … Because the vendor is late
        ana> /train
        ana> /ask 70% I finish the thesis by June
        ana> Because 80% of it is written
        bot> Recorded 70% on #2 … Because 80% of it is written
    """)


@pytest.mark.parametrize("word", ["n/a", "ambiguous", "N/A because it was dropped"])
def test_an_outcome_that_is_none_offers_to_void(chat, word):
    chat.say("ana", "/ask Will it ship? 70%")
    chat.say("ana", f"/resolve 1 {word}")
    assert not questions(chat)[0].voided
    [told] = chat.press("ana", "Void it")
    assert "Voided #1" in told.text


@pytest.mark.parametrize("ruling", ["/resolve 1 no", "/void 1", "/unresolve 1"])
def test_a_ruling_gets_one_message_in_its_chat(chat, ruling):
    for person, channel in (("bo", None), ("ana", "team")):
        chat.channel = channel
        number = chat.say(person, "/ask Will it ship? 70%")[0].text.split()[0]
        if ruling.startswith("/un"):
            chat.say(person, f"/resolve {number} yes")
        told = chat.say(person, ruling.replace("1", number))
        assert (
            len([each for each in told if each.to == (f"#{channel}" if channel else person)]) == 1
        )
        assert len([each for each in told if each.to == person]) == 1


def test_the_reply_to_a_resolution_has_ones_score(chat):
    chat.play("""
        ana> /ask 70% it ships
        ana> /resolve 1 yes
        bot> #1 resolved: Happened. … Points: +32 … [Take it back]
    """)


def test_a_pasted_list_with_outcomes_is_imported(chat):
    pasted = "# My year\n\n- 🟢 I repaint the hall: **80%**\n- 🔴 I swim the lake: **30%**\n"
    [preview] = chat.say("ana", pasted + "- 🟢 The bus route survives: **95%**")
    assert "3 answers to 3 questions, 3 with an outcome" in preview.text
    chat.say("ana", "yes")
    assert score_json(chat, "ana")["brier"] == pytest.approx(0.0883, abs=5e-5)


def released_answer(chance, kind):
    """An answer in a form that the released manual shows, with any of its fillers."""
    p, pick = chance.randint(2, 98), chance.choice
    low, middle, high = sorted(chance.sample(range(2, 999), 3))
    lead = pick(["", "", "about ", "I think ", "maybe ", "I'd say ", "roughly "])
    forms = {
        "yesno": [
            *(f"{lead}{p}{end}" for end in ("%", " percent", "% chance", "% sure", "% likely")),
            *(f"{lead}1 in {p}", f"no {p}%", f"yes: {p}%", f"{p}% yes", f"{p}% it happens"),
            f"{p}% yes, {100 - p}% no",
        ],
        "choice": [
            *(f"{lead}Acme Corp {p}%", f"the big rival: {p}%", f"{p}% the big rival", f"b {p}%"),
            *(f"{p}% on Acme Corp", f"Acme Corp {p}%, the big rival {100 - p}%", f"{p}% auto"),
            f"We win by June: {p}%",
        ],
        "number": [
            *(f"{lead}{low} {middle} {high} people", f"p10: {low} p90: {high}"),
            *(f"{lead}{low} to {high} people", f"between {low} and {high} people", f"{low} ± 1"),
        ],
        "date": ["between 1 April and 9 May", "next week, 2 April, end of May", "p10: 1 Apr"],
    }
    reason = pick(["", "", " because 80% of it is done", " because we slip 2 to 3 weeks: 90%"])
    return pick(forms[kind]) + reason


@pytest.mark.parametrize(
    ("kind", "wording"),
    [
        ("yesno", "Will it?"),
        ("choice", "Who? | Acme Corp | The big rival | We win by June kind:choice"),
        ("number", "How many people?"),
        ("date", "When will it?"),
    ],
)
def test_what_was_an_answer_never_becomes_a_prediction(chat, kind, wording):
    chance = random.Random(14)
    chat.say("ana", f"/ask {wording}")
    for _ in range(50):
        text = released_answer(chance, kind)
        [told] = chat.say("ana", text)
        assert re.match("Recorded|Shall I take|That can be read", told.text), text


def test_a_figure_in_the_form_is_no_part_of_the_wording():
    assert without_own_answer("83% we ship by Friday") == ("we ship by Friday", "83%")
    assert without_own_answer("Will growth exceed 3%") == ("Will growth exceed 3%", "")
