"""A person's settings, zone and id, and a space's settings."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.chat.arguments import ask_for, space_key
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import rows, say
from bot.core import access, roles
from bot.features.accounts.actions import configuring
from bot.features.accounts.settings import OWN, SPACE, Setting
from bot.features.accounts.views import welcome
from bot.features.ai import queries as ai
from bot.features.ai.views.teammate import HOW_TO_TURN_ON
from bot.messages import Block, Bold, Button, Reply, line
from bot.text.keys import Key, find_keys, meant_key, pick, quote
from bot.text.zones import read_zone
from domain import hiding
from domain.characters import plain
from domain.display.dates import zone_name
from domain.errors import Choice, DomainError
from domain.people import UTC_ZONE, OnboardingStep
from domain.spaces import AiUse, Space, SpaceKind

EXAMPLE = "/settings reminders:off"
SYNONYMS = {
    "yes": "on",
    "true": "on",
    "false": "off",
    "highfirst": "high-first",
    "lowfirst": "low-first",
}


KEYS = (*OWN, *SPACE, "timezone")

ZONE_EXAMPLE = "/timezone Berlin"


@command(
    "settings",
    topic=Topic.YOU,
    usage="[key:value ...]",
    examples=("/settings", EXAMPLE, "/settings resolvers:authors timezone:Berlin"),
    secret=True,
)
def settings(ctx: ChatContext, arguments: str) -> Reply:
    """Show or change your settings, and those of a space that you moderate.

    Yours are units, percentiles, weekly, reminders, drills, lessons and public-name. A space's
    are hide,
    alerts, askers, resolvers, ai and timezone; from a direct chat, name the space with in:. Without
    in:, ai is for the direct chat itself.
    """
    name, rest = space_key(arguments)
    space = access.space_named(ctx, name or "here")
    for key in _keys(rest):
        if key.name in OWN:
            configuring.set_own(ctx, key.name, _word(key, OWN[key.name]))
        else:
            space = _change(ctx, space, key)
    blocks, buttons = _shown("Your settings", OWN, ctx.person.preferences, "/settings")
    direct = space.kind is SpaceKind.DIRECT
    if table := {key: each for key, each in SPACE.items() if _applies(ctx, space, key)}:
        heading = "Settings of our direct chat" if direct else f"Settings of {space.name}"
        again = f"/settings in:{access.handle(space)}"
        more, changes = _shown(heading, table, space.settings, again)
        blocks += (
            more if direct else [*more, line(f"timezone: {zone_name(space.zone or UTC_ZONE)}")]
        )
        buttons += changes if roles.moderates(ctx, space) else []
    if "ai" in table and ctx.policy.ai_model is None:
        blocks.append(line(HOW_TO_TURN_ON))
    elif space.settings.ai is not AiUse.OFF and (note := _whom_the_ai_serves(ctx, space)):
        blocks.append(line(note))
    return Reply(tuple(blocks), rows(buttons))


@command(
    "timezone", figures=True, topic=Topic.YOU, usage="city or local time", examples=(ZONE_EXAMPLE,)
)
def timezone(ctx: ChatContext, arguments: str) -> Reply:
    """Set your time zone, by a city or your local time."""
    known = ctx.person.known_zone
    if not arguments:
        state = f"Your time zone is {zone_name(known)}." if known else None
        raise ask_for(ctx, "/timezone", state, welcome.ZONE_QUESTION, like=ZONE_EXAMPLE)
    zone = read_zone(arguments, ctx.now)
    configuring.set_own_zone(ctx, zone)
    news = f"Your time zone is now {zone_name(zone)}, where it is {ctx.now.astimezone(zone):%H:%M}."
    if ctx.person.preferences.lesson is OnboardingStep.ZONE and not ctx.here.is_channel:
        return welcome.daily_time(ctx, news)
    return say(news, buttons=[Button("Daily prompt", "/daily")] if not ctx.here.is_channel else [])


@command("whoami", topic=Topic.YOU, examples=("/whoami",), writes=False, secret=True)
def whoami(ctx: ChatContext, _arguments: str) -> Reply:
    """Show your id, as the ADMINS setting takes it."""
    spaces = [access.space_named(ctx, "public"), *([ctx.here] if ctx.here.is_channel else [])]
    moderated = [space.name for space in spaces if roles.moderates(ctx, space)]
    zone = ctx.person.known_zone
    return say(
        line(f"You are {ctx.person.name}: ", Bold(ctx.identity.setting)),
        f"Time zone: {zone_name(zone) if zone else 'not set, so UTC'}.",
        f"You moderate: {', '.join(moderated)}." if moderated else None,
    )


def _whom_the_ai_serves(ctx: ChatContext, space: Space) -> str | None:
    refusal = ai.refusal(ctx, space)
    if refusal or not space.is_channel or ai.serves_everyone(ctx, space):
        return refusal
    return (
        "The AI works only for the people here that it is open to. To open it to all, whoever "
        f"runs me can add {space.platform}:{space.external_id} to LIKELIER_AI_ALLOW."
    )


def _applies(ctx: ChatContext, space: Space, key: str) -> bool:
    if key == "ai":
        return ctx.policy.ai_model is not None or space.settings.ai is not AiUse.OFF
    if key == "sync" and not (ctx.policy.sync or space.settings.sync):
        return False
    return space.is_channel or (space.kind is SpaceKind.PUBLIC and key not in ("askers", "alerts"))


def _keys(text: str) -> list[Key]:
    # The reader of keys takes letters alone, so the one name with a hyphen loses it here.
    line_ = re.sub(r"(?i)\bpublic[-_]name:", "publicname:", text)
    keys = [
        replace(key, name=key.name.replace("publicname", "public-name")) for key in find_keys(line_)
    ]
    gaps = zip([0, *(key.end for key in keys)], [*(key.start for key in keys), None], strict=True)
    if any(line_[start:end].strip() for start, end in gaps):
        raise DomainError(
            f"Give settings as key:value. The keys are {', '.join(KEYS)}.", example=EXAMPLE
        )
    for key in keys:
        if key.name not in KEYS:
            meant = meant_key(key.name, KEYS, {})
            raise DomainError(
                f"There is no setting {key.name}:. The keys are {', '.join(KEYS)}.",
                example=EXAMPLE,
                choices=[Choice(f"{meant}:{key.value}", f"/settings {key.renamed(meant)}")]
                if meant
                else [],
            )
    return keys


def _word(key: Key, setting: Setting) -> str:
    synonyms = SYNONYMS | ({"no": "off"} if "off" in setting.values else {})
    return pick(key, {word: word for word in setting.values}, "/settings", synonyms)


def _change(ctx: ChatContext, space: Space, key: Key) -> Space:
    if key.name == "hide" and hiding.ends(word := plain(key.value), ctx.now, ctx.zone):
        return configuring.set_for_space(ctx, space.id, key.name, word)
    if key.name != "timezone":
        return configuring.set_for_space(ctx, space.id, key.name, _word(key, SPACE[key.name]))
    try:
        zone = read_zone(key.value, ctx.now)
    except DomainError as error:
        again = f"/settings in:{access.handle(space)} timezone:"
        choices = [
            Choice(each.label, again + quote(each.command.split(maxsplit=1)[1]))
            for each in error.choices
        ]
        raise DomainError(
            error.message, example="/settings timezone:Berlin", choices=choices
        ) from None
    return configuring.set_space_zone(ctx, space.id, zone)


def _shown(
    heading: str, table: Mapping[str, Setting], stored: object, again: str
) -> tuple[list[Block], list[Button]]:
    blocks: list[Block] = [line(Bold(heading))]
    buttons = []
    for key, setting in table.items():
        words, value = list(setting.values), getattr(stored, setting.field)
        now = next((word for word in words if setting.values[word] == value), words[0])
        now = (key == "hide" and getattr(stored, "hide_for", None)) or now
        blocks.append(line(f"{key}: {now} ({setting.meaning})"))
        buttons += [
            Button(f"{key}: {word}", f"{again} {key}:{word}") for word in words if word != now
        ]
    return blocks, buttons
