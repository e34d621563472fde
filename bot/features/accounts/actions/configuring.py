"""Changing a person's settings, and a space's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import access, hooks, log, roles
from bot.core.context import Actor
from bot.features.accounts.settings import OWN, SPACE, Setting
from bot.features.daily import internal
from domain import hiding
from domain.display.dates import zone_name
from domain.errors import Conflict, Invalid
from domain.questions import Hide
from domain.spaces import Space, SpaceKind


def set_own(actor: Actor, name: str, word: str) -> None:
    setting = _setting(OWN, name, word)
    actor.prefer(**{setting.field: setting.values[word]})


def set_own_zone(actor: Actor, zone: ZoneInfo) -> None:
    actor.person = replace(actor.person, known_zone=zone)
    actor.prefer(zone_chosen=True)
    hooks.zone_changed(actor, actor.person)


def set_for_space(actor: Actor, space_id: int, name: str, word: str) -> Space:
    space = _to_change(actor, space_id, name)
    settings = space.settings
    if (name, word) == ("sync", "on") and not actor.policy.sync:
        raise Conflict(
            "There is no site to sync to. Whoever runs me sets one in LIKELIER_SYNC_URL."
        )
    if name == "hide":
        timed = hiding.ends(word, actor.now, actor.zone) is not None
        settings = replace(settings, hide=Hide.CLOSE, hide_for=word if timed else None)
    if name != "hide" or settings.hide_for is None:
        setting = _setting(SPACE, name, word)
        settings = replace(settings, **{setting.field: setting.values[word]})
    return _changed(actor, space, f"{name}:{word}", settings=settings)


def set_space_zone(actor: Actor, space_id: int, zone: ZoneInfo) -> Space:
    space = _changed(
        actor, _to_change(actor, space_id, "timezone"), f"timezone:{zone_name(zone)}", zone=zone
    )
    internal.plan_digest(actor, space)
    return space


def _setting(table: Mapping[str, Setting], name: str, word: str) -> Setting:
    if name not in table or word not in table[name].values:
        raise Invalid(f"There is no setting {name}:{word}.", field=name)
    return table[name]


def _to_change(actor: Actor, space_id: int, name: str) -> Space:
    space = access.require_space(actor, space_id)
    if space.kind is SpaceKind.DIRECT and name != "ai":
        raise Invalid(
            f"{name}: is a space's setting. Send it there, or name the space with in:.",
            example="/timezone Berlin" if name == "timezone" else "/settings in:team hide:close",
            field=name,
        )
    roles.require_moderator(actor, space, "change its settings")
    return actor.tx.spaces.get(space.id, lock=True)


def _changed(actor: Actor, space: Space, words: str, **values: Any) -> Space:
    actor.tx.spaces.change(space.id, **values)
    log.record_in(actor, space, f"set {words}")
    space = replace(space, **values)
    hooks.settings_changed(actor, space)
    actor.here = space if actor.here.id == space.id else actor.here
    return space
