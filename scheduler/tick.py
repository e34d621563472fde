"""APScheduler only ticks. What is due is in the database, so a missed tick loses nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from scheduler.health import Pulse
from scheduler.office import AI_AT_A_TIME, UPLOADS_AT_A_TIME, Office

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0
# Every command wakes the loops; resting between rounds keeps a busy bot from mostly polling.
REST_SECONDS = 0.05


async def keep_ticking(
    office: Office, seconds: float = TICK_SECONDS, pulse: Pulse | None = None
) -> None:
    """Run jobs and send the outbox until cancelled."""

    # A coroutine, so that APScheduler runs it on the event loop and not on a thread.
    async def tick() -> None:
        if pulse:
            pulse.beat("tick")
        office.wake()

    ticker = AsyncIOScheduler(timezone=UTC)
    ticker.add_job(tick, "interval", seconds=seconds, coalesce=True, misfire_grace_time=None)
    ticker.start()
    office.wake()
    try:
        async with asyncio.TaskGroup() as group:
            group.create_task(_whenever(office.jobs_may_be_due, office.run_jobs))
            group.create_task(_whenever(office.letters_may_be_due, office.courier.flush))
            for _ in range(UPLOADS_AT_A_TIME):
                group.create_task(_whenever(office.uploads_may_be_due, office.run_uploads))
            for _ in range(AI_AT_A_TIME):
                group.create_task(_whenever(office.ai_may_be_due, office.run_ai))
    finally:
        ticker.shutdown(wait=False)


async def _whenever(woken: asyncio.Event, work: Callable[[], Awaitable[int]]) -> None:
    while True:
        await woken.wait()
        if not woken.is_set():  # another loop on the same event has taken this round
            continue
        woken.clear()
        try:
            await work()
        except Exception:
            log.exception("The scheduler could not reach the database, and will try again")
        await asyncio.sleep(REST_SECONDS)
