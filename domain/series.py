"""A question that is asked again as each period starts."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.rrule import DAILY, MONTHLY, WEEKLY, rrule

from domain.calendar import WEEKDAY_NAMES

EVERY = ("day", "weekday", "week", "month", "quarter", *WEEKDAY_NAMES)
PAUSES_AFTER = 4  # in a row that nobody answered


@dataclass(frozen=True)
class SeriesTerms:
    every: str
    zone: str  # for a space that has none
    lasts: timedelta | None = None  # until it closes, if that is before its period ends
    running: bool = True
    last: date | None = None  # the start of the last period that was asked
    history: tuple[float, ...] = ()  # the values before its first question
    counted_after: int = 0  # a question's id: those up to it do not count towards a pause


@dataclass(frozen=True)
class Series:
    id: int
    space_id: int
    author_id: int | None
    terms: SeriesTerms


@dataclass(frozen=True)
class Period:
    start: date
    end: date  # the first day after it
    name: str
    next_start: date


def period_on(every: str, day: date) -> Period:
    """Return the period that holds a day or, for a weekend that is in none, the next.

    >>> [period_on(each, date(2027, 1, 31)).name for each in ("weekday", "friday", "quarter")]
    ['Mon 1 Feb 2027', 'week of 29 Jan 2027', 'Q1 2027']
    """
    starts, midnight = _starts(every, day), datetime.combine(day, time())
    daily = every in ("day", "weekday")
    first = starts.after(midnight, inc=True) if daily else starts.before(midnight, inc=True)
    after = first and starts.after(first)
    assert first is not None  # the rule begins before that day
    assert after is not None  # and has no end
    start, following = first.date(), after.date()
    if daily:
        return Period(
            start, start + timedelta(1), f"{start:%a} {start.day} {start:%b %Y}", following
        )
    names = {"month": f"{start:%B %Y}", "quarter": f"Q{start.month // 3 + 1} {start.year}"}
    return Period(
        start, following, names.get(every, f"week of {start.day} {start:%b %Y}"), following
    )


def place_of(every: str, period: Period) -> int:
    """Number periods so that each is one more than the last."""
    start = period.start
    if every in ("month", "quarter"):
        return (12 * start.year + start.month - 1) // (3 if every == "quarter" else 1)
    weeks = (start.toordinal() - 1) // 7
    return {"day": start.toordinal(), "weekday": 5 * weeks + start.weekday()}.get(every, weeks)


def split_period(text: str) -> tuple[str, str | None]:
    """Take the period's name off the end of a title.

    >>> split_period("How many sign-ups? (week of 4 Jan 2027)")
    ('How many sign-ups?', 'week of 4 Jan 2027')
    """
    found = re.fullmatch(r"(.*) \(((?:week of \d+ |\w{3} \d+ )?\w+ \d{4})\)", text, re.DOTALL)
    return (found[1], found[2]) if found else (text, None)


def _starts(every: str, near: date) -> rrule:
    if every in ("month", "quarter"):
        return rrule(
            MONTHLY, datetime.combine(date(near.year, 1, 1), time()), 3 if every == "quarter" else 1
        )
    since = datetime.combine(near - timedelta(7), time())
    if every in ("day", "weekday"):
        return rrule(DAILY, since, byweekday=range(7 if every == "day" else 5))
    return rrule(WEEKLY, since, byweekday=0 if every == "week" else WEEKDAY_NAMES.index(every))
