"""Simulated people train: one through the chat, and many on `scoring` alone."""

import math
import random
from collections import Counter
from statistics import NormalDist

import pytest

from scoring import tallies
from scoring.answers import DiscreteAnswer, RangeAnswer
from scoring.verdict import Confidence, judge
from tests.support.in_process import answer_any, asked, in_process
from tools.bank.sample import served

LEVELS = (0.1, 0.5, 0.9)
Z = NormalDist().inv_cdf(0.9)


def estimate(dice, truth, spread, honesty):
    """A guess that is off by `spread`, with a range `honesty` times as wide as that deserves."""
    middle = truth + dice.gauss(0, spread)
    return middle - Z * spread * honesty, middle, middle + Z * spread * honesty


def told_overconfident(dice, honesty):
    """Whether the verdict ever says so, looking after each of 30 questions."""
    answers = [
        RangeAnswer(each, "p", LEVELS, estimate(dice, 0, 1, honesty), 0) for each in range(30)
    ]
    return any(judge(answers[:count]).confidence is Confidence.OVER for count in range(1, 31))


@pytest.mark.simulation
@pytest.mark.parametrize(("honesty", "fewest", "most"), [(0.5, 0.8, 1), (1, 0, 0.05)])
def test_narrow_ranges_are_found_within_30_questions_and_honest_ones_are_not(honesty, fewest, most):
    dice = random.Random(1)
    share = sum(told_overconfident(dice, honesty) for _ in range(1000)) / 1000
    print(f"told overconfident: {share:.1%}")
    assert fewest <= share <= most


def test_someone_with_ranges_half_as_wide_is_told_so_in_the_chat(bank_url):
    dice = random.Random(2)
    with in_process(bank_url) as chat:
        said = chat.say("ana", "/train kind:number")
        for _ in range(30):
            entry = asked(said)
            truth = entry.truth * {"million": 1e6, "billion": 1e9}.get(
                (entry.unit or "x").split()[0], 1
            )
            spread = 10 if entry.is_year else abs(truth) / 40 or 1
            values = estimate(dice, truth, spread, 0.5)
            chat.say(
                "ana",
                f"/sure T{entry.number} "
                + " ".join(
                    f"p{level} {value:.4f}"
                    for level, value in zip((10, 50, 90), values, strict=True)
                ),
            )
            said = chat.press("ana", "Next")
        chat.play("""
            ana> /score
            bot> 30 answers … You are overconfident … Make your ranges … times as wide
        """)


@pytest.mark.simulation
def test_ten_a_day_never_repeats_leaks_or_runs_dry(bank_url):
    """Past the 180 days that a value rests. `test_choosing` runs a year, without the chat."""
    numbers, shown_on, kinds = set(), {}, Counter()
    with in_process(bank_url) as chat:
        chat.say("ana", "/daily 08:00 10")
        for day in range(190):
            said = chat.wait(days=1)
            for turn in range(10):
                entry = asked(said)
                assert entry.number not in numbers
                assert all(day - shown_on.get(each, -math.inf) >= 180 for each in entry.values)
                numbers.add(entry.number)
                shown_on |= dict.fromkeys(entry.values, day)
                kinds[entry.kind.value] += 1
                said = answer_any(chat, "ana", entry)
                said = chat.press("ana", "Next") if turn < 9 else said
            assert f"Streak: {day + 1} day" in said[0].text.partition("today's 10 done")[2]
            chat.driver.shown.clear()
    assert [kinds[each] / len(numbers) for each in ("number", "yesno", "choice")] == pytest.approx(
        [0.62, 0.33, 0.05], abs=0.04
    )


def early_sign_within_ten_days(person, honesty):
    """On the default mix at five a day, looking each evening. Their probabilities are honest."""
    dice, answers = random.Random(person), []
    for entry in served(person, 50):
        if entry.kind.continuous:
            answers.append(RangeAnswer(entry.number, "p", LEVELS, estimate(dice, 0, 1, honesty), 0))
        else:
            sure = dice.choice((0.55, 0.6, 0.7, 0.8, 0.9))
            answers.append(DiscreteAnswer.yes_no(entry.number, "p", sure, dice.random() < sure))
    looks = (tallies.count(answers[:count]) for count in range(5, 51, 5))
    return any(each.too_narrow or each.too_sure for each in looks)


@pytest.mark.simulation
@pytest.mark.parametrize(("honesty", "fewest", "most"), [(0.5, 0.9, 1), (1, 0, 0.15)])
def test_narrow_ranges_get_the_early_sign_within_ten_days(honesty, fewest, most):
    share = sum(early_sign_within_ten_days(person, honesty) for person in range(500)) / 500
    print(f"early sign: {share:.1%}")
    assert fewest <= share <= most
