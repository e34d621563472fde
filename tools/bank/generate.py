"""Add to the shipped bank whatever the tables allow: `python -m tools.bank.generate`.

Released questions keep their numbers and their words. With nothing new, nothing changes.
"""

import itertools
import random
import tomllib
from collections.abc import Iterator
from typing import Any

from bot.bank.records import MIX, entities_of
from bot.bank.shipped import KINDS, parse
from domain.questions import Kind
from tools.bank import measures, release
from tools.bank.dealer import Dealer, Dealt
from tools.bank.forecasting import adding
from tools.bank.forms import OPTIONS, askable
from tools.bank.measures import Measure
from tools.bank.tables import HERE

_SET_TRIES = 200
_PATIENCE = 5
_FULL = 0.4


def _forms(measure: Measure, kind: Kind) -> list[str]:
    return [form for form, its in KINDS.items() if its is kind and measure.has(form)]


def themed_set(
    dealer: Dealer, known: dict[str, Measure], name: str, plan: dict[str, Any]
) -> Iterator[Dealt]:
    """Yield a set in which no entity comes twice, so that no question leaks into another."""
    size, opens, dice = plan.get("size", 10), plan.get("opens", 0), dealer.dice
    usual = [kind for kind, share in MIX.items() for _ in range(round(share * 20))]
    if opens:
        rest = itertools.cycle((Kind.YESNO, Kind.CHOICE, Kind.YESNO))
        kinds = [Kind.NUMBER] * opens + list(itertools.islice(rest, size - opens))
    else:
        kinds = dice.sample(usual[:: len(usual) // size], size)
    sorts, seen = itertools.cycle(plan["sorts"]), set[tuple[str, str]]()
    for kind in kinds:
        for measure in (known[sort] for sort in itertools.islice(sorts, _SET_TRIES)):
            rows = [
                fact
                for fact in dealer.free(measure, for_set=True)
                if seen.isdisjoint((measure.table, entity) for entity in entities_of(fact.id))
                and ("tag" not in plan or plan["tag"] in fact.tags.split())
                and ("rows" not in plan or fact.id in plan["rows"])
            ]
            form = dice.choice(_forms(measure, kind) or _forms(measure, Kind.YESNO))
            # A plain draw: a set that was always half true could be counted like cards.
            truth = dice.randrange(OPTIONS.get(form, 1))
            if dealt := dealer.deal(measure, form, truth, rows, for_set=True):
                break
        else:
            raise SystemExit(f"The set {name} has too few rows.")
        seen |= {(measure.table, e) for fact in dealt.draft.facts for e in entities_of(fact.id)}
        yield dealt


def ranges(dealer: Dealer, measure: Measure) -> Iterator[Dealt]:
    quota = round(measure.share * sum(map(askable, measure.facts)))
    while dealer.truths[measure.name, "number"].total() < quota and (
        dealt := dealer.deal(measure, "number", 0, dealer.free(measure))
    ):
        yield dealt


def discrete(dealer: Dealer, known: dict[str, Measure], kind: Kind) -> Iterator[Dealt]:
    """Yield questions until the kind has its share, and every template's truths are even."""
    templates = [(each, form) for each in known.values() for form in _forms(each, kind)]
    weights = [each.share * len(each.facts) / len(_forms(each, kind)) for each, _ in templates]
    failures = [0] * len(templates)

    def deal(index: int) -> Dealt | None:
        measure, form = templates[index]
        dealt = dealer.deal(measure, form, dealer.rarest_truth(measure, form), dealer.free(measure))
        failures[index] = 0 if dealt else failures[index] + 1
        # Stopping early leaves rows with which to even out the truths.
        full = dealer.truths[measure.name, form].total() >= _FULL * len(measure.facts)
        if full or failures[index] >= _PATIENCE:
            weights[index] = 0
        return dealt

    target = dealer.kinds[Kind.NUMBER] * MIX[kind] / MIX[Kind.NUMBER]
    while dealer.kinds[kind] < target and any(weights):
        if dealt := deal(dealer.dice.choices(range(len(templates)), weights)[0]):
            yield dealt
    slack = 0 if kind is Kind.YESNO else 1
    for index, (measure, form) in enumerate(templates):
        truths = dealer.truths[measure.name, form]
        while failures[index] < _PATIENCE:
            counts = [truths[place] for place in range(OPTIONS[form])]
            if max(counts) - min(counts) <= slack:
                break
            if dealt := deal(index):
                yield dealt


def extend(document: dict[str, Any], known: dict[str, Measure], plans: dict[str, Any]) -> None:
    """Append the missing sets and questions to a bank."""
    release.describe(document, known)
    dice = random.Random(len(document["questions"]))
    dealer = Dealer((each for each in parse(document).questions if not each.teaching), dice)
    for name, plan in plans.items():
        if name not in document["sets"]:
            document["sets"][name] = release.append(document, themed_set(dealer, known, name, plan))
    loose = [each for one in known.values() if one.number for each in ranges(dealer, one)]
    for kind in (Kind.CHOICE, Kind.YESNO):
        loose += discrete(dealer, known, kind)
    # Shuffled, so that a question's number says nothing about its answer.
    release.append(document, dice.sample(loose, len(loose)))
    adding.add_to(document)


def main() -> None:
    document = release.read()
    before = len(document["questions"])
    extend(document, measures.load(), tomllib.loads((HERE / "sets.toml").read_text("utf-8")))
    release.write(document)
    after = len(document["questions"])
    print(f"{after} questions: {after - before} new, {len(document['retired'])} retired")


if __name__ == "__main__":
    main()
