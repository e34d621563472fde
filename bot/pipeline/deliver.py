"""Addresses a command's replies, and stores them with the change that they report."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import audience, offers, stamps, steps
from bot.chat.context import ChatContext
from bot.features.accounts.actions import linking
from bot.messages import BUTTON_BYTES, Delivery, Form, Handled, Incoming, Reply, Via, line
from bot.pipeline import kept
from bot.store.repositories.outbox import LEASE, OutboxEntry

SHORTCUT = "/from_message"  # it brings a field, but has no form to show errors in


def deliver(ctx: ChatContext, said: Sequence[Reply | Form], command: str) -> Handled:
    incoming, stores = ctx.incoming, not ctx.tx.unsaved
    form = next((each for each in said if isinstance(each, Form)), None)
    replies = [each for each in said if isinstance(each, Reply)]
    if form and not (incoming.can_open_form or incoming.via is Via.FORM):
        replies.insert(0, steps.begin(ctx, form))
        form = None
    if incoming.via is not Via.HOME:
        ctx.remember(offer=offers.offer_in(replies, ctx.now))
    if stores:
        replies = [audience.fit_buttons(ctx, reply, ctx.person.id) for reply in replies]
    else:
        replies = [_without_long_buttons(stamps.add(ctx, reply)) for reply in replies]
    if incoming.via is Via.HOME:
        return Handled(incoming, home=tuple(replies), command=command)
    out = audience.address(ctx, replies)
    if stores:
        _save_conversations(ctx, diverted=out.diverted)
    for entry in out.held:
        ctx.tx.outbox.add(entry, ctx.now, held=True)
    deliveries = [_queued(ctx, entry) for entry in out.entries]
    if ctx.leaving:
        # The farewell has its address by now, and nothing is left to store it under.
        ctx.tx.jobs.cancel(kept.MESSAGE, ctx.person.id)
        linking.erase(ctx)
        deliveries = [replace(each, place="", outbox_id=None) for each in deliveries]
    exposed = ctx.typed_an_answer and incoming.visible
    return Handled(
        incoming, tuple(deliveries), out.popup, out.open_direct, exposed, form, command=command
    )


def form_errors(incoming: Incoming, field: str | None, message: str) -> dict[str, str]:
    """Key a refusal by its field, or by "" if it is about the whole. Empty with no form."""
    if incoming.via is not Via.FORM or not incoming.fields or incoming.text == SHORTCUT:
        return {}
    if len(incoming.fields) == 1:
        return dict.fromkeys(incoming.fields, message)
    return {field if field and field in incoming.fields else "": message}


def _without_long_buttons(reply: Reply) -> Reply:
    """Their commands would have to be stored."""
    if not audience.has_long_buttons(reply):
        return reply
    rows = (
        tuple(each for each in row if len(each.command.encode()) <= BUTTON_BYTES)
        for row in reply.buttons
    )
    note = line("Some buttons are missing, because I can't save anything just now.")
    return replace(reply, body=(*reply.body, note), buttons=tuple(filter(None, rows)))


def _queued(ctx: ChatContext, entry: OutboxEntry) -> Delivery:
    """The entry is leased to this process, which sends it as soon as it has been committed."""
    assert isinstance(entry.content, Reply)
    space, account = (
        ctx.here if entry.space_id else None,
        ctx.identity if entry.identity_id else None,
    )
    delivery = audience.delivery(entry, entry.content, space, account)
    if ctx.tx.unsaved or entry.content.unstored:
        return replace(delivery, behind=max(ctx.tx.outbox.under_way(entry.place), default=None))
    until = ctx.now + LEASE
    row_id, behind = ctx.tx.outbox.add_leased(entry, ctx.now, until)
    return replace(delivery, outbox_id=row_id, leased_until=until, behind=behind)


def _save_conversations(ctx: ChatContext, *, diverted: bool) -> None:
    changes, direct = ctx.conversation.changes_since(ctx.stored), ctx.direct
    states = {ctx.here.id: ctx.conversation} if changes else {}
    if changes and diverted:
        # The reply landed in the direct chat, so that is where the person will carry on.
        direct = replace(replace(direct, step=None), **changes)
    if direct != ctx.stored_direct:
        states[ctx.direct_id] = direct
    if states:
        ctx.tx.conversations.save_each(ctx.identity.id, states, ctx.now)
