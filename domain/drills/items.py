"""A drill item holds its own words and numbers, so a stored one never needs its generator."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self


class Bias(StrEnum):
    BASE_RATE = "base-rate"
    CONJUNCTION = "conjunction"
    HORIZON = "horizon"
    GAMBLER = "gambler"
    HINDSIGHT = "hindsight"
    ANCHORING = "anchoring"
    FRAMING = "framing"
    UNPACKING = "unpacking"
    OVERCONFIDENCE = "overconfidence"


class Domain(StrEnum):
    INDIVIDUAL = "individual"
    PROFESSIONAL = "professional"
    SOCIAL = "social"
    TEMPORAL = "temporal"
    RISK = "risk"


class Intensity(StrEnum):
    """How hard the wording pushes towards the lure."""

    WEAK = "weak"
    MODERATE = "moderate"
    STRONG = "strong"
    ADVERSARIAL = "adversarial"


class Hint(StrEnum):
    WARNING = "warning"
    STEPWISE = "stepwise"
    REFLECTION = "reflection"


class Wanted(StrEnum):
    PROBABILITY = "probability"  # one, from 0 to 1
    PARTS = "parts"  # a probability for each of the prompt's parts
    NUMBER = "number"  # one, above 0
    RANGE = "range"  # the low and the high end of a 90% range


@dataclass(frozen=True)
class Prompt:
    """One message. `text` is complete: it holds the cue, the hint and any `parts`."""

    text: str
    wanted: Wanted = Wanted.PROBABILITY
    parts: tuple[str, ...] = ()
    unit: str | None = None

    @property
    def size(self) -> int:
        """How many values answer it."""
        return 2 if self.wanted is Wanted.RANGE else len(self.parts) or 1


@dataclass(frozen=True)
class Item:
    """One prompt, or twins that must be answered apart.

    Twins are the good frame then the bad one, or the whole then its parts. They have no
    `rational` answer: they should agree. An item with no `intensity` is a control, without the cue.
    `working` shows how the rational answer is reached.
    """

    bias: Bias
    domain: Domain | None
    intensity: Intensity | None
    hint: Hint | None
    title: str
    prompts: tuple[Prompt, ...]
    rational: float | None
    lure: float | None
    working: str

    @property
    def sureness(self) -> str:
        """The follow-up question, which `Mark.close` settles."""
        if len(self.prompts) > 1:
            return (
                "How sure are you that you would answer within 10 points of that, if the same "
                "thing were asked in other words?"
            )
        if self.bias is Bias.OVERCONFIDENCE:
            return "How sure are you that the middle of your range is within 25% of the truth?"
        if self.bias is Bias.ANCHORING:
            return "How sure are you that your estimate is within 25% of the truth?"
        return "How sure are you that your answer is within 10 points of the right one?"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            Bias(data["bias"]),
            data["domain"] and Domain(data["domain"]),
            data["intensity"] and Intensity(data["intensity"]),
            data["hint"] and Hint(data["hint"]),
            data["title"],
            tuple(
                Prompt(each["text"], Wanted(each["wanted"]), tuple(each["parts"]), each.get("unit"))
                for each in data["prompts"]
            ),
            data["rational"],
            data["lure"],
            data["working"],
        )
