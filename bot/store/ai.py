"""What the AI has been asked to do, and what it has spent."""

from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from bot.store.ai_tables import ai_call
from bot.store.questions import Questions
from bot.store.rows import Rows


@dataclass(frozen=True)
class Spent:
    """One day's tokens."""

    in_all: int
    by_person: int
    by_workspace: int


class AiWork(Rows):
    def lock_spending(self) -> None:
        """Make others who would spend wait until this transaction ends."""
        Questions(self._connection).next_number("ai:calls")

    def spent(self, day: date, person_id: int | None, workspace: str | None) -> Spent:
        def total(column: str, value: object) -> sa.ColumnElement[int]:
            whose = sa.false() if value is None else ai_call.c[column] == value
            return sa.func.coalesce(sa.func.sum(sa.case((whose, ai_call.c.tokens), else_=0)), 0)

        sums = total("day", day), total("person_id", person_id), total("workspace", workspace)
        return Spent(*map(int, self._run(sa.select(*sums).where(ai_call.c.day == day)).one()))

    def add_call(self, day: date, person_id: int | None, workspace: str | None, tokens: int) -> int:
        # Yesterday stays, for a process whose clock is a little behind.
        self._run(ai_call.delete().where(ai_call.c.day < day - timedelta(days=1)))
        return self._insert(
            ai_call, day=day, person_id=person_id, workspace=workspace, tokens=tokens
        )

    def settle_call(self, call_id: int, tokens: int) -> None:
        self._update(ai_call, call_id, tokens=tokens)
