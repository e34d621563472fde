"""Spaces, their members and their moderators."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from bot.store.records import from_json, to_json
from bot.store.repositories.base import Repository, by_table, chunks
from bot.store.schema.groups import market, question_group, series
from bot.store.schema.tables import identity, member, question, role, space
from domain.people import Identity
from domain.spaces import AccountThere, Member, Space, SpaceKind, SpaceSettings

_SEEN = sa.select(member.c.space_id).where(
    member.c.identity_id == sa.bindparam("identity"),
    member.c.seen_at.is_not(None) | member.c.present,
)
_SEEN_IN = space.select().where(space.c.id.in_(_SEEN)).order_by(space.c.id)
_ACCOUNT_THERE = sa.and_(
    identity.c.person_id == sa.bindparam("person"),
    identity.c.platform == space.c.platform,
    identity.c.tenant == space.c.tenant,
)
MEMBER_THERE = (member.c.space_id == space.c.id) & (member.c.identity_id == identity.c.id)
_MEMBERSHIPS = (
    sa.select(identity, member, space.c.id)
    .select_from(space.join(identity, _ACCOUNT_THERE).outerjoin(member, MEMBER_THERE))
    .where(space.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(identity.c.id)
)


class Spaces(Repository):
    def get(self, space_id: int, *, lock: bool = False) -> Space:
        return space_from(self._select(space, id=space_id, lock=lock)[0]._asdict())

    def many(self, ids: Iterable[int]) -> dict[int, Space]:
        return {
            row.id: space_from(row._asdict())
            for chunk in chunks(ids)
            for row in self._select(space, id=chunk)
        }

    def find(self, platform: str, tenant: str, external_id: str) -> Space | None:
        for column in ("external_id", "former_id"):
            there: dict[str, Any] = {"platform": platform, "tenant": tenant, column: external_id}
            if rows := self._select(space, **there):
                return space_from(rows[0]._asdict())
        return None

    def public(self) -> Space:
        return self._existing("", "", "public")

    def direct(self, person_id: int) -> Space:
        return self._existing("", "", str(person_id))

    def add_direct(self, person_id: int) -> None:
        self._add(SpaceKind.DIRECT, "private", "", "", str(person_id), founder_id=person_id)

    def add_channel(self, platform: str, tenant: str, external_id: str, name: str) -> Space:
        self._add(SpaceKind.CHANNEL, name, platform, tenant, external_id)
        return self._existing(platform, tenant, external_id)

    def change(self, space_id: int, **values: Any) -> None:
        """Set the named fields of `Space`, and no others, so that writers do not collide."""
        if "settings" in values:
            values["settings"] = to_json(values["settings"])
        if values.get("zone") is not None:
            values["zone"] = values["zone"].key
        self._update(space, space_id, **values)

    def claim(self, space_id: int, person_id: int, at: datetime) -> None:
        """Make this person the founder, unless the channel already has a moderator."""
        if self.appointed(space_id):
            return
        unclaimed = space.update().where(space.c.id == space_id, space.c.founder_id.is_(None))
        if self._run(unclaimed.values(founder_id=person_id)).rowcount:
            self.appoint(space_id, person_id, at)

    def absorb(self, kept_id: int, duplicate_id: int) -> None:
        """Fold in a space that was made for a channel's new id before we heard of the change."""
        for table in (question, question_group, series, market):
            self._run(
                table.update().where(table.c.space_id == duplicate_id).values(space_id=kept_id)
            )
        self._run(space.delete().where(space.c.id == duplicate_id))

    def channels_near(self, account: Identity, *, whole_tenant: bool) -> list[Space]:
        """The channels that an identity was seen in, or with `whole_tenant` might be in."""
        if whole_tenant:
            return self._where(
                space.c.platform == account.platform, space.c.tenant == account.tenant
            )
        return [
            space_from(row._asdict()) for row in self._run(_SEEN_IN, {"identity": account.id}).all()
        ]

    def member(self, space_id: int, identity_id: int) -> Member:
        rows = self._select(member, space_id=space_id, identity_id=identity_id)
        return Member(**rows[0]._mapping) if rows else Member(space_id, identity_id)

    def memberships(
        self, person_id: int, space_ids: Iterable[int]
    ) -> dict[int, list[AccountThere]]:
        """By channel, a person's accounts in its workspace, each with its membership."""
        found = defaultdict(list)
        for chunk in chunks(space_ids):
            for row in self._run(_MEMBERSHIPS, {"person": person_id, "ids": chunk}):
                found[row[-1]].append(membership_from(row[-1], *by_table(row, identity, member)))
        return found

    def people_in(self, space_id: int, most: int, after: int = 0) -> list[int]:
        """Some of the people known to be in a channel, by rising id."""
        query = (
            sa.select(identity.c.person_id)
            .join(member, member.c.identity_id == identity.c.id)
            .where(member.c.space_id == space_id, member.c.present, identity.c.person_id > after)
        )
        return list(
            self._run(query.distinct().order_by(identity.c.person_id).limit(most)).scalars()
        )

    def mark_member(self, space_id: int, identity_id: int, **values: Any) -> None:
        """Set the named fields of `Member`."""
        self._upsert(member, {"space_id": space_id, "identity_id": identity_id}, **values)

    def appoint(self, space_id: int, person_id: int, at: datetime) -> None:
        self._insert_new(role, space_id=space_id, person_id=person_id, granted_at=at)

    def dismiss(self, space_id: int, person_id: int) -> None:
        self._run(role.delete().where(role.c.space_id == space_id, role.c.person_id == person_id))

    def admins(self, space_id: int) -> list[int]:
        """The identities that the platform last said were its admins there."""
        rows = self._select(member, space_id=space_id, admin=True, present=True)
        return [row.identity_id for row in rows]

    def appointed(self, space_id: int) -> list[int]:
        return [row.person_id for row in self._select(role, space_id=space_id)]

    def _add(
        self, kind: SpaceKind, name: str, platform: str, tenant: str, external_id: str, **more: Any
    ) -> None:
        chat = {"platform": platform, "tenant": tenant, "external_id": external_id}
        self._insert_new(space, kind=kind, name=name, settings={}, private=True, **chat, **more)

    def _existing(self, platform: str, tenant: str, external_id: str) -> Space:
        found = self.find(platform, tenant, external_id)
        if found is None:
            raise LookupError(f"no space {platform}:{external_id}")
        return found

    def _where(self, *conditions: sa.ColumnElement[bool]) -> list[Space]:
        query = space.select().where(*conditions).order_by(space.c.id)
        return [space_from(row._asdict()) for row in self._run(query)]


def space_from(row: Mapping[str, Any]) -> Space:
    return Space(
        **{
            **row,
            "kind": SpaceKind(row["kind"]),
            "zone": ZoneInfo(row["zone"]) if row["zone"] else None,
            "settings": from_json(SpaceSettings, row["settings"]),
        }
    )


def membership_from(
    space_id: int, account: Mapping[str, Any], row: Mapping[str, Any]
) -> AccountThere:
    known = Member(**row) if row["space_id"] else Member(space_id, account["id"])
    return Identity(**account), known
