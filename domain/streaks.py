"""Days in a row with some training. One missed day in any seven is forgiven."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta

DAY = timedelta(days=1)
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Streak:
    days: int = 0  # on which they trained
    forgiven: date | None = None  # the last missed day that did not break it
    ended: int = 0  # the length of the one before
    ended_on: date | None = None  # the missed day that broke that one


def streak_on(today: date, days: Collection[date]) -> Streak:
    """Today does not count as missed while it lasts.

    >>> trained = [date(2027, 3, day) for day in (1, 2, 4, 5, 7)]
    >>> streak_on(date(2027, 3, 5), trained).days, streak_on(date(2027, 3, 7), trained).ended
    (4, 4)
    """
    found, day = Streak(), min(days, default=today)
    while day <= today:
        if day in days:
            found = replace(found, days=found.days + 1)
        elif found.days and day < today:
            if found.forgiven is None or day - found.forgiven >= WEEK:
                found = replace(found, forgiven=day)
            else:
                found = Streak(ended=found.days, ended_on=day)
        day += DAY
    return found
