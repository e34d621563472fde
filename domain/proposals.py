"""What waits in a space's review queue."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from domain.drafts import Draft
from domain.resolutions import Outcome


class ProposalKind(StrEnum):
    RESOLUTION = "resolution"
    QUESTION = "question"
    REWORDING = "rewording"  # that changes a question's meaning
    REPORT = "report"
    FEEDBACK = "feedback"


class Decision(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    OVERTAKEN = "overtaken"  # its question was settled, voided or deleted some other way


@dataclass(frozen=True)
class Quote:
    """Words that code has found in the evidence."""

    words: str
    label: str  # of the evidence
    origin: str  # a page's address, or "pasted"
    option: int | None = None  # of a multi question


@dataclass(frozen=True)
class Content:
    """What was proposed. Each kind uses the fields that it needs."""

    words: str | None = None  # a resolution's details, a report or feedback
    outcomes: tuple[Outcome, ...] = ()
    known_at: datetime | None = None  # as typed; otherwise it was known when proposed
    shape: tuple[str, ...] = ()  # the question's kind and options, which the outcomes point into
    keys: dict[str, str] = field(default_factory=dict)  # a question, as the keys of /ask
    own_answer: str | None = None
    successor: Draft | None = None  # a rewording: the question to ask in its place
    # The AI's resolution: what it rests on, its P(True) in percent, and who asked for it.
    quotes: tuple[Quote, ...] = ()
    p_true: int | None = None
    asker_id: int | None = None
    uncalibrated: bool = False


@dataclass(frozen=True)
class Proposal:
    id: int
    space_id: int
    number: int  # from 1 in each space
    kind: ProposalKind
    person_id: int
    question_id: int | None
    content: Content
    made_at: datetime
    state: Decision = Decision.PENDING


FEEDBACK_KINDS = ("bug", "idea", "other")


PASTED = "pasted"
