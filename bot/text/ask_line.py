"""Takes an `/ask` or `/edit` line apart, leaving the question's text exactly as typed."""

import re
from dataclasses import dataclass, field

from bot.text.keys import (
    Key,
    find_keys,
    in_quotes,
    meant_key,
    quote,
    require_agreement,
    require_value,
)
from bot.text.unknown_keys import KEEP, query_unknown_keys
from domain.characters import cite, plain
from domain.errors import AmbiguousError, Choice, DomainError

KEYS = (
    *("closes", "kind", "unit", "tag", "set", "details", "hide", "in", "truth", "source", "stake"),
    *("min", "max", "text", "options", "hint", "explanation"),
)
PROSE = ("details", "source", "hint", "explanation")
_SYNONYMS = {
    **dict.fromkeys(("due", "deadline", "ends", "end", "until", "by", "closing"), "closes"),
    **dict.fromkeys(("topic", "label", "category"), "tag"),
    **dict.fromkeys(("description", "desc", "criteria"), "details"),
    **dict.fromkeys(("space", "channel", "group"), "in"),
    **dict.fromkeys(("src", "url", "link"), "source"),
    **dict.fromkeys(("minimum", "lowest", "lower", "floor", "earliest"), "min"),
    **dict.fromkeys(("maximum", "highest", "upper", "ceiling", "cap", "latest"), "max"),
    "type": "kind",
    "answer": "truth",
    "hidden": "hide",
    "choices": "options",
    "question": "text",
    "title": "text",
}
_FORGOTTEN_COLON = re.compile(
    r"(?<=\?) +(closes|kind|unit|tag|min|max) ([^?]{1,40})$", re.IGNORECASE
)
_FIGURES_FOLLOW = re.compile(r"\s\d+ \d+ \d+(?: [a-z]+)?$")
_ONE_WORD_KEYS = ("kind", "hide", "stake")
_QUESTION_MARK = re.compile(r"[?？؟][\"”’')]*+(?![^\s|])")
_PERCENTAGE = (
    r"(?:(?:i think|i'd say|i’d say|about|maybe)\s+|~)?"
    r"[-−]?(?:\d{1,50}(?:[.,]\d{1,50})?|\.\d{1,50})\s?(?:[%％٪]|percent)"
)
_VALUE = r" -?\d[\d.,e-]*+(?: \d\d:[\d:]++ \([^()]++\))?"
# A lone percentile other than the median is more likely wording: "How slow? p99 200".
_POINTS = rf"(?:p[\d.]++{_VALUE}(?: p[\d.]++{_VALUE})++|p50{_VALUE})"
OWN_ANSWER = re.compile(
    rf"\s*+((?:{_PERCENTAGE}|{_POINTS}|\d{{1,3}} in \d{{1,7}})(?:\s+because\b.*+)?)\.?\s*+",
    re.I | re.DOTALL,
)
ENDS_IN_PERCENTAGE = re.compile(rf"(?<=\s){_PERCENTAGE}(?:\s+because\b.*+|\.?\s*+$)", re.I | re.S)


@dataclass
class AskLine:
    """`body` is the text and its options, without the keys or the author's own answer."""

    body: str = ""
    keys: list[Key] = field(default_factory=list)
    own_answer: str | None = None
    notes: list[str] = field(default_factory=list)


def split_ask(line: str, command: str, *, has_text: bool = True) -> AskLine:
    """Split a line. Without `has_text`, as in `/edit`, every pair has to be a key."""
    parts = AskLine()
    keys = _keys(line, command, parts, has_text)
    parts.body = line[: keys[0].start] if keys else line
    for key, following in zip(keys, [*keys[1:], None], strict=False):
        limit = following.start if following else len(line)
        ended = not has_text or bool(parts.body.strip()) or any(k.name == "text" for k in keys)
        if ended:
            bar = line.find("|", key.end, limit)
            words_end = limit if bar < 0 else bar
            key = _run_on(key, words_end, command, parts, has_text)
            parts.body += line[words_end:limit]
        else:
            parts.body += line[key.end : limit]
        require_value(key)
        require_agreement(parts.keys, key, command)
        parts.keys.append(key)
    if has_text:
        _take_own_answer(parts)
        _query_tail(line, parts.body.partition("|")[0].strip(), command)
    return parts


def _keys(line: str, command: str, parts: AskLine, has_text: bool) -> list[Key]:
    pairs = list(find_keys(line))
    # A pair is part of the wording if words precede it and the question mark is still to come.
    marks = (
        mark.start()
        for mark in _QUESTION_MARK.finditer(line)
        if not any(key.quoted and key.start <= mark.start() < key.end for key in pairs)
    )
    mark = next(marks, -1)
    first_mark = mark if has_text else -1
    keys: list[Key] = []
    slips: list[tuple[Key, str]] = []
    words_start = 0
    for key in pairs:
        leading = not line[words_start : key.start].strip()
        if key.start < first_mark and (key.spaced or not leading):
            ends_it = key.end == first_mark + 1 and not keys and not key.spaced
            if ends_it and key.name not in KEYS and (meant := _meant(key.name)):
                raise _before_the_mark(key, meant, command)
            if key.name in KEYS and not key.spaced:
                if ends_it:
                    raise _before_the_mark(key, key.name, command)
                typed = cite(line[key.start : key.end])
                parts.notes.append(f"I kept {typed} as wording. Keys go after the question mark.")
            continue
        if key.spaced and has_text and not _meant_as_key(key, first_mark >= 0, bool(keys)):
            continue
        if key.name in KEYS:
            keys.append(key)
        elif meant := meant_key(key.name, KEYS, _SYNONYMS):
            if not key.spaced or not has_text or line[key.start].islower():
                slips.append((key, meant))
        elif not has_text and not keys:
            raise DomainError(f"There is no key {key.name}:. The keys are {', '.join(KEYS)}.")
        if leading:
            words_start = key.end
    if slips:
        raise _near_miss(line, slips, keys, command, has_text)
    query_unknown_keys(line, keys, mark, command, _meant)
    return keys


def _meant(name: str) -> str | None:
    """Return the key that a name stands for, even as part of one such as `close_date`."""
    parts = (name, *re.split(r"[_-]", name))
    return next(filter(None, (meant_key(part, KEYS, _SYNONYMS) for part in parts)), None)


def _before_the_mark(key: Key, name: str, command: str) -> AmbiguousError:
    line, typed = key.line, key.line[key.start : key.end - 1]
    pair = name + typed[len(key.name) :]
    moved = f"{line[: key.start].rstrip()}{line[key.end - 1]} {pair}{line[key.end :]}"
    kept = f"text:{in_quotes(line[: key.end])}{line[key.end :]}"
    return AmbiguousError(
        f"Is {cite(typed)} a key, or part of the wording?",
        choices=[Choice(pair, f"{command} {moved}"), Choice(KEEP, f"{command} {kept}")],
    )


def _query_tail(line: str, text: str, command: str) -> None:
    """Ask about `...? closes friday`, which would otherwise go on the card."""
    tail = _FORGOTTEN_COLON.search(text)
    if tail is None or not line.startswith(text):
        return
    pair = f"{tail[1].lower()}:{tail[2]}"
    rest = line[len(text) :]
    raise AmbiguousError(
        f"What is {cite(tail[0])} after the question mark?",
        choices=[
            Choice(pair, f"{command} {text[: tail.start()]} {pair}{rest}"),
            Choice(KEEP, f"{command} text:{in_quotes(text)}{rest}"),
        ],
    )


def _meant_as_key(key: Key, question_ended: bool, after_a_key: bool) -> bool:
    """Tell a phone's `closes: friday` from prose such as "Set: the final" or an option's name."""
    if key.line[: key.start].rstrip().endswith("|"):
        return False
    if key.name in ("in", "set", "text") and not key.line[key.start].islower():
        return False
    if key.name == "max" and not key.line[key.start].islower() and key.value[:1].isalpha():
        return False  # a name
    return question_ended or after_a_key or key.name in ("closes", "close", "kind", "tag", "unit")


def _near_miss(
    line: str, slips: list[tuple[Key, str]], keys: list[Key], command: str, has_text: bool
) -> AmbiguousError:
    mended = line
    for key, meant in reversed(slips):
        mended = mended[: key.start] + meant + mended[key.start + len(key.name) :]
    key, meant = slips[0]
    choices = [Choice(f"{meant}:{key.value}", f"{command} {mended}")]
    text_end = keys[0].start if keys else len(line)
    if has_text and slips[-1][0].start < text_end and "|" not in line[:text_end]:
        kept = f"{command} text:{in_quotes(line[:text_end].strip())} {line[text_end:]}"
        choices.append(Choice(KEEP, kept.strip()))
    message = f"There is no key {key.name}:. Did you mean {meant}:?"
    return AmbiguousError(message, choices=choices, field=meant)


def _run_on(key: Key, end: int, command: str, parts: AskLine, has_text: bool) -> Key:
    """Account for the words after a key: the rest of its value, or the author's answer."""
    line = key.line
    answer = ENDS_IN_PERCENTAGE.search(line, key.end, end) if has_text else None
    if answer and key.name in PROSE and line[key.end : answer.start()].strip():
        whole, part = key.through(end), key.through(answer.start())
        if not key.quoted:
            raise AmbiguousError(
                f"Is {cite(answer[0])} your own answer, or part of the {key.name}?",
                choices=[
                    Choice("My answer", f"{command} {part.with_value(part.value)}"),
                    Choice(f"Part of the {key.name}", f"{command} {whole.with_value(whole.value)}"),
                ],
            )
    if answer:
        _set_own_answer(parts, answer[0])
        end = answer.start()
    stray = line[key.end : end].strip()
    if not stray:
        return key
    if key.quoted or key.name in _ONE_WORD_KEYS:
        raise DomainError(
            f"I don't know what to do with {cite(stray)} after {key.name}:. "
            "Put the question first, and quote a value that has spaces.",
            field=key.name,
        )
    longer = key.through(end)
    if key.name == "tag" and has_text and _FIGURES_FOLLOW.search(longer.value):
        return longer  # asked about as an answer, once the question's kind is known
    if key.name == "tag" and any(len(tag.split()) > 1 for tag in longer.value.split(",")):
        several = quote(",".join(longer.value.replace(",", " ").split()))
        raise AmbiguousError(
            f"Is {cite(longer.value)} one tag or several?",
            choices=[
                Choice("Several tags", f"{command} {longer.replaced(f'tag:{several}')}"),
                Choice("One tag", f"{command} {longer.replaced('tag:' + in_quotes(longer.value))}"),
            ],
            field="tag",
        )
    return longer


def _take_own_answer(parts: AskLine) -> None:
    text, bar, options = parts.body.partition("|")
    for mark in re.finditer(r"[?？؟][\"”’')]*+", text):
        if answer := OWN_ANSWER.fullmatch(text, mark.end()):
            _set_own_answer(parts, answer[1])
            parts.body = text[: mark.end()] + bar + options
            return
    if any(key.name == "text" for key in parts.keys) and (answer := OWN_ANSWER.fullmatch(text)):
        _set_own_answer(parts, answer[1])
        parts.body = bar + options


def _set_own_answer(parts: AskLine, typed: str) -> None:
    if parts.own_answer is not None and plain(parts.own_answer) != plain(typed):
        raise DomainError("That has two answers after the question. Give just one.")
    parts.own_answer = typed.strip()
