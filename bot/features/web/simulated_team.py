"""The team of `likelier demo`: made-up questions, and seeded answers with known biases."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from bot.core import enrolment
from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts.actions import revealing
from bot.features.web import actions, changes
from bot.features.web.done import Done
from bot.messages import Channel, Sender
from domain.display.dates import show_day
from domain.questions import Reference

PLATFORM = "terminal"
# How much each stretches the odds, and so narrows a range. The first is the visitor.
HABITS = {
    "You": 1.7,
    "Sim Steady": 1.0,
    "Sim Bold": 2.0,
    "Sim Cautious": 0.6,
    "Sim Careful": 0.9,
    "Sim Hasty": 1.4,
}
TOPICS = ("billing", "search", "mobile", "onboarding", "export", "sign-in", "reports", "alerts")
PAST_WEEKS = 10
# Each has the chance that the team starts from and comes to, and a reason for the change.
OPEN = (
    ("Will the beta ship on time?", "launch", 0.75, 0.35, "the security review found two blockers"),
    (
        "Will we hire a second on-call engineer?",
        "hiring",
        0.4,
        0.7,
        "two candidates reached the last round",
    ),
    ("Will our largest customer renew?", "sales", 0.8, 0.85, "their usage is up again this month"),
    (
        "Will the new pricing page lift sign-ups by 10%?",
        "growth",
        0.5,
        0.3,
        "the first week of the test is flat",
    ),
)
Step = tuple[float, int, Callable[[Actor], object]]  # days ago, who, and what they do


def fill(work: UnitOfWork) -> str:
    """Return a link's code that signs the visitor in."""
    channel = Channel(PLATFORM, "", "simulated-team", "simulated-team")
    start = replace(work, now=work.now - timedelta(weeks=PAST_WEEKS + 3))
    space = enrolment.record_channel(start, channel)
    people = [Sender(PLATFORM, "", name.lower().replace(" ", "-"), name) for name in HABITS]
    for each in people:
        enrolment.admit(start, each, channel, spoke=True)
    ids = [enrolment.enrol(start, each).id for each in people]
    for ago, who, deed in sorted(
        _Script(space.id, work.now.date()).steps, key=lambda step: -step[0]
    ):
        then = replace(work, now=work.now - timedelta(ago), post_checks={space.id: None})
        deed(then.actor(ids[who]))
    return actions.new_link(work.actor(ids[0]))


class _Script:
    def __init__(self, space_id: int, today: date) -> None:
        self.steps: list[Step] = []
        self._space, self._chance, self._numbers = (
            space_id,
            random.Random(4),
            dict[str, Sequence[int]](),
        )
        self._past()
        self._growth(today)
        self._open()

    def _past(self) -> None:
        for at in range(PAST_WEEKS * 4):
            ago, topic = 7 * PAST_WEEKS + 14 - at * 1.75, TOPICS[at % len(TOPICS)]
            if at % 3:
                chance = self._chance.uniform(0.15, 0.85)
                text = self._ask(
                    ago, f"Will the {topic} work be done in sprint {at // 4 + 1}?", tag=topic
                )
                self._chances(text, ago - 1, chance)
                outcome: object = self._chance.random() < chance
            else:
                middle = self._chance.uniform(20, 90)
                text = self._ask(
                    ago,
                    f"How many {topic} tickets in sprint {at // 4 + 1}?",
                    tag=topic,
                    unit="tickets",
                    min=0,
                )
                self._ranges(text, ago - 1, middle)
                outcome = round(middle * self._chance.lognormvariate(0.05, 0.22))
            self._do(ago - 9, 0, text, changes.resolve, {"outcome": outcome})

    def _growth(self, today: date) -> None:
        text = self._ask(
            13, "How many sign-ups next month?", unit="people", tag="growth", closes="30d", min=0
        )
        for ago, middle in ((12, 900), (7, 1000), (2, 1250)):
            self._ranges(
                text, ago, middle, "the partner newsletter goes out next week" if ago == 2 else None
            )
        dates = [show_day(today + timedelta(days)) for days in (60, 120, 180)]
        text = self._ask(
            12, "Will we have over {level} customers by {date}?", levels=[100, 500], dates=dates
        )
        for place, chance in enumerate((0.5, 0.75, 0.9, 0.1, 0.25, 0.45)):
            self._chances(text, 11, chance, place=place, noise=0.1)

    def _open(self) -> None:
        for at, (wording, tag, first, last, reason) in enumerate(OPEN):
            text = self._ask(21 - at, wording, tag=tag, closes=f"{40 + 7 * at}d")
            for ago, share in ((17, 0), (12, 0.1), (8, 0.2), (4, 0.8), (1.5, 1)):
                self._chances(
                    text, ago, first + share * (last - first), reason if ago == 4 else None
                )
        self._do(
            1,
            2,
            OPEN[2][0],
            changes.resolve,
            {"outcome": "yes", "reason": "they said so on the call"},
        )
        text = self._ask(
            2,
            "Which plan will sell best?",
            kind="choice",
            options=["Free", "Team", "Business"],
            closes="20d",
        )
        for who in range(1, len(HABITS)):
            self._do(
                1.5, who, text, changes.answer, {"probabilities": [0.1 * who, 0.8 - 0.1 * who, 0.2]}
            )
        text = self._ask(0.02, "How many days will the migration take?", unit="days", min=0)
        self.steps.append(
            (
                0.015,
                0,
                lambda actor: revealing.start_round(actor, Reference(self._numbers[text][0])),
            )
        )
        self._ranges(text, 0.01, 18, skip=1)

    def _ask(self, ago: float, text: str, **keys: object) -> str:
        def ask(actor: Actor) -> None:
            self._numbers[text] = changes.ask(
                actor, {"text": text, "space": self._space, **keys}
            ).numbers

        self.steps.append((ago, 0, ask))
        return text

    def _do(
        self,
        ago: float,
        who: int,
        text: str,
        change: Callable[[Actor, int, Any], Done],
        given: object,
        place: int = 0,
    ) -> None:
        self.steps.append(
            (ago, who, lambda actor: change(actor, self._numbers[text][place], given))
        )

    def _chances(
        self,
        text: str,
        ago: float,
        chance: float,
        reason: str | None = None,
        *,
        place: int = 0,
        noise: float = 0.35,
    ) -> None:
        for who, stretch in enumerate(HABITS.values()):
            odds = math.exp(stretch * self._chance.gauss(math.log(chance / (1 - chance)), noise))
            given = {
                "probability": min(max(round(odds / (1 + odds), 2), 0.02), 0.98),
                "rationale": reason if who == 1 else None,
            }
            self._do(ago, who, text, changes.answer, given, place)

    def _ranges(
        self, text: str, ago: float, middle: float, reason: str | None = None, *, skip: int = 0
    ) -> None:
        for who, stretch in list(enumerate(HABITS.values()))[skip:]:
            guess, reach = middle * self._chance.lognormvariate(0, 0.1), math.exp(0.3 / stretch)
            points = {"10": round(guess / reach), "50": round(guess), "90": round(guess * reach)}
            self._do(
                ago,
                who,
                text,
                changes.answer,
                {"percentiles": points, "rationale": reason if who == 1 else None},
            )
