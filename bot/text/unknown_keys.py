"""Asks about a `key:value` that is no key, which would otherwise end up on the card."""

import re
from collections.abc import Callable, Sequence

from bot.text.keys import Key, in_quotes, read_quoted
from domain.characters import cite
from domain.errors import AmbiguousError, Choice

KEEP = "Keep it in the question"
LEAVE_OUT = "Leave it out"
# A name starts with a letter, so times and ratios are no pairs; nor are `a://b`, `a::b` or `C:\b`.
_PAIR = re.compile(
    r"(?:(?<!\S)|(?<=\?)(?![\w-]+=))"  # nor is the query of a URL
    r"(?P<name>[^\W\d_][\w-]{0,30})(?P<sign>[:=：])(?![/:=\\])(?P<gap> *+)(?=[^\s|])"
)
# Names for the author's own answer, which is asked about as one.
ANSWER_NAMES = r"guess|estimate|forecast|prediction|bet|confidence|probability|prob|chance|p"
_ADDRESSES = ("mailto", "tel", "urn", "doi", "arxiv", "isbn")
_LABELS = ("note", "nb", "ps", "hint", "context", "background", "example", "eg", "edit", "update")
# The words of a value, but for figures after its first, which may be the author's answer.
_VALUE = re.compile(r"[^\s|]++(?: +(?![\w-]+[:=])[^\W\d_]++(?![^\s|]))*+")
_TAKE_PROSE = ("text", "details", "source", "hint", "explanation")
_OWN_COLONS = (*_TAKE_PROSE, "set", "unit")


def query_unknown_keys(
    line: str, keys: Sequence[Key], mark: int, command: str, meant: Callable[[str], str | None]
) -> None:
    """`mark` is where the first question mark is, or -1. `meant` gives the key for a slip."""
    for pair in _PAIR.finditer(line):
        at = pair.start()
        if pair["name"].lower() in _ADDRESSES or any(key.start <= at < key.end for key in keys):
            continue
        owner = next((key for key in reversed(keys) if key.end <= at), None)
        start = owner.end if owner else 0
        end = next((key.start for key in keys if key.start > at), len(line))
        if _is_wording(pair, owner, line[start:at], line[pair.end() : end], mark):
            continue
        quoted, words = read_quoted(line, pair.end()), _VALUE.match(line, pair.end(), end)
        stop = quoted[1] if quoted else words.end() if words else end
        if at < mark and not quoted:  # the question itself follows
            stop = pair.end() + len(line[pair.end() :].split()[0])
        choices = [Choice(LEAVE_OUT, f"{command} {line[:at].rstrip()} {line[stop:].lstrip()}")]
        if kept := _kept(line, at, owner, start, end, mark):
            choices.append(Choice(kept[0], f"{command} {kept[1]}".strip()))
        problem = f"There is no key {pair['name']}{pair['sign']}."
        if name := meant(pair["name"].lower()):
            problem += f" Did you mean {name}:?"
            mended = f"{line[:at]}{name}:{line[pair.end() :]}"
            choices.insert(0, Choice(f"{name}:{line[pair.end() : stop]}", f"{command} {mended}"))
        else:
            problem += f" What should I do with {cite(line[at:stop])}?"
        raise AmbiguousError(problem, choices=choices, field="text")


def _is_wording(pair: re.Match[str], owner: Key | None, before: str, after: str, mark: int) -> bool:
    name, words = pair["name"], len(after.partition("|")[0].split())
    in_prose = owner is None or owner.name in _TAKE_PROSE
    if before.rstrip().endswith("|"):  # an option's own name: "| node:20"
        return True
    if pair.start() < mark:
        leads = not before.strip() and (owner is None or not in_prose)
        return bool(pair["gap"]) or not name.islower() or not leads
    if owner and owner.name in _TAKE_PROSE[1:]:
        return bool(pair["gap"]) or words > 2 or not name.islower()
    answers = re.match(r"\W?\d", after) and re.fullmatch(rf"{ANSWER_NAMES}|p\d+", name.lower())
    if answers and owner is None and mark >= 0 and "|" not in before:
        return True
    if not pair["gap"]:
        return mark < 0 and in_prose and words > 2
    if not in_prose:
        return owner is not None and owner.name == "set" and not name.islower()
    # A phone puts a space after the colon, and may add a capital.
    prose = (
        len(name) == 1
        or name.lower() in _LABELS
        or words > (3 if name.islower() else 2)
        or "?" in after
    )
    return prose or "|" in before or (mark < 0 and not (name.islower() and words == 1))


def _kept(
    line: str, at: int, owner: Key | None, start: int, end: int, mark: int
) -> tuple[str, str] | None:
    """Return a label, and the line with quotes around the part that holds the pair."""
    bar = line.find("|", start, end)
    if 0 <= bar < at:
        options = in_quotes(line[bar + 1 : end].strip())
        return "Keep it in the option", f"{line[:bar]} options:{options} {line[end:]}"
    end = end if bar < 0 else bar
    if owner is None or at < mark or (owner.end <= mark < at and owner.name not in _TAKE_PROSE):
        return (
            KEEP,
            f"{line[:start]} text:{in_quotes(line[start:end].strip())} {line[end:]}".strip(),
        )
    if owner.quoted or owner.name not in _OWN_COLONS:
        return None
    whole = owner.through(end)
    label = KEEP if owner.name == "text" else f"Part of the {owner.name}"
    return label, whole.replaced(f"{owner.name}:{in_quotes(whole.value)}")
