"""Time an import, its memory, and other people's answers meanwhile. Linux only.

Usage: python -m benchmarks.imports 10000 100000 500000
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from uuid import uuid4

from adapters.terminal.screen import NAME, Screen, Shown
from bot.core.bank_loading import load_bank
from bot.core.context import Policy
from bot.messages import Attachment, Incoming, Sender
from bot.store.database import Store
from scheduler.process_pool import ProcessPool
from scheduler.service import Service
from scheduler.tick import keep_ticking


def write_sheet(path: Path, rows: int) -> None:
    """Every row is a question of its own, which is the costliest shape."""
    chance = random.Random(1)
    with path.open("w") as file:
        file.write("prediction,probability,outcome,date\n")
        for row in range(rows):
            said, day = chance.randint(1, 99), date(2015, 1, 1) + timedelta(row % 3650)
            file.write(f"Claim {row},{said},{'yn'[chance.randint(1, 100) > said]},{day}\n")


def megabytes(process: str = "self") -> float:
    """The proportional set size of a process and all that it has started."""
    total = 0.0
    with suppress(OSError, IndexError):
        rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
        total += int(rollup.split("Pss:")[1].split()[0]) / 1024
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(map(megabytes, children.read_text().split()))
    return total


class Run:
    def __init__(self, store: Store, charts: ProcessPool, folder: Path) -> None:
        self.replies: asyncio.Queue[Shown] = asyncio.Queue()
        screen = Screen(self._show, folder)
        self.service = Service(
            store, {NAME: screen}, Policy(), charts, lambda: datetime.now(UTC), pool=charts
        )
        self.waits: list[float] = []
        self.peak = 0.0

    def _show(self, message: Shown) -> None:
        if message.person == "sender":
            self.replies.put_nowait(message)

    async def say(self, name: str, text: str, file: Attachment | None = None) -> None:
        who, now = Sender(NAME, "", name, name, "UTC"), datetime.now(UTC)
        said = Incoming(str(uuid4()), who, None, now, text, attachment=file)
        await self.service.deliver(await self.service.handle(said))

    async def timed(self, text: str, expected: str, file: Attachment | None = None) -> float:
        start = time.perf_counter()
        await self.say("sender", text, file)
        while expected not in (told := (await self.replies.get()).reply).text:
            if not told.ok:
                raise SystemExit(told.text)
        return time.perf_counter() - start

    async def keep_answering(self) -> None:
        await self.say("other", "/ask Will it rain?")
        while True:
            start = time.perf_counter()
            await self.say("other", "/answer 1 70")
            self.waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.1)

    async def watch_memory(self) -> None:
        while True:
            self.peak = max(self.peak, await asyncio.to_thread(megabytes))
            await asyncio.sleep(0.2)

    def figures(self) -> str:
        waits, peak, self.waits, self.peak = sorted(self.waits), self.peak, [], 0
        return (
            f"peak {peak:.0f} MB; answers: median {statistics.median(waits):.0f} ms, "
            f"P95 {waits[int(0.95 * len(waits))]:.0f} ms, worst {waits[-1]:.0f} ms"
        )


async def measure(rows: int, folder: Path) -> None:
    write_sheet(path := folder / "sheet.csv", rows)
    file = Attachment(path.name, path.stat().st_size, str(path))
    with closing(Store(f"sqlite:///{folder}/x.db")) as store, closing(ProcessPool()) as charts:
        load_bank(store)
        run = Run(store, charts, folder)
        work = (keep_ticking(run.service), run.keep_answering(), run.watch_memory())
        tasks = [asyncio.create_task(each) for each in work]
        await asyncio.sleep(2)
        print(f"idle: {run.figures()}")
        preview = await run.timed("", "with an outcome", file)
        importing = await run.timed("/import 1 yes", "Imported")
        print(f"{rows:,} rows: preview {preview:.1f} s, import {importing:.1f} s; {run.figures()}")
        score = await run.timed("/score", "Your score")
        await asyncio.sleep(0.3)
        print(f"then /score: {score:.1f} s; {run.figures()}", flush=True)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


if __name__ == "__main__":
    for size in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(measure(int(size), Path(scratch)))
