"""The rate limit across processes. Each also counts for itself, before it asks the database."""

import hashlib
from datetime import timedelta

from bot.chat.context import ChatContext
from bot.core.context import Actor, UnitOfWork
from bot.messages import Sender, Via

MINUTE = timedelta(minutes=1)


class RateLimitError(Exception):
    """The sender is over the limit, counting what other processes took."""


def receive(ctx: ChatContext) -> bool:
    """Store a message's idempotency key, and count it. False if the key is known."""
    receipt = ctx.key, ctx.now, ctx.incoming.wording
    if not _applies(ctx) or ctx.incoming.via is Via.HOME:
        return ctx.tx.receipts.add(*receipt)
    is_new, in_time = ctx.tx.rates.take(
        _who(ctx.incoming.sender), ctx.now - MINUTE, ctx.policy.rate_limit, *receipt
    )
    if is_new and not in_time:
        raise RateLimitError
    return is_new


def count(actor: Actor) -> None:
    """Count a write that came by another front end, and has a receipt of its own."""
    if _applies(actor):
        account, limit = actor.identity, actor.policy.rate_limit
        who = _who(Sender(account.platform, account.tenant, account.external_id, ""))
        if not actor.tx.rates.take(
            who, actor.now - MINUTE, limit, f"counted:{actor.key}", actor.now, None
        )[1]:
            raise RateLimitError


def check(ctx: ChatContext) -> None:
    """Look ahead, to spare slow work whose reply would be refused."""
    if (
        _applies(ctx)
        and ctx.tx.rates.used(_who(ctx.incoming.sender), ctx.now - MINUTE) >= ctx.policy.rate_limit
    ):
        raise RateLimitError


def _applies(ctx: UnitOfWork) -> bool:
    # On SQLite one process serves a platform, so its own count is the whole.
    return bool(ctx.policy.rate_limit) and not ctx.tx.is_sqlite


def _who(sender: Sender) -> str:
    """The row outlives /forgetme until it is pruned, or that would reset the count."""
    return hashlib.sha256(f"{sender.platform}:{sender.tenant}:{sender.id}".encode()).hexdigest()
