"""Serves a platform's routes on loopback, as `likelier serve` would."""

from contextlib import AsyncExitStack

from adapters.http import app, server
from adapters.http.site import Site
from scheduler.health import Health
from tests.support.driving import MONDAY


async def listen(routes, listener):
    """Returns what stops it, by `aclose`."""
    stack = AsyncExitStack()
    await stack.enter_async_context(
        server.serving(app.build(Site(), Health([], lambda: MONDAY), routes), listener)
    )
    return stack
