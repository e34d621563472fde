"""Filters as SQL."""

from collections.abc import Collection, Iterator
from datetime import datetime

import sqlalchemy as sa

from bot.store.imported import Imported
from bot.store.rows import Rows, chunks
from bot.store.statements import Statement
from bot.store.tables import answer, question, space, tag
from domain.filters import Filters, Status, Type

Condition = sa.ColumnElement[bool]

_IN_WORKSPACE = (
    sa.select(space.c.id)
    .where(space.c.platform == sa.bindparam("platform"), space.c.tenant == sa.bindparam("tenant"))
    .limit(sa.bindparam("most", type_=sa.Integer))
    .offset(sa.literal_column("0"))
)
_IN_USE = sa.select(space.c.id).where(
    space.c.id.in_(sa.bindparam("spaces", expanding=True)),
    sa.exists().where(question.c.space_id == space.c.id),
)
_CHANNELS = Statement(_IN_WORKSPACE)
_LAST_ASKED_IN = Statement(
    _IN_WORKSPACE.where(space.c.last_card_id.is_not(None)).order_by(space.c.last_card_id.desc())
)


class Search(Rows):
    """Finds question ids. The caller turns `Filters.space` into spaces that the person may see."""

    def questions(
        self,
        spaces: Collection[int],
        filters: Filters,
        person_id: int | None,
        at: datetime,
        *,
        bank: bool = False,
    ) -> list[int]:
        """Oldest first. The bank's thousands are left out unless asked for."""
        wanted = [
            *conditions(filters, person_id, at),
            *([] if bank else [question.c.number.is_not(None)]),
        ]
        return self._ids(question.c.space_id.in_(spaces), *wanted)

    def answered(
        self, person_id: int, filters: Filters, at: datetime, spaces: Collection[int] | None = None
    ) -> list[int]:
        """Those that a person has answered, in any space unless some are given.

        Imported ones come first. They are never available, so a prompt's search finds none.
        """
        imported = Imported(self._connection).latest(person_id, filters, spaces)
        return imported + self.answered_here(person_id, filters, at, spaces)

    def answered_here(
        self, person_id: int, filters: Filters, at: datetime, spaces: Collection[int] | None
    ) -> list[int]:
        own = sa.select(answer.c.question_id).where(
            answer.c.person_id == person_id, answer.c.undone_at.is_(None)
        )
        within = [] if spaces is None else [question.c.space_id.in_(spaces)]
        return self._ids(question.c.id.in_(own), *within, *conditions(filters, person_id, at))

    def resolved(self, spaces: Collection[int], filters: Filters, at: datetime) -> list[int]:
        """Scored forecast questions, in the order that their outcomes became known."""
        known = question.c.resolved_at
        query = sa.select(question.c.id).where(
            question.c.space_id.in_(spaces),
            ~question.c.deleted,
            ~question.c.training,
            known >= filters.since if filters.since else known.is_not(None),
            *([known < filters.until] if filters.until else []),
            *conditions(filters, None, at),
        )
        return list(self._run(query.order_by(known, question.c.id)).scalars())

    def unresolved(self, spaces: Collection[int]) -> list[int]:
        return self._ids(
            question.c.space_id.in_(spaces),
            question.c.resolved_at.is_(None),
            question.c.voided_at.is_(None),
        )

    def spaces_in_use(self, spaces: Collection[int]) -> set[int]:
        found = (self._run(_IN_USE, {"spaces": some}).scalars() for some in chunks(spaces))
        return {each for some in found for each in some}

    def busiest_channels(self, platform: str, tenant: str, most: int) -> list[int]:
        """All of a workspace's channels, or if there are too many, those last asked in."""
        given = {"platform": platform, "tenant": tenant}
        found = self._quick(_CHANNELS, **given, most=most + 1)
        if len(found) > most:
            found = self._quick(_LAST_ASKED_IN, **given, most=most)
        return [row.id for row in found]

    def _ids(self, *wanted: Condition) -> list[int]:
        query = sa.select(question.c.id).where(~question.c.deleted, *wanted).order_by(question.c.id)
        return list(self._run(query).scalars())


def conditions(filters: Filters, person_id: int | None, at: datetime) -> Iterator[Condition]:
    for word in filters.words:
        yield question.c.folded_text.contains(word.casefold(), autoescape=True)
    if filters.type in (Type.TRAINING, Type.FORECAST):
        yield question.c.training == (filters.type is Type.TRAINING)
    if filters.kinds is not None:
        yield question.c.kind.in_(sorted(filters.kinds))
    for name in filters.tags:
        yield sa.exists().where(tag.c.question_id == question.c.id, tag.c.name == name)
    if filters.set_name is not None:
        folded = filters.set_name.casefold()
        yield question.c.folded_set == (None if folded == "none" else folded)
    if filters.stake is not None:
        yield question.c.stake == filters.stake
    if filters.status not in (None, Status.ALL):
        yield _status(filters.status, person_id, at)


def _status(status: Status | None, person_id: int | None, at: datetime) -> Condition:
    answered = sa.exists().where(
        answer.c.question_id == question.c.id,
        answer.c.person_id == person_id,
        answer.c.undone_at.is_(None),
    )
    available = sa.and_(
        question.c.voided_at.is_(None),
        ~question.c.retired,
        question.c.closes_at.is_(None) | (question.c.closes_at > at),
        (question.c.training & ~answered)
        | (~question.c.training & question.c.resolved_at.is_(None)),
    )
    if status is Status.UNANSWERED:
        return available & ~answered
    return available if status is Status.AVAILABLE else ~available
