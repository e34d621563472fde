"""Where values fall along an axis, and which round ones label it.

Positions run from 0 to 1 and are worked out in decimals, so that neither 1e308 nor two values
a hair apart reach matplotlib, whose own limits overflow or collapse on them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from math import ceil, floor

_EPOCH = date(1970, 1, 1).toordinal()
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SUFFIXES = ((12, "T"), (9, "B"), (6, "M"))
_MOST_TICKS = 7
_LONGEST_LABEL = 10
_LOG_RATIO = 300  # past this, an even scale flattens the smaller values against its edge


@dataclass(frozen=True)
class Ruler:
    low: Decimal
    high: Decimal
    ticks: Sequence[tuple[Decimal, str]]
    logarithmic: bool = False
    note: str = ""  # what a reader must know to read the labels

    def place(self, value: float | Decimal) -> float:
        low, high, at = self.low, self.high, Decimal(str(value))
        if self.logarithmic:
            low, high, at = low.log10(), high.log10(), at.log10()
        return float((at - low) / (high - low))


def day_number(day: date) -> int:
    return day.toordinal() - _EPOCH


def probabilities() -> Ruler:
    ticks = [(Decimal(percent) / 100, f"{percent}%") for percent in range(0, 101, 20)]
    return Ruler(Decimal(0), Decimal(1), ticks)


def numbers(least: float, most: float) -> Ruler:
    """Cover those values, by powers of ten if they are positive and far apart.

    >>> [label for _, label in numbers(960, 1040).ticks]
    ['960', '980', '1,000', '1,020', '1,040']
    """
    low, high = Decimal(str(least)), Decimal(str(most))
    if low > 0 and high > low * _LOG_RATIO:
        return _powers(low, high)
    if low == high:
        room = abs(low) / 10 or Decimal(1)
        low, high = low - room, high + room
    rough = (high - low) / (_MOST_TICKS - 2)
    steps = (Decimal(digit).scaleb(rough.adjusted()) for digit in (1, 2, 5, 10))
    step = next(each for each in steps if each >= rough)
    values = [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
    ruler = Ruler(values[0], values[-1], list(zip(values, _figures(values), strict=True)))
    if all(len(label) <= _LONGEST_LABEL for _, label in ruler.ticks):
        return ruler
    rises = _figures([value - values[0] for value in values])
    ticks = [(value, f"+{rise}") for value, rise in zip(values, rises, strict=True)]
    return replace(ruler, ticks=ticks, note=f"from {float(values[0]):,}".removesuffix(".0"))


def dates(first: float, last: float, *, most_ticks: int = _MOST_TICKS) -> Ruler:
    """Cover those days since 1970, and half a day on each side. Any year is in the note.

    >>> ruler = dates(0, 20, most_ticks=4)
    >>> [label for _, label in ruler.ticks], ruler.note
    (['1 Jan', '8 Jan', '15 Jan'], '1970')
    """
    start, end = _day(first), _day(last)
    days, shape = next(each for each in _round_days(start, end) if len(each[0]) <= most_ticks)
    ticks = [
        (Decimal(day_number(day)), shape.format(d=day.day, m=_MONTHS[day.month - 1], y=day.year))
        for day in days
    ]
    years = str(start.year) if start.year == end.year else f"{start.year} to {end.year}"
    half = Decimal("0.5")
    low, high = Decimal(str(first)) - half, Decimal(str(last)) + half
    return Ruler(low, high, ticks, note="" if "{y}" in shape else years)


def _powers(low: Decimal, high: Decimal) -> Ruler:
    first, last = floor(low.log10()), ceil(high.log10())
    stride = ceil((last - first + 1) / _MOST_TICKS)
    values = [Decimal(1).scaleb(power) for power in range(first, last + 1, stride)]
    ticks = [(value, _figures([value])[0]) for value in values]
    return Ruler(values[0], Decimal(1).scaleb(last), ticks, logarithmic=True, note="log scale")


def _figures(values: Sequence[Decimal]) -> list[str]:
    """Write values exactly, all in the manner that suits the largest."""
    size = max(abs(value) for value in values).adjusted()
    if not -5 <= size < 15:
        written = [f"{value.normalize():e}".replace("+", "") for value in values]
    else:
        power, suffix = next((each for each in _SUFFIXES if size >= each[0]), (0, ""))
        scaled = [value.scaleb(-power).normalize() for value in values]
        places = max(len(f"{value:f}".partition(".")[2]) for value in scaled)
        written = [f"{value:,.{places}f}{suffix}" for value in scaled]
    return [
        text.replace("-", "\N{MINUS SIGN}") if value else "0"
        for value, text in zip(values, written, strict=True)
    ]


def _day(number: float) -> date:
    # A tail worked out from a person's points may run off the calendar.
    return date.fromordinal(min(max(round(number) + _EPOCH, 1), date.max.toordinal()))


def _round_days(start: date, end: date) -> Iterator[tuple[list[date], str]]:
    """Yield ever sparser days from `start` to `end`, each lot with how to write them."""
    span = (end - start).days
    for stride in (1, 2, 3, 7, 14, 21, 28):
        if span < stride * _MOST_TICKS and (stride < 21 or span < 90):
            ordinals = range(start.toordinal(), end.toordinal() + 1, stride)
            yield [date.fromordinal(each) for each in ordinals], "{d} {m}"
    first = start.year * 12 + start.month - (start.day == 1)
    last = end.year * 12 + end.month - 1
    years = [digit * 10**power for power in range(4) for digit in (1, 2, 5)]
    for stride in (1, 2, 3, 4, 6, *(12 * each for each in years)):
        months = range(ceil(first / stride) * stride, last + 1, stride)
        if len(months) <= _MOST_TICKS:
            shape = "{y}" if stride >= 12 else "{d} {m}" if span < 365 else "{m} {y}"
            yield [date(month // 12, month % 12 + 1, 1) for month in months], shape
