"""What the AI is asked to do, what it reads, and what it makes of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from domain.answers import Values


class TaskKind(StrEnum):
    DRAFT = "draft"
    FORECAST = "forecast"
    RESOLVE = "resolve"
    READ = "read"


@dataclass(frozen=True)
class Task:
    id: int
    kind: TaskKind
    asked_at: datetime
    identity_id: int | None = None  # None where a space has every question answered
    space_id: int | None = None  # the channel that it was asked in, if it was in one
    question_id: int | None = None
    words: str = ""  # a topic, or pasted evidence
    thread: str | None = None
    turn: int = 0  # moves on with each claim, which shuts out an earlier worker
    attempts: int = 0


@dataclass(frozen=True)
class Evidence:
    """As the model was shown it, so that quotes are checked against the same words."""

    label: str  # E1, E2
    origin: str  # a page's address, or how else it came
    text: str
    read_at: datetime
    person_id: int | None = None  # who pasted it


@dataclass(frozen=True)
class Opinion:
    """A forecast or a sweep for outcomes, or the declining of one."""

    question_id: int
    revision: int  # of the question
    kind: TaskKind
    model: str
    made_at: datetime
    declined: bool
    confidence: int | None = None  # in percent: P(IK) for a forecast, P(True) for a sweep
    answer_id: int | None = None
    raw: Values | None = None  # before any correction
    id: int = 0


@dataclass(frozen=True)
class Verdict:
    """A sweep's chance for each outcome, with "still open" last. A multi option has yes and no."""

    option: int | None
    chances: Sequence[float]
    kept: Sequence[int]  # what it could not rule out or, until it is calibrated, what it found
    gated: bool
    question_id: int = 0
    model: str = ""
    decided: int | None = None  # what a moderator said it was
    open_until: datetime | None = None  # a later outcome says nothing of how things stood then
    id: int = 0

    @property
    def still_open(self) -> int:
        return len(self.chances) - 1

    @property
    def asks_for_help(self) -> bool:
        return len(self.kept) != 1


@dataclass(frozen=True)
class Audit:
    id: int
    model: str
    size: str
    fingerprint: str
    identity_id: int | None
    started_at: datetime
    due_at: datetime | None  # None while it is paused, and once it is finished
    calls: int
    done: int = 0  # the unreadable and the failed included
    unreadable: int = 0
    failed: int = 0
    tokens: int = 0
    faults_in_a_row: int = 0
    hitch: str | None = None  # why it is paused or waiting, as a clause
    finished_at: datetime | None = None
    report: dict[str, Any] | None = None

    @property
    def runs_in_chat(self) -> bool:
        return self.due_at is not None and self.identity_id is not None
