"""Which conditions a person's next item has. They are shuffled in blocks, so they stay balanced."""

from dataclasses import dataclass
from random import Random

from domain.drills.items import Bias, Domain, Hint, Intensity

HINT_EVERY, SURENESS_EVERY, REPEAT_EVERY = 4, 3, 6
_SEEDS_EACH = 1_000_000


@dataclass(frozen=True)
class Deal:
    """`swapped` asks the second twin first, so that a drift over the week cancels."""

    seed: int
    domain: Domain
    intensity: Intensity
    hint: Hint | None
    asks_sureness: bool
    repeats: bool
    swapped: bool


def deal(person: int, bias: Bias, count: int) -> Deal:
    """Deal a person's item of one bias, after `count` earlier ones.

    From the start, each five hold every domain, each four every intensity, and each twenty
    every pairing of the two.
    """

    def place(name: str, size: int, block: int | None = None) -> int:
        shuffler = Random(f"{person}/{bias}/{name}/{count // (block or size)}")
        return shuffler.sample(range(size), size)[count % size]

    domains, intensities, hints = list(Domain), list(Intensity), list(Hint)
    pairings = len(domains) * len(intensities)
    hint = hints[(person + count // HINT_EVERY) % len(hints)]
    return Deal(
        seed=person * _SEEDS_EACH + count,
        domain=domains[place("domain", len(domains), pairings)],
        intensity=intensities[place("intensity", len(intensities), pairings)],
        hint=None if place("hint", HINT_EVERY) else hint,
        asks_sureness=not place("sureness", SURENESS_EVERY),
        repeats=not place("repeat", REPEAT_EVERY),
        swapped=not place("order", 2),
    )
