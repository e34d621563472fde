"""People and their identities."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from bot.store.records import from_json, to_json
from bot.store.repositories.base import Repository, chunks
from bot.store.schema.tables import counter, identity, person
from domain.people import Guest, Identity, Person, Preferences

# A counter holds each guest's id, which saves reading every person.
AI_ID = sa.select(counter.c.value).where(counter.c.name == "ai").scalar_subquery()
_COUNTERS = {each: each.name.lower() for each in Guest}
GUEST_IDS = sa.select(counter.c.value).where(
    sa.or_(*(counter.c.name == each for each in _COUNTERS.values()))
)
_GUESTS = person.select().where(person.c.id.in_(GUEST_IDS))


class People(Repository):
    def get(self, person_id: int, *, lock: bool = False) -> Person:
        """With `lock`, this person's other writes wait until the transaction ends."""
        return person_from(self._select(person, id=person_id, lock=lock)[0]._asdict())

    def many(self, ids: Iterable[int]) -> dict[int, Person]:
        return {
            row.id: person_from(row._asdict())
            for chunk in chunks(ids)
            for row in self._select(person, id=chunk)
        }

    def guests(self) -> dict[Guest, int]:
        """Those that have acted. They have no identity, so nothing is ever sent to them."""
        return {Guest(row.name): row.id for row in self._run(_GUESTS)}

    def enrol_guest(self, guest: Guest, at: datetime) -> Person:
        """Return a guest, making it if it is new."""
        if guest not in self.guests():
            # The counter's row is the lock that keeps two processes from making one each.
            self._upsert(counter, {"name": "ai:enrolling"}, value=1)
            if guest not in self.guests():
                made = self._insert(person, name=guest, settings={}, is_ai=True, created_at=at)
                self._upsert(counter, {"name": _COUNTERS[guest]}, value=made)
        return self.get(self.guests()[guest])

    def save(self, changed: Person) -> None:
        self._update(
            person,
            changed.id,
            name=changed.name,
            zone=changed.known_zone.key if changed.known_zone else None,
            settings=to_json(changed.preferences),
        )

    def enrol(
        self, platform: str, tenant: str, external_id: str, name: str, at: datetime
    ) -> Identity:
        """Return that account's identity, making a person for it if it is new."""
        while (found := self.find(platform, tenant, external_id)) is None:
            person_id = self._insert(person, name=name, settings={}, created_at=at)
            account = {"platform": platform, "tenant": tenant, "external_id": external_id}
            if self._insert_new(identity, person_id=person_id, **account) is None:
                # Another process enrolled them first.
                self._run(person.delete().where(person.c.id == person_id))
        return found

    def find(self, platform: str, tenant: str, external_id: str) -> Identity | None:
        found = self._identities(platform=platform, tenant=tenant, external_id=external_id)
        return found[0] if found else None

    def identity(self, identity_id: int) -> Identity:
        return self._identities(id=identity_id)[0]

    def identities(self, person_id: int) -> list[Identity]:
        return self._identities(person_id=person_id)

    def save_identity(self, changed: Identity) -> None:
        self._update(
            identity,
            changed.id,
            handle=changed.handle,
            visitor=changed.visitor,
            has_direct_chat=changed.has_direct_chat,
            paused=changed.paused,
        )

    def set_direct_chat(self, identity_id: int, chat: str) -> None:
        self._update(identity, identity_id, direct_chat=chat)

    def called(self, platform: str, name: str, tenant: str | None = None) -> list[Identity]:
        """The accounts with that id or handle, in any letter case."""
        named = (
            sa.func.lower(identity.c[each]) == sa.func.lower(name)
            for each in ("external_id", "handle")
        )
        query = identity.select().where(identity.c.platform == platform, sa.or_(*named))
        found = (Identity(**row) for row in self._run(query.order_by(identity.c.id)).mappings())
        return [each for each in found if tenant in (None, each.tenant)]

    def with_id(self, platform: str, external_id: str) -> list[Identity]:
        """The accounts with that id, in any letter case and any tenant."""
        if platform == "terminal":  # its few ids are typed names, the only ones of mixed case
            named = self.called(platform, external_id)
            return [each for each in named if each.external_id.lower() == external_id.lower()]
        on_platform = identity.c.platform == platform
        # Hopping from tenant to tenant lets the unique index find them.
        first = sa.select(sa.func.min(identity.c.tenant).label("name")).where(on_platform)
        tenants = first.cte(recursive=True)
        following = first.where(identity.c.tenant > tenants.c.name).correlate(tenants)
        tenants = tenants.union_all(
            sa.select(following.scalar_subquery()).where(tenants.c.name.is_not(None))
        )
        names = [each for each in self._run(sa.select(tenants)).scalars() if each is not None]
        spellings = [external_id.lower(), external_id.upper()]
        found = (
            each
            for some in chunks(names)
            for each in self._identities(platform=platform, tenant=some, external_id=spellings)
        )
        return sorted(found, key=lambda each: each.id)

    def platforms(self) -> set[str]:
        return set(self._run(sa.select(identity.c.platform).distinct()).scalars())

    def _identities(self, **equal: Any) -> list[Identity]:
        return [Identity(**row._mapping) for row in self._select(identity, **equal)]


def person_from(row: Mapping[Any, Any]) -> Person:
    zone = ZoneInfo(row["zone"]) if row["zone"] else None
    preferences = from_json(Preferences, row["settings"])
    return Person(row["id"], row["name"], zone, preferences, row["is_ai"])
