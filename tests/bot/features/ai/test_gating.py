"""When the AI proposes an outcome, and when it asks for help."""

import asyncio
import random

import pytest

from bot.core.context import Policy, UnitOfWork
from bot.features.ai.internal import gating
from bot.features.ai.model import judging
from bot.features.ai.model.evidence import Sources
from domain.ai import Evidence, Verdict
from tests.bot.features.ai.test_resolving import NEWS, finding
from tests.support.driving import MONDAY


@pytest.fixture
def asked(team, mind):
    mind.says(Finding=finding(known_on=None), Weighing={"yes": 90, "no": 5, "open": 5})
    team.say("ana", "/ask Will the beta ship?")
    return team


@pytest.fixture
def calibrated(asked):
    """Of 20 decisions the 19th smallest score is 0.7, so the set keeps whatever has 30%."""
    asked.say("ana", "/ask Will it rain?")
    past = [
        Verdict(None, [p, 1 - p, 0], [0], False, 2, "scripted", 0) for p in [0.9] * 18 + [0.3, 0.1]
    ]
    asked.rig.store.write(lambda tx: [tx.ai.add_verdict(each) for each in past])
    return asked


def decisions(chat):
    return [each.decided for each in chat.rig.store.read(lambda tx: tx.ai.verdicts(question_id=1))]


@pytest.mark.parametrize(
    ("commands", "decided"),
    [
        (["/approve 1"], 0),
        (["/resolve 1 no"], 1),
        (["/reject 1 no"], 1),
        (["/reject 1 it is still open", "/resolve 1 yes"], 2),
        (["/reject 1 bad source"], None),
        (["/reject 1", "/resolve 1 no"], 1),
        (["/approve 1", "/unresolve 1"], None),
    ],
)
def test_it_proposes_while_uncalibrated_and_learns_from_the_decision(asked, commands, decided):
    asked.play(f"raj> /ai resolve 1 {NEWS}\nbot to ana> It is uncalibrated … [Still open]")
    for each in commands:
        asked.say("ana", each)
    assert decisions(asked) == [decided]
    asked.play(f"ana> /ai\nana sees> with {int(decided is not None)} of the 20 decisions")


def test_an_outcome_long_after_a_bare_rejection_is_left_out(asked):
    asked.play(f"raj> /ai resolve 1 {NEWS}\nana> /reject 1\n[2 days pass]\nana> /resolve 1 yes")
    assert decisions(asked) == [None]


def test_a_set_of_one_is_proposed(calibrated):
    calibrated.play(
        f"raj> /ai resolve 1 {NEWS}\nbot to ana> resolution from The AI\nana does not see> "
        "uncalibrated"
    )


def test_a_set_of_two_asks_for_help(calibrated, mind):
    mind.says(Weighing={"yes": 55, "no": 5, "open": 40})
    calibrated.play(f"""
        raj> /ai resolve 1 {NEWS}
        bot to raj> not sure enough
        bot to ana> cannot tell apart: Yes and still open
        ana does not see> resolution from
        ana presses> Still open
        ana> /ai
        ana sees> asked for help 1 of 1 time. Its proposals were right 20 of 20 times.
    """)
    assert decisions(calibrated) == [2]


def test_a_lone_still_open_proposes_nothing(calibrated, mind):
    mind.says(Weighing={"yes": 15, "no": 5, "open": 80})
    calibrated.play(f"raj> /ai resolve 1 {NEWS}\nbot to raj> declines\nana does not see> The AI")


def test_a_number_is_not_gated(calibrated, mind):
    mind.says(Finding=finding("exactly", known_on=None, value=5), Weighing=AssertionError())
    calibrated.play(
        f"ana> /ask How many?\nraj> /ai resolve 3 {NEWS}\nbot to ana> resolution from The AI"
    )


@pytest.mark.simulation
@pytest.mark.parametrize("accuracy", [0.6, 0.8, 0.95])
def test_the_sets_hold_the_right_outcome_nine_times_in_ten(asked, accuracy):
    question, chance = asked.rig.store.read(lambda tx: tx.questions.get(1)), random.Random(accuracy)
    sources, names = Sources((Evidence("E1", "pasted", NEWS, MONDAY),)), ("yes", "no", "open")

    def said():
        """It is right as often as it is told to be, and a little surer when it is."""
        truth, right = chance.randrange(3), chance.random() < accuracy
        pick, sure = (
            truth if right else (truth + chance.choice((1, 2))) % 3,
            chance.randint(50 if right else 40, 96),
        )
        rest = chance.randint(1, 99 - sure)
        return (
            truth,
            pick,
            dict(
                zip(
                    (pick, (pick + 1) % 3, (pick + 2) % 3),
                    (sure, rest, 100 - sure - rest),
                    strict=True,
                )
            ),
        )

    async def holds(threshold):
        truth, pick, percents = said()

        async def ask(request):
            weights = {names[at]: each for at, each in percents.items()}
            return request.shape.model_validate(
                finding(names[pick], known_on=None) | weights | {"true_percent": 50}
            )

        return (
            truth
            in (await judging.sweep(ask, question, sources, MONDAY, threshold)).verdicts[0].kept
        )

    def threshold(tx, model):
        for truth, pick, percents in (said() for _ in range(gating.FEWEST)):
            tx.ai.add_verdict(
                Verdict(
                    None, [percents[at] / 100 for at in range(3)], [pick], False, 1, model, truth
                )
            )
        return gating.threshold(UnitOfWork(tx, MONDAY, Policy(), {}), model)

    async def runs(thresholds):
        return [await holds(each) for each in thresholds for _ in range(8)]

    held = asyncio.run(
        runs(asked.rig.store.write(lambda tx: [threshold(tx, str(run)) for run in range(400)]))
    )
    assert sum(held) / len(held) >= 0.9
