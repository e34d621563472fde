"""What the bot needs from a prediction market, and from a site that it syncs to."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol


@dataclass(frozen=True)
class Market:
    """A yes/no market has no `options`, and the answer ids YES and NO."""

    text: str
    address: str
    options: tuple[str, ...]
    answer_ids: tuple[str, ...]
    chances: tuple[float, ...]
    closes_at: datetime | None
    other: int | None = None  # the option that later ones are split from
    resolved: bool = False
    resolved_at: datetime | None = None
    winner: str | None = None  # an answer id; None if it was cancelled or shared out
    cancelled: bool = False


class UnusableMarketError(Exception):
    """Says why, in words for whoever asked."""


class Markets(Protocol):
    async def read(self, slug: str) -> Market:
        """Raises `UnusableMarketError`, or `TransientError` where trying again may help."""


class SyncTarget(Protocol):
    async def post(self, message_id: str, message: Mapping[str, Any]) -> None:
        """Raises `TransientError` unless the site has accepted it."""


@dataclass(frozen=True)
class Outside:
    markets: Markets | None = None
    sync: SyncTarget | None = None
