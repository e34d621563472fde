"""Print questions as they are served, for labelling: `python -m tools.bank.sample SEED`."""

import sys
from datetime import date, timedelta

from bot import bank
from bot.features.training.queries.practice import OPENERS

PEOPLE, EACH, A_DAY = 2, 100, 5


def served(seed: int, count: int = EACH) -> list[bank.BankQuestion]:
    history: list[tuple[int, date]] = []
    for place in range(count):
        today = date(2027, 1, 1) + timedelta(place // A_DAY)
        chosen = bank.choose(
            range(1, OPENERS + 1) if place < OPENERS else None, history, today, seed
        )
        assert chosen is not None
        history.append((chosen.number, today))
    return [bank.questions()[number - 1] for number, _ in history]


def main(seed: int) -> None:
    for each in (one for person in range(PEOPLE) for one in served(seed * PEOPLE + person)):
        truth = (
            each.options[int(each.truth)]
            if each.options
            else f"{each.truth:.10g} {each.unit or ''}".strip()
        )
        print(f"T{each.number} {each.text} {' | '.join(each.options)}")
        print("  (with a chart of the series so far)\n" * bool(each.series), end="")
        print(f"  Clue, after the first answer: {each.clue.text}\n" if each.clue else "", end="")
        print(f"  Reveal: {truth}. {each.explanation} {each.sort.bearings or ''}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
