"""A workspace that has installed the app, and what Slack says of its people and channels."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from adapters.slack.api import FAILURES, Api
from adapters.slack.cache import Cache
from bot.messages import Channel, Sender
from bot.ports import Clock, Membership, RejectedError, UnreachableError

PLATFORM = "slack"

NAMES_AGE = timedelta(minutes=10)
RIGHTS_AGE = timedelta(seconds=5)  # the bot has a cache of its own, and the two add up
DIRECT_AGE = timedelta(days=1)
NAME_SECONDS = 0.7  # a name is not worth missing the acknowledgement for
PAGE = 1000

T = TypeVar("T")
Info = Mapping[str, Any]


@dataclass(frozen=True)
class Bot:
    """Who the app is in one workspace."""

    tenant: str
    user: str
    bot_id: str
    handle: str


class Workspace:
    def __init__(self, api: Api, bot: Bot, clock: Clock) -> None:
        self.api = api
        self.bot = bot
        self._users = Cache(self._fetch_user, clock, 5000)
        self._channels = Cache(self._fetch_channel, clock, 2000)
        self._members = Cache(self._fetch_members, clock, 200)
        self._directs = Cache(self._fetch_direct, clock, 50_000)

    def knows(self, user: str, channel: str) -> bool:
        """Whether `sender` and `channel` can answer without asking Slack."""
        return self._users.has(user, NAMES_AGE) and (
            channel.startswith("D") or self._channels.has(channel, NAMES_AGE)
        )

    async def sender(self, user: str) -> Sender:
        """Never fails: if Slack has never answered the name is empty, and the stored one stays."""
        info = await _quickly(self._users, user) or self._users.last(user) or {}
        profile = info.get("profile") or {}
        name = profile.get("display_name") or profile.get("real_name") or info.get("name") or ""
        # Handles are unique only within a workspace, so a visitor's could stand for a member's.
        local = self._is_local(info)
        handle = info.get("name") if local else None
        # Someone who could not be looked up might be a guest, and gets no more than one would.
        visitor = not local or bool(info.get("is_restricted") or info.get("is_ultra_restricted"))
        zone = info.get("tz") or None
        return Sender(PLATFORM, self.bot.tenant, user, name, zone, handle, visitor)

    async def handle(self, user: str) -> str:
        info = await _quickly(self._users, user) or {}
        return str(info.get("name") or "")

    async def is_bot(self, user: str) -> bool:
        info = await _quickly(self._users, user) or {}
        return bool(info.get("is_bot"))

    async def channel(self, channel: str, name: str = "") -> Channel:
        """Never fails. `name` is used if Slack gives none."""
        info = await _quickly(self._channels, channel)
        if info is None:
            return Channel(PLATFORM, self.bot.tenant, channel, name)
        # A channel that the bot cannot see is not a public one.
        private = bool(info.get("is_private", True))
        return Channel(PLATFORM, self.bot.tenant, channel, info.get("name") or name, private)

    async def is_private(self, channel: str) -> bool:
        return bool((await self._channels.get(channel, RIGHTS_AGE)).get("is_private", True))

    async def direct(self, user: str) -> str:
        """Return the id of the bot's own conversation with a person."""
        return await self._directs.get(user, DIRECT_AGE)

    def saw_direct(self, user: str, channel: str) -> None:
        self._directs.put(user, channel)

    def changed(self, channel: str) -> None:
        self._channels.forget(channel)
        self._members.forget(channel)

    async def membership(self, channel: str, user: str) -> Membership:
        members = await self._members.get(channel, RIGHTS_AGE)
        if members is None:
            return Membership.UNKNOWN
        if user not in members:
            return Membership.ABSENT
        info = await self._users.get(user, RIGHTS_AGE)
        if info.get("deleted"):
            return Membership.ABSENT
        # A visitor by Slack Connect may be an admin, but of another workspace.
        if self._is_local(info) and (info.get("is_admin") or info.get("is_owner")):
            return Membership.ADMIN
        return Membership.MEMBER

    async def why_cannot_post(self, channel: Channel) -> str | None:
        if channel.name.startswith("mpdm-"):
            return "I can't post in a group message. Ask in a channel, or in a message to me."
        info = await self._channels.get(channel.id, RIGHTS_AGE)
        if info.get("is_archived") or info.get("is_read_only"):
            return "This channel is archived or read-only, so I can't post here. Ask in another."
        if not info or info.get("is_member") is False:
            self._channels.forget(channel.id)  # the invitation may come within seconds
            invite = f"/invite @{self.bot.handle}"
            return f"I'm not in this channel yet. Send {invite} here, then try again."
        return None

    async def close(self) -> None:
        for cache in (self._users, self._channels, self._members, self._directs):
            await cache.close()

    def _is_local(self, user: Info) -> bool:
        teams = (user.get("enterprise_user") or {}).get("teams") or ()
        return user.get("team_id") == self.bot.tenant or self.bot.tenant in teams

    async def _fetch_user(self, user: str) -> Info:
        try:
            return dict((await self.api.call(self.api.client.users_info(user=user)))["user"])
        except (RejectedError, UnreachableError):
            return {}

    async def _fetch_channel(self, channel: str) -> Info:
        try:
            response = await self.api.call(self.api.client.conversations_info(channel=channel))
        except (RejectedError, UnreachableError):
            return {}
        return dict(response["channel"])

    async def _fetch_members(self, channel: str) -> frozenset[str] | None:
        members: set[str] = set()
        cursor = None
        while True:
            ask = self.api.client.conversations_members(channel=channel, cursor=cursor, limit=PAGE)
            try:
                page = await self.api.call(ask)
            except (RejectedError, UnreachableError):
                return None
            members.update(page["members"])
            cursor = (page.get("response_metadata") or {}).get("next_cursor")
            if not cursor:
                return frozenset(members)

    async def _fetch_direct(self, user: str) -> str:
        response = await self.api.call(self.api.client.conversations_open(users=user))
        return str(response["channel"]["id"])


async def _quickly(cache: Cache[T], key: str) -> T | None:
    if cache.has(key, NAMES_AGE):
        return cache.last(key)
    try:
        async with asyncio.timeout(NAME_SECONDS):
            return await cache.get(key, NAMES_AGE)
    except (TimeoutError, *FAILURES):
        return None
