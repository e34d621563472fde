"""The calendar step of a series: a day, a week, a month, a quarter or a year."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from statistics import median_low

from dateutil.relativedelta import relativedelta

_SEASONS = {("day", 1): 7, ("month", 1): 12, ("month", 3): 4}
_NAMES = {("day", 7): "week", ("month", 3): "quarter", ("month", 12): "year"}


@dataclass(frozen=True)
class Step:
    unit: str  # day or month
    size: int

    @classmethod
    def of(cls, days: Sequence[date]) -> "Step":
        """Find it from two or more dates in order. A weekend or a missing month is a gap.

        >>> Step.of([date(2027, 1, 31), date(2027, 2, 28), date(2027, 4, 30)]).name
        'month'
        """
        gaps = [(later - earlier).days for earlier, later in pairwise(days)]
        months = [_month(later) - _month(earlier) for earlier, later in pairwise(days)]
        if min(gaps) >= 25 and min(months) > 0:
            return cls("month", math.gcd(*months))
        # A weekly figure may come a day late after a holiday.
        return cls("day", 7 if median_low(gaps) == 7 and min(gaps) > 4 else math.gcd(*gaps))

    @property
    def season(self) -> int | None:
        return _SEASONS.get((self.unit, self.size))

    @property
    def name(self) -> str:
        return _NAMES.get(
            (self.unit, self.size), self.unit if self.size == 1 else f"{self.size}-{self.unit} step"
        )

    def between(self, first: date, day: date) -> int:
        return round(
            ((day - first).days if self.unit == "day" else _month(day) - _month(first)) / self.size
        )

    def after(self, day: date, count: int) -> date:
        if self.unit == "day":
            return day + timedelta(count * self.size)
        ends_month = (day + timedelta(1)).day == 1
        return day + relativedelta(months=count * self.size, day=31 if ends_month else day.day)


def _month(day: date) -> int:
    return 12 * day.year + day.month
