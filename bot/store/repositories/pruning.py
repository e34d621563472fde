"""Removes rows that have done their job.

Each table is walked by its key, a stretch at a time. So a step is short however much has piled
up, and no command pays for an index that only pruning would use.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.base import Repository
from bot.store.repositories.outbox import PAYLOAD_VERSION, State
from bot.store.schema.imports import upload
from bot.store.schema.tables import action, conversation, job, link, outbox, rate_window, receipt
from bot.store.schema.web import credential, request_key
from domain.uploads import Stage

STRETCH = 1000

Key = int | str


@dataclass(frozen=True)
class Stretch:
    """The rows whose key is past `after` and at most `last`. None leaves that end open."""

    table: sa.Table
    after: Key | None
    last: Key | None

    @property
    def bounds(self) -> list[sa.ColumnElement[bool]]:
        key = _key(self.table)
        return [
            *([] if self.after is None else [key > self.after]),
            *([] if self.last is None else [key <= self.last]),
        ]


class Pruning(Repository):
    """Each method prunes the stretch past `after`, and returns its end: None at the table's."""

    def receipts(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(receipt, after), receipt.c.received_at < before)

    def rates(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(rate_window, after), rate_window.c.updated_at < before)

    def links(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(link, after), link.c.expires_at < before)

    def credentials(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(credential, after), credential.c.expires_at < before)

    def requests(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(request_key, after), request_key.c.created_at < before)

    def conversations(self, after: Key | None, before: datetime) -> Key | None:
        return self._delete(self._stretch(conversation, after), conversation.c.updated_at < before)

    def tokens(self, after: Key | None, before: datetime, shared: datetime) -> Key | None:
        made, nobodys = action.c.created_at, action.c.person_id.is_(None)
        old = sa.or_(~nobodys & (made < before), nobodys & (made < shared))
        return self._delete(self._stretch(action, after), old)

    def jobs(self, after: Key | None, before: datetime, kinds: Collection[str]) -> Key | None:
        old = (job.c.done_at < before) & job.c.kind.in_(list(kinds))
        return self._delete(self._stretch(job, after), old)

    def entries(
        self, after: Key | None, expired: datetime, before: datetime, remembered: str
    ) -> Key | None:
        """Drop what expired unsent, then delete what is finished and expired before `before`.

        A dropped entry whose key starts with `remembered` stays, without its words.
        """
        stretch, over = self._stretch(outbox, after), (State.SENT, State.DROPPED)
        finished = outbox.c.state.in_(over)
        unsent = outbox.update().where(*stretch.bounds, ~finished, outbox.c.expires_at < expired)
        self._run(unsent.values(state=State.DROPPED, payload={"version": PAYLOAD_VERSION}))
        needless = sa.or_(
            outbox.c.key.is_(None),  # nothing asks after it, and it prevents no repeat
            (outbox.c.expires_at < before)
            & ((outbox.c.state == State.SENT) | ~outbox.c.key.startswith(remembered)),
        )
        return self._delete(stretch, finished & needless)

    def abandoned_upload(self, before: datetime) -> int | None:
        """Lock one that has been due since before then, and never became part of a record."""
        left = (upload.c.due_at < before, upload.c.stage != Stage.IMPORTED)
        query = sa.select(upload.c.id).where(*left).order_by(upload.c.due_at).limit(1)
        return self._run(query.with_for_update(skip_locked=True)).scalar()

    def _stretch(self, table: sa.Table, after: Key | None) -> Stretch:
        key = _key(table)
        rest = sa.select(key).where(*Stretch(table, after, None).bounds).order_by(key)
        return Stretch(table, after, self._run(rest.offset(STRETCH - 1).limit(1)).scalar())

    def _delete(self, stretch: Stretch, old: sa.ColumnElement[bool]) -> Key | None:
        self._run(stretch.table.delete().where(*stretch.bounds, old))
        return stretch.last


def _key(table: sa.Table) -> sa.Column[Any]:
    return next(iter(table.primary_key))
