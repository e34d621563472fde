"""What the bot remembers of a chat between messages."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.messages import Form
from domain.errors import Assent


@dataclass(frozen=True)
class Current:
    """The question last shown to one person in one chat."""

    question_id: int
    shown_at: datetime
    awaiting: bool
    last_card_id: int | None  # the channel's at that time; another there now is newer
    earlier_id: int | None = None  # the one that it took the place of


@dataclass(frozen=True)
class Prompt:
    """Something that the bot asked unprompted: a question's outcome, or else a fresh answer."""

    question_id: int
    asked_at: datetime
    outcome: bool = False
    passed_over: bool = False  # the person has answered something else since


@dataclass(frozen=True)
class Walk:
    """A list being walked by /next, /prev and /skip."""

    question_ids: tuple[int, ...]
    position: int = -1
    skipped: tuple[int, ...] = ()
    filtered: bool = False  # so it does not go on to other questions at its end


@dataclass(frozen=True)
class Step:
    """A command that waits for the rest of its arguments."""

    command: str
    asked_at: datetime


@dataclass(frozen=True)
class Filling:
    """A form being asked step by step. Its fields hold the values so far."""

    form: Form
    position: int


@dataclass(frozen=True)
class Practice:
    """A run of training questions, which Next continues."""

    filters: str = ""  # as typed
    skipped: tuple[int, ...] = ()
    prompted: int | None = None  # the question that led the last daily prompt


@dataclass(frozen=True)
class Correction:
    """Values that /adjust offered, and those that it was given. Both as answers are stored."""

    corrected: dict[str, Any]
    said: dict[str, Any]
    offered_at: datetime
    question_id: int | None = None  # the one that it was offered for


@dataclass(frozen=True)
class Offer:
    """A confirmation that awaits its yes or no: the command for each."""

    commands: dict[Assent, str]
    asked_at: datetime


@dataclass(frozen=True)
class Conversation:
    current: Current | None = None
    walk: Walk | None = None
    step: Step | None = None
    filling: Filling | None = None
    practice: Practice | None = None
    prompts: tuple[Prompt, ...] = ()  # the newest last
    corrections: tuple[Correction, ...] = ()  # the newest last
    offer: Offer | None = None

    def changes_since(self, before: "Conversation") -> dict[str, Any]:
        return {name: new for name, new in vars(self).items() if new != getattr(before, name)}
