"""Reads what follows `/edit 42`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime

from bot.text.ask_fields import Fields, options_for, read_text
from bot.text.ask_line import KEYS, split_ask
from bot.text.bounds import FIELDS, require_within, write_bound
from bot.text.compact import typed_reference
from bot.text.keys import find_keys, in_quotes, pick, quote, words_of
from bot.text.refusals import keep_working_choices, require_command_length, showing
from bot.text.wording import closes_from
from domain.characters import plain, storable
from domain.checks import never_closes, require_fitting
from domain.display.speaker import Speaker
from domain.drafts import Meaning
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question

_SIMPLE: Mapping[str, tuple[str, Callable[[Fields], object]]] = {
    "closes": ("closes_at", Fields.closes_at),
    "unit": ("unit", Fields.unit),
    "tag": ("tags", Fields.tags),
    "set": ("set_name", Fields.set_name),
    "details": ("details", Fields.details),
    "hide": ("hide", Fields.hide),
    "in": ("space", Fields.space),
    "source": ("source", Fields.source),
    "hint": ("hint", Fields.hint),
    "explanation": ("explanation", Fields.explanation),
    "stake": ("stake", Fields.stake),
}

_SYNONYMS = {"unchanged": "same", "new": "changed", "different": "changed"}


def read_changes(arguments: str, question: Question, speaker: Speaker) -> Mapping[str, object]:
    """Return the new values by `Draft` field name. Whether they may change is not decided here.

    A change of kind brings the options that fit it, and drops a unit, stake or bound that cannot.
    """
    command = f"/edit {question.reference}"

    def run(whole: str) -> Mapping[str, object]:
        return _read(whole.removeprefix(command).strip(), command, question, speaker)

    with showing(lambda: f"/edit {typed_reference(question)} tag:launch"):
        require_command_length(arguments)
        try:
            return _read(storable(arguments).strip(), command, question, speaker)
        except DomainError as error:
            raise keep_working_choices(error, run) from None


def take_meaning(arguments: str, command: str) -> tuple[Meaning | None, str]:
    """Take `meaning:` out of the arguments: return its value, if any, and the rest."""
    for key in find_keys(arguments):
        # With a space after it, it is likelier to be part of some unquoted wording.
        if key.name == "meaning" and (key.start == 0 or not key.spaced):
            return pick(key, words_of(Meaning), command, _SYNONYMS), key.replaced("")
    return None, arguments


def moved_closes(old: Question, text: str, now: datetime) -> list[datetime | None]:
    """Return the closes that new wording could mean, if it has moved the date.

    None stands for a date that has passed, or that the wording no longer gives.
    """
    speaker = Speaker(now, old.zone)
    # Both are read as of now, so that an untouched "by Friday" is no move.
    before, after = closes_from(old.text, speaker), closes_from(text, speaker)
    if old.training or set(before) == set(after):
        return []
    if after:
        added = [each for each in after if each not in before] or after
        return [] if added == [old.closes_at] else added
    set_by_wording = closes_from(old.text, replace(speaker, now=old.opened_at)) + before
    return [None] if old.closes_at and old.closes_at in set_by_wording else []


def _read(line: str, command: str, question: Question, speaker: Speaker) -> dict[str, object]:
    parts = split_ask(line, command, has_text=False)
    if parts.body.strip() or not parts.keys:
        reworded = Choice("Make that the wording", f"{command} text:{in_quotes(line)}")
        raise DomainError(
            "Say what to change as key:value, and quote a value that has spaces. "
            f"The keys are {', '.join(KEYS)}.",
            choices=[] if parts.keys or not line else [reworded],
        )
    fields = Fields(parts.keys, command, speaker)
    changes = {name: read(fields) for key, (name, read) in _SIMPLE.items() if key in fields.keys}
    if "hide" in changes and (fields.hidden_until() or question.hidden_until):
        changes["hidden_until"] = fields.hidden_until()
    if key := fields.keys.get("text"):
        if not key.quoted and key.value.lower() == "none":
            raise DomainError("A question needs some wording.", field="text")
        changes["text"] = read_text(key.value)
    kind = fields.kind() or question.kind
    require_fitting(kind, fields.unit(), fields.stake())
    options = _options(kind, fields, question)
    if "kind" in fields.keys:
        changes["kind"] = kind
    if "options" in fields.keys or options != question.options:
        changes["options"] = options
    if question.unit and kind is not question.kind:
        changes.setdefault("unit", None)
    if question.stake and not kind.continuous:
        changes["stake"] = None
    unit = fields.unit() if "unit" in changes else question.unit
    edited = replace(question, kind=kind, options=options, unit=unit, resolutions=())
    if kind is not question.kind:
        edited = replace(edited, minimum=None, maximum=None)
    elif question.unit and unit and plain(unit) != plain(question.unit):
        _query_old_bounds(f"{command} {line}", fields, question, edited, speaker)
    edited = fields.bounded(edited)
    for name, field in FIELDS.items():
        if name in fields.keys or getattr(edited, field) != getattr(question, field):
            changes[field] = getattr(edited, field)
    if "truth" in fields.keys:
        changes["truth"] = fields.truth(edited)
    elif question.training and (kind is not question.kind or len(options) != len(question.options)):
        raise DomainError("That changes what the truth can be, so give truth: too.", field="truth")
    elif question.outcomes and fields.keys.keys() & FIELDS:
        exact = [o.value for o in question.outcomes if o.value is not None and not o.bound]
        require_within("The truth" if question.training else "The outcome", exact, edited, speaker)
    if changes.get("closes_at") and (question.training or "truth" in changes):
        raise never_closes()
    return changes


def _query_old_bounds(
    command: str, fields: Fields, old: Question, new: Question, speaker: Speaker
) -> None:
    """A new unit may mend a slip, which keeps the figures, or be a real change, which does not."""
    figures = {
        name: write_bound(value, old, speaker)
        for name, field in FIELDS.items()
        if name not in fields.keys and (value := getattr(old, field)) is not None
    }
    if not figures:
        return

    def choice(label: str, value: Callable[[str], str]) -> Choice:
        return Choice(label, " ".join([command, *(f"{n}:{value(v)}" for n, v in figures.items())]))

    said = " and ".join(f"{name}:{value}" for name, value in figures.items())
    raise AmbiguousError(
        f"This question has {said}, in {old.unit}. What should that be in {new.unit}?",
        choices=[
            choice("The same figures", quote),
            choice("Converted", lambda value: quote(f"{value} {old.unit}")),
            choice("No limit", lambda _: "none"),
        ],
    )


def _options(kind: Kind, fields: Fields, question: Question) -> tuple[str, ...]:
    if "options" in fields.keys:
        return options_for(kind, fields.options())
    keeps = not kind.continuous and Kind.YESNO not in (kind, question.kind)
    return options_for(kind, question.options if keeps else ())
