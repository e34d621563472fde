"""Everything that is one person's, for moving to another person or for erasing."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.base import Repository
from bot.store.repositories.outbox import place
from bot.store.schema.columns import metadata
from bot.store.schema.groups import market, question_group, series
from bot.store.schema.tables import (
    act,
    answer,
    card,
    identity,
    person,
    question,
    space,
)
from bot.store.schema.web import credential


class PersonData(Repository):
    def answered(self, person_id: int) -> list[int]:
        """The questions whose scores or counts rest on this person."""
        query = sa.select(answer.c.question_id).where(answer.c.person_id == person_id)
        return sorted(self._run(query.distinct()).scalars())

    def merge(self, kept: int, gone: int, spaces: tuple[int, int], at: datetime) -> None:
        """Give one person all of another's. `spaces` are their direct chats, in the same order."""
        self._keep_earlier_training_answers(kept, gone, at)
        for table in (question, act, question_group, series, market, credential):
            self._run(
                table.update().where(table.c.space_id == spaces[1]).values(space_id=spaces[0])
            )
        self._run(space.delete().where(space.c.id == spaces[1]))
        # Found from the schema, so that a table added later cannot be left behind.
        for table in metadata.sorted_tables:
            for owner in (key.parent for key in table.foreign_keys if key.column is person.c.id):
                self._drop_clashes(owner, kept, gone)
                self._run(table.update().where(owner == gone).values({owner: kept}))
        self._run(person.delete().where(person.c.id == gone))

    def erase(self, person_id: int, direct_space_id: int) -> None:
        """Foreign keys take what was theirs, and leave their deeds in shared spaces unsigned."""
        chats = [place(None, row.id) for row in self._select(identity, person_id=person_id)]
        self._run(card.delete().where(card.c.place.in_(chats)))
        self._run(space.delete().where(space.c.id == direct_space_id))
        self._run(person.delete().where(person.c.id == person_id))

    def _keep_earlier_training_answers(self, kept: int, gone: int, at: datetime) -> None:
        rows = self._select(answer, person_id=[kept, gone], training=True)
        seen = set()
        for row in sorted(rows, key=lambda row: (row.given_at, row.id)):
            if row.question_id in seen:
                self._update(answer, row.id, training=None, undone_at=at)
            seen.add(row.question_id)

    def _drop_clashes(self, owner: sa.Column[Any], kept: int, gone: int) -> None:
        """Where a unique key allows a person one row and both have one, the kept person's stays."""
        table, other = owner.table, owner.table.alias()
        for key in table.constraints:
            if isinstance(key, sa.PrimaryKeyConstraint | sa.UniqueConstraint) and owner.name in key:
                same = [other.c[each.name] == each for each in key.columns if each is not owner]
                held = sa.exists().where(other.c[owner.name] == kept, *same)
                self._run(table.delete().where(owner == gone, held))
