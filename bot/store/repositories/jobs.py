"""Work that is due later. A job's key is unique, so nothing is dropped or doubled."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.base import Repository
from bot.store.schema.columns import Instant
from bot.store.schema.tables import job

PAYLOAD_VERSION = 1


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    subject_id: int  # the person, space or question that it is about
    details: Mapping[str, Any]
    due_at: datetime
    attempts: int  # times claimed, whatever came of it
    failures: int = 0  # faults of its own, which an outage is not


class Jobs(Repository):
    def add(self, kind: str, subject_id: int, when: str, due_at: datetime, **details: Any) -> bool:
        """Add a job unless it has been added before. `when` tells a subject's jobs apart."""
        return self.create(kind, subject_id, when, due_at, details) is not None

    def create(
        self, kind: str, subject_id: int, when: str, due_at: datetime, details: Mapping[str, Any]
    ) -> int | None:
        """As `add`, but return the new job's id."""
        job_id: int | None = self._insert_new(
            job,
            key=_key(kind, subject_id, when),
            kind=kind,
            subject_id=subject_id,
            payload={"version": PAYLOAD_VERSION, "details": details},
            due_at=due_at,
        )
        return job_id

    def amend(self, kind: str, subject_id: int, when: str, **details: Any) -> None:
        """Add to the details of a job that this transaction has added."""
        for row in self._select(job, key=_key(kind, subject_id, when)):
            payload = {**row.payload, "details": row.payload["details"] | details}
            self._update(job, row.id, payload=payload)

    def join(self, kind: str, subject_id: int, when: str, due_at: datetime) -> bool:
        """Add a job, or share one. True if it will begin only after this transaction has ended."""
        while not (rows := self._run(_ATTEMPTS, {"key": _key(kind, subject_id, when)}).all()):
            if self.add(kind, subject_id, when, due_at):
                return True
        return not rows[0].attempts

    def cancel(self, kind: str, subject_id: int) -> None:
        """Remove those not yet done. Done ones stay, for their keys prevent a repeat."""
        mine = (job.c.kind == kind, job.c.subject_id == subject_id)
        self._run(job.delete().where(*mine, job.c.done_at.is_(None)))

    def remove(self, job_id: int) -> None:
        self._run(job.delete().where(job.c.id == job_id))

    def any_due(self, at: datetime) -> bool:
        return bool(self._run(_ANY_DUE, {"at": at}).all())

    def is_due(self, kind: str, subject_id: int, at: datetime) -> bool:
        mine = (job.c.kind == kind, job.c.subject_id == subject_id)
        query = sa.select(job.c.id).where(*mine, WAITING, job.c.due_at <= at).limit(1)
        return self._run(query).first() is not None

    def any_waiting(self, kind: str) -> bool:
        query = sa.select(job.c.id).where(job.c.kind == kind, WAITING).limit(1)
        return self._run(query).first() is not None

    def backlog(self, at: datetime) -> tuple[int, datetime | None]:
        """How many jobs are due, and since when the oldest has been."""
        query = sa.select(sa.func.count(), sa.func.min(job.c.due_at))
        count, oldest = self._run(query.where(WAITING, job.c.due_at <= at)).one()
        return count, oldest

    def claim(self, at: datetime, until: datetime, most: int) -> list[Job]:
        rows = self._run(_TO_CLAIM, {"at": at, "most": most}).all()
        self._run(_CLAIM, {"ids": [row.id for row in rows], "until": until})
        return [_job(row) for row in rows]

    def finish(self, job_id: int, at: datetime) -> bool:
        """Mark a job done. False if it was cancelled, or done by someone else."""
        return bool(self._run(_FINISH, {"job_id": job_id, "at": at}).all())

    def free(self) -> None:
        """End every lease. At worst a job is claimed twice, and it is done only once."""
        leased = job.update().where(job.c.done_at.is_(None), job.c.leased_until.is_not(None))
        self._run(leased.values(leased_until=None))

    def put_off(self, job_id: int, until: datetime, failures: int) -> None:
        self._update(job, job_id, leased_until=until, failures=failures)

    def set_aside(self, job_id: int, at: datetime) -> None:
        """It is not run until it is retried, and it can still be cancelled."""
        self._update(job, job_id, failed_at=at, done_at=None, leased_until=None)

    def count_set_aside(self) -> dict[str, int]:
        """By kind."""
        return {row.kind: row.jobs for row in self._run(_COUNT_SET_ASIDE)}

    def retry_set_aside(self) -> int:
        return self._run(job.update().where(_SET_ASIDE).values(failed_at=None, failures=0)).rowcount


def _job(row: Any) -> Job:
    details = row.payload.get("details", {})  # if damaged, it fails alone and not the claim
    return Job(row.id, row.kind, row.subject_id, details, row.due_at, row.attempts, row.failures)


def _key(kind: str, subject_id: int, when: str) -> str:
    return f"{kind}:{subject_id}:{when}"


WAITING = job.c.done_at.is_(None) & job.c.failed_at.is_(None)
_SET_ASIDE = job.c.done_at.is_(None) & job.c.failed_at.is_not(None)
_COUNT_SET_ASIDE = (
    sa.select(job.c.kind, sa.func.count().label("jobs"))
    .where(_SET_ASIDE)
    .group_by(job.c.kind)
    .order_by("kind")
)
# A claim passes over a job that is locked.
_ATTEMPTS = (
    sa.select(job.c.attempts).where(job.c.key == sa.bindparam("key")).with_for_update(read=True)
)
_AT = sa.bindparam("at", type_=Instant)
_DUE = job.select().where(
    WAITING,
    job.c.due_at <= _AT,
    job.c.leased_until.is_(None) | (job.c.leased_until <= _AT),
)
_ANY_DUE = _DUE.with_only_columns(job.c.id).limit(1)
_TO_CLAIM = (
    _DUE.order_by(job.c.due_at, job.c.id)
    .limit(sa.bindparam("most", type_=sa.Integer))
    .with_for_update(skip_locked=True)
)
_CLAIM = (
    job.update()
    .where(job.c.id.in_(sa.bindparam("ids", expanding=True)))
    .values(leased_until=sa.bindparam("until", type_=Instant), attempts=job.c.attempts + 1)
)
_FINISH = (
    job.update()
    .where(job.c.id == sa.bindparam("job_id"), job.c.done_at.is_(None))
    .values(done_at=_AT)
    .returning(job.c.id)
)
