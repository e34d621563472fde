"""Sent messages that stand for a question. A live one is kept up to date."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from types import ModuleType
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.base import Repository
from bot.store.repositories.outbox import State
from bot.store.schema.columns import Id
from bot.store.schema.tables import card, outbox, question, space

_EDITS = sa.select(outbox.c.id).where(
    outbox.c.place == card.c.place + "/" + card.c.message_id, outbox.c.state == State.WAITING
)
_WAITING = (
    _EDITS.where(outbox.c.leased_until.is_(None)).limit(1).with_for_update(read=True, of=outbox)
)
_ID, _SAME = sa.bindparam("id", type_=Id), question.alias("same")
# The members of a group share a card.
_SHARING = sa.union(
    sa.select(_ID),
    sa.select(_SAME.c.id)
    .join(question, question.c.group_id == _SAME.c.group_id)
    .where(question.c.id == _ID),
)
_TO_REFRESH = (
    sa.select(
        card,
        space.c.platform,
        _EDITS.exists().label("sending"),
        _WAITING.scalar_subquery().label("waiting"),
    )
    .join(space, space.c.id == sa.cast(sa.func.rtrim(card.c.place, "/"), Id))
    .where(card.c.question_id.in_(_SHARING), card.c.live)
)


@dataclass(frozen=True)
class Card:
    place: str
    message_id: str
    question_id: int
    live: bool = False
    thread: str | None = None
    edited_at: datetime | None = None


class Cards(Repository):
    def save(self, *shown: Card) -> None:
        """The card of a question that has since been erased is left out."""
        self._run(_saving(self._dialect), [vars(each) for each in shown])

    def get(self, place: str, message_id: str) -> Card | None:
        rows = self._select(card, place=place, message_id=message_id)
        return Card(**rows[0]._mapping) if rows else None

    def live(self, question_id: int) -> list[Card]:
        return [
            Card(**row._mapping) for row in self._select(card, question_id=question_id, live=True)
        ]

    def forget(self, place: str) -> None:
        self._run(card.delete().where(card.c.place == place))

    def to_refresh(self, question_id: int) -> list[tuple[Card, str, bool]]:
        """The live cards with no edit waiting, with their platform and whether one is being sent.

        A waiting edit is locked, so that it is worded only after this transaction has committed.
        """
        rows = self._run(_TO_REFRESH, {"id": question_id})
        return [(Card(*row[:-3]), row.platform, row.sending) for row in rows if row.waiting is None]


@cache
def _saving(dialect: ModuleType) -> Any:
    values = sa.select(*(sa.bindparam(each.name, type_=each.type) for each in card.c))
    asked = sa.exists().where(question.c.id == values.selected_columns[2])
    insert = dialect.insert(card).from_select(card.c, values.where(asked))
    changes = {each.name: insert.excluded[each.name] for each in card.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=card.primary_key, set_=changes)
