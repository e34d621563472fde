"""Decides where each reply goes, so that no adapter has to."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.chat import stamps
from bot.chat.context import ChatContext
from bot.core import notify
from bot.core.context import UnitOfWork
from bot.messages import (
    BUTTON_BYTES,
    POPUP_LENGTH,
    Address,
    Audience,
    Button,
    Delivery,
    Manner,
    Outgoing,
    Reply,
    Sender,
    line,
)
from bot.store.repositories.outbox import OutboxEntry
from domain.people import Identity
from domain.spaces import Space

REPLY_LASTS = timedelta(days=1)
# The start parameter of a link that brings someone to the replies held for them.
COLLECT = "collect"


@dataclass
class Addressed:
    entries: list[OutboxEntry] = field(default_factory=list)
    held: list[OutboxEntry] = field(default_factory=list)  # until the sender opens the direct chat
    popup: str | None = None
    open_direct: str | None = None
    diverted: bool = False  # something asked in a channel is answered in the direct chat


def address(ctx: ChatContext, replies: Iterable[Reply]) -> Addressed:
    """Where a platform cannot whisper, what is private goes by pop-up or direct chat."""
    out = Addressed()
    here, me = ctx.here.id, ctx.identity.id
    for reply in replies:
        if not ctx.here.is_channel:
            out.entries.append(_entry(ctx, reply, None, me))
        elif reply.audience is Audience.EVERYONE:
            out.entries.append(_entry(ctx, reply, here, None))
        elif ctx.traits.whispers:
            out.entries.append(_entry(ctx, reply, here, me))
        elif ctx.pressed and (popup := _popup(reply)):
            out.popup = popup
        elif reply.audience is Audience.QUIET and not ctx.looked_elsewhere:
            out.entries.append(_entry(ctx, reply, here, None))
        else:
            _divert(ctx, reply, out)
    if out.held and ctx.pressed:
        out.popup, out.open_direct = None, COLLECT
    elif out.held:
        out.entries.append(_entry(ctx, _invitation(ctx), here, None))
    elif out.diverted and ctx.pressed:
        out.popup = out.popup or "I have replied in our direct chat."
    return out


def send_direct(work: UnitOfWork, to: Sender, text: str, key: str) -> None:
    """Queue a reply once per `key`. Like any other, it waits until they can be reached."""
    if account := work.tx.people.find(to.platform, to.tenant, to.id):
        reply = Reply(tuple(map(line, text.split("\n"))))
        notify.to_identity(work, account, reply, key, lasts=REPLY_LASTS)


def has_long_buttons(reply: Reply) -> bool:
    return any(_too_long(button) for row in reply.buttons for button in row)


def fit_buttons(work: UnitOfWork, reply: Reply, person_id: int | None) -> Reply:
    """Stamp each command, and swap one that is too long for a button for a stored token."""

    def fit(button: Button) -> Button:
        if not _too_long(button):
            return button
        return replace(
            button, command=work.tx.conversations.token_for(button.command, person_id, work.now)
        )

    rows = stamps.add(work, reply).buttons
    if reply.page and work.policy.public:
        rows += ((Button("Open in browser", "", url=work.policy.web_url + reply.page),),)
    return replace(reply, buttons=tuple(tuple(map(fit, row)) for row in rows), page=None)


def delivery(
    entry: OutboxEntry, reply: Reply, space: Space | None, account: Identity | None
) -> Delivery:
    """The platform's ids are filled in only now, since a chat's can change while an entry waits."""
    to = Address(
        platform=entry.platform,
        tenant=space.tenant if space else account.tenant if account else "",
        channel=space.external_id if space else None,
        user=account.external_id if account else None,
        thread=entry.thread,
    )
    message = Outgoing(
        to, reply, replaces=entry.replaces, edit_only=entry.edit_only, respond_to=entry.respond_to
    )
    return Delivery(message, entry.place, entry.id, entry.parts_sent, entry.attempts)


def _too_long(button: Button) -> bool:
    return len(button.command.encode()) > BUTTON_BYTES


def _entry(
    ctx: ChatContext, reply: Reply, space_id: int | None, identity_id: int | None
) -> OutboxEntry:
    incoming = ctx.incoming
    replaces = incoming.message_id if reply.manner is Manner.REPLACE and ctx.pressed else None
    return OutboxEntry(
        platform=ctx.identity.platform,
        space_id=space_id,
        identity_id=identity_id,
        content=reply,
        expires_at=ctx.now + REPLY_LASTS,
        thread=incoming.thread,
        replaces=replaces,
        respond_to=incoming.respond_to,
    )


def _popup(reply: Reply) -> str | None:
    if reply.popup is not None:
        text = reply.popup
    elif not reply.buttons and not reply.chart and not reply.file:
        text = reply.text
    else:
        return None
    return text if len(text.encode("utf-16-le")) // 2 <= POPUP_LENGTH else None


def _divert(ctx: ChatContext, reply: Reply, out: Addressed) -> None:
    account = ctx.identity
    entry = OutboxEntry(account.platform, None, account.id, reply, ctx.now + REPLY_LASTS)
    reachable = (account.has_direct_chat or ctx.traits.writes_first) and not account.paused
    (out.entries if reachable else out.held).append(entry)
    out.diverted = True


def _invitation(ctx: ChatContext) -> Reply:
    return Reply(
        (line(ctx.person.name, ", my reply is private. Open our chat and press Start to see it."),),
        buttons=((Button("See my reply", COLLECT, opens_direct=True),),),
        audience=Audience.EVERYONE,
    )
