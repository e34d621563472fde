"""Getting into the web view and the API."""

import re
from dataclasses import replace

from bot.chat.arguments import space_key
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import say
from bot.core import access
from bot.features.web import actions, queries
from bot.messages import Audience, Button, Command, Reply, line
from bot.text.lines import whole_number
from domain.characters import nearest
from domain.credentials import Credential
from domain.display.dates import show_day
from domain.errors import DomainError

TOKEN = "/token build job in:team"
_READ_ONLY = re.compile(r"(?<!\S)read(?:[- ]?only)?(?!\S)", re.IGNORECASE)


@command("web", topic=Topic.YOU, usage="[off]", examples=("/web",), secret=True)
def web(ctx: ChatContext, arguments: str) -> Reply:
    """Get a link that signs you in to the web view.

    It works once, within ten minutes. /web off signs you out everywhere.
    """
    if arguments.casefold() == "off":
        actions.sign_out(ctx)
        return say("You are signed out of the web view everywhere.")
    if arguments:
        raise DomainError("/web takes nothing more, or off to sign out everywhere.", example="/web")
    if ctx.in_group:
        return _only_in_private("/web")
    root = ctx.policy.web_url
    link = f"{root}/signin/{actions.new_link(ctx)}"
    buttons = [Button("Open in browser", "", url=link)] * ctx.policy.public
    if ctx.identity.platform == "telegram" and root.startswith("https://"):
        buttons.insert(0, Button("Open here", "", url=f"{root}/app", mini_app=True))
    reply = say(
        "This link signs you in, so keep it to yourself. It works once, within ten minutes.",
        link,
        None
        if ctx.policy.public
        else "It opens only on the machine where likelier serve is running.",
        buttons=buttons,
    )
    return replace(reply, unstored=True)


@command(
    "token",
    topic=Topic.YOU,
    usage="[NAME] [read-only] [in:space] | list | revoke 3",
    examples=("/token", "/token dashboard read-only", "/token list"),
    secret=True,
)
def token(ctx: ChatContext, arguments: str) -> Reply:
    """Make a token for the API, or for an assistant that speaks MCP.

    It acts as you, and is shown once. Add read-only, or in: to hold it to one space. /token list
    shows yours, and revokes them.
    """
    verb, _, rest = arguments.casefold().partition(" ")
    if verb == "revoke" and rest:
        actions.revoke_token(ctx, whole_number(rest.lstrip("#"), 18) or 0)
        return say(f"Token {rest} is revoked.")
    if verb in ("list", "revoke"):
        return _listed(ctx)
    if ctx.in_group:
        return _only_in_private("/token")
    where, words = space_key(arguments)
    name, read_only = _READ_ONLY.subn("", words)
    # A slip in a limit must not give a token that has none.
    if ":" in name or any(
        nearest(each, ["read-only", "readonly", "revoke"]) for each in name.casefold().split()
    ):
        raise DomainError("Give a name, and then read-only or in: if you want them.", example=TOKEN)
    space = access.space_named(ctx, where) if where else None
    secret, made = actions.new_token(
        ctx, " ".join(name.split()), space.id if space else None, read_only=bool(read_only)
    )
    reply = say(
        f"Token {made.id} {_reach(ctx, made)}. Copy it now, as it is not shown again:",
        secret,
        f"The API is at {ctx.policy.web_url}/api/v1, and MCP at {ctx.policy.web_url}/mcp.",
        buttons=[Button("Revoke it", f"/token revoke {made.id}")],
    )
    return replace(reply, unstored=True)


def _listed(ctx: ChatContext) -> Reply:
    found = queries.tokens(ctx)
    if not found:
        return say(line("You have no tokens. ", Command("/token"), " makes one."))
    return say(
        *(
            f"Token {each.id} {_reach(ctx, each)}. Made "
            f"{show_day(each.created_at.astimezone(ctx.zone).date())}."
            for each in found
        ),
        buttons=[Button(f"Revoke {each.id}", f"/token revoke {each.id}") for each in found],
    )


def _reach(ctx: ChatContext, made: Credential) -> str:
    name = f"({made.details['name']}) " if made.details["name"] else ""
    spaces = (
        [each for each in access.spaces_of(ctx) if each.id == made.space_id]
        if made.space_id
        else []
    )
    where = (
        "all your spaces"
        if made.space_id is None
        else spaces[0].name
        if spaces
        else "a space that you have left"
    )
    return f"{name}{'only reads' if made.read_only else 'reads and writes'} in {where}"


def _only_in_private(name: str) -> Reply:
    """A reply that had to wait for their direct chat would be stored, secret and all."""
    return say(f"Send {name} to me in a direct chat.", audience=Audience.QUIET, ok=False)
