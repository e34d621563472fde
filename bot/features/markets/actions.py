"""Asking for a market to be followed. The worker reads it, and then asks its question."""

from bot.core import access
from bot.core.context import Actor
from bot.features.forecasts.queries import rights
from bot.store.repositories.groups import MarketTerms
from domain.drafts import Draft
from domain.errors import Conflict, Forbidden, Invalid

MOST_UNREAD = 5  # for one account


def follow(actor: Actor, space_id: int, slug: str, draft: Draft) -> None:
    """The market gives the draft's wording, kind and options, and its close if it has none."""
    space = access.require_space(actor, space_id)
    if rights.needs_review(actor, space):
        raise Forbidden(f"In {space.name}, only a moderator can follow a market.")
    if draft.truth is not None:
        raise Invalid("A market has no truth until it resolves.", field="truth")
    access.require_postable(actor, space)
    if actor.tx.markets.unread(actor.identity.id) >= MOST_UNREAD:
        raise Conflict(f"I am still reading {MOST_UNREAD} markets for you. Let me finish first.")
    actor.tx.markets.add(space.id, actor.identity.id, MarketTerms(slug, draft), actor.now)
