"""Probabilities on questions that depend on each other."""

from collections.abc import Sequence
from dataclasses import dataclass

CONTRADICTS_FROM = 0.1
_SETTLED, _MOST_ROUNDS = 1e-10, 5000


def nearest_in_order(chances: Sequence[float], orders: Sequence[tuple[int, int]]) -> list[float]:
    """Return the nearest chances, in least squares, with chance i <= chance j for each (i, j).

    This is Dykstra's method, pooling one pair at a time. It never worsens the summed Brier.

    >>> [round(each, 4) for each in nearest_in_order([0.5, 0.4, 0.7], [(0, 1), (1, 2)])]
    [0.45, 0.45, 0.7]
    """
    found, pooled = list(chances), [0.0] * len(orders)
    for _ in range(_MOST_ROUNDS):
        largest = 0.0
        for at, (low, high) in enumerate(orders):
            step = max((found[low] - found[high]) / 2, -pooled[at])
            found[low], found[high], pooled[at] = (
                found[low] - step,
                found[high] + step,
                pooled[at] + step,
            )
            largest = max(largest, abs(step))
        if largest < _SETTLED:
            break
    return found


@dataclass(frozen=True)
class Conditional:
    """The chance of a condition A, and of B if A happens and if it does not."""

    condition: float
    if_so: float
    if_not: float

    @property
    def implied(self) -> float:
        return self.condition * self.if_so + (1 - self.condition) * self.if_not

    def contradicts(self, stated: float) -> bool:
        return abs(stated - self.implied) > CONTRADICTS_FROM + 1e-9

    def towards(self, stated: float) -> "Conditional":
        """Meet a stated chance of B half way. What the result implies replaces that chance.

        >>> met = Conditional(0.4, 0.8, 0.3).towards(0.7)
        >>> [round(each, 4) for each in (met.if_so, met.if_not, met.implied)]
        [0.9, 0.4, 0.6]
        """
        half = (stated - self.implied) / 2
        moved = (min(max(each + half, 0), 1) for each in (self.if_so, self.if_not))
        return Conditional(self.condition, *moved)

    @property
    def value_of_information(self) -> float | None:
        """The share of B's expected Brier that learning A removes. None if B is certain.

        >>> round(Conditional(0.4, 0.8, 0.3).value_of_information, 4)
        0.24
        """
        doubt = self.implied * (1 - self.implied)
        removed = self.condition * (1 - self.condition) * (self.if_so - self.if_not) ** 2
        return removed / doubt if doubt > 1e-12 else None


def index(indicators: Sequence[tuple[float, bool]]) -> float | None:
    """Score indicators from 0 to 100, given each one's chance and whether it is a sign against.

    >>> index([(1, False), (0.5, True)])
    75.0
    """
    favouring = [1 - chance if against else chance for chance, against in indicators]
    return 100 * sum(favouring) / len(favouring) if favouring else None
