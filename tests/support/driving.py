"""Runs the real bot behind any adapter, on a clock that the test moves."""

import asyncio
import logging
import threading
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol

from bot.core.context import Policy
from bot.store.database import Store
from scheduler.process_pool import draw_here
from scheduler.service import Service

MONDAY = datetime(2027, 3, 1, 9, 0, tzinfo=UTC)
PATIENCE = 120


@dataclass(frozen=True)
class Seen:
    """A message as people read it: no markup, and nothing escaped."""

    to: str  # "#team" if the whole channel sees it, else the one person who does
    text: str
    buttons: tuple[str, ...] = ()
    files: tuple[bytes, ...] = ()


class Driver(Protocol):
    """Acts as people do on one platform. People and channels are made as they are named.

    A driver is made with one argument, the clock. Everyone is an ordinary member, in UTC or with no
    zone. The bot can post in every channel and reads every command there. A pop-up is a `Seen`
    for the presser, and an edit is a new `Seen`.
    """

    platform: object  # the adapter, for the office to send through

    def start(self, rig):
        """Connect. `rig.serve(adapter)` starts and runs a `ports.Adapter`."""

    def join(self, person, channel):
        """Make a person a member of a channel (named without "#"), unannounced."""

    def say(self, person, text, channel):
        """Type in a channel or, with None, the direct chat. `text` is as the docs spell it."""

    def press(self, person, label):
        """Press the newest button with that label that this person can see."""

    def take(self):
        """Return each `Seen` since the last call, oldest first."""

    def stop(self):
        """Disconnect, after the rig has stopped, and fail if the server refused anything."""


class RealCharts:
    async def draw(self, chart):
        return draw_here(chart.kind, chart.data)

    async def caption(self, chart):
        return ""


class Unpaced:
    """A platform without its rate limits, which have tests of their own."""

    def __init__(self, platform):
        self._platform = platform
        self.traits = replace(platform.traits, per_second=None, direct_gap=0, channel_gap=0)

    def __getattr__(self, name):
        return getattr(self._platform, name)


class CountingService(Service):
    """Says when a message has been dealt with, so that tests need not sleep."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.delivered = threading.Semaphore(0)

    async def deliver(self, handled):
        await super().deliver(handled)
        self.delivered.release()


class Faults(logging.Handler):
    """Collects what the bot logs as an unexpected fault, which it otherwise only apologises for."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.texts = []

    def emit(self, record):
        self.texts.append(self.format(record))


class Rig:
    """The office on an event loop of its own. Nothing ticks: `catch_up` does what is due."""

    def __init__(self, url, platform, clock, *, policy=None, charts=None, ai=None, outside=None):
        self.clock = clock
        self.store = Store(url)
        self.faults = Faults()
        for name in ("bot", "scheduler"):
            logging.getLogger(name).addHandler(self.faults)
        self.service = CountingService(
            self.store,
            {platform.name: Unpaced(platform)},
            policy or Policy(),
            charts or RealCharts(),
            self.clock,
            at_once=1,
            ai=ai,
            outside=outside,
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._serving = None

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def serve(self, adapter):
        async def start():
            await adapter.start(self.service)
            return asyncio.create_task(adapter.run())

        self._serving = adapter, self.run(start())

    def wait_for_delivery(self):
        assert self.service.delivered.acquire(timeout=PATIENCE), "the bot took no message"

    def catch_up(self):
        self.run(self.service.catch_up())

    def stop(self):
        async def stop(adapter, running):
            running.cancel()
            await asyncio.wait([running])
            await adapter.stop()

        if self._serving:
            self.run(stop(*self._serving))
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self.store.close()
        for name in ("bot", "scheduler"):
            logging.getLogger(name).removeHandler(self.faults)
