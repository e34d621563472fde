"""Messages waiting to be sent, committed together with whatever caused them."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bot.messages import File, Reply
from bot.store.rows import Rows, from_json, to_json
from bot.store.tables import Instant, outbox

PAYLOAD_VERSION = 1


class State(StrEnum):
    WAITING = "waiting"
    HELD = "held"  # until its recipient can be reached
    SENT = "sent"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Notice:
    """A reference to something to say. It is worded when sent, so reversals and hiding apply."""

    kind: str
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Letter:
    """For a channel (`space_id`), a direct chat (`identity_id`) or one person in a channel."""

    platform: str
    space_id: int | None
    identity_id: int | None
    content: Reply | Notice
    expires_at: datetime
    thread: str | None = None
    replaces: str | None = None
    respond_to: str | None = None
    edit_only: bool = False
    id: int | None = None
    attempts: int = 0
    parts_sent: int = 0

    @property
    def place(self) -> str:
        """A card's edits queue apart, so that one which must wait holds nothing else up."""
        chat = place(self.space_id, self.identity_id)
        return f"{chat}/{self.replaces}" if self.edit_only else chat


def place(space_id: int | None, identity_id: int | None) -> str:
    """Name a chat by our own ids, since a platform's can change."""
    return f"{space_id or ''}/{identity_id or ''}"


def chat_ids(chat: str) -> tuple[int | None, int | None]:
    """The inverse of `place`."""
    space_id, identity_id, *_ = f"{chat}/".split("/")
    return int(space_id) if space_id else None, int(identity_id) if identity_id else None


class Outbox(Rows):
    def add(
        self,
        letter: Letter,
        at: datetime,
        *,
        key: str | None = None,
        held: bool = False,
        leased_until: datetime | None = None,
        due_at: datetime | None = None,
    ) -> int | None:
        """Return the new row's id, or None if `key` has been used for that place."""
        row_id: int | None = self._insert_new(
            outbox,
            key=key and f"{key}@{letter.place}",
            platform=letter.platform,
            place=letter.place,
            space_id=letter.space_id,
            identity_id=letter.identity_id,
            payload=_payload(letter),
            state=State.HELD if held else State.WAITING,
            created_at=at,
            due_at=due_at or at,
            expires_at=letter.expires_at,
            leased_until=leased_until,
        )
        return row_id

    def any_due(self, platforms: Collection[str], at: datetime, busy: Collection[int]) -> bool:
        given = {"platforms": list(platforms), "at": at, "busy": list(busy)}
        return self._run(_ANY_DUE, given).first() is not None

    def claim(
        self,
        platforms: Collection[str],
        at: datetime,
        until: datetime,
        most: int,
        busy: Collection[int] = (),
    ) -> list[Letter]:
        """Lease letters that are first in line for their chats, other than the `busy` ones."""
        given = {"platforms": list(platforms), "at": at, "busy": list(busy), "most": most}
        rows = self._run(_TO_CLAIM, given).all()
        claimed = outbox.update().where(outbox.c.id.in_([row.id for row in rows]))
        self._run(claimed.values(leased_until=until))
        return [_letter(row) for row in rows]

    def is_behind(self, chat: str, row_id: int | None) -> bool:
        """Say whether an earlier message to that chat is waiting to be tried again."""
        waiting = self._select(outbox, place=chat, state=State.WAITING)
        return any(row.attempts and (row_id is None or row.id < row_id) for row in waiting)

    def waiting(self, chat: str) -> list[bool]:
        """Lock what waits for a chat, and say of each letter whether a sender has it in hand."""
        rows = self._select(outbox, place=chat, state=State.WAITING, lock=True)
        return [row.leased_until is not None for row in rows]

    def note_progress(self, row_id: int, parts_sent: int) -> None:
        self._update(outbox, row_id, parts_sent=parts_sent)

    def put_off(self, row_id: int, until: datetime, attempts: int, parts_sent: int) -> None:
        self._update(
            outbox,
            row_id,
            due_at=until,
            leased_until=None,
            attempts=attempts,
            parts_sent=parts_sent,
        )

    def unlease(self, row_ids: Collection[int]) -> None:
        self._run(outbox.update().where(outbox.c.id.in_(row_ids)).values(leased_until=None))

    def finish(self, row_id: int, state: State) -> None:
        # The words are no longer needed, and may be private.
        self._update(outbox, row_id, state=state, payload={"version": PAYLOAD_VERSION})

    def hold(self, chat: str) -> None:
        waiting = outbox.update().where(outbox.c.place == chat, outbox.c.state == State.WAITING)
        self._run(waiting.values(state=State.HELD, leased_until=None))

    def release(self, chat: str) -> int:
        held = outbox.update().where(outbox.c.place == chat, outbox.c.state == State.HELD)
        return self._run(held.values(state=State.WAITING, attempts=0)).rowcount

    def backlog(self) -> dict[str, tuple[int, datetime]]:
        """By platform: how many letters wait, and when the oldest was queued."""
        query = sa.select(outbox.c.platform, sa.func.count(), sa.func.min(outbox.c.created_at))
        rows = self._run(query.where(outbox.c.state == State.WAITING).group_by(outbox.c.platform))
        return {platform: (count, oldest) for platform, count, oldest in rows}

    def was_dropped(self, key: str, chat: str) -> bool:
        query = sa.select(outbox.c.state).where(outbox.c.key == f"{key}@{chat}")
        return bool(self._run(query).scalar() == State.DROPPED)


_AT = sa.bindparam("at", type_=Instant)
_EARLIER = outbox.alias("earlier")
_DUE = outbox.select().where(
    outbox.c.state == State.WAITING,
    outbox.c.due_at <= _AT,
    outbox.c.platform.in_(sa.bindparam("platforms", expanding=True)),
    outbox.c.leased_until.is_(None) | (outbox.c.leased_until <= _AT),
    outbox.c.id.not_in(sa.bindparam("busy", expanding=True)),
    ~sa.exists().where(
        _EARLIER.c.place == outbox.c.place,
        _EARLIER.c.state == State.WAITING,
        _EARLIER.c.id < outbox.c.id,
    ),
)
_ANY_DUE = _DUE.limit(1)
_TO_CLAIM = (
    _DUE.order_by(outbox.c.due_at, outbox.c.id)
    .limit(sa.bindparam("most", type_=sa.Integer))
    .with_for_update(skip_locked=True, of=outbox)
)


def _payload(letter: Letter) -> dict[str, Any]:
    payload: dict[str, Any] = {
        "version": PAYLOAD_VERSION,
        "thread": letter.thread,
        "replaces": letter.replaces,
        "respond_to": letter.respond_to,
        "edit_only": letter.edit_only,
    }
    if isinstance(letter.content, Notice):
        return {**payload, "notice": to_json(letter.content)}
    if file := letter.content.file:
        payload["file"] = [file.name, b64encode(file.content).decode(), file.description]
    return {**payload, "reply": to_json(replace(letter.content, file=None))}


def _letter(row: Any) -> Letter:
    payload = row.payload
    content: Reply | Notice
    if "notice" in payload:
        content = from_json(Notice, payload["notice"])
    else:
        content = from_json(Reply, payload["reply"])
        if "file" in payload:
            name, encoded, description = payload["file"]
            content = replace(content, file=File(name, b64decode(encoded), description))
    return Letter(
        platform=row.platform,
        space_id=row.space_id,
        identity_id=row.identity_id,
        content=content,
        expires_at=row.expires_at,
        thread=payload["thread"],
        replaces=payload["replaces"],
        respond_to=payload["respond_to"],
        edit_only=payload.get("edit_only", False),
        id=row.id,
        attempts=row.attempts,
        parts_sent=row.parts_sent,
    )
