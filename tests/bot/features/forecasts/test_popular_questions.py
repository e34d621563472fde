"""A question with many answers is summarised, scored and announced by jobs, a little at a time."""

from datetime import timedelta
from fractions import Fraction

import pytest

from bot.core import notify
from bot.core.context import Policy, UnitOfWork
from bot.features.forecasts.internal import crowds, scores
from bot.store.repositories import base
from domain.answers import Probabilities
from tests.support.in_process import board_json, chart_of

SAID = {"ana": 10, "bo": 30, "cy": 50, "di": 70, "ed": 90}


@pytest.fixture
def popular(chat, monkeypatch):
    monkeypatch.setattr(crowds, "POPULAR", 3)
    monkeypatch.setattr(notify, "AT_A_TIME", 2)
    monkeypatch.setattr(base, "CHUNK", 2)
    chat.play("root> /ask Will it rain? in:public hide:no closes:friday")
    for person, said in SAID.items():
        chat.say(person, f"/answer 1 {said}")
    chat.wait(seconds=1)
    return chat


def test_the_summary_follows_answers_undoing_and_leaving(popular):
    popular.play("""
        fay> /answer 1 80
        fay sees> 5 people have answered. Crowd: 50%, as of
        [1 minute passes]
        root> /show 1
        root sees> 6 people have answered. Crowd: 57%
        fay> /undo
        [1 minute passes]
        root> /show 1
        root sees> 5 people have answered. Crowd: 50%
        ana> /forgetme
        ana presses> Erase my data
        root> /show 1
        root sees> 4 people have answered. Crowd: 64%
    """)
    assert chart_of(popular.last)["crowd"][0]["values"] == [pytest.approx(0.63588, abs=1e-5)]


def test_everyone_is_scored_ranked_and_told_once(popular):
    told = popular.say("root", "/resolve 1 yes")
    # The median Brier is cy's, 0.5.
    for rank, (person, brier) in enumerate(
        [("ed", "0.02"), ("di", "0.18"), ("cy", "0.50"), ("bo", "0.98"), ("ana", "1.62")], 1
    ):
        [notice] = [each.text for each in told if each.to == person]
        assert f"Your score: {brier}" in notice
        assert f"Your rank: {rank} of 5" in notice
    assert [each["relative"] for each in board_json(popular, "root")] == pytest.approx(
        [-0.48, -0.32, 0, 0.48, 1.12]
    )


def test_everyone_is_reminded_of_the_close(popular):
    popular.play("[at 2027-03-05T09:00]")
    assert {each.to for each in popular.last if "Closing within a day" in each.text} == set(SAID)


def test_half_written_scores_are_never_taken_for_the_whole(popular):
    popular.play("root> /resolve 1 yes")
    store, now = popular.rig.store, popular.rig.clock.now

    def run(step):
        return store.write(lambda tx: step(UnitOfWork(tx, now, Policy(), {})))

    store.write(lambda tx: tx.questions.outdate([1]))
    first, *rest = run(lambda work: scores.rescoring_steps(work, work.tx.questions.get(1)))
    run(first)
    assert len(board_json(popular, "root")) == 5
    popular.play("ed> /show 1\ned sees> Scores are being worked out.")
    # The outcome changes meanwhile, so the remaining steps must write nothing.
    popular.play("root> /resolve 1 no\nroot presses> Correct")
    for step in rest:
        run(step)
    popular.play("ed> /show 1\ned sees> Your score: 1.62 … Your rank: 5 of 5")


@pytest.mark.simulation
def test_a_teams_score_takes_in_every_question_however_many_answers_came_later(chat):
    chat.play("""
        root> /ask Will it rain? in:public
        ana> /answer 1 70
        root> /resolve 1 yes
        root> /ask Will it snow? in:public
        ana> /answer 2 10
        root> /resolve 2 no
    """)

    def answer_daily(tx):
        question, [first] = tx.questions.get(2), tx.answers.to(2)
        even = Probabilities((Fraction(1, 2), Fraction(1, 2)))
        for days in range(1, 20_500):
            tx.answers.add(first.person_id, question, even, first.given_at - timedelta(days))

    chat.rig.store.write(answer_daily)
    chat.play("""
        root> /score who:team
        root sees> Score of public: 20,501 answers to 2 questions
    """)
