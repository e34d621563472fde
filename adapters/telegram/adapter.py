"""Telegram as `likelier serve` runs it."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from telegram import (
    Bot,
    BotCommand,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    ChatMember,
    ChatMemberRestricted,
)

from adapters.telegram import api, downloading, sending
from adapters.telegram.api import FAULTS, TokenError, call, connect
from adapters.telegram.polling import Poller
from adapters.telegram.receiving import Receiver
from adapters.telegram.updates import PLATFORM, is_present
from adapters.telegram.webhook import PATH, Webhook
from bot.chat.command import menu
from bot.messages import Channel, Outgoing
from bot.ports.chat import Backend, Clock, Lead, Membership, Part, Traits
from bot.ports.errors import (
    MovedError,
    OutageError,
    RejectedError,
    SetupError,
    TransientError,
    UnreachableError,
)

log = logging.getLogger(__name__)

START_TRIES = 4
MENU_SECONDS = 5

# Telegram takes about 30 messages a second, one a second in a chat, and 20 a minute in a group.
# The group's gap is over three seconds so that the burst fits into those 20 as well.
TRAITS = Traits(
    whispers=False, writes_first=False, per_second=30, direct_gap=1, channel_gap=3.4, burst=3
)

_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


@dataclass(frozen=True)
class _Intake:
    receiver: Receiver
    source: Poller | Webhook


class TelegramAdapter:
    """Long polling, or with `webhook_url` a webhook through `routes`."""

    name = PLATFORM
    traits = TRAITS

    def __init__(
        self,
        token: str,
        api_url: str | None,
        clock: Clock,
        webhook_url: str | None = None,
        lead: Lead | None = None,
    ) -> None:
        self._lead = lead
        self._signed_in = False
        self._webhook_url = webhook_url
        self._token = token
        self._api_url = api_url
        self._clock = clock
        self._client: Bot | None = None
        self._intake: _Intake | None = None

    @property
    def busy(self) -> bool:
        """Whether an update that has arrived is still being handled or replied to."""
        return self._intake is not None and self._intake.receiver.busy

    async def start(self, backend: Backend) -> None:
        self._client = self._client or connect(self._token, self._api_url)
        await self._sign_in(self._client)
        self._signed_in = True
        await self._set_menus()
        receiver = Receiver(self._bot, backend, self._clock)
        if self._webhook_url:
            self._intake = _Intake(receiver, Webhook(self._bot, self._webhook_url, receiver.take))
        else:
            self._intake = _Intake(receiver, Poller(self._bot, receiver.take, self._lead))
        log.info("Telegram is ready: https://t.me/%s", self._bot.username)

    async def run(self) -> None:
        if self._intake is None:
            raise RuntimeError("The Telegram adapter has not been started")
        try:
            await self._intake.source.run()
        except TokenError:
            raise self._refused() from None

    async def stop(self) -> None:
        intake, self._intake = self._intake, None
        if intake:
            await intake.receiver.finish()
            if isinstance(intake.source, Poller):
                await intake.source.confirm()
        if self._client:
            await self._client.shutdown()

    def routes(self) -> list[Route]:
        return [Route(PATH, self._receive, methods=["POST"])] if self._webhook_url else []

    def parts(self, message: Outgoing) -> Sequence[Part]:
        return sending.parts(self._bot, message)

    async def membership(self, channel: Channel, user: str) -> Membership:
        try:
            member = await self._member(channel, int(user))
            if is_present(member):
                return Membership.ADMIN if member.status in _ADMINS else Membership.MEMBER
            # Only an admin is promised the truth: others may hear "left" of a quiet member.
            if member.status == ChatMember.LEFT:
                own = await self._member(channel, self._bot.id)
                if own.status not in _ADMINS:
                    return Membership.UNKNOWN
        except (RejectedError, UnreachableError, MovedError):
            return Membership.UNKNOWN
        return Membership.ABSENT

    async def why_cannot_post(self, channel: Channel) -> str | None:
        add_me = "Add me to the group from its member list, then try again."
        try:
            own = await self._member(channel, self._bot.id)
        except UnreachableError:
            return add_me
        except FAULTS:
            return None  # nothing says that we cannot, and the outbox will keep trying
        if not is_present(own):
            return add_me
        if isinstance(own, ChatMemberRestricted) and not own.can_send_messages:
            return "Ask an admin of the group to let me send messages, then try again."
        return None

    async def is_private(self, channel: Channel) -> bool:
        return True  # there is no workspace whose people could read a group without joining

    async def remove(self, channel: Channel, message_id: str) -> bool:
        with suppress(*FAULTS):
            return await call(self._bot.delete_message(int(channel.id), int(message_id)))
        return False

    async def download(self, tenant: str, reference: str, most: int) -> bytes:
        return await downloading.download(self._bot, reference, most)

    @property
    def _bot(self) -> Bot:
        if self._client is None or not self._signed_in:
            raise TransientError("Telegram has not been reached yet")
        return self._client

    async def _receive(self, request: Request) -> Response:
        if self._intake is None or not isinstance(self._intake.source, Webhook):
            return Response(status_code=503)  # starting or stopping, and Telegram will come again
        return await self._intake.source.receive(request)

    async def _member(self, channel: Channel, user: int) -> ChatMember:
        try:
            return await call(self._bot.get_chat_member(int(channel.id), user))
        except MovedError as moved:
            return await call(self._bot.get_chat_member(int(moved.new_id), user))

    async def _sign_in(self, client: Bot) -> None:
        for failures in range(1, START_TRIES + 1):
            try:
                await call(client.initialize())
                return
            except TokenError:
                raise self._refused() from None
            except FAULTS as fault:
                if failures == START_TRIES or not isinstance(fault, TransientError):
                    suspect = "LIKELIER_TELEGRAM_API_URL" if self._api_url else "the network"
                    raise (OutageError if isinstance(fault, TransientError) else SetupError)(
                        f"Could not reach Telegram to check LIKELIER_TELEGRAM_TOKEN ({fault}). "
                        f"Check {suspect}."
                    ) from None
                await asyncio.sleep(api.BACK_OFF.after(failures - 1, fault))

    def _refused(self) -> SetupError:
        # A wrong address and a wrong token can both come back as a 404.
        also = ", and check LIKELIER_TELEGRAM_API_URL" if self._api_url else ""
        return SetupError(
            f"Telegram rejected LIKELIER_TELEGRAM_TOKEN: copy it again from @BotFather{also}."
        )

    async def _set_menus(self) -> None:
        scopes = {True: BotCommandScopeAllPrivateChats(), False: BotCommandScopeAllGroupChats()}
        for direct, scope in scopes.items():
            commands = [BotCommand(c.name, c.summary) for c in menu(direct)]
            try:
                async with asyncio.timeout(MENU_SECONDS):
                    await call(self._bot.set_my_commands(commands, scope))
            except (TimeoutError, *FAULTS) as fault:
                log.warning("Telegram's menu was not set, but commands work: %r", fault)
