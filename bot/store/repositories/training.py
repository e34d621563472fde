"""The bank in the database, and each person's progress through training."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.answers import answer_from
from bot.store.repositories.base import CHUNK, Repository
from bot.store.repositories.questions import BANK_KEY, columns_of
from bot.store.repositories.search import ANSWERED, PERSON, conditions
from bot.store.schema.tables import answer, counter, option, outcome, question, resolution, tag
from domain.answers import Answer
from domain.filters import Filters
from domain.questions import Question
from domain.training import Progress

_KEYED = question.c.source_key.startswith(BANK_KEY)
# Only the bank has no numbers, which an index can find.
IN_BANK = sa.and_(question.c.number.is_(None), _KEYED)
OFFERED = sa.and_(question.c.voided_at.is_(None), ~question.c.retired, ~question.c.deleted)

_KEYS = sa.select(question.c.source_key).where(IN_BANK)
# A range, since SQLite would use no index for "is not null".
_WITHDRAWN = _KEYS.where(question.c.voided_at > datetime.min.replace(tzinfo=UTC))
_HISTORY = (
    sa.select(question.c.source_key, answer.c.day)
    .join_from(answer, question)
    .where(answer.c.person_id == PERSON, answer.c.training, _KEYED)
    .order_by(answer.c.given_at, answer.c.id)
)
_ANSWERED_ON = sa.select(answer.c.question_id).where(
    answer.c.person_id == PERSON,
    answer.c.given_at >= sa.bindparam("since"),
    answer.c.day == sa.bindparam("day"),
    answer.c.training,
)
_TIMES = (
    sa.select(answer.c.given_at, answer.c.day, answer.c.training)
    .where(answer.c.person_id == PERSON, answer.c.undone_at.is_(None))
    .order_by(answer.c.given_at.desc())
)
_COUNTS = (sa.func.sum(sa.case((ANSWERED, 1), else_=0)), sa.func.count())
_SETS = (
    sa.select(sa.func.min(question.c.set_name), question.c.space_id, *_COUNTS)
    .where(question.c.space_id.in_(sa.bindparam("spaces", expanding=True)))
    .where(question.c.training, OFFERED)
    .group_by(question.c.space_id, question.c.folded_set)
    .order_by(question.c.space_id, question.c.folded_set)
)
_SET = _SETS.where(question.c.folded_set == sa.bindparam("name"))


class Training(Repository):
    def has_edition(self, fingerprint: str) -> bool:
        return bool(self._select(counter, name=BANK_KEY + fingerprint))

    def claim_edition(self, fingerprint: str) -> bool:
        """False if another process has loaded it, or is doing so and then succeeds."""
        return self._insert_new(counter, name=BANK_KEY + fingerprint, value=1) is not None

    def load_bank(self, bank: Sequence[Question]) -> None:
        """Add the bank questions that are new, and note which are retired or have joined a set."""
        query = sa.select(*question.c["id", "source_key", "retired", "set_name"]).where(IN_BANK)
        stored = {_number(row.source_key): row for row in self._run(query)}
        for each in bank:
            row = stored.get(each.reference.number)
            if row and (row.retired, row.set_name) != (each.retired, each.set_name):
                folded = each.set_name.casefold() if each.set_name else None
                self._update(
                    question,
                    row.id,
                    retired=each.retired,
                    set_name=each.set_name,
                    folded_set=folded,
                )
        if new := [each for each in bank if each.reference.number not in stored]:
            self._add(new)

    def latest_bank_answers(self, most: int) -> Iterator[Answer]:
        """Those given with no hint, to questions that are still offered."""
        query = (
            answer.select()
            .join(question)
            .where(IN_BANK, OFFERED, ~answer.c.helped, answer.c.undone_at.is_(None))
        )
        with self._run(
            query.order_by(answer.c.id.desc()).limit(most), execution_options={"yield_per": CHUNK}
        ) as rows:
            yield from map(answer_from, rows)

    def history(self, person_id: int) -> list[tuple[int, date]]:
        """The bank questions that a person has answered and on which day, oldest first."""
        return [
            (_number(key), day) for key, day in self._run(_HISTORY, {"person": person_id}).all()
        ]

    def bank_numbers(self, filters: Filters, person_id: int, at: datetime) -> set[int]:
        keys = self._run(_offered(filters), {"person": person_id, "at": at}).scalars().all()
        return set(map(_number, keys))

    def withdrawn(self) -> set[int]:
        """Voided here, as against retired by a release."""
        return {_number(key) for (key,) in self._run(_WITHDRAWN).all()}

    def questions_on(self, person_id: int, day: date, since: datetime) -> list[int]:
        """Those of the training answers on a local day, which began no earlier than `since`."""
        given = {"person": person_id, "day": day, "since": since}
        return list(self._run(_ANSWERED_ON, given).scalars())

    def answer_times(self, person_id: int) -> Iterator[tuple[datetime, date | None]]:
        """When a person answered here, newest first; for training, also on which day of theirs."""
        with self._run(_TIMES, {"person": person_id}) as rows:
            for given_at, day, training in rows:
                yield given_at, day if training else None

    def tags(self, spaces: Collection[int], person_id: int) -> list[Progress]:
        query = (
            sa.select(tag.c.name, sa.null(), *_COUNTS)
            .join_from(tag, question)
            .where(question.c.space_id.in_(spaces), OFFERED)
            .group_by(tag.c.name)
        )
        return [Progress(*row) for row in self._run(query, {"person": person_id})]

    def training_tags(self, spaces: Collection[int]) -> set[str]:
        query = sa.select(tag.c.name).join_from(tag, question).distinct()
        return set(
            self._run(query.where(question.c.space_id.in_(spaces), question.c.training)).scalars()
        )

    def sets(
        self, spaces: Collection[int], person_id: int, name: str | None = None
    ) -> list[Progress]:
        query = _SETS.where(question.c.folded_set.is_not(None)) if not name else _SET
        given = {"spaces": list(spaces), "person": person_id, "name": name and name.casefold()}
        return [Progress(*row) for row in self._run(query, given)]

    def in_set(self, space_id: int, name: str) -> list[int]:
        query = sa.select(question.c.id).where(
            question.c.space_id == space_id,
            question.c.training,
            question.c.folded_set == name.casefold(),
            OFFERED,
        )
        return list(self._run(query.order_by(question.c.id)).scalars())

    def _add(self, new: Sequence[Question]) -> None:
        keys = [f"{BANK_KEY}{each.reference.number}" for each in new]
        rows = [
            {**columns_of(each), "source_key": key, "revision": 0}
            for key, each in zip(keys, new, strict=True)
        ]
        self._insert_many(question, rows)
        ids = dict(self._run(sa.select(question.c.source_key, question.c.id).where(IN_BANK)).all())
        added = [(ids[key], each) for key, each in zip(keys, new, strict=True)]
        self._insert_many(
            option,
            [
                {"question_id": id_, "position": at, "text": text}
                for id_, each in added
                for at, text in enumerate(each.options)
            ],
        )
        self._insert_many(
            tag, [{"question_id": id_, "name": name} for id_, each in added for name in each.tags]
        )
        self._insert_many(
            resolution,
            [
                {
                    "question_id": id_,
                    "known_at": each.opened_at,
                    "entered_at": each.opened_at,
                    "details": each.resolutions[0].details,
                }
                for id_, each in added
            ],
        )
        truths = sa.select(resolution.c.question_id, resolution.c.id).join(question).where(IN_BANK)
        truth_ids = dict(self._run(truths).all())
        self._insert_many(
            outcome,
            [{"resolution_id": truth_ids[id_], **vars(each.outcomes[0])} for id_, each in added],
        )


@lru_cache(maxsize=64)
def _offered(filters: Filters) -> sa.Select[Any]:
    return _KEYS.where(OFFERED, *conditions(filters))


def _number(source_key: str) -> int:
    return int(source_key.removeprefix(BANK_KEY))
