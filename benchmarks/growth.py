"""Commands with 100,000 people and 2,000,000 answers stored, against a tenth of that."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from adapters.slack.adapter import SlackAdapter
from benchmarks import history, population
from benchmarks.history import ME, TEAM
from benchmarks.result import Result
from bot import bank
from bot.core.context import Policy
from bot.messages import Channel, Chart, Incoming, Outgoing, Reply
from bot.ports.chat import Membership, Part
from bot.ports.errors import RejectedError
from bot.store.database import Store
from scheduler.service import Service

ROUNDS, WARM_UP = 40, 3
# Long enough for all memberships to go stale on some rounds.
BETWEEN_ROUNDS = timedelta(minutes=2)


@dataclass(frozen=True)
class Case:
    work: str
    where: Channel | None
    text: Callable[["Bot"], str]
    expected: str


CASES = (
    Case("/answer in training", None, lambda bot: bot.training_answer(), "Points: "),
    Case("/answer in a channel", TEAM, lambda _: f"/answer {history.OURS} 70", "Crowd: "),
    Case("/answer in public", None, lambda _: f"/answer {history.POPULAR} 70", "Crowd: "),
    Case("/train", None, lambda _: "/train", "?"),
    Case("/questions", None, lambda _: "/questions", "30 questions"),
    Case("/score", None, lambda _: "/score", "Your score"),
    Case("/status", TEAM, lambda _: "/status", "biggest move first"),
    Case("/leaderboard", TEAM, lambda _: "/leaderboard", "team-0: 50 questions"),
)


class Elsewhere:
    """Slack and the painter, less the network and the drawing, which no database slows."""

    name, traits = "slack", SlackAdapter.traits

    def parts(self, message: Outgoing) -> Sequence[Part]:
        return ()

    async def membership(self, channel: Channel, user: str) -> Membership:
        return Membership.MEMBER if channel.id == TEAM.id else Membership.ABSENT

    async def why_cannot_post(self, channel: Channel) -> str | None:
        return None

    async def is_private(self, channel: Channel) -> bool:
        return False

    async def remove(self, channel: Channel, message_id: str) -> bool:
        return False

    async def download(self, tenant: str, reference: str, most: int) -> bytes:
        raise RejectedError("there are no files here")

    async def caption(self, chart: Chart) -> str:
        return ""

    async def draw(self, chart: Chart) -> bytes:
        return b""


class Bot:
    def __init__(self, store: Store) -> None:
        self.now, elsewhere = history.NOW, Elsewhere()
        self.service = Service(store, {"slack": elsewhere}, Policy(), elsewhere, lambda: self.now)
        done = dict(store.read(lambda tx: tx.training.history(1)))
        self._unanswered = (
            each.number
            for each in bank.questions()
            if each.options and not each.retired and each.number not in done
        )

    def training_answer(self) -> str:
        return f"/answer T{next(self._unanswered)} a 70%"

    async def say(self, text: str, where: Channel | None = None) -> Reply:
        handled = await self.service.handle(Incoming(str(uuid4()), ME, where, self.now, text))
        return handled.deliveries[0].message.reply

    async def milliseconds(self, case: Case) -> float:
        text, start = case.text(self), time.perf_counter()
        reply = await self.say(text, case.where)
        taken = 1000 * (time.perf_counter() - start)
        if not reply.ok or case.expected not in reply.text:
            raise RuntimeError(f"{text} got: {reply.text}")
        return taken


async def compare(large: Bot, small: Bot) -> list[Result]:
    times: dict[tuple[Case, Bot], list[float]] = {}
    for turn in range(WARM_UP + ROUNDS):
        for case in CASES:
            for bot in (large, small) if turn % 2 else (small, large):
                times.setdefault((case, bot), []).append(await bot.milliseconds(case))
        large.now = small.now = large.now + BETWEEN_ROUNDS
    medians = {key: statistics.median(each[WARM_UP:]) for key, each in times.items()}
    return [
        Result(
            f"{case.work}, with ten times the people",
            "ms",
            medians[case, large],
            medians[case, small],
            at_most=1.5,
        )
        for case in CASES
    ]


def measure_on(urls: Sequence[str]) -> list[Result]:
    """The large database comes first."""
    with ExitStack() as stack:
        stores = [stack.enter_context(closing(Store(url))) for url in urls]
        return asyncio.run(compare(*map(Bot, stores)))


def measure() -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        sizes = (population.LARGE, population.SMALL)
        return measure_on([f"sqlite:///{population.copy_into(Path(folder), n)}" for n in sizes])
