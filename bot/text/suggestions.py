"""A question kept as the keys of /ask, so that a moderator can change any before it opens."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from bot.text.answers import read_answer
from bot.text.ask_line import split_ask
from bot.text.compact import with_reason
from bot.text.keys import Key, quote
from bot.text.plain_asking import as_keys
from bot.text.predictions import read_prediction
from domain import checks
from domain.answers import Values
from domain.calendar import day_and_time
from domain.display.dates import show_clock, write_instant
from domain.display.speaker import Speaker
from domain.drafts import Draft
from domain.errors import DomainError
from domain.questions import Kind


def keys_of(arguments: str, draft: Draft | None, speaker: Speaker) -> dict[str, str]:
    """`draft` is the same line, where it could be read: it pins `friday` to a date."""
    parts = split_ask(as_keys(arguments, speaker), "/suggest")
    text, _, options = (each.strip() for each in parts.body.partition("|"))
    keys = {"text": text, "options": options} | _values(parts.keys)
    if draft and draft.closes_at:
        keys["closes"] = write_instant(draft.closes_at, speaker.zone, ending=True)
    if draft and draft.kind is Kind.DATE:
        for name, value in (("min", draft.minimum), ("max", draft.maximum)):
            if value is not None:
                day, clock = day_and_time(value)
                keys[name] = f"{day} {show_clock(clock)}" if clock else str(day)
    return {name: value for name, value in keys.items() if value and name != "in"}


def read_keys(arguments: str, command: str) -> dict[str, str]:
    """Read `key:value ...` and nothing else."""
    parts = split_ask(arguments, command, has_text=False)
    if parts.body.strip():
        raise DomainError(
            "Give changes as key:value, and quote a value that has spaces.",
            example=f"{command} closes:friday",
        )
    return _values(parts.keys)


def write_keys(keys: Mapping[str, str]) -> str:
    """Return what /ask reads as these keys, leaving out any that is empty or `none`."""
    kept = {
        name: value for name, value in keys.items() if value.strip().lower() not in ("", "none")
    }
    if keys.get("closes", "").lower() == "none":
        kept["closes"] = "never"
    return " ".join(f"{name}:{quote(value)}" for name, value in kept.items())


def without_own_answer(text: str) -> tuple[str, str]:
    """Split `Will it rain? 70%` into its wording and the author's answer, if it has one."""
    found = read_prediction(text)
    if found is None or found.doubtful or not found.values.endswith("%") or found.is_range:
        return text, ""
    return found.words, with_reason(found.values, found.reason)


def _values(keys: Iterable[Key]) -> dict[str, str]:
    values: dict[str, str] = {}
    for key in keys:
        more = key.name == "tag" and "tag" in values
        values[key.name] = f"{values['tag']},{key.value}" if more else key.value
    return values


def suggested_answer(
    typed: str | None, draft: Draft, speaker: Speaker
) -> tuple[Values, str | None] | None:
    """The sender's own answer and its reason, if it fits the question as it is approved."""
    with suppress(DomainError):
        if typed:
            stand_in = draft.as_question(speaker.now, speaker.zone)
            reading = read_answer(typed, stand_in, speaker)
            checks.require_within_bounds(stand_in, reading.values)
            return reading.values, reading.rationale
    return None
