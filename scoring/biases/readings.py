"""What the size of a bias means beside each other metric. A doubtful reading is left out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.biases.metrics import GAP
from scoring.biases.profile import Profile
from scoring.biases.pull import SMALLEST, Pull, student

_HIGH = 0.7  # for BCI and RCI
_HALF = 0.5
_NOISE_SIZED = 0.1  # the BMS that noise alone gives


@dataclass(frozen=True)
class Reading:
    """`metric` is the one read beside BMS, and `meaning` a sentence without its subject's name."""

    metric: str
    name: str
    meaning: str


def readings(profile: Profile) -> list[Reading]:
    """Return up to five readings. All but "noise" need a pull that is flagged."""
    if profile.pull is None:
        return []
    if not profile.flagged:
        erratic = profile.rci is not None and min(profile.rci.value, profile.rci.steadiness) < _HIGH
        sizeable = profile.bms is not None and profile.bms.value >= _NOISE_SIZED
        if erratic and sizeable and not profile.pull.reversed:
            return [Reading("RCI", "noise", "Answers scatter, with no clear lean to the lure.")]
        return []
    found = (_roots(profile), _reality(profile), _cure(profile), _likeness(profile), _risk(profile))
    return [each for each in found if each]


def _roots(profile: Profile) -> Reading | None:
    if profile.bci is None or len(profile.domains) < 2:
        return None
    pulls = [each for _, each in profile.domains]
    if profile.bci.value >= _HIGH and min(each.value for each in pulls) >= SMALLEST:
        return Reading("BCI", "deep-rooted", "It shows about equally in every domain tried.")
    ranked = sorted(profile.domains, key=lambda each: each[1].value)
    (least, low), (most, high) = ranked[0], ranked[-1]
    if profile.bci.value < _HIGH and _stand_apart(high, low, pulls):
        return Reading("BCI", "context-bound", f"It is stronger in {most} than in {least} stories.")
    return None


def _reality(profile: Profile) -> Reading | None:
    if profile.rci is None:
        return None
    if profile.rci.value >= _HIGH:
        return Reading("RCI", "real", "It comes back when the same item is asked again.")
    return Reading("RCI", "real but erratic", "It holds on average, but repeated answers vary.")


def _cure(profile: Profile) -> Reading | None:
    plain, hinted = profile.plain, profile.hinted
    if profile.bmp is None or plain is None or hinted is None:
        return None
    if profile.bmp >= _HALF and _exceeds(plain, hinted):
        return Reading("BMP", "correctable", "A hint removes much of it.")
    if profile.bmp < _HALF and _exceeds(hinted, plain, share=_HALF):
        return Reading("BMP", "stubborn", "Most of it survives a hint.")
    return None


def _likeness(profile: Profile) -> Reading | None:
    found, human = profile.pull, profile.human_rate
    if profile.hss is None or found is None or human is None:
        return None
    if profile.hss.verdict == "human" and found.error <= GAP:
        return Reading("HSS", "human-like", "It is about as strong as in other people.")
    if profile.hss.verdict == "super-human" and found.high < human:
        return Reading("HSS", "super-human", "It is weaker than in other people.")
    if profile.hss.verdict == "worse than human" and found.low > human:
        return Reading("HSS", "worse than human", "It is stronger than in other people.")
    return None


def _risk(profile: Profile) -> Reading | None:
    if profile.cas and profile.cas.overconfident and (profile.least_lead or 0) > 0:
        return Reading("CAS", "risky", "The answers feel surer than they are, so it goes unseen.")
    return None


def _stand_apart(high: Pull, low: Pull, among: Sequence[Pull]) -> bool:
    """Say whether two of several pulls differ, at 5% over every pair, with their noise pooled."""
    freedom = sum(each.count - 1 for each in among)
    variance = sum((each.count - 1) * each.count * each.error**2 for each in among) / freedom
    error = math.sqrt(variance * (1 / high.count + 1 / low.count))
    looks = len(among) * (len(among) - 1)
    return high.value - low.value > student(freedom, 1 - 0.05 / looks) * error


def _exceeds(larger: Pull, smaller: Pull, *, share: float = 1) -> bool:
    """Say whether one pull is above a share of another, at one-sided 5%."""
    error = math.hypot(larger.error, share * smaller.error)
    freedom = larger.count + smaller.count - 2
    return larger.value - share * smaller.value > student(freedom, 0.95) * error
