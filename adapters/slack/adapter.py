"""Slack as `likelier serve` runs it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TypeVar

import aiohttp
from slack_bolt.adapter.starlette.async_handler import to_async_bolt_request, to_starlette_response
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from adapters.slack import tokens
from adapters.slack.api import TIMEOUT, Api
from adapters.slack.commands import UMBRELLA, checked_umbrella
from adapters.slack.exchange import Wiring
from adapters.slack.installations import Installations
from adapters.slack.manifest import INSTALL_PATH, PATH, REDIRECT_PATH
from adapters.slack.oauth import AddToSlack, Credentials
from adapters.slack.receiving import Receiver
from adapters.slack.sealing import Seal
from adapters.slack.sending import Sending
from adapters.slack.socket_mode import SocketMode
from adapters.slack.workspace import PLATFORM
from bot.core.retry import BackOff, retrying
from bot.messages import Channel, Outgoing, OwnWorkspace
from bot.ports.chat import Backend, Clock, Membership, Part, Traits
from bot.ports.errors import OutageError, SetupError, TransientError, UnreachableError
from domain.errors import DomainError
from scheduler.tasks import until_one_ends

log = logging.getLogger(__name__)

START_BACK_OFF, START_TRIES = BackOff(0.4, 1), 3

T = TypeVar("T")


class SlackAdapter:
    """Socket Mode if there is an app token, else signed HTTP through `routes`."""

    name = PLATFORM
    # Slack allows a message a second in each chat, short bursts, and a few hundred a minute.
    traits = Traits(
        whispers=True,
        writes_first=True,
        has_workspaces=True,
        per_second=5,
        direct_gap=1,
        channel_gap=1,
        burst=4,
    )

    # Set by `start`.
    _installations: Installations
    _receiver: Receiver

    def __init__(
        self,
        bot_token: str | None,
        app_token: str | None,
        signing_secret: str | None,
        api_url: str | None,
        clock: Clock,
        umbrella: str = UMBRELLA,
        oauth: Credentials | None = None,
    ) -> None:
        if not bot_token and not oauth:
            raise SetupError(f"{tokens.BOT_TOKEN} is not set, though other Slack settings are.")
        self._oauth = oauth
        self._bot_token = bot_token
        self._app_token = app_token
        self._signing_secret = (signing_secret or "").strip()
        self._api_url = api_url
        self._clock = clock
        try:
            self._umbrella = checked_umbrella(umbrella)
        except DomainError as error:
            raise SetupError(f"LIKELIER_SLACK_COMMAND is wrong: {error}") from None
        self._only_api: Api | None = None  # if the bot token's workspace is the only one
        self._add_to_slack: AddToSlack | None = None
        self._socket: SocketMode | None = None
        self._closing = AsyncExitStack()
        self._started = False
        self._was_reached = False

    async def start(self, backend: Backend) -> None:
        await self.stop()  # an earlier try may have met an outage half way
        if not self._app_token and not self._signing_secret:
            raise SetupError(
                f"Set {tokens.APP_TOKEN} for Socket Mode, or {tokens.SIGNING_SECRET} for HTTP."
            )
        session = await self._closing.enter_async_context(aiohttp.ClientSession(timeout=TIMEOUT))
        connect, oauth = partial(Api, self._api_url, session, clock=self._clock), self._oauth
        seal = Seal(oauth.secret_key, "slack tokens") if oauth else None
        self._installations = Installations(backend, connect, self._clock, seal)
        self._closing.push_async_callback(self._installations.close)
        own = None
        if self._bot_token:
            token = tokens.well_formed(tokens.BOT_TOKEN, self._bot_token)
            bot = await _persist(lambda: tokens.identify(connect(token)))
            api = self._installations.use_bot_token(token, bot)
            self._only_api = None if oauth else api
            own = bot.tenant
        await backend.note(OwnWorkspace(PLATFORM, own))
        if oauth:
            self._add_to_slack = AddToSlack(oauth, self._installations, connect, self._clock)
        wiring = Wiring(backend, self._installations, connect(None), self._clock, self._umbrella)
        self._receiver = Receiver(wiring, self._signing_secret)
        if self._app_token:
            app = connect(tokens.well_formed(tokens.APP_TOKEN, self._app_token))
            self._socket = SocketMode(app, self._receiver)
            self._closing.push_async_callback(self._socket.close)
            await _persist(self._socket.check)
        self._closing.push_async_callback(self._receiver.stop)
        self._started = self._was_reached = True

    async def run(self) -> None:
        listening = [self._socket.run()] if self._socket else []
        await until_one_ends(self._watch_token(), *listening)

    async def stop(self) -> None:
        self._started = False
        await self._closing.aclose()

    def routes(self) -> list[Route]:
        routes = [] if self._app_token else [Route(PATH, self._receive, methods=["POST"])]
        if self._oauth:
            routes += [Route(INSTALL_PATH, self._install), Route(REDIRECT_PATH, self._install)]
            routes[-1].methods = {"GET"}  # a HEAD would use the code up
        return routes

    def parts(self, message: Outgoing) -> Sequence[Part]:
        return Sending(message, self._reached(), self._umbrella).parts()

    async def membership(self, channel: Channel, user: str) -> Membership:
        try:
            workspace = await self._reached().of(channel.tenant)
        except UnreachableError:
            return Membership.UNKNOWN
        return await workspace.membership(channel.id, user)

    async def why_cannot_post(self, channel: Channel) -> str | None:
        """Raises `TransientError` if Slack cannot be reached."""
        try:
            workspace = await self._reached().of(channel.tenant)
        except UnreachableError:
            return "I'm no longer installed in that workspace."
        return await workspace.why_cannot_post(channel)

    async def is_private(self, channel: Channel) -> bool:
        try:
            workspace = await self._reached().of(channel.tenant)
        except UnreachableError:
            return True
        return await workspace.is_private(channel.id)

    async def remove(self, channel: Channel, message_id: str) -> bool:
        """A bot's token can delete only the bot's own messages."""
        return False

    async def download(self, tenant: str, reference: str, most: int) -> bytes:
        workspace = await self._reached().of(tenant)
        return await workspace.api.download(reference, most)

    def _reached(self) -> Installations:
        if not self._was_reached:
            raise TransientError("Slack has not been reached yet")
        return self._installations

    async def _watch_token(self) -> None:
        """End `run` when the only token is revoked, rather than take commands we cannot answer."""
        while api := self._only_api:
            await api.token_refused.wait()
            with suppress(TransientError):
                await tokens.identify(api)
            api.token_refused.clear()
        await asyncio.Event().wait()

    async def _install(self, http: Request) -> Response:
        if not self._started or (pages := self._add_to_slack) is None:
            return PlainTextResponse("Likelier is starting. Try again in a minute.", 503)
        return await (pages.begin if http.url.path == INSTALL_PATH else pages.finish)(http)

    async def _receive(self, http: Request) -> ASGIApp:
        if not self._started:
            return Response(status_code=503)
        try:
            request = to_async_bolt_request(http, await http.body())
        # Bolt reads the body before it checks the signature, and assumes that Slack wrote it.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return Response(status_code=400)

        async def acknowledge(scope: Scope, receive: Receive, send: Send) -> None:
            """It is sent inside the block, since replies wait for the block's end."""
            async with self._receiver.receive(request) as acknowledgement:
                if acknowledgement.status == 401:
                    log.warning(
                        "Refused a request that was not signed with %s.", tokens.SIGNING_SECRET
                    )
                await to_starlette_response(acknowledgement)(scope, receive, send)

        return acknowledge


async def _persist(check: Callable[[], Awaitable[T]]) -> T:
    """Ride out a hiccup at start, but do not hang on a wrong address."""
    try:
        return await retrying(check, TransientError, START_BACK_OFF, tries=START_TRIES)
    except TransientError as error:
        raise OutageError(
            f"Slack did not answer ({error}). Check the network, and {tokens.API_URL} if it is set."
        ) from None
