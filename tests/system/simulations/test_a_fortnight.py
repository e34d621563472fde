"""A newcomer's first 14 days through the Telegram adapter. Run with -s to read what they got."""

import random
import re
from importlib import import_module

import pytest

from bot import bank
from domain.course.progress import LESSONS, Progress
from tests.support.chatting import chatting, readable
from tests.support.in_process import asked

# Each is kept for /score full, /trend full and /help, which explain it.
JARGON = re.compile(
    r"\b(Brier|CB|DB|slope|intercept|percentile|pinball|AUROC|ECE|quantile)\b", re.I
)
DAY_OFF = 9


def answer(chat, dice, entry):
    """With ranges about half as wide as they should be."""
    if entry.options:
        lean = entry.truth if dice.random() < 0.7 else (entry.truth + 1) % len(entry.options)
        sure = dice.choice((60, 70, 80, 90))
        said = chat.say(
            "ana",
            f"{'ABCD'[int(lean)]} {sure} auto"
            if entry.options[0] != "Yes"
            else str(100 - sure if lean else sure),
        )
        return chat.say("ana", "55%") if entry.clue else said
    truth = entry.truth * {"million": 1e6, "billion": 1e9}.get((entry.unit or "x").split()[0], 1)
    spread = 8 if entry.is_year else abs(truth) / 8
    middle = dice.gauss(truth, spread)
    figures = [middle + side * 0.64 * spread for side in (-1, 0, 1)]
    said = chat.say(
        "ana", " ".join(f"{each:.0f}" if spread > 5 else f"{each:.2f}" for each in figures)
    )
    return (
        said if "Truth" in said[0].text + said[-1].text else chat.press("ana", said[-1].buttons[0])
    )


def take_lesson(chat, *, well):
    def going():
        return chat.rig.store.read(lambda tx: Progress(tx.course.tries(1)).under_way)

    while now := going():
        exercise = now.exercises[len(now.marks)]
        if exercise.options:
            chat.press("ana", "ABC"[int(exercise.answer + (not well)) % 3])
        else:
            chat.say("ana", f"{exercise.answer:.0f}" if well else "9999")


@pytest.mark.simulation
def test_a_fortnight_teaches_in_plain_words(bank_url):
    dice = random.Random(3)
    driver = import_module("tests.adapters.telegram.driver").TelegramDriver
    with chatting(bank_url, driver) as chat:
        answer(chat, dice, asked(chat.say("ana", "/start")))
        chat.play("ana> London\nana> 8am")
        said = chat.press("ana", "Train now")
        for day in range(1, 16):
            for turn in range(day == 1, 5 * (day != DAY_OFF)):
                entry = asked(said)
                if turn == 3 and entry.hint:
                    chat.play("ana> hint\nbot> marked as helped")
                said = answer(chat, dice, entry)
                said = chat.press("ana", "Next") if turn < 4 else said
            if day != DAY_OFF:
                chat.play("bot> today's 5 done … points … Streak … One thing to try")
                for label in [each for one in said for each in one.buttons if "esson" in each]:
                    chat.press("ana", label)
                    take_lesson(chat, well=(day, label) != (4, "Lesson 4"))
            if day in (1, 3, 14):
                chat.say("ana", "/score")
            said = chat.wait(days=1)
        chat.play(f"""
            ana> /learn all
            bot> You have passed {len(LESSONS)} of {len(LESSONS)} … [Bias drills]
            ana> /trend
            ana> /adjust 40 50 60
            ana> /score
            bot> Your ranges caught … wide
        """)
        for each in chat.everything:
            print(f"\n{each.text}\n{list(each.buttons)} {'(chart)' * len(each.files)}")
        texts = [readable(each) for each in chat.everything]
    assert not [each for each in texts if JARGON.search(each)]
    assert "1 in 10" in next(each for each in texts if "P10" in each)
    assert any("Back with new figures: Choosing a comparison class" in each for each in texts)
    assert any("You missed yesterday, but one day off a week is free" in each for each in texts)
    served = [bank.by_number(int(n)) for n in set(re.findall(r"\bT(\d+) ", " ".join(texts)))]
    assert 0.4 <= sum(bool(each.teaching) for each in served) / len(served) <= 0.6
