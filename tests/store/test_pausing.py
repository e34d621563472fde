"""The event loop stands aside for a batch of writes, but never for long."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from bot.store.pausing import paused

LONG = 30


@contextmanager
def a_running_loop():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def test_the_loop_does_nothing_until_the_block_ends():
    ran = threading.Event()
    with a_running_loop() as loop:
        with paused(loop, LONG):
            loop.call_soon_threadsafe(ran.set)
            assert not ran.wait(0.1)
        assert ran.wait(LONG / 3)


def test_the_loop_carries_on_beside_a_block_that_lasts():
    ran = threading.Event()
    with a_running_loop() as loop, paused(loop, 0.01):
        loop.call_soon_threadsafe(ran.set)
        assert ran.wait(LONG)


def test_a_failure_in_the_block_frees_the_loop():
    ran = threading.Event()
    with a_running_loop() as loop:
        with suppress(KeyError), paused(loop, LONG):
            loop.call_soon_threadsafe(ran.set)
            raise KeyError
        assert ran.wait(LONG / 3)
