"""Takes the keys that link questions out of an `/ask` or `/edit` line."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

from bot.features.reports.grammar.adjusting import stand_in
from bot.text.days import distances
from bot.text.keys import Key, find_keys, pick, quote, require_value
from bot.text.lines import read_reference
from bot.text.number_values import number_rows
from domain.calendar import WEEKDAY_NAMES
from domain.characters import cite, plain
from domain.display.speaker import Speaker
from domain.errors import DomainError
from domain.questions import Kind, Reference
from domain.series import EVERY

LINKS = ("if", "for", "against")
LISTS = ("levels", "dates")
KEYS = (*LINKS, *LISTS, "every", "higher", "later", "history")
OFF = ("off", "none", "no", "never", "stop")
_EVERY_SYNONYMS = {
    "daily": "day", "weekdays": "weekday", "workday": "weekday", "weekly": "week",
    "monthly": "month", "quarterly": "quarter",
    **{form: day for day in WEEKDAY_NAMES for form in (day[:3], f"{day}s")},
    **dict.fromkeys(OFF, "off"),
}  # fmt: skip


def take(
    line: str, names: Collection[str] = KEYS, lists: Collection[str] = (*LISTS, "history")
) -> tuple[dict[str, Key], str]:
    """Return those keys, and the line without them. A list may run on without quotes."""
    pairs, mark, rest, found = list(find_keys(line, skip_quoted=True)), line.find("?"), line, {}
    for key, following in reversed(list(zip(pairs, [*pairs[1:], None], strict=False))):
        wording = key.start < mark and line[: key.start].strip() and not _follows_a_key(key, pairs)
        if key.name not in names or wording or (key.spaced and not _reads_as_key(key)):
            continue
        if key.name in lists and not key.quoted:
            key = key.through(following.start if following else len(line))
        require_value(key)
        if key.name in found:
            raise DomainError(f"{key.name}: is given twice.", field=key.name)
        found[key.name] = key
        rest = f"{rest[: key.start].rstrip()} {rest[key.end :].lstrip()}"
    return found, rest.strip()


def written(keys: Mapping[str, Key]) -> str:
    return " ".join(f"{name}:{quote(key.value)}" for name, key in keys.items())


def reference(key: Key) -> Reference:
    found, rest = read_reference(key.value.rstrip(".,;"))
    if found is None or rest:
        raise DomainError(
            f"{key.name}: takes a question's number, as in {key.name}:#7.", field=key.name
        )
    return found


def every(key: Key, command: str) -> str | None:
    """None is off."""
    return pick(key, {**{each: each for each in EVERY}, "off": None}, command, _EVERY_SYNONYMS)


def history(key: Key, speaker: Speaker) -> tuple[float, ...]:
    figures = re.sub(r"[$€£¥₹%…]", "", plain(key.value))
    # One at a time, or 120 131 could be read as one number with its thousands set apart.
    parts = (
        re.split(r"[\s;]+|,(?!\d)", figures)
        if re.search(r"[\s;]", figures.strip())
        else figures.split(",")
    )
    found: list[float] = []
    for part in filter(None, parts):
        try:
            readings = {row.values for row in number_rows([part], stand_in(Kind.NUMBER, speaker))}
        except DomainError:
            readings = set()
        if len(readings) != 1:
            raise DomainError(
                f'Write {cite(part)} as a plain number, as in history:"120 131 128.5".',
                field="history",
            )
        found += readings.pop()
    return tuple(found)


def length(key: Key) -> timedelta:
    """Read a series' `closes:2d`."""
    steps = distances(plain(key.value), backward=False)
    if not steps or any(unit not in ("minutes", "days") or count <= 0 for unit, count in steps):
        raise DomainError(
            "For a question that repeats, closes: is a length, such as 2d or 12h.", field="closes"
        )
    return sum(
        (timedelta(**{unit: min(float(count), 10**6)}) for unit, count in steps), timedelta()
    )


def _follows_a_key(key: Key, pairs: Sequence[Key]) -> bool:
    """Only keys come before it, so the wording has not begun."""
    ends = [0, *(each.end for each in pairs)]
    return not any(
        key.line[end : each.start].strip()
        for end, each in zip(ends, pairs, strict=False)
        if each.start <= key.start
    )


def _reads_as_key(key: Key) -> bool:
    """Phones put a space after a colon, but so does prose."""
    if key.name in LINKS:
        return key.value.startswith("#")
    if key.name == "every":
        return plain(key.value) in (*EVERY, *_EVERY_SYNONYMS)
    return key.quoted or key.value[:1].isdecimal() or "{date}" in key.line
