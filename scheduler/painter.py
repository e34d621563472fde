"""Draws charts, and runs heavy reads, in one spawned, low-priority process.

In a thread they would hold the interpreter and slow everyone's answers. This way the server never
even imports matplotlib or scipy.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from bot.messages import Chart

T = TypeVar("T")
NICENESS = 10


class WorkerPainter:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def draw(self, chart: Chart) -> bytes:
        return await self.run(partial(draw_here, chart.kind, dict(chart.data)))

    async def run(self, task: Callable[[], T]) -> T:
        pool = self._started()
        try:
            return await asyncio.wrap_future(pool.submit(task))
        except BrokenProcessPool:
            # The worker was killed, perhaps long ago, so a new one gets one try.
            if self._pool is pool:
                self.close()
            return await asyncio.wrap_future(self._started().submit(task))

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, initializer=settle_in)
        return self._pool


def draw_here(kind: str, data: Mapping[str, Any]) -> bytes:
    from scoring.charts import draw

    return draw(kind, data)


def settle_in() -> None:
    # Ctrl-C reaches the whole process group, and stopping is the parent's business.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
