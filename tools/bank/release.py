"""The shipped file, and the ledger that pins what each T-number means."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from bot.bank.records import BankQuestion
from bot.bank.shipped import parse
from tools.bank.dealer import Dealt
from tools.bank.measures import Measure
from tools.bank.tables import HERE, lines
from tools.bank.wording import bearings, explanation

BANK = HERE.parents[1] / "bot" / "bank" / "questions.json"
LEDGER = HERE / "ledger.txt"


def digest(question: BankQuestion) -> str:
    meaning = [question.text, question.kind, question.options, question.truth, question.unit]
    return hashlib.sha256(json.dumps(meaning).encode()).hexdigest()[:8]


def read() -> dict[str, Any]:
    document: dict[str, Any] = {"sorts": {}, "sets": {}, "retired": [], "questions": []}
    if BANK.exists():
        document = json.loads(BANK.read_bytes())
    listed = [line.split()[0].removeprefix("T") for line in lines(HERE / "retired.txt")]
    document["retired"] = sorted(map(int, listed))
    return document


def short(value: float) -> float:
    return int(value) if float(value).is_integer() else value


def describe(document: dict[str, Any], known: dict[str, Measure]) -> None:
    """Write down what the questions of each sort share."""
    for name, each in known.items():
        family = each.family or each.column
        document["sorts"][name] = {
            "sort": [each.table, each.column, family, each.series, each.us_only],
            "topic": each.topic,
            "source": each.source,
            "unit": each.unit,
            "imperial": each.imperial,
            "is_year": each.is_year,
            "peers": sorted(short(fact.number) for fact in each.facts) if each.number else [],
            "bearings": bearings(each),
        }


def append(document: dict[str, Any], new: Iterable[Dealt]) -> list[int]:
    """Add questions at the end, and return their numbers."""
    rows, first = document["questions"], len(document["questions"]) + 1
    for number, dealt in enumerate(new, first):
        measure, draft = dealt.measure, dealt.draft
        shared = set.intersection(*(set(fact.tags.split()) for fact in draft.facts))
        tags = dict.fromkeys([measure.topic, *measure.tags.split(), *sorted(shared)])
        rows.append(
            [
                number,
                measure.name,
                dealt.form,
                draft.difficulty,
                " ".join(fact.id for fact in draft.facts),
                draft.facts[0].year,
                " ".join(tags),
                draft.text,
                list(draft.options),
                short(draft.truth),
                explanation(measure, draft.facts),
            ]
        )
    return list(range(first, len(rows) + 1))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _block(value: dict[str, Any] | list[Any]) -> str:
    """One entry on each line, so that a change is a readable diff."""
    if isinstance(value, dict):
        return "{\n" + ",\n".join(f"{_json(k)}:{_json(v)}" for k, v in value.items()) + "\n}"
    return "[\n" + ",\n".join(map(_json, value)) + "\n]"


def write(document: dict[str, Any]) -> None:
    """Save the bank, unless that would change or lose a question in the ledger."""
    pinned = lines(LEDGER) if LEDGER.exists() else []
    entries = [f"T{each.number} {digest(each)}" for each in parse(document).questions]
    if changed := [each.split()[0] for each in sorted(set(pinned) - set(entries))]:
        raise SystemExit(f"This would change {', '.join(changed[:5])}. Retire and add instead.")
    parts = (f"{_json(key)}:{_block(value)}" for key, value in document.items())
    BANK.write_text("{\n" + ",\n".join(parts) + "\n}\n", "utf-8", newline="\n")
    LEDGER.write_text("".join(f"{entry}\n" for entry in entries), "utf-8", newline="\n")
