"""The adapter's notes on where something began. Another process, or release, may read them."""

import json
from dataclasses import dataclass

from bot.messages import Incoming


@dataclass(frozen=True)
class Origin:
    """Where a slash command was typed or a button pressed: `Incoming.respond_to`."""

    url: str  # Slack's response URL: good for five messages in half an hour
    user: str
    channel: str
    ephemeral: str | None = None  # the pressed message, if only this person can see it

    def pack(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def unpack(cls, note: str | None) -> "Origin | None":
        return cls(**json.loads(note)) if note else None


@dataclass(frozen=True)
class Opening:
    """Where a view was opened: its `private_metadata`, since a submission does not say."""

    tenant: str
    home: bool = False
    channel: str | None = None
    channel_name: str = ""
    thread: str | None = None
    respond_to: str | None = None
    command: str = ""  # what Submit runs

    @classmethod
    def of(cls, incoming: Incoming, *, home: bool) -> "Opening":
        where = incoming.channel
        channel, name = (where.id, where.name) if where else (None, "")
        tenant = incoming.sender.tenant
        return cls(tenant, home, channel, name, incoming.thread, incoming.respond_to)

    def pack(self) -> str:
        return json.dumps(vars(self), ensure_ascii=False)

    @classmethod
    def unpack(cls, note: str) -> "Opening":
        return cls(**json.loads(note))
