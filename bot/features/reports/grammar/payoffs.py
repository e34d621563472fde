"""What follows `/decide 42`: actions, each with a payoff for every option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.features.reports.grammar.adjusting import stand_in
from bot.text.compact import typed_reference
from bot.text.number_values import number_lists
from domain.characters import cite, listed, plain, storable
from domain.display.numbers import write_number
from domain.display.speaker import Speaker
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question

NOTHING = "Do nothing"
MOST_ACTIONS = 10
_LONGEST_NAME = 40
_NAME_FIRST = re.compile(r"([^\W\d]\D*)\s([-+−$€£¥₹.]*\d.*)")
_CURRENCY = re.compile(r"[$€£¥₹]")


@dataclass(frozen=True)
class Action:
    name: str
    payoffs: tuple[float, ...]


def example(question: Question) -> str:
    others = len(question.options) - 1
    acting, passing = ", ".join(["900", *["-700"] * others]), ", ".join("0" * (others + 1))
    return f"/decide {typed_reference(question)} Drill: {acting} | Pass: {passing}"


def read_actions(text: str, question: Question, speaker: Speaker, start: str) -> list[Action]:
    """Read `Drill: 900, -700 | Pass: 0, 0`. A lone action is set against doing nothing.

    `start` is the command up to the actions.
    """
    parts = _rows(text)
    if not 1 <= len(parts) <= MOST_ACTIONS:
        raise DomainError(f"Give from 1 to {MOST_ACTIONS} choices, with | between them.")
    actions = [_action(parts, place, question, speaker, start) for place in range(len(parts))]
    if len(actions) == 1:
        actions.append(Action(NOTHING, (0.0,) * len(question.options)))
    if len({each.name.casefold() for each in actions}) < len(actions):
        raise DomainError("Give each choice a name of its own.")
    return actions


def for_branches(actions: Sequence[Action], count: int, typed: str, like: str) -> list[Action]:
    """One row of payoffs goes for every branch. Otherwise each has its own."""
    if len(_rows(typed)) == 1:
        return [replace(actions[0], name="")] * count
    if len(actions) != count:
        raise DomainError(
            f"Give one row of payoffs, or one for each of the {count} branches.", example=like
        )
    return list(actions)


def _rows(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[|\n]", storable(text)) if part.strip()]


def _action(
    parts: list[str], place: int, question: Question, speaker: Speaker, start: str
) -> Action:
    name, colon, figures = parts[place].rpartition(":")
    if not colon and (named := _NAME_FIRST.fullmatch(figures)):
        name, figures = named.groups()
    name = " ".join(name.split()) or f"Choice {place + 1}"
    if len(name) > _LONGEST_NAME:
        raise DomainError(f"A choice's name can have at most {_LONGEST_NAME} characters.")
    # In a list of payoffs a dash is a minus sign, and never the dash of a range.
    words = re.sub(r"(?<=[\w%])[ ,]*(?=[-+]\.?\d)(?<!\de)", "; ", _CURRENCY.sub("", plain(figures)))
    rows = number_lists(words, stand_in(Kind.NUMBER, speaker)) if words.strip() else []
    count = len(question.options)
    readings = list(dict.fromkeys(row.values for row in rows if len(row.values) == count))
    if not readings:
        options = listed((cite(each) for each in question.options), "and")
        raise DomainError(f"{cite(name)} needs {count} payoffs: one each for {options}.")
    if len(readings) == 1:
        return Action(name, readings[0])

    def offer(payoffs: tuple[float, ...]) -> Choice:
        written = "; ".join(map(write_number, payoffs))
        whole = " | ".join([*parts[:place], f"{name}: {written}", *parts[place + 1 :]])
        return Choice(written, f"{start} {whole}")

    raise AmbiguousError(
        f"Which payoffs did you mean for {cite(name)}?", choices=map(offer, readings)
    )
