"""Pairs of questions whose answers must fit together, whatever the truth is."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from domain.drills.items import Domain, Prompt
from domain.drills.stories import pick
from domain.drills.stories.prospects import PROSPECTS

_ROUNDING = 0.05 + 1e-9


class Coherence(StrEnum):
    COMPLEMENT = "complement"  # P(A) + P(not A) = 1
    DEADLINE = "deadline"  # a later deadline never lowers P


@dataclass(frozen=True)
class Check:
    """The prompts are A then not A, or the earlier deadline then the later."""

    kind: Coherence
    prompts: tuple[Prompt, Prompt]

    def gap(self, first: float, second: float) -> float:
        """Return how far two probabilities are from fitting together; 0 if they do."""
        if self.kind is Coherence.COMPLEMENT:
            return abs(first + second - 1)
        return max(0, first - second)

    def holds(self, first: float, second: float) -> bool:
        """A sum may miss by five points, since people and models round. A fall is never right."""
        return self.gap(first, second) <= (_ROUNDING if self.kind is Coherence.COMPLEMENT else 0)


def coherence_check(seed: int, kind: Coherence, domain: Domain) -> Check:
    story, random = pick(PROSPECTS, domain, seed), Random(f"{seed}/{kind}/{domain}")
    months = random.randint(2, 9)

    def ask(claim: str, within: int) -> Prompt:
        return Prompt(f"{story.scene}\nWhat is the chance that {claim} within {within} months?")

    if kind is Coherence.COMPLEMENT:
        return Check(kind, (ask(story.event, months), ask(story.opposite, months)))
    later = months + random.randint(2, 9)
    return Check(kind, (ask(story.event, months), ask(story.event, later)))
