"""Reads the shipped file, which `python -m tools.bank.generate` writes."""

import hashlib
import sys
import threading
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic_core import from_json

from bot.bank.records import BankQuestion, Clue, Conversion, Series, Sort, Teaching
from domain.questions import YES_NO, Kind

FILE = files("bot.bank") / "questions.json"
KINDS = {
    "number": Kind.NUMBER,
    "pair": Kind.YESNO,
    "threshold": Kind.YESNO,
    "whether": Kind.YESNO,
    "pick": Kind.CHOICE,
    "ladder": Kind.CHOICE,
    "who": Kind.CHOICE,
}
_TEACHING_KINDS = {
    **dict.fromkeys(("what-next", "share", "fermi"), Kind.NUMBER),
    **dict.fromkeys(("chance", "update"), Kind.YESNO),
}
_parsing = threading.Lock()


@dataclass(frozen=True)
class Bank:
    questions: tuple[BankQuestion, ...]
    peers: dict[str, tuple[float, ...]]


def parse(document: dict[str, Any]) -> Bank:
    """Join each row with what its sort says. Rows are in the order of their numbers, from 1."""
    sorts = {
        name: (
            Sort(name, *[*each["sort"], each.get("bearings")]),
            Conversion(*each["imperial"]) if each["imperial"] else None,
            each,
        )
        for name, each in document["sorts"].items()
    }
    places = {
        number: (name, position)
        for name, numbers in document["sets"].items()
        for position, number in enumerate(numbers, 1)
    }
    retired, found = set(document["retired"]), []
    for row in document["questions"]:
        number, name, form, difficulty, subjects, year, tags, text, options, truth, *reveal = row
        sort, imperial, about = sorts[name]
        kind = KINDS.get(form) or _TEACHING_KINDS[form]
        numeric = kind is Kind.NUMBER
        set_name, position = places.get(number, (None, None))
        found.append(
            BankQuestion(
                number,
                text,
                kind,
                YES_NO if kind is Kind.YESNO else tuple(options),
                float(truth) if numeric else truth,
                about["unit"] if numeric else None,
                imperial if numeric else None,
                numeric and about["is_year"],
                year,
                about["topic"],
                _words(tags),
                set_name,
                position,
                about["source"],
                reveal[0],
                number in retired,
                sort,
                form,
                difficulty,
                _words(subjects),
                _teaching(reveal[1]) if reveal[1:] else None,
            )
        )
    values = {name: tuple(map(float, each["peers"])) for name, each in document["sorts"].items()}
    return Bank(tuple(found), values)


@cache
def _words(text: str) -> tuple[str, ...]:
    """Many questions have the same ones, and every process holds the bank."""
    return tuple(map(sys.intern, text.split()))


def _teaching(more: dict[str, Any]) -> Teaching:
    series = None
    if "series" in more:
        title, until, years, values = more["series"]
        series = Series(title, until, array("H", years), array("d", values))
    clue = Clue(*more["clue"]) if "clue" in more else None
    return Teaching(more["hint"], more.get("shows", ()), series, clue)


def _bank() -> Bank:
    # `cache` alone would let every thread that asks meanwhile parse a copy of its own.
    with _parsing:
        return _parsed()


@cache
def _parsed() -> Bank:
    # This reader shares repeated strings, and makes no second copy of the text.
    return parse(from_json(FILE.read_bytes()))


@cache
def fingerprint() -> str:
    """Return a digest that changes whenever the shipped data does, without parsing it."""
    return hashlib.sha256(FILE.read_bytes()).hexdigest()[:16]


def questions() -> Sequence[BankQuestion]:
    """Return every question, retired ones included, in the order of their numbers."""
    return _bank().questions


def by_number(number: int) -> BankQuestion | None:
    found = questions()
    return found[number - 1] if 1 <= number <= len(found) else None


def peers(question: BankQuestion) -> Sequence[float]:
    """Return all values of the question's sort, in its metric unit.

    For a series they are its last known value, moved by each percentile of that sort's changes.
    """
    stored = _bank().peers[question.sort.name]
    return [question.series.known[-1] * each for each in stored] if question.series else stored
