"""Manifold's public API, read only: `docs/docs/api.md` in manifoldmarkets/manifold."""

from contextlib import aclosing
from datetime import UTC, datetime
from functools import partial
from typing import Annotated
from urllib.parse import quote

from pydantic import Field, TypeAdapter

from adapters.feeds.reading import Shape, parse
from adapters.feeds.web import Web
from bot.ports.chat import Clock
from bot.ports.feeds import NoFigureError
from bot.ports.outside import Market, UnusableMarketError
from domain.characters import cite

HOST = "https://api.manifold.markets"
Chance = Annotated[float, Field(ge=0, le=1)]
_SHAPES = {
    "MULTIPLE_CHOICE": "a market in which several answers can win",
    "FREE_RESPONSE": "a free-response market",
    "POLL": "a poll",
    "BOUNTIED_QUESTION": "a bounty",
    "STONK": "a stock",
    "DATE": "a date market",
    **dict.fromkeys(("NUMERIC", "PSEUDO_NUMERIC", "NUMBER", "MULTI_NUMERIC"), "a numeric market"),
}
_LAST_MILLISECOND = 1e14  # about the year 5000: people set later closes to mean never


class _Answer(Shape):
    id: str
    text: str
    probability: Chance
    is_other: bool = Field(default=False, alias="isOther")


class _Kind(Shape):
    kind: str = Field(alias="outcomeType")
    one_wins: bool = Field(default=False, alias="shouldAnswersSumToOne")


class _Market(Shape):
    question: str
    url: str
    probability: Chance | None = None
    answers: list[_Answer] = Field(default_factory=list)
    closes: float | None = Field(default=None, alias="closeTime")
    resolved: bool = Field(alias="isResolved")
    resolution: str | None = None
    resolved_at: float | None = Field(default=None, alias="resolutionTime")


class Manifold:
    def __init__(self, root: str, contact: str | None, clock: Clock, seconds: float = 10) -> None:
        # A redirect would take the request to a host that the operator did not name.
        self._web = partial(Web, root, contact, clock, seconds, redirects=False)

    async def read(self, slug: str) -> Market:
        try:
            async with aclosing(self._web()) as web:
                return _market(await web.get(HOST, f"/v0/slug/{quote(slug, safe='')}"))
        except NoFigureError as error:
            missing = str(error) == "HTTP 404"
            why = (
                "Manifold has no such market."
                if missing
                else f"I could not read Manifold's reply: {error}."
            )
            raise UnusableMarketError(why) from None


def _market(reply: str) -> Market:
    kind = parse(TypeAdapter(_Kind), reply)
    if kind.kind != "BINARY" and not (kind.kind == "MULTIPLE_CHOICE" and kind.one_wins):
        shape = _SHAPES.get(kind.kind, f"a market of the type {cite(kind.kind)}")
        raise UnusableMarketError(
            f"That is {shape}. I can follow a yes/no or a single-winner market."
        )
    found = parse(TypeAdapter(_Market), reply)
    answers = [] if kind.kind == "BINARY" else found.answers
    chances = [each.probability for each in answers]
    if kind.kind == "BINARY" and found.probability is not None:
        chances = [found.probability, 1 - found.probability]
    if not sum(chances) or (found.resolved and not found.resolution):
        raise NoFigureError("it has no probability, or no outcome")
    ids = tuple(each.id for each in answers) or ("YES", "NO")
    return Market(
        text=found.question,
        address=found.url,
        options=tuple(each.text for each in answers),
        answer_ids=ids,
        chances=tuple(chances),
        closes_at=_instant(found.closes),
        other=next((at for at, each in enumerate(answers) if each.is_other), None),
        resolved=found.resolved,
        resolved_at=_instant(found.resolved_at),
        winner=found.resolution if found.resolution in ids else None,
        cancelled=found.resolution == "CANCEL",
    )


def _instant(milliseconds: float | None) -> datetime | None:
    if milliseconds is None or not 0 < milliseconds < _LAST_MILLISECOND:
        return None
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
