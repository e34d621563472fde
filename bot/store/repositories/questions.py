"""Questions, with their options, tags and resolutions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, cast
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from bot.store.repositories.base import Repository, chunks
from bot.store.schema.tables import counter, option, outcome, pause, question, resolution, tag
from domain.questions import YES_NO, Hide, Kind, Lock, Pause, Question, Reference, Stake
from domain.resolutions import Bound, Outcome, Resolution

BANK_KEY = "bank:"  # and the number after T
_NONE: frozenset[int] = frozenset()  # shared, since a record can hold a great many questions


_WITH_OPTIONS = (Kind.CHOICE, Kind.ORDERED, Kind.MULTI)
_RESOLUTIONS = (
    sa.select(resolution, *outcome.c["option", "occurred", "value", "bound"])
    .join(outcome)
    .where(resolution.c.question_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(resolution.c.id, outcome.c.id)
)
_TAGS = sa.select(sa.func.aggregate_strings(tag.c.name, ",")).where(
    tag.c.question_id == question.c.id
)
_QUESTIONS = sa.select(
    question,
    _TAGS.scalar_subquery().label("tags"),  # no tag holds a comma
    sa.exists().where(resolution.c.question_id == question.c.id).label("ruled"),
).where(~question.c.deleted)
_MANY = _QUESTIONS.where(question.c.id.in_(sa.bindparam("ids", expanding=True)))


class Questions(Repository):
    def next_number(self, name: str = "question") -> int:
        """Count up inside the transaction, so that a refusal leaves no gap as a sequence would."""
        statement = self._dialect.insert(counter).values(name=name, value=1)
        bumped = statement.on_conflict_do_update(
            index_elements=["name"], set_={"value": counter.c.value + 1}
        )
        number: int = self._run(bumped.returning(counter.c.value)).scalar_one()
        return number

    def add(self, new: Question, source_key: str | None = None) -> Question:
        """Store a question under a new id; its own `id` is ignored."""
        names = {"number": new.reference.number, "source_key": source_key}
        question_id = self._insert(question, **names, **columns_of(new))
        self._write_lists(question_id, new)
        return self.get(question_id)

    def save(self, changed: Question) -> Question:
        """Store changed fields. Scores of the earlier revision become stale."""
        self._update(question, changed.id, revision=question.c.revision + 1, **columns_of(changed))
        for table in (option, tag):
            self._run(table.delete().where(table.c.question_id == changed.id))
        self._write_lists(changed.id, changed)
        return self.get(changed.id)

    def get(self, question_id: int) -> Question:
        if (found := self.find(question_id)) is None:
            raise LookupError(f"no question {question_id}")
        return found

    def find(self, wanted: Reference | int, lock: Lock | None = None) -> Question | None:
        """By reference or by id. None if it is deleted, even during the wait for a lock."""
        column, value = "id", cast(object, wanted)
        if isinstance(wanted, Reference):
            column = "source_key" if wanted.bank else "number"
            value = f"{BANK_KEY}{wanted.number}" if wanted.bank else wanted.number
        row = self._run(_one(column, lock), {"value": value}).first()
        if row and lock is Lock.EXCLUSIVE and self._locks_rows:
            # After a wait only the locked row is fresh, and a writer must not save stale tags.
            return self.find(row.id)
        return self._assemble([row])[0] if row else None

    def many(self, ids: Sequence[int]) -> list[Question]:
        """Return those that exist, in the order given."""
        loaded = (self._assemble(self._run(_MANY, {"ids": some}).all()) for some in chunks(ids))
        found = {each.id: each for some in loaded for each in some}
        return [found[each] for each in ids if each in found]

    def link(self, question_id: int, **links: int | bool | None) -> Question:
        """Change fields that bear on no score."""
        self._update(question, question_id, **links)
        return self.get(question_id)

    def linked(self, column: str, to: int) -> list[Question]:
        """Those with that `group_id`, `series_id` or `indicates_id`, oldest first."""
        query = _QUESTIONS.where(question.c[column] == to).order_by(question.c.id)
        return self._assemble(self._run(query).all())

    def last_in(self, space_id: int) -> Question | None:
        query = sa.select(sa.func.max(question.c.id)).where(question.c.space_id == space_id)
        question_id = self._run(query).scalar()
        return next(iter(self.many([question_id])), None) if question_id else None

    def delete(self, question_id: int) -> None:
        """Take a question out of every view. Its row stays, so its number is never used again."""
        self._update(question, question_id, deleted=True)

    def outdate(self, question_ids: Iterable[int]) -> None:
        """Make stored scores stale, because the answers behind them have changed."""
        for chunk in chunks(question_ids):
            changed = question.update().where(question.c.id.in_(chunk))
            self._run(changed.values(revision=question.c.revision + 1))

    def resolve(
        self,
        question_id: int,
        outcomes: Iterable[Outcome],
        *,
        known_at: datetime,
        entered_at: datetime,
        resolver_id: int | None,
        details: str | None = None,
    ) -> Question:
        resolution_id = self._insert(
            resolution,
            question_id=question_id,
            resolver_id=resolver_id,
            known_at=known_at,
            entered_at=entered_at,
            details=details,
        )
        rows = [{"resolution_id": resolution_id, **vars(each)} for each in outcomes]
        self._run(outcome.insert(), rows)
        return self._revise(question_id)

    def reverse(self, question_id: int, resolution_ids: Iterable[int], at: datetime) -> Question:
        for resolution_id in resolution_ids:
            self._update(resolution, resolution_id, reversed_at=at)
        return self._revise(question_id)

    def add_pause(self, question_id: int, ended: Pause) -> None:
        self._insert(pause, question_id=question_id, **vars(ended))

    def _revise(self, question_id: int) -> Question:
        resolved_at = self.get(question_id).known_at()
        revision = question.c.revision + 1
        self._update(question, question_id, resolved_at=resolved_at, revision=revision)
        return self.get(question_id)

    def _write_lists(self, question_id: int, of: Question) -> None:
        options = [
            {"position": at, "text": text, "revealed": at in of.revealed_options}
            for at, text in enumerate(of.options)
        ]
        tags = [{"name": name} for name in dict.fromkeys(of.tags)]
        for table, rows in ((option, options), (tag, tags)):
            if rows:
                self._run(table.insert().values(question_id=question_id), rows)

    def _assemble(self, rows: Sequence[Any]) -> list[Question]:
        """Fetch only the lists that these questions have. An open yes/no question has none."""
        options, pauses = defaultdict(list), defaultdict(list)
        if listed := [row.id for row in rows if row.kind in _WITH_OPTIONS]:
            for each in self._select(option, question_id=listed):
                options[each.question_id].append(each)
        if scored := [row.id for row in rows if row.resolved_at and not row.training]:
            for each in self._select(pause, question_id=scored):
                pauses[each.question_id].append(Pause(each.started_at, each.ended_at))
        # `ruled` can be from before a wait for the row's lock, whereas its own columns cannot.
        ruled = [row.id for row in rows if row.ruled or row.resolved_at or row.kind == Kind.MULTI]
        resolutions = self._resolutions(ruled) if ruled else {}
        return [
            _question(row, options[row.id], resolutions.get(row.id, []), pauses[row.id])
            for row in rows
        ]

    def _resolutions(self, ids: list[int]) -> dict[int, list[Resolution]]:
        heads, outcomes = {}, defaultdict(list)
        for row in self._run(_RESOLUTIONS, {"ids": ids}):
            heads[row.id] = row
            bound = Bound(row.bound) if row.bound else None
            outcomes[row.id].append(Outcome(row.option, row.occurred, row.value, bound))
        found = defaultdict(list)
        for row in heads.values():
            found[row.question_id].append(
                Resolution(
                    id=row.id,
                    outcomes=tuple(outcomes[row.id]),
                    known_at=row.known_at,
                    entered_at=row.entered_at,
                    resolver_id=row.resolver_id,
                    details=row.details,
                    reversed_at=row.reversed_at,
                )
            )
        return found


# Stored just as `Question` has them.
_PLAIN = (
    "space_id",
    "author_id",
    "text",
    "unit",
    "set_name",
    "details",
    "source",
    "training",
    "opened_at",
    "closes_at",
    "voided_at",
    "retired",
    "minimum",
    "maximum",
    "revealed_at",
    "hidden_until",
    "last_reveal_at",
    "round_number",
    "round_started_at",
    "asked_as_round",
    "hint",
    "explanation",
    "group_id",
    "series_id",
    "indicates_id",
    "against",
    "depended_on",
)


@cache
def _one(column: str, lock: Lock | None) -> sa.Select[Any]:
    query = _QUESTIONS.where(question.c[column] == sa.bindparam("value"))
    shared = lock is Lock.SHARED
    return query.with_for_update(read=shared, key_share=not shared, of=question) if lock else query


def columns_of(of: Question) -> dict[str, Any]:
    return {
        **{name: getattr(of, name) for name in (*_PLAIN, "kind", "stake", "hide")},
        "zone": of.zone.key,
        "folded_text": of.text.casefold(),
        "folded_set": of.set_name.casefold() if of.set_name else None,
        "resolved_at": of.known_at(),
    }


def _question(
    row: Any,
    options: list[Any],
    resolutions: list[Resolution],
    pauses: list[Pause],
) -> Question:
    return Question(
        id=row.id,
        reference=_reference(row),
        kind=Kind(row.kind),
        stake=Stake(row.stake) if row.stake else None,
        hide=Hide(row.hide),
        zone=ZoneInfo(row.zone),
        options=YES_NO if row.kind == Kind.YESNO else tuple(each.text for each in options),
        revealed_options=frozenset(each.position for each in options if each.revealed) or _NONE,
        tags=tuple(sorted(row.tags.split(","))) if row.tags else (),
        revision=row.revision,
        from_feed=(row.source_key or "").startswith("feed:"),
        resolutions=tuple(resolutions),
        pauses=tuple(pauses),
        **{name: getattr(row, name) for name in _PLAIN},
    )


def _reference(row: Any) -> Reference:
    if row.number is None:
        return Reference(int(row.source_key.removeprefix(BANK_KEY)), bank=True)
    return Reference(row.number)
