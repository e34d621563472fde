import pytest

from tests.support.in_process import chart_of, score_json


def test_case_8_a_wrong_outcome_reversed_on_the_day_leaves_no_trace(team):
    team.play("""
        ana> /ask Will it rain? tag:mended
        ana> /ask Will it rain? tag:clean
        raj> /answer 1 90
        raj> /answer 2 90
        [3 days pass]
        raj> /answer 1 95
        raj> /answer 2 95
        [4 days pass]
        ana> /resolve 1 no
        ana> /unresolve 1
        bot> The result of #1 was taken back.
        bot to raj> The result of #1 was taken back. … It is open again.
        ana> /resolve 1 yes
        bot to raj> Your score: 0.0114
        ana> /resolve 2 yes
        bot to raj> Your score: 0.0114
    """)
    assert score_json(team, "raj", "tag:mended") == score_json(team, "raj", "tag:clean")


def test_the_days_of_a_wrong_outcome_stay_unscored(team):
    # Two days at .02 and two at .5; the three days between are left out.
    team.play("""
        ana> /ask Will it rain?
        raj> /answer 1 90
        [2 days pass]
        ana> /resolve 1 no
        [3 days pass]
        ana> /unresolve 1
        raj> /answer 1 50
        [2 days pass]
        ana> /resolve 1 yes
        bot to raj> Your score: 0.26
    """)


def test_case_10_an_answer_after_the_outcome_was_known_changes_nothing(team):
    team.play("""
        ana> /ask Will it rain?
        raj> /answer 1 60
        bo> /answer 1 40
        [at 2027-03-06T12:00]
        raj> /answer 1 99
        ana> /answer 1 99
        [at 2027-03-07T12:00]
        ana> /resolve 1 yes known:2027-03-05
        bot> Later answers, from 2 people, do not count.
        bot> Crowd of 2: 50%
        bot to raj> Your answer: 60% … Your score: 0.32
        bot to ana> You answered after the outcome was known
        bo> /show 1
        bo does not see> 99
    """)
    chart = chart_of(team.say("raj", "/score full"))
    assert [(each["assigned"], each["count"]) for each in chart["bins"]] == [(0.4, 1), (0.6, 1)]
    assert score_json(team, "ana")["answers"] == 0


def test_back_dating_within_a_day_restores_the_answer_that_a_late_one_replaced(chat):
    chat.play("""
        ana> /ask Will it rain? 60%
        [at 2027-03-01T15:00]
        ana> 99
        ana> /resolve 1 yes
        ana presses> Change known time
        ana> today 12:00
        bot> Your answer: 60% … Points: +18
    """)


def test_case_12_buttons_say_what_happened(chat):
    chat.play("""
        ana> /ask Will it snow?
        ana> 1
        ana> /resolve 1
        bot> [Happened] [Did not happen]
        ana presses> Did not happen
        bot> Hit. You gave 99% to what happened.
        ana presses> Details
        bot> Your score: 0.0002
    """)
    labels = " ".join(label for each in chat.everything for label in each.buttons).casefold()
    assert "right" not in labels
    assert "wrong" not in labels


def test_resolving_again_offers_a_correction_that_keeps_the_known_time(team):
    team.play("""
        ana> /ask Will it rain?
        raj> /answer 1 90
        ana> /resolve 1 no
        [3 days pass]
        ana> /resolve 1 no
        bot to ana> #1 is already resolved: Did not happen.
        ana> /resolve 1 yes
        raj does not see> #1
        ana presses> Correct
        bot> Known since 1 Mar 2027 09:00
        bot to raj> #1 corrected: Happened. … Your score: 0.02
        bo> /answer 1 99
        bot to bo> #1 is resolved
    """)


def test_a_voided_question_is_not_scored_and_can_come_back(team):
    team.play("""
        ana> /ask Will it rain?
        raj> /answer 1 90
        ana> /resolve 1 yes
        ana> /void 1 because the gauge broke
        bot> #1 was voided. … Because the gauge broke
        bot to raj> #1 was voided.
        raj> /score
        bot to raj> You have no score yet.
        ana> /resolve 1 yes
        ana presses> Bring it back
        bot> #1 is no longer void. … It is resolved as before.
        bot to raj> #1 is no longer void.
    """)


@pytest.mark.parametrize("command", ["/void 1", "/unresolve 1", "/correct 1 no", "/known 1 today"])
def test_a_member_cannot_change_an_outcome(team, command):
    team.play(f"""
        raj> /ask Will it rain?
        ana> /resolve 1 yes
        raj> {command}
        bot to raj> Only a moderator of team can
        raj> /show 1
        bot to raj> Resolved: Happened. Known since 1 Mar 2027 09:00
    """)


def test_the_known_time_is_never_in_the_future(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> /resolve 1 yes known:2027-04-01
        ana> /show 1
        bot> Open until it is resolved.
    """)


def test_correcting_a_training_truth_rescores_it(team):
    team.play("""
        [in dm]
        ana> /ask Is it so? truth:no in:team
        raj> /answer 1 80
        ana> /resolve 1 yes
        ana presses> Correct
        bot to raj> #1 corrected: Yes.
        bo does not see> corrected
    """)
    assert score_json(team, "raj")["brier"] == pytest.approx(0.08)


@pytest.mark.parametrize(
    ("outcome", "correct"),
    [("15 Mar 14:00", [0, 1, 1]), ("after 15 Mar", [0, 0, 1]), ("before 5 Mar", [1, 1, 1])],
)
def test_a_date_is_judged_by_its_day_and_a_bound_lies_just_past_it(chat, outcome, correct):
    chat.play(f"""
        ana> /ask When will it ship?
        ana> 5 Mar, 15 Mar, 20 Apr
        [at 2027-03-20T09:00]
        ana> /resolve 1 {outcome}
    """)
    table = score_json(chat, "ana")["table"]
    assert [row["correct"] for row in table if row["count"]] == correct


def test_resolve_alone_lists_what_awaits_an_outcome(chat):
    chat.play("""
        ana> /ask Will it rain?
        ana> /ask How many drops?
        ana> /resolve
        ana presses> #2 How many drops?
        ana> 1,034
        bot> #2 resolved: 1,034.
    """)


def test_moderating_acts_are_logged(team):
    team.play("""
        ana> /ask Will it rain?
        ana> /resolve 1 no because it was dry
        ana> /unresolve 1
        ana> /void 1 nobody knows
    """)
    acts = team.rig.store.read(lambda tx: tx.acts.of(tx.questions.get(1).space_id))
    assert [(act.what, act.why) for act in reversed(acts)] == [
        ("resolved #1: Did not happen", "it was dry"),
        ("unresolved #1", None),
        ("voided #1", "nobody knows"),
    ]


def test_a_guess_at_a_training_truth_is_never_confirmed(team):
    team.play("""
        [in dm]
        bo> /ask Is it so? truth:yes in:team
    """)
    right, wrong = (team.say("ana", f"/resolve 1 {guess}")[0].text for guess in ("yes", "no"))
    assert right.replace("Yes", "No") == wrong


def test_a_past_event_is_offered_as_the_known_time(team):
    team.play("""
        ana> /ask When will it ship?
        [at 2027-03-13T12:00]
        bo> /answer 1 12 Mar 2027, 12 Mar 2027, 12 Mar 2027
        [at 2027-03-15T12:00]
        ana> /resolve 1 12 March
        ana presses> Known since 12 Mar
        bot to bo> it does not count
    """)


def test_only_a_moderator_rewords_a_question_that_has_an_outcome(team):
    team.play("""
        bo> /ask Will it rain?
        ana> /resolve 1 yes
        bo> /edit 1 text:"Will it snow?"
        bot to bo> Only a moderator
    """)
