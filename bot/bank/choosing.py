"""A person's next question: one that nothing they saw lately gives away, in a constant mix."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import TypeVar

from bot.bank.records import TAGS, BankQuestion
from bot.bank.shipped import questions
from domain.questions import Kind

VALUE_REST = timedelta(days=180)
FAMILY_REST = timedelta(days=60)

_RUN = 10
_MIX_RUN = 60
_TOPIC_RUN = 20
_PER_TOPIC = 2
_PER_TEMPLATE = 2
_FACT = "fact"
_FORMS = {_FACT: 0.5, **dict.fromkeys(TAGS.values(), 0.125)}
_KINDS = {Kind.NUMBER: 0.6, Kind.YESNO: 0.3, Kind.CHOICE: 0.1}  # among facts
# Among facts, those that one can reason towards come oftener than those that one can only know.
_WEIGHTS = {
    **dict.fromkeys(("health", "economy", "climate", "population", "geography"), 4.0),
    **dict.fromkeys(("cities", "animals", "history"), 1.5),
    **dict.fromkeys(("food", "space"), 0.3),
}
_OTHER_WEIGHT = 0.1

# What it costs to break each rule. One costs more than all those before it together.
_TEMPLATE, _KIND, _FORM, _TOPIC, _FAMILY, _ENTITY, _UNWANTED = (1 << n for n in range(7))

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class _Keys:
    values: frozenset[str]
    families: frozenset[str]
    entities: frozenset[str]
    template: str


@dataclass(frozen=True)
class _Shelf:
    """Questions that the rules of the mix cannot tell apart."""

    form: str
    kind: Kind
    topic: str
    giveaway: bool
    numbers: list[int]


@dataclass(frozen=True)
class _Due:
    form: str
    kind: Kind


def _form(question: BankQuestion) -> str:
    return TAGS.get(question.form, _FACT)


@cache
def _keys(number: int) -> _Keys:
    question = questions()[number - 1]
    return _Keys(question.values, question.families, question.entities, question.template)


def _due(shares: Mapping[_T, float], counts: Counter[_T], dice: random.Random) -> _T:
    """Draw from the shares, favouring what the latest questions were short of."""
    ahead = counts.total() + 2
    lacking = [max(share * ahead - counts[each], 0) for each, share in shares.items()]
    return dice.choices(list(shares), lacking)[0]


@cache
def _shelves() -> list[_Shelf]:
    numbers = defaultdict(list)
    for each in questions():
        if not each.retired and each.set_name is None:
            alike = _form(each), each.kind, each.topic, each.is_giveaway
            numbers[alike].append(each.number)
    return [_Shelf(*alike, own) for alike, own in numbers.items()]


@cache
def _in_sets() -> list[int]:
    return [each.number for each in questions() if each.set_name and not each.retired]


class _Seen:
    """What a person's history rules out, and what it makes less welcome."""

    def __init__(self, history: Sequence[tuple[int, date]], today: date) -> None:
        bank = questions()
        size, values_from, families_from = len(bank), today - VALUE_REST, today - FAMILY_REST
        self.answered = {number for number, _ in history}
        self.values: set[str] = set()
        self.families: set[str] = set()
        for number, day in history:
            # A number beyond the bank was answered under a newer release.
            if day >= values_from and 1 <= number <= size:
                keys = _keys(number)
                self.values |= keys.values
                if day >= families_from:
                    self.families |= keys.families
        latest = [bank[number - 1] for number, _ in history[-_MIX_RUN:] if 1 <= number <= size]
        facts = [each for each in latest if not each.teaching]
        self.forms = Counter(map(_form, latest))
        self.kinds = Counter(each.kind for each in facts)
        self.recent_topics = {each.topic for each in latest}
        self.topics = Counter(each.topic for each in latest[1 - _TOPIC_RUN :])
        run = latest[1 - _RUN :]
        self.templates = Counter(each.template for each in run)
        self.entities = {entity for each in run for entity in each.entities}

    def bars(self, number: int) -> bool:
        return number in self.answered or not self.values.isdisjoint(_keys(number).values)

    def shelf_cost(self, shelf: _Shelf, due: _Due, less: Sequence[str]) -> int:
        fact = shelf.form == _FACT
        too_soon = shelf.topic in less and shelf.topic in self.recent_topics
        return (
            _KIND * (shelf.kind is not due.kind if fact else shelf.form != due.form)
            + _FORM * (fact != (due.form == _FACT))
            + _TOPIC * (self.topics[shelf.topic] >= _PER_TOPIC or too_soon)
            + _UNWANTED * (shelf.giveaway or less.count(shelf.topic) > 1)
        )

    def cost(self, number: int) -> int:
        keys = _keys(number)
        return (
            _TEMPLATE * (self.templates[keys.template] >= _PER_TEMPLATE)
            + _FAMILY * (not self.families.isdisjoint(keys.families))
            + _ENTITY * (not self.entities.isdisjoint(keys.entities))
        )


def _drawn(
    allowed: Collection[int] | None, dice: random.Random
) -> Iterator[tuple[_Shelf, list[int]]]:
    """Yield the shelves in a weighted random order.

    The weights ignore what a person has used up, which is what keeps the mix constant.
    """

    def weight(shelf: _Shelf, size: int) -> float:
        usual = _WEIGHTS.get(shelf.topic, _OTHER_WEIGHT) if shelf.form == _FACT else 1
        return usual * math.sqrt(min(size, 100))

    filled = [
        (shelf, shelf.numbers if allowed is None else [n for n in shelf.numbers if n in allowed])
        for shelf in _shelves()
    ]
    filled = [each for each in filled if each[1]]
    filled.sort(key=lambda each: dice.expovariate(weight(each[0], len(each[1]))))
    for shelf, numbers in filled:
        start = dice.randrange(len(numbers))
        yield shelf, numbers[start:] + numbers[:start]


def choose(
    allowed: Collection[int] | None,
    history: Sequence[tuple[int, date]],
    today: date,
    seed: int,
    less: Sequence[str] = (),
) -> BankQuestion | None:
    """Return the next question among the allowed numbers (None is all), or None if none is left.

    `history` is the bank questions that the person answered and when, oldest first. The result is
    never answered or retired, and shows no value that they saw in the last 180 days. The other
    rules give way only when nothing keeps them. Questions in sets come last, in their sets' order.

    A topic that is in `less` comes once in 60, and one that is in it twice comes last.
    """
    if allowed is not None and not isinstance(allowed, set | frozenset | range):
        allowed = set(allowed)
    seen, dice = _Seen(history, today), random.Random(f"{seed}/{len(history)}")
    due = _Due(
        _due(_FORMS, seen.forms, dice),
        _due(_KINDS, seen.kinds, dice),
    )
    best, least = None, 2 * _UNWANTED
    for shelf, numbers in _drawn(allowed, dice):
        floor = seen.shelf_cost(shelf, due, less)
        for number in numbers:
            if least <= floor:
                break
            if not seen.bars(number) and (cost := floor + seen.cost(number)) < least:
                best, least = number, cost
        if least == 0:
            break
    if best is None:
        left = (n for n in _in_sets() if (allowed is None or n in allowed) and not seen.bars(n))
        best = next(left, None)
    return None if best is None else questions()[best - 1]
