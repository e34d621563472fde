"""What an edit changed, as words that the log and the notices keep."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from domain.display.dates import show_close, show_time
from domain.display.values import show_value
from domain.questions import Question

# Each field that an edit can change, by the key that people type.
FIELDS = {
    **{key: key for key in ("text", "details", "source", "kind", "options", "unit")},
    **{key: key for key in ("hint", "explanation")},
    "min": "minimum",
    "max": "maximum",
    "closes": "closes_at",
    "tag": "tags",
    "set": "set_name",
    "stake": "stake",
    "hide": "hide",
    "hidden until": "hidden_until",
}
# What an answer means rests on these.
WORDING = ("text", "details", "source", "kind", "options", "unit")

Changes = dict[str, tuple[str, str]]  # by key: as it was, and as it is


def applied(question: Question, wanted: Mapping[str, Any]) -> Question:
    """`wanted` is by field. A truth and a space are left to the caller."""
    fields = {field: wanted[field] for field in FIELDS.values() if field in wanted}
    edited = replace(question, **fields)
    return replace(edited, tags=tuple(sorted(edited.tags)))


def between(old: Question, new: Question) -> Changes:
    return {
        key: (_in_words(old, key), _in_words(new, key))
        for key, field in FIELDS.items()
        if getattr(old, field) != getattr(new, field)
    }


def of_wording(old: Question, new: Question) -> Changes:
    return {key: pair for key, pair in between(old, new).items() if key in WORDING}


def bear_on_meaning(old: Question, new: Question) -> bool:
    """A first source only says where to look, and a training question's is not shown."""
    harmless = {"source"} if old.training or not old.source else set()
    return bool(of_wording(old, new).keys() - harmless)


def for_log(changes: Changes) -> str:
    return "; ".join(f"{key} from {was} to {now}" for key, (was, now) in changes.items())


def side_by_side(changes: Changes) -> list[str]:
    lines = []
    for key, (was, now) in changes.items():
        labels = ("Was", "Now") if key == "text" else (f"Old {key}", f"New {key}")
        lines += [f"{labels[0]}: {was}", f"{labels[1]}: {now}"]
    return lines


def _in_words(question: Question, key: str) -> str:
    value: Any = getattr(question, FIELDS[key])
    if value is None or value == ():
        return "never" if key == "closes" else "none"
    match key:
        case "source" | "hint" | "explanation" if question.training:
            return "(hidden)"  # it would give the truth away
        case "text" | "details" | "source" | "set":
            return f"“{value}”"
        case "options":
            return " | ".join(value)
        case "tag":
            return ", ".join(value)
        case "closes":
            return show_close(value, question.zone)
        case "hidden until":
            return show_time(value, question.zone)
        case "min" | "max":
            return show_value(value, question)
    return str(value)
