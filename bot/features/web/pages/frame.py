"""What every page has around it."""

from typing import Any

from bot.chat.context import Viewer
from bot.conversation import Conversation
from bot.core import access, roles
from bot.core.context import Actor
from domain.spaces import Space, SpaceKind

Page = dict[str, Any]


def viewer_of(actor: Actor) -> Viewer:
    """The pages say many things in the chat's own words."""
    return Viewer(**vars(actor), conversation=Conversation(), stored=Conversation())


def name_of_space(space: Space) -> str:
    return {SpaceKind.DIRECT: "Private", SpaceKind.PUBLIC: "Public"}.get(space.kind, space.name)


def framed(actor: Actor, space: Space | None = None, **content: Any) -> Page:
    spaces = sorted(
        access.spaces_of(actor),
        key=lambda each: (not each.is_channel, each.kind is SpaceKind.PUBLIC, each.name),
    )
    return {
        "person": actor.person.name,
        "spaces": [(each.id, name_of_space(each)) for each in spaces],
        "space_id": space and space.id,
        "space": space and name_of_space(space),
        "shared": space is not None and space.kind is not SpaceKind.DIRECT,
        "moderates": space is not None and roles.moderates(actor, space),
        **content,
    }
