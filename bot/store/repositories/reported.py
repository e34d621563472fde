"""What people were last told about each question."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from bot.store.repositories.base import Repository
from bot.store.schema.tables import reported


@dataclass(frozen=True)
class Told:
    figures: list[float | None] | None = None  # of the crowd, from which a move is measured
    alerted_on: date | None = None
    nudged_on: date | None = None
    synced: list[float | None] | None = None  # the crowd's figures, as last sent to an outside site
    synced_on: date | None = None


class Reported(Repository):
    def get(self, question_id: int) -> Told:
        rows = self._select(reported, question_id=question_id)
        return Told(*rows[0][1:]) if rows else Told()

    def change(self, question_id: int, **values: Any) -> None:
        """Set the named fields of `Told`."""
        self._upsert(reported, {"question_id": question_id}, **values)
