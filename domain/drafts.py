"""A question that has not been asked yet."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from domain.questions import Hide, Kind, Question, Reference, Stake
from domain.resolutions import Outcome


@dataclass(frozen=True)
class Draft:
    """With a `truth` it is for training. `own_answer` is text that `read_answer` will accept."""

    text: str
    kind: Kind
    options: tuple[str, ...] = ()
    closes_at: datetime | None = None
    closes_from_text: bool = False
    unit: str | None = None
    tags: tuple[str, ...] = ()
    set_name: str | None = None
    details: str | None = None
    hide: Hide | None = None
    space: str | None = None
    truth: tuple[Outcome, ...] | None = None
    source: str | None = None
    stake: Stake | None = None
    own_answer: str | None = None
    notes: tuple[str, ...] = ()
    minimum: float | None = None
    maximum: float | None = None
    hidden_until: datetime | None = None
    hint: str | None = None
    explanation: str | None = None

    def as_question(self, at: datetime, zone: ZoneInfo) -> Question:
        """Still without its number, its space, its author and any truth."""
        return Question(
            id=0,
            reference=Reference(0),
            space_id=0,
            author_id=None,
            text=self.text,
            kind=self.kind,
            opened_at=at,
            zone=zone,
            options=self.options,
            unit=self.unit,
            tags=self.tags,
            set_name=self.set_name,
            details=self.details,
            source=self.source,
            stake=self.stake,
            training=self.truth is not None,
            closes_at=self.closes_at,
            minimum=self.minimum,
            maximum=self.maximum,
            hint=self.hint,
            explanation=self.explanation,
        )


class Meaning(StrEnum):
    SAME = "same"
    CHANGED = "changed"
