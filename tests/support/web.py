"""The HTTP server beside a test's bot, and clients that are signed in to it."""

import asyncio
import re
from contextlib import AsyncExitStack, ExitStack, contextmanager

import httpx
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from adapters.cli.listening import web_for
from adapters.http import app, server
from adapters.http.site import Site
from scheduler.health import Health


class Served:
    def __init__(self, url, stack):
        self.url, self._stack = url, stack

    def client(self, token=None, prefix=""):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self._stack.enter_context(
            httpx.Client(
                base_url=self.url + prefix,
                headers=headers,
                trust_env=False,
                timeout=60,
                verify=False,
            )
        )

    def signed_in(self, said):
        """`said` is the reply to /web."""
        browser = self.client()
        assert browser.post(sign_in_path(said)).status_code == 303
        return browser


def sign_in_path(said):
    return re.search(r"/signin/\w+", said)[0]


def token_in(said):
    return re.search(r"lk_\w+", said)[0]


@contextmanager
def served(rig, telegram_token=None, **options):
    listener, running = server.bound("127.0.0.1", 0), AsyncExitStack()
    application = app.build(
        Site(web_for(rig.service), telegram_token), Health([], rig.clock), **options
    )
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    rig.run(running.enter_async_context(server.serving(application, listener)))
    try:
        with ExitStack() as stack:
            yield Served(url, stack)
    finally:
        rig.run(running.aclose())


def call_tools(url, token, calls, host=None):
    """Return the tools' names, and each call's result."""

    async def call():
        headers = {"Authorization": f"Bearer {token}"} | ({"Host": host} if host else {})
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http)) as client,
        ):
            names = {each.name for each in (await client.list_tools()).tools}
            return names, [await client.call_tool(*each) for each in calls]

    return asyncio.run(call())
