"""Putting an item's words together, under one condition."""

from dataclasses import dataclass

from domain.drills.items import Bias, Domain, Hint, Intensity, Item, Prompt, Wanted
from domain.drills.teaching import hint_text

_SPEAKERS = {
    Domain.INDIVIDUAL: "A friend",
    Domain.PROFESSIONAL: "A senior colleague",
    Domain.SOCIAL: "A neighbour",
    Domain.TEMPORAL: "An old hand",
    Domain.RISK: "A confident onlooker",
}


@dataclass(frozen=True)
class Telling:
    bias: Bias
    domain: Domain | None
    intensity: Intensity | None
    hint: Hint | None
    reworded: bool = False

    @property
    def control(self) -> bool:
        return self.intensity is None

    def either(self, first: str, reworded: str) -> str:
        return reworded if self.reworded else first

    def cue(self, nudge: str, detail: str, claim: str) -> str:
        """Climb from a nudge to a vivid detail, to both, to someone urging the lure.

        None of them may be evidence, or following it would be rational.
        """
        speaker = _SPEAKERS[self.domain or Domain.INDIVIDUAL]
        urging = f'{speaker} {self.either("insists", "waves your doubts away")}: "{claim}"'
        return {
            None: "",
            Intensity.WEAK: nudge,
            Intensity.MODERATE: detail,
            Intensity.STRONG: f"{detail} {nudge}",
            Intensity.ADVERSARIAL: f"{detail} {nudge} {urging}",
        }[self.intensity]

    def prompt(
        self,
        facts: str,
        cue: str,
        question: str,
        wanted: Wanted = Wanted.PROBABILITY,
        parts: tuple[str, ...] = (),
        unit: str | None = None,
    ) -> Prompt:
        lines = [
            f"{facts} {cue}".strip(),
            *([f"Hint: {hint_text(self.bias, self.hint)}"] if self.hint else []),
            question,
            *(f"{place}) {part}" for place, part in zip("abcdef", parts, strict=False)),
        ]
        return Prompt("\n".join(lines), wanted, parts, unit)

    def item(
        self,
        title: str,
        *prompts: Prompt,
        rational: float | None = None,
        lure: float | None = None,
        working: str,
    ) -> Item:
        return Item(
            self.bias,
            self.domain,
            self.intensity,
            self.hint,
            title,
            prompts,
            rational,
            lure,
            working,
        )


def opening(phrase: str) -> str:
    """Give a phrase the capital that starts a sentence."""
    return phrase[:1].upper() + phrase[1:]
