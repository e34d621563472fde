"""APScheduler only ticks. What is due is in the database, so a missed tick loses nothing."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.features.feeds.worker import FeedWorker
from scheduler.service import AI_AT_A_TIME, UPLOADS_AT_A_TIME, Service
from scheduler.tasks import run_round

TICK_SECONDS = 1.0
# Every command wakes the loops; resting between looks keeps a busy bot from mostly polling.
REST_SECONDS = 0.25

ROUND_SECONDS = 60.0


async def keep_ticking(service: Service, seconds: float = TICK_SECONDS) -> None:
    """Run jobs and send the outbox until cancelled."""
    leases_may_end = asyncio.Event()

    # Coroutines, so that APScheduler runs them on the event loop and not on a thread.
    async def tick() -> None:
        service.heartbeats.beat("tick")
        leases_may_end.set()
        service.wake()

    async def look_for_hand_overs() -> None:
        if any(
            leadership.leads and leadership.peers for leadership in service.leaderships.values()
        ):
            service.outbox_may_be_due.set()

    ticker = AsyncIOScheduler(timezone=UTC)
    for job, every in ((tick, seconds), (look_for_hand_overs, REST_SECONDS)):
        ticker.add_job(job, "interval", seconds=every, coalesce=True, misfire_grace_time=None)
    ticker.start()
    await tick()
    loops = (
        (service.jobs_may_be_due, service.run_jobs, 1),
        (service.outbox_may_be_due, service.dispatcher.flush, 1),
        (leases_may_end, service.dispatcher.leases.renew, 1),
        (service.uploads_may_be_due, service.run_uploads, UPLOADS_AT_A_TIME),
        (service.ai_may_be_due, service.run_ai, AI_AT_A_TIME),
        (service.outside_may_be_due, service.run_outside, 2),
    )
    try:
        async with asyncio.TaskGroup() as group:
            for woken, work, at_a_time in loops:
                group.create_task(_whenever(woken, work, at_a_time))
    finally:
        ticker.shutdown(wait=False)


async def keep_feeding(worker: FeedWorker, seconds: float = ROUND_SECONDS) -> None:
    """Ask and resolve the feeds' questions until cancelled."""
    async with asyncio.TaskGroup() as group:
        group.create_task(_repeat(worker.void_abandoned, seconds))
        for feed in worker.feeds:
            group.create_task(_repeat(partial(worker.tend, feed), seconds))


async def _whenever(
    woken: asyncio.Event, work: Callable[[], Awaitable[object]], at_a_time: int
) -> None:
    room = asyncio.Semaphore(at_a_time)
    async with asyncio.TaskGroup() as group:
        while True:
            await room.acquire()
            await woken.wait()
            woken.clear()
            group.create_task(run_round(work)).add_done_callback(lambda _: room.release())
            await asyncio.sleep(REST_SECONDS)


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await run_round(work)
        await asyncio.sleep(seconds)
