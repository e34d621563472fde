"""One measured figure, its baseline from the same run, and the target for their ratio."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    work: str
    unit: str
    figure: float
    baseline: float
    at_least: float | None = None  # bounds on figure / baseline
    at_most: float | None = None
    note: str = ""
    fault: str = ""  # a condition of the row that was broken, whatever the ratio

    @property
    def ratio(self) -> float:
        return self.figure / self.baseline

    @property
    def holds(self) -> bool:
        high_enough = self.at_least is None or self.ratio >= self.at_least
        low_enough = self.at_most is None or self.ratio <= self.at_most
        return high_enough and low_enough and not self.fault
