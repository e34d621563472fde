"""The weekly search for wrong truths, and the Baseline in a what-next reveal."""

import re
from fractions import Fraction

import pytest

from bot.background import pruning
from bot.bank import shipped
from domain.answers import Probabilities
from domain.questions import Kind, Reference
from tests.support.driving import MONDAY
from tests.support.in_process import in_process


@pytest.fixture
def chat(bank_url):
    with in_process(bank_url) as made:
        yield made


def test_the_worst_three_go_to_review_once_with_no_names(chat):
    plain = [
        each
        for each in shipped.questions()
        if each.kind is Kind.YESNO and not each.teaching and not each.retired
    ][:12]

    def answer(tx):
        people = [
            tx.people.enrol("terminal", "", f"zed{at}", f"zed{at}", MONDAY).person_id
            for at in range(8)
        ]
        for at, entry in enumerate(plain):
            question = tx.questions.find(Reference(entry.number, bank=True))
            on_truth = Fraction(at + 1 if at < 4 else 85, 100)
            chances = (
                (on_truth, 1 - on_truth)
                if question.outcomes[0].option == 0
                else (1 - on_truth, on_truth)
            )
            for each in people:
                tx.answers.add(each, question, Probabilities(chances), MONDAY)
        pruning.plan(tx, MONDAY)

    def reported():
        return [
            int(each)
            for seen in chat.last
            for each in re.findall(r"^T(\d+) ", seen.text, re.MULTILINE)
        ]

    chat.rig.store.write(answer)
    chat.play(
        "root> /whoami\n[7 days pass]\nroot sees> 8 people gave it 1% on average. [Void "
        "it]\nroot does not see> zed"
    )
    assert reported() == [each.number for each in plain[:3]]
    chat.wait(days=7)
    assert reported() == [plain[3].number]
    assert chat.rig.store.read(lambda tx: tx.training.withdrawn()) == set()


def test_a_what_next_reveal_has_the_baseline(chat):
    number = next(each.number for each in shipped.questions() if each.series and not each.retired)
    chat.play(
        f"ana> /show T{number}\nana does not see> Baseline\nana> /sure T{number} 1 20 90\nbot> "
        "The Baseline, a simple model, would have said"
    )
