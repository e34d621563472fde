"""Groups of questions, series, and followed markets."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.records import from_json, to_json
from bot.store.repositories.base import LeasedRepository, Repository
from bot.store.schema.groups import market, question_group, series
from domain.drafts import Draft
from domain.groups import Group, Terms
from domain.series import Series, SeriesTerms


class Groups(Repository):
    def add(self, new: Group) -> Group:
        return replace(new, id=self._insert(question_group, **_columns(new)))

    def save(self, changed: Group) -> None:
        self._update(question_group, changed.id, **_columns(changed))

    def where(self, *, lock: bool = False, **equal: Any) -> list[Group]:
        return [
            Group(row.id, row.space_id, from_json(Terms, row.terms), row.condition_id, row.about_id)
            for row in self._select(question_group, lock=lock, **equal)
        ]


def _columns(group: Group) -> dict[str, Any]:
    links = {name: getattr(group, name) for name in ("space_id", "condition_id", "about_id")}
    return {**links, "terms": to_json(group.terms)}


class AllSeries(Repository):
    def add(self, space_id: int, author_id: int, terms: SeriesTerms) -> Series:
        made = self._insert(series, space_id=space_id, author_id=author_id, terms=to_json(terms))
        return Series(made, space_id, author_id, terms)

    def find(self, series_id: int, *, lock: bool = False) -> Series | None:
        for row in self._select(series, id=series_id, lock=lock):
            return Series(row.id, row.space_id, row.author_id, from_json(SeriesTerms, row.terms))
        return None

    def change(self, old: Series, **terms: Any) -> Series:
        new = replace(old, terms=replace(old.terms, **terms))
        self._update(series, old.id, terms=to_json(new.terms))
        return new


@dataclass(frozen=True)
class MarketTerms:
    slug: str
    draft: Draft  # the keys that were typed; the market gives the rest
    answer_ids: tuple[str, ...] = ()  # the market's own, for each option
    other: int | None = None  # the option that stands for answers which are added later


@dataclass(frozen=True)
class Followed:
    id: int
    space_id: int
    question_id: int | None
    asker_id: int | None
    terms: MarketTerms
    attempts: int
    turn: int


class Markets(LeasedRepository):
    leased = market

    def add(self, space_id: int, asker_id: int, terms: MarketTerms, at: datetime) -> None:
        self._insert(market, space_id=space_id, asker_id=asker_id, terms=to_json(terms), due_at=at)

    def unread(self, asker_id: int) -> int:
        return sum(row.question_id is None for row in self._select(market, asker_id=asker_id))

    def any_due(self, at: datetime) -> bool:
        return (
            self._run(sa.select(market.c.id).where(market.c.due_at <= at).limit(1)).first()
            is not None
        )

    def claim(self, at: datetime, until: datetime) -> Followed | None:
        """Someone is waiting for a market that has no question yet, so it goes first."""
        order = (market.c.question_id.is_not(None), market.c.due_at)
        row = self._claim(
            market.select().where(market.c.due_at <= at).order_by(*order).limit(1), until
        )
        if row is None:
            return None
        del row["due_at"]
        row["terms"] = from_json(MarketTerms, row["terms"])
        return Followed(**row)

    def note_asked(self, followed: Followed, question_id: int, terms: MarketTerms) -> None:
        self._update(market, followed.id, question_id=question_id, terms=to_json(terms))

    def remove(self, followed: Followed) -> None:
        self._run(market.delete().where(market.c.id == followed.id))
