"""The real adapter on a thread of its own, pointed at the test server, behind a small backend."""

import asyncio
import socket
import threading
from dataclasses import replace
from datetime import UTC, datetime

from adapters.slack.adapter import SlackAdapter
from bot.messages import Address, Handled, Outgoing, Reply, line
from tests.adapters.slack.server.service import WAIT_SECONDS
from tests.adapters.slack.server.state import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, TEAM
from tests.support import listening

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
PUBLIC_URL = "https://bot.example.com"  # only ever written in a manifest


def adapter_for(slack, clock, **changes):
    settings = {
        "bot_token": BOT_TOKEN,
        "app_token": APP_TOKEN if slack.socket_mode else None,
        "signing_secret": None if slack.socket_mode else SIGNING_SECRET,
    }
    return SlackAdapter(**(settings | changes), api_url=slack.api_url, clock=clock)


async def listen(adapter, slack):
    """Serve the adapter's routes, and tell the test server where. Returns what stops that."""
    listener = socket.create_server(("127.0.0.1", 0))
    slack.request_url = f"http://127.0.0.1:{listener.getsockname()[1]}/slack/events"
    return await listening.listen(adapter.routes(), listener)


class FakeDesk:
    """Records what it is given. Clear `committing` to hold a commit back."""

    def __init__(self):
        self.arrived = []
        self.handled = []
        self.delivered = []
        self.events = []
        self.results = {}  # what `Handled` holds, by command
        self.installed = {}
        self.direct_chats = {}
        self.kept = []
        self.can_keep = True
        self.committing = threading.Event()
        self.committing.set()

    async def handle(self, incoming):
        self.arrived.append(incoming)
        await asyncio.to_thread(self.committing.wait, WAIT_SECONDS)
        self.handled.append(incoming)
        return replace(Handled(incoming), **self.results.get(incoming.text, {}))

    async def deliver(self, handled):
        self.delivered.append(handled.incoming)

    async def note(self, event):
        self.events.append(event)

    async def keep(self, incoming):
        self.kept += [incoming] * self.can_keep
        return self.can_keep

    async def direct_chat(self, person):
        return self.direct_chats.get(person)

    async def note_direct_chat(self, person, chat):
        self.direct_chats[person] = chat

    async def installation(self, platform, tenant):
        return self.installed.get(tenant)

    async def install(self, platform, tenant, sealed):
        self.installed[tenant] = sealed


class Running:
    def __init__(self, slack, **changes):
        self.slack = slack
        self.now = NOON
        self.backend = FakeDesk()
        self.adapter = adapter_for(slack, lambda: self.now, **changes)
        self.running = self._listening = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def begin(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def do(self, coroutine):
        return self.begin(coroutine).result(WAIT_SECONDS)

    def start(self):
        self.do(self._start())
        return self

    async def _start(self):
        await self.adapter.start(self.backend)
        self.backend.events.clear()  # of the news that every start brings
        self._listening = await listen(self.adapter, self.slack)
        self.url = self.slack.request_url
        self.running = asyncio.create_task(self.adapter.run())

    async def stop(self):
        if self.running:
            self.running.cancel()
            await asyncio.gather(self.running, return_exceptions=True)
        await self.adapter.stop()

    def close(self):
        self.backend.committing.set()
        left = self.do(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        assert not left, "the adapter left tasks running"

    async def _close(self):
        await self.stop()
        if self._listening:
            await self._listening.aclose()
        await self._loop.shutdown_default_executor()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        return others and (await asyncio.wait(others, timeout=3))[1]

    @property
    def last(self):
        return self.backend.handled[-1]

    def send(self, reply, channel=None, user=None, thread=None, team=TEAM, **details):
        """Send every part of a message, and return their ids."""
        reply = Reply((line(reply),)) if isinstance(reply, str) else reply
        message = Outgoing(Address("slack", team, channel, user, thread), reply, **details)
        return [self.do(part()) for part in self.adapter.parts(message)]
