"""Making an item from a seed."""

from collections.abc import Callable
from random import Random

from domain.drills import chances, estimates, twins
from domain.drills.items import Bias, Domain, Hint, Intensity, Item
from domain.drills.telling import Telling

_MAKERS: dict[Bias, Callable[[Telling, Domain, int, Random], Item]] = {
    Bias.BASE_RATE: chances.base_rate,
    Bias.CONJUNCTION: chances.conjunction,
    Bias.HORIZON: chances.horizon,
    Bias.GAMBLER: chances.gambler,
    Bias.ANCHORING: estimates.anchoring,
    Bias.FRAMING: twins.framing,
    Bias.UNPACKING: twins.unpacking,
    Bias.OVERCONFIDENCE: estimates.overconfidence,
}
GENERATED = tuple(_MAKERS)


def generate(
    seed: int,
    bias: Bias,
    domain: Domain,
    intensity: Intensity | None,
    hint: Hint | None = None,
    *,
    reworded: bool = False,
) -> Item:
    """Return an item, or its control if `intensity` is None.

    The story and numbers depend on the seed, bias and domain alone. Consecutive seeds take a
    domain's stories in turn.
    """
    if bias not in _MAKERS:
        raise ValueError("A hindsight item is made from a person's own forecast.")
    telling = Telling(bias, domain, intensity, hint, reworded)
    return _MAKERS[bias](telling, domain, seed, Random(f"{seed}/{bias}/{domain}"))
