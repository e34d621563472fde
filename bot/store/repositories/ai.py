"""What the AI has been asked to do, what it made of that, and what it has spent."""

import hmac
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from bot.store.repositories.answers import read_values, write_values
from bot.store.repositories.base import LeasedRepository
from bot.store.repositories.people import AI_ID, GUEST_IDS
from bot.store.repositories.questions import Questions
from bot.store.schema.ai import (
    ai_call,
    ai_day_key,
    ai_evidence,
    ai_opinion,
    ai_payer,
    ai_task,
    ai_verdict,
    own_workspace,
)
from bot.store.schema.tables import answer, identity, question
from domain.ai import Evidence, Opinion, Task, TaskKind, Verdict
from domain.questions import Kind

_ITS_ANSWERS = answer.c.question_id == sa.bindparam("id"), answer.c.person_id == AI_ID
_HAS_ANSWERED = sa.select(answer.c.id).where(*_ITS_ANSWERS).limit(1)


@dataclass(frozen=True)
class Spent:
    """One day's tokens."""

    in_all: int
    by_person: int
    by_workspace: int


class AiWork(LeasedRepository):
    leased = ai_task

    def add_task(self, new: Task) -> None:
        values = {name: each for name, each in vars(new).items() if name != "id"}
        self._insert(ai_task, due_at=new.asked_at, **values)

    def tasks(self, **equal: Any) -> list[Task]:
        return [_task(row._asdict()) for row in self._select(ai_task, **equal)]

    def any_due(self, platforms: Collection[str], at: datetime) -> bool:
        return self._run(_due(platforms, at)).first() is not None

    def claim(self, platforms: Collection[str], at: datetime, until: datetime) -> Task | None:
        row = self._claim(_due(platforms, at), until)
        return _task(row) if row else None

    def finish(self, claimed: Task) -> bool:
        """False if it was no longer ours to finish."""
        return bool(
            self._run(ai_task.delete().filter_by(id=claimed.id, turn=claimed.turn)).rowcount
        )

    def add_opinion(self, new: Opinion, evidence: Iterable[Evidence]) -> int:
        values = {**vars(new), "raw": write_values(new.raw) if new.raw else sa.null()}
        del values["id"]
        opinion_id: int = self._run(
            ai_opinion.insert().values(**values).returning(ai_opinion.c.id)
        ).scalar_one()
        for each in evidence:
            self._insert(ai_evidence, ai_opinion_id=opinion_id, **vars(each))
        return opinion_id

    def opinions(self, **equal: Any) -> list[Opinion]:
        return [_opinion(row) for row in self._select(ai_opinion, **equal)]

    def add_verdict(self, new: Verdict) -> None:
        self._insert(
            ai_verdict, **{name: value for name, value in vars(new).items() if name != "id"}
        )

    def verdicts(self, **equal: Any) -> list[Verdict]:
        return [Verdict(**row._mapping) for row in self._select(ai_verdict, **equal)]

    def change_verdict(self, verdict_id: int, **values: Any) -> None:
        self._update(ai_verdict, verdict_id, **values)

    def evidence(self, opinion_id: int) -> list[Evidence]:
        return [
            Evidence(row.label, row.origin, row.text, row.read_at, row.person_id)
            for row in self._select(ai_evidence, ai_opinion_id=opinion_id)
        ]

    def first_forecasts(self, model: str, kinds: Iterable[Kind], most: int) -> list[Opinion]:
        """A model's first forecast on each of the questions last resolved, oldest first."""
        firsts = (
            sa.select(sa.func.min(ai_opinion.c.id))
            .where(ai_opinion.c.model == model, ai_opinion.c.answer_id.is_not(None))
            .group_by(ai_opinion.c.question_id)
        )
        query = (
            ai_opinion.select()
            .join(question)
            .where(ai_opinion.c.id.in_(firsts.correlate(None)), question.c.kind.in_(list(kinds)))
            .where(question.c.resolved_at.is_not(None), ~question.c.deleted)
            .order_by(question.c.resolved_at.desc(), question.c.id.desc())
        )
        return [_opinion(row) for row in self._run(query.limit(most))][::-1]

    def has_answered(self, question_id: int) -> bool:
        return self._run(_HAS_ANSWERED, {"id": question_id}).first() is not None

    def withdraw(self, question_id: int) -> None:
        """Erase every guest's answers to a question, and what the AI's rested on."""
        self._run(ai_opinion.delete().where(ai_opinion.c.question_id == question_id))
        self._run(
            answer.delete().where(_ITS_ANSWERS[0], answer.c.person_id.in_(GUEST_IDS)),
            {"id": question_id},
        )

    def lock_spending(self) -> None:
        """Make others who would spend wait until this transaction ends."""
        Questions(self._connection).next_number("ai:calls")

    def spent(self, day: date, person_id: int | None, workspace: str | None) -> Spent:
        def total(whose: sa.ColumnElement[bool]) -> sa.ColumnElement[int]:
            return sa.func.coalesce(sa.func.sum(sa.case((whose, ai_call.c.tokens), else_=0)), 0)

        def having(column: str, value: object) -> sa.ColumnElement[bool]:
            return sa.false() if value is None else ai_call.c[column] == value

        hashed = ai_payer.c.digest.in_(self._digests(day, person_id))
        by_account = ai_call.c.id.in_(sa.select(ai_payer.c.ai_call_id).where(hashed))
        sums = sa.select(
            total(having("day", day)),
            total(having("person_id", person_id) | by_account),
            total(having("workspace", workspace)),
        )
        return Spent(*map(int, self._run(sums.where(ai_call.c.day == day)).one()))

    def add_call(self, day: date, person_id: int | None, workspace: str | None, tokens: int) -> int:
        self._insert_new(ai_day_key, day=day, secret=secrets.token_hex(32))
        call_id = self._insert(
            ai_call, day=day, person_id=person_id, workspace=workspace, tokens=tokens
        )
        for digest in self._digests(day, person_id):
            self._insert_new(ai_payer, ai_call_id=call_id, digest=digest)
        return call_id

    def settle_call(self, call_id: int, tokens: int) -> None:
        self._update(ai_call, call_id, tokens=tokens)

    def forget_calls(self, before: date) -> None:
        for table in (ai_call, ai_day_key):
            self._run(table.delete().where(table.c.day < before))

    def own_workspace(self, platform: str) -> str | None:
        return next((row.tenant for row in self._select(own_workspace, platform=platform)), None)

    def set_own_workspace(self, platform: str, tenant: str | None) -> None:
        if tenant is None:
            self._run(own_workspace.delete().where(own_workspace.c.platform == platform))
        elif tenant != self.own_workspace(platform):
            self._upsert(own_workspace, {"platform": platform}, tenant=tenant)

    def _digests(self, day: date, person_id: int | None) -> list[str]:
        """That day's hash of each of a person's accounts."""
        if person_id is None:
            return []
        accounts = self._select(identity, person_id=person_id)
        names = [f"{each.platform}:{each.tenant}:{each.external_id}" for each in accounts]
        return [
            hmac.digest(key.secret.encode(), name.encode(), "sha256").hex()
            for key in self._select(ai_day_key, day=day)
            for name in names
        ]


def _due(platforms: Collection[str], at: datetime) -> sa.Select[Any]:
    """Whoever is waiting comes before the questions that a space has answered as a rule."""
    ours = sa.select(identity.c.id).where(identity.c.platform.in_(list(platforms)))
    unasked = ai_task.c.identity_id.is_(None)
    due = ai_task.select().where(ai_task.c.due_at <= at, unasked | ai_task.c.identity_id.in_(ours))
    return due.order_by(unasked, ai_task.c.due_at, ai_task.c.id).limit(1)


def _task(row: Any) -> Task:
    values = {name: each for name, each in row.items() if name != "due_at"}
    return Task(**{**values, "kind": TaskKind(row["kind"])})


def _opinion(row: Any) -> Opinion:
    raw = read_values(row.raw) if row.raw else None
    return Opinion(**{**row._mapping, "kind": TaskKind(row.kind), "raw": raw})
