"""Where questions live, and who belongs there."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from domain.people import Identity
from domain.questions import Hide

MEMBERSHIP_LASTS = timedelta(minutes=10)
# Where the platform will not say who is in a group, having spoken there this lately counts.
PRESENCE_LASTS = timedelta(days=30)


class AiUse(StrEnum):
    OFF = "off"  # none of the space's text goes to a model
    ON = "on"
    AUTO = "auto"  # it also answers every new question


class SpaceKind(StrEnum):
    CHANNEL = "channel"
    DIRECT = "direct"
    PUBLIC = "public"


@dataclass(frozen=True)
class SpaceSettings:
    digest_at: time | None = None
    digest_day: int | None = None  # once a week, where 0 is Monday; otherwise on weekdays
    digest_thread: str | None = None
    hide: Hide = Hide.ANSWERED  # for questions that do not say
    hide_for: str | None = None  # such as "3d" or "friday": see `hiding.ends`
    alerts: bool = True  # when a crowd moves far
    everyone_asks: bool = True  # otherwise a member's question goes to review
    authors_resolve: bool = False
    ai: AiUse = AiUse.OFF
    sync: bool = False


@dataclass(frozen=True)
class Space:
    id: int
    kind: SpaceKind
    name: str
    platform: str
    tenant: str
    external_id: str
    settings: SpaceSettings
    former_id: str | None = None
    founder_id: int | None = None  # whoever first used it; in a direct chat, its owner
    zone: ZoneInfo | None = None
    private: bool = True
    checked_at: datetime | None = None  # when the platform was last asked if it is private
    paused: bool = False  # the platform refuses our messages to it
    last_card_id: int | None = None  # the question last shown to everyone there
    digested_at: datetime | None = None  # when its digest last fell due
    digest_hash: str | None = None  # of what that could say to everyone

    @property
    def is_channel(self) -> bool:
        return self.kind is SpaceKind.CHANNEL

    def privacy_is_fresh(self, at: datetime) -> bool:
        return _lately(self.checked_at, at, MEMBERSHIP_LASTS)


@dataclass(frozen=True)
class Member:
    """What is known of one identity in one channel."""

    space_id: int
    identity_id: int
    present: bool = False
    admin: bool = False
    seen_at: datetime | None = None  # last spoke there
    checked_at: datetime | None = None  # last asked of the platform
    warned: bool = False  # that what they type there is visible
    greeted: bool = False  # with what was open when they first spoke there

    def presence_is_fresh(self, at: datetime) -> bool:
        return _lately(self.seen_at, at, MEMBERSHIP_LASTS) or self.rank_is_fresh(at)

    def rank_is_fresh(self, at: datetime) -> bool:
        return _lately(self.checked_at, at, MEMBERSHIP_LASTS)

    def seen_lately(self, at: datetime) -> bool:
        return self.present and _lately(self.seen_at, at, PRESENCE_LASTS)


AccountThere = tuple[Identity, Member]


def _lately(then: datetime | None, now: datetime, span: timedelta) -> bool:
    return then is not None and now - then < span
