"""What an action, a query or a job is handed: one transaction, the time, and who is acting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.ports.chat import Traits
from bot.store.database import Transaction
from domain.people import UTC_ZONE, Identity, Person
from domain.questions import Question, Reference
from domain.spaces import Member, Space

# Under this, a message is as good as new, and two clocks may differ by as much.
DELAY = timedelta(minutes=1)


@dataclass(frozen=True)
class Policy:
    """The operator's settings that the bot itself obeys."""

    admins: frozenset[str] = frozenset()
    allow: frozenset[str] = frozenset()  # empty allows anyone
    rate_limit: int = 0  # commands a minute per person; 0 for no limit
    ai_model: str | None = None  # the AI is off until one is named
    ai_daily_tokens: int = 2_000_000
    ai_allow: frozenset[str] = frozenset()  # who may use the AI, beside `admins` and `allow`
    ai_thinking_tokens: int = 0  # room in each call for a model that reasons first
    web_url: str = "http://127.0.0.1:3000"  # where the pages are
    public: bool = False  # that address is one that others can reach
    sync: bool = False  # there is a site that spaces can sync to


@dataclass
class UnitOfWork:
    tx: Transaction
    now: datetime
    policy: Policy
    platforms: Mapping[str, Traits]  # those that this process runs
    # By space, where the platform has been asked: why the bot cannot post there.
    post_checks: Mapping[int, str | None] = field(default_factory=dict, kw_only=True)

    def actor(
        self, identity_id: int, space_id: int | None = None, *, lock: bool = False
    ) -> "Actor":
        """That account's person, acting from a channel or else from their own space."""
        account, spaces = self.tx.people.identity(identity_id), self.tx.spaces
        person = self.tx.people.get(account.person_id, lock=lock)
        here = spaces.get(space_id) if space_id else spaces.direct(person.id)
        return Actor(**vars(self), person=person, identity=account, here=here)


@dataclass(kw_only=True)
class Actor(UnitOfWork):
    person: Person
    identity: Identity
    here: Space  # what a list covers, and where a question goes, unless another is named
    member: Member | None = None  # this account in `here`, if it was read with it
    key: str = ""  # the request's idempotency key
    thread: str | None = None  # of `here`
    sent_at: datetime | None = None  # by the platform's clock, where it says
    only_space: int | None = None  # for a token that is held to one
    # Set once anything from another space is read, which this channel must then not see.
    looked_elsewhere: bool = False
    seen: dict[Reference, Question] = field(default_factory=dict)  # for stamping buttons

    @property
    def zone(self) -> ZoneInfo:
        """The person's, or the channel's for someone who has not given one."""
        return self.person.known_zone or self.here.zone or UTC_ZONE

    @property
    def acted_at(self) -> datetime:
        """Now, but for a request that was held up, as by downtime."""
        return self.sent_at if self.sent_at and self.now - self.sent_at > DELAY else self.now

    @property
    def traits(self) -> Traits:
        return self.platforms[self.identity.platform]

    def prefer(self, **changes: Any) -> None:
        """Change and store some of the person's preferences."""
        self.person = replace(self.person, preferences=replace(self.person.preferences, **changes))
        self.tx.people.save(self.person)
