"""Lets the writer's thread have the interpreter to itself for a moment.

SQLite gives the interpreter up at every statement, and a busy event loop takes it. Passing it
between two cores a dozen times for each command costs more than the statements do.
"""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


@contextmanager
def paused(loop: asyncio.AbstractEventLoop | None, at_most: float) -> Iterator[None]:
    """Hold another thread's loop between two of its turns. Neither waits over `at_most` seconds."""
    holding, done = threading.Event(), threading.Event()

    def hold() -> None:
        holding.set()
        done.wait(at_most)

    try:
        if loop is not None:
            with suppress(RuntimeError):  # it has closed
                loop.call_soon_threadsafe(hold)
                holding.wait(at_most)
        yield
    finally:
        done.set()
