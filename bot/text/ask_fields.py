"""The parts of a question that `/ask` sets and `/edit` changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.text.bounds import FIELDS, read_bound, require_within
from bot.text.dates import read_close, read_instant
from bot.text.keys import Key, pick, words_of
from bot.text.labels import KIND_SYNONYMS, read_label, read_space, read_tags
from bot.text.outcomes import Outcomes, read_outcomes
from domain import checks, hiding, limits
from domain.characters import plain
from domain.checks import is_yes_no
from domain.display.speaker import Speaker
from domain.errors import DomainError
from domain.questions import YES_NO, Hide, Kind, Question, Stake

_NO_CLOSE = ("never", "none", "no", "open")
_HIDE_SYNONYMS = {
    **dict.fromkeys(("none", "never", "off", "false"), "no"),
    **dict.fromkeys(("closed", "closes", "untilclose"), "close"),
}


class Fields:
    """A line's keys, each read on request. One that is absent, or a bare `none`, gives None."""

    def __init__(self, keys: Sequence[Key], command: str, speaker: Speaker) -> None:
        self.keys: Mapping[str, Key] = {key.name: key for key in keys}
        self._tags = [key for key in keys if key.name == "tag" and not _clears(key)]
        self._command = command
        self._speaker = speaker

    def _given(self, name: str) -> Key | None:
        key = self.keys.get(name)
        return None if key is None or _clears(key) else key

    def kind(self) -> Kind | None:
        key = self.keys.get("kind")
        return pick(key, words_of(Kind), self._command, KIND_SYNONYMS) if key else None

    def hide(self) -> Hide | None:
        key = self.keys.get("hide")
        if key and self.hidden_until():
            return Hide.CLOSE
        return pick(key, words_of(Hide), self._command, _HIDE_SYNONYMS) if key else None

    def hidden_until(self) -> datetime | None:
        key, speaker = self.keys.get("hide"), self._speaker
        if key is None:
            return None
        word = plain(key.value).removeprefix("until ").rstrip(".,;")
        if ends_at := hiding.ends(word, speaker.now, speaker.zone):
            return ends_at
        if word != "tomorrow" and not any(map(str.isdigit, word)):
            return None
        ends_at = read_instant(word, speaker, lambda value: self._with(key, value), ending=False)
        if ends_at <= speaker.now:
            raise DomainError("That time has passed, so nothing would be hidden.", field="hide")
        return ends_at

    def stake(self) -> Stake | None:
        key = self._given("stake")
        return pick(key, words_of(Stake), self._command, {}) if key else None

    def tags(self) -> tuple[str, ...]:
        return read_tags(self._tags)

    def unit(self) -> str | None:
        key = self._given("unit")
        return read_label("A unit", key) if key else None

    def set_name(self) -> str | None:
        key = self.keys.get("set")
        # Even in quotes: the filter set:none could never find a set of that name.
        return read_label("A set's name", key) if key and plain(key.value) != "none" else None

    def space(self) -> str | None:
        key = self._given("in")
        return read_space(key) if key else None

    def details(self) -> str | None:
        return self._prose("details", "The details")

    def source(self) -> str | None:
        return self._prose("source", "A source")

    def hint(self) -> str | None:
        return self._prose("hint", "A hint")

    def explanation(self) -> str | None:
        return self._prose("explanation", "An explanation")

    def _prose(self, name: str, what: str) -> str | None:
        key = self._given(name)
        if key is None:
            return None
        limits.require_length(what, key.value.strip(), limits.DETAILS)
        return key.value.strip()

    def options(self) -> tuple[str, ...]:
        key = self._given("options")
        return read_options(key.value) if key else ()

    def closes_at(self) -> datetime | None:
        key = self.keys.get("closes")
        if key is None or plain(key.value) in _NO_CLOSE:
            return None
        try:
            return read_close(key.value, self._speaker, lambda value: self._with(key, value))
        except DomainError as error:
            error.example = None  # the rest of the line may have faults of its own
            raise

    def bounded(self, question: Question) -> Question:
        """Return the question with any `min:` and `max:` that were given, or cleared."""
        for name, field in FIELDS.items():
            if name in self.keys:
                key = self._given(name)
                value = read_bound(key, question, self._speaker, self._command) if key else None
                changed: dict[str, Any] = {field: value}
                question = replace(question, **changed)
        checks.require_ordered(question)
        return question

    def truth(self, question: Question) -> Outcomes | None:
        key = self.keys.get("truth")
        if key is None:
            return None
        try:
            truth = read_outcomes(
                key.value, question, self._speaker, lambda w: self._with(key, w), whole=True
            )
        except DomainError as error:
            error.message = error.message.replace(str(question.reference), "This question")
            error.args, error.field = (error.message,), "truth"
            raise
        if truth[0].bound:
            raise DomainError("A training question needs an exact truth.", field="truth")
        if truth[0].value is not None:
            require_within("The truth", [truth[0].value], question, self._speaker)
        return truth

    def _with(self, key: Key, value: str) -> str:
        return f"{self._command} {key.with_value(value)}"


def _clears(key: Key) -> bool:
    return not key.quoted and plain(key.value) == "none"


def read_text(typed: str) -> str:
    checks.require_text(typed.strip())
    return typed.strip()


def read_options(typed: str) -> tuple[str, ...]:
    """Read `A | B | C`."""
    options = tuple(" ".join(each.split()) for each in typed.split("|") if plain(each))
    checks.require_options(options)
    return options


def options_for(kind: Kind, options: tuple[str, ...]) -> tuple[str, ...]:
    """Return the options that a question of this kind has, given those typed."""
    if kind is Kind.YESNO and (not options or is_yes_no(options)):
        return YES_NO
    if (kind is Kind.YESNO or kind.continuous) and options:
        raise DomainError(
            f"kind:{kind} takes no options. Leave them out, or use kind:choice.", field="options"
        )
    if not kind.continuous and not options:
        raise DomainError(
            f"kind:{kind} needs at least {limits.FEWEST_OPTIONS} options, set apart by |.",
            field="options",
        )
    return options
