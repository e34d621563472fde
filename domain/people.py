"""People, and the accounts by which they reach the bot."""

from dataclasses import dataclass
from datetime import datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

UTC_ZONE = ZoneInfo("UTC")
AI_NAME = "The AI"


class Guest(StrEnum):
    """A forecaster that is no person. It is hidden and scored like one, but is in no crowd."""

    AI = AI_NAME
    MARKET = "The market"
    BASELINE = "The Baseline"


@dataclass(frozen=True)
class Daily:
    """A person's standing request for a prompt."""

    at: time
    count: int
    identity_id: int  # where it is sent
    ignored: int = 0  # prompts in a row since they last spoke


class OnboardingStep(StrEnum):
    """What a newcomer's first minute is waiting for."""

    ANSWER = "answer"
    ZONE = "zone"


@dataclass(frozen=True)
class Preferences:
    zone_chosen: bool = False  # by the person, so the platform no longer overrides it
    high_first: bool | None = None  # None until it has been offered
    daily: Daily | None = None
    imperial: bool = False
    weekly: bool = True  # a summary with Sunday's daily prompt
    lesson: OnboardingStep | None = None
    reminders: bool = True
    public_name: bool = False  # shown by name on public questions and their board
    drills: bool = False  # spaced twins and repeats, with the daily prompt
    course: bool = True  # the next lesson, with the daily prompt
    less: tuple[str, ...] = ()  # topics that they want less of; twice, none of


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    known_zone: ZoneInfo | None
    preferences: Preferences
    is_guest: bool = False  # its name then says which

    @property
    def is_ai(self) -> bool:
        return self.is_guest and self.name == Guest.AI

    @property
    def zone(self) -> ZoneInfo:
        return self.known_zone or UTC_ZONE


@dataclass(frozen=True)
class Identity:
    """One person's account on one platform."""

    id: int
    person_id: int
    platform: str
    tenant: str
    external_id: str
    handle: str | None = None
    visitor: bool = False  # a guest or an outsider, who sees only their own channels
    has_direct_chat: bool = False
    paused: bool = False  # the platform refuses our messages to it
    direct_chat: str | None = None  # the platform's id for it, where that is not the person's

    @property
    def setting(self) -> str:
        """How the ADMINS and ALLOW settings name it."""
        return f"{self.platform}:{self.external_id}"


@dataclass(frozen=True)
class Link:
    """Two identities on their way to being one person."""

    id: int
    code_digest: str
    identity_id: int  # who asked for the code
    other_id: int | None  # who used it
    confirmed_by: int | None
    expires_at: datetime
