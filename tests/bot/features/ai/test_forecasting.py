from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

import pytest

from bot.core.context import Policy, UnitOfWork
from bot.features.forecasts.views import card
from domain.ai import Opinion, TaskKind
from domain.answers import Points, Probabilities
from domain.people import Guest
from domain.questions import Kind, Reference
from domain.resolutions import Outcome


def figures(*rows):
    return [{"reason": "a hunch", **row} for row in rows]


def test_log_odds_are_averaged_over_both_directions(team, mind, ai):
    # Odds of yes: 9, 1, 9 and 1, whose geometric mean is 3.
    mind.thinks(90, 50)
    team.play("""
        ana> /ask Will it rain? hide:no
        raj> /ai forecast 1
        bot to raj> The AI says: 75% Because clouds are gathering … P(IK): 80%
    """)
    assert [each.shape.__name__ for each in ai.model.requests] == ["Knowledge", *["Chance"] * 4]
    assert ai.model.heard.count("answer is Yes?") == ai.model.heard.count("answer is No?") == 2


@pytest.mark.parametrize(("samples", "said"), [((100, 0), "99%"), ((0, 100), "1%")])
@pytest.mark.simulation
def test_certainty_is_clipped(team, mind, samples, said):
    mind.thinks(*samples)
    team.play(f"""
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1
        ana sees> The AI says: {said} Because
    """)


@pytest.mark.parametrize(
    ("asked", "rows", "said"),
    [
        (
            f"Who wins? | Acme | Globex | Neither kind:{kind}",
            ({"A": 60, "B": 40, "C": 25}, {"A": 40, "B": 60, "C": 75}),
            "Acme 48%, Globex 32%, Neither 20%",
        )
        for kind in ("choice", "ordered")
    ]
    + [
        (
            "Who joins? | Acme | Globex kind:multi",
            ({"A": 80, "B": 90}, {"A": 20, "B": 10}),
            "Acme 80%, Globex 90%",
        ),
        (
            "How many sign-ups? unit:people",
            ({"low": 10, "middle": 20, "high": 50}, {"high": 20, "middle": 40, "low": 70}),
            "P10 15, P50 30, P90 60 people",
        ),
        (
            "When will it ship?",
            (
                {"early": "2027-04-01", "middle": "2027-05-01", "late": "2027-07-01"},
                {"early": "2027-04-03", "middle": "2027-05-05", "late": "2027-07-11"},
            ),
            "P10 2 Apr 2027, P50 3 May 2027, P90 6 Jul 2027",
        ),
    ],
)
def test_every_kind_is_answered(team, mind, asked, rows, said):
    mind.says(Figures=figures(*rows))
    team.play(f"""
        ana> /ask {asked} hide:no
        ana> /ai forecast 1
        ana sees> The AI says: {said} Because a hunch
    """)


def test_on_a_multi_question_it_is_told_what_is_settled_and_forecasts_the_rest(team, mind, ai):
    mind.says(Figures=figures({"B": 90}, {"B": 10}))
    team.play("""
        ana> /ask Who joins? | Acme | Globex | Initech kind:multi hide:no
        ana> /resolve 1 a yes c no
        ana> /ai forecast 1
        ana sees> The AI says: Globex 90% Because
    """)
    assert "Acme (settled: happened)" in ai.model.heard
    assert "Initech (settled: did not happen)" in ai.model.heard


def test_it_declines_what_it_does_not_know_before_it_samples(team, mind, ai):
    mind.says(Knowledge={"know_percent": 12, "private": False})
    team.play("""
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1
        ana sees> The AI declines … P(IK): 12%
        ana> /show 1
        ana does not see> The AI
    """)
    assert len(ai.model.requests) == 1
    assert [each.declined for each in team.rig.store.read(lambda tx: tx.ai.opinions())] == [True]


def test_a_private_matter_needs_evidence(team, mind, ai):
    mind.says(Knowledge={"know_percent": 90, "private": True})
    team.play("""
        ana> /ask Will Bo finish the report? hide:no
        ana> /ai forecast 1
        ana sees> The AI declines
        ana> /ai forecast 1 Bo has one page left.
        ana sees> The AI says: 70%
    """)
    assert "Bo has one page left." in ai.model.requests[-1].prompt


def test_it_sees_no_answer_and_no_training_question(team, ai):
    team.play("""
        ana> /ask Will it rain? hide:no
        raj> /answer 1 83 because of the barometer
        ana> /ai forecast 1
        [in dm]
        ana> /ask How tall is it? truth:4242 in:team
        ana> /ai forecast 2
        bot> #2 is a training question
        ana> /ai resolve 2 It is tall enough.
        bot> #2 is a training question
    """)
    assert "Will it rain?" in ai.model.heard
    assert not [each for each in ("83", "barometer", "4242", "tall") if each in ai.model.heard]


@pytest.mark.parametrize("place", ["#team", "dm"])
def test_its_answer_is_hidden_like_anyones(chat, mind, place):
    mind.thinks(77, 23)
    chat.play(f"""
        [in {place}]
        ana> /settings ai:on
        ana> /ask Will it rain?
        ana> /ai forecast 1
        ana sees> The AI has answered. Answers are hidden until you give yours.
        ana> /ai forecast 1
        ana> /show 1
        ana> /export
        ana> /answer 1 40
        ana> /ai forecast 1
    """)
    everything = repr(chat.everything)
    assert not [each for each in ("77%", "0.77", "clouds") if each in everything]
    chat.play("""
        ana presses> Show the crowd
        ana sees> The AI…: 77%, because clouds are gathering
        raj does not see> 77%
    """)


@pytest.mark.simulation
def test_asking_again_on_the_same_day_costs_nothing_unless_something_is_new(team, ai):
    team.play("""
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1
        raj> /ai forecast 1
        raj sees> The AI says: 70%
    """)
    assert len(ai.model.requests) == 5
    team.play("""
        ana> /edit 1 details:"At noon"
        raj> /ai forecast 1
        [1 day passes]
        raj> /ai forecast 1
    """)
    assert len(ai.model.requests) == 15


@pytest.mark.simulation
def test_the_web_is_searched_once_and_only_for_a_forecast(team, mind, ai):
    ai.model.searches = True
    nothing = {"quote": "", "evidence": "E1", "outcome": "open", "known_on": None}
    mind.says(Facts={"facts": "A front is due."}, Finding=nothing)
    team.play("""
        ana> /ask Will it rain?
        ana> /ai forecast 1
        ana> /ai resolve 1 It is cloudy today.
    """)
    assert [each.may_search for each in ai.model.requests] == [True, *[False] * 7]
    assert ["A front" in each.prompt for each in ai.model.requests] == [
        False,
        *[True] * 5,
        False,
        False,
    ]


def test_the_shared_card_counts_it_apart_and_never_shows_its_answer(team):
    def shown():
        def word(tx):
            work = UnitOfWork(tx, team.rig.clock.now, Policy(), {})
            return card.shared(work, tx.questions.get(1)).text

        return team.rig.store.read(word)

    team.say("ana", "/ask Will it rain? hide:no")
    team.say("ana", "/ai forecast 1")
    assert "Only the AI has answered." in shown()
    team.say("raj", "/answer 1 20")
    assert "1 person has answered. So has the AI." in shown()
    assert "70" not in shown()


def test_its_answer_binds_nobody(chat, mind, ai):
    mind.says(Figures=figures({"A": 60, "B": 40}, {"A": 40, "B": 60}))
    chat.play("""
        ana> /settings ai:auto
        raj> /ask Who wins? | Acme | Globx kind:choice hide:no
        [5 seconds pass]
        raj> /edit 1 options:"Acme | Globex"
        raj> /show 1
        raj sees> Nobody has answered. … The AI…: Acme 60%, Globex 40%
        raj> /delete 1
        raj> /show 1
        raj sees> I can't find #1
    """)
    assert "Globex" in ai.model.heard


@pytest.mark.simulation
def test_a_refused_edit_leaves_its_answer(team, mind):
    team.play("""
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1
        raj> /answer 1 20
        ana> /edit 1 kind:number
        ana sees> cannot change
        ana> /show 1
        ana sees> 1 person has answered. … The AI…: 70%
    """)


def test_hiding_cannot_be_loosened_to_see_it(team):
    team.play("""
        ana> /ask Will it rain?
        ana> /ai forecast 1
        ana> /edit 1 hide:no
        ana sees> its hiding cannot be loosened
    """)


def test_a_question_that_moves_leaves_its_answer_behind(chat):
    chat.play("""
        [in dm]
        ana> /settings ai:on
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1 Something confidential.
        ana> /edit 1 in:team
        raj> /show 1
        raj sees> Nobody has answered.
        raj does not see> The AI
    """)


@pytest.mark.simulation
def test_it_is_scored_but_sent_nothing(team):
    team.play("""
        ana> /ask Will it rain? closes:20d
        ana> /ai forecast 1
        raj> /answer 1 20
        [19 days pass]
        [2 days pass]
        ana> /resolve 1 yes
        ana sees> The AI
    """)
    assert {each.to for each in team.everything} == {"ana", "raj", "#team"}


def plant_record(chat, count, raw, outcome, *, model="scripted", kind=Kind.YESNO):
    """Resolved questions, on each of which a model's raw figures were `raw`."""
    chat.say("ana", f"/ask Will it? kind:{kind} hide:no")
    now = chat.rig.clock.now

    def plant(tx):
        like, me = (
            tx.questions.last_in(tx.spaces.find("terminal", "", "team").id),
            tx.people.enrol_guest(Guest.AI, now),
        )
        for n in range(count):
            question = tx.questions.add(replace(like, reference=Reference(1000 + n)))
            # What it gave was already corrected, and must not be what is learnt from.
            halves = Probabilities((Fraction(1, 2),) * 2)
            given = tx.answers.add(me.id, question, raw if kind.continuous else halves, now)
            opinion = Opinion(
                question.id, 0, TaskKind.FORECAST, model, now, False, 80, given.id, raw
            )
            tx.ai.add_opinion(opinion, ())
            at = now + timedelta(minutes=n + 1)
            times = {"known_at": at, "entered_at": at, "resolver_id": None}
            tx.questions.resolve(question.id, [outcome(n)], **times)

    chat.rig.store.write(plant)
    chat.wait(days=1)


@pytest.mark.parametrize(
    ("count", "in_ten", "model", "corrected"),
    [
        (100, 6, "scripted", True),
        (99, 6, "scripted", False),
        (100, 6, "another", False),
        (100, 8, "scripted", False),  # off, but not clearly
    ],
)
@pytest.mark.simulation
def test_it_is_corrected_once_its_own_record_supports_that(
    team, mind, count, in_ten, model, corrected
):
    raw = Probabilities((Fraction(9, 10), Fraction(1, 10)))
    plant_record(team, count, raw, lambda n: Outcome(int(n % 10 >= in_ten)), model=model)
    mind.thinks(90, 10)
    text = team.say("ana", "/ai forecast 1")[-1].text
    given = int(text.split("says: ")[1].split("%")[0])
    assert 60 <= given <= 70 if corrected else given == 90
    assert ("Its record corrected that from 90%" in text) == corrected
    assert team.rig.store.read(lambda tx: tx.ai.opinions())[-1].raw == raw


@pytest.mark.simulation
def test_ranges_that_were_too_narrow_are_widened(team, mind):
    raw = Points((Fraction(1, 10), Fraction(1, 2), Fraction(9, 10)), (-1.0, 0.0, 1.0))
    # Spread evenly over -9.5 to 9.5, so that the middle 80% lies within about 8.
    plant_record(team, 100, raw, lambda n: Outcome(value=n * 7 % 20 - 9.5), kind=Kind.NUMBER)
    mind.says(Figures=figures({"low": -1, "middle": 0, "high": 1}))
    team.say("ana", "/ai forecast 1")
    low, _, high = team.rig.store.read(lambda tx: tx.answers.to(1))[0].values.values
    assert -10 < low < -4
    assert 4 < high < 10


def test_its_reason_keeps_the_questions_own_names_whole(team, mind):
    mind.thinks(70, reason="Node.js is late, says example.com/a and evil.example.")
    team.play("""
        ana> /ask Will Node.js ship on example.com? hide:no
        ana> /ai forecast 1
        ana sees> Because Node.js is late, says example[.]com/a and evil[.]example.
    """)


def test_its_range_and_its_outcome_keep_within_firm_bounds(team, mind, ai):
    finding = {"quote": "There were 120 guests", "evidence": "E1", "known_on": None}
    mind.says(
        Figures={"reason": "x", "low": -5, "middle": 50, "high": 140},
        Finding={**finding, "outcome": "exactly", "value": 120},
    )
    team.say("ana", "/ask How many guests? hide:no")
    team.rig.store.write(
        lambda tx: tx.questions.save(replace(tx.questions.get(1), minimum=0, maximum=100))
    )
    team.say("ana", "/ai forecast 1")
    [answer] = team.rig.store.read(lambda tx: tx.answers.to(1))
    assert answer.values.values == (0, 50, 100)
    assert "Minimum: 0\nMaximum: 100" in ai.model.heard
    team.play("ana> /ai resolve 1 There were 120 guests.\nana sees> outside the question's min:")
