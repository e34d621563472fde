"""Reading a series: a column of dates and one of values, found by what they hold."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from datetime import date
from itertools import chain, islice
from typing import BinaryIO

from bot.features.files.formats import dates, numbers, sizes
from bot.features.files.formats.grids import Grid
from bot.features.files.formats.hints import Hints, RivalColumnsError, RivalSheetsError, RowError
from bot.features.files.formats.opening import Opener
from bot.features.files.formats.records import Remarks
from bot.features.files.formats.tables import keyword, tidy
from domain import limits
from domain.characters import cite
from domain.errors import DomainError

_PEEKED = 200
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–")
_TOTALS = ("total", "totals", "grand total", "sum", "average", "mean")
_DATE_TITLES = ("date", "day", "week", "month", "year", "time", "ds")
Rows = list[tuple[int, list[str]]]


def read_series(file: BinaryIO, hints: Hints) -> dict[date, float]:
    """Return the values by date, oldest first. A blank value is a gap."""
    if file.seek(0, 2) > limits.FILE_BYTES:
        raise DomainError(f"A series can have at most {limits.FILE_BYTES >> 20} MB.")
    with ExitStack() as stack:
        opener = Opener(hints, Remarks(), stack, limited=True)
        grid = _best(opener.cells(file))
        try:
            return _read(_rows(grid), hints, grid.delimiter)
        except DomainError as error:
            error.message = re.sub("^Line ", f"{opener.place} ", error.message)
            error.args = (error.message,)
            raise


def _rows(grid: Grid, most: int | None = None) -> Rows:
    records = chain(grid.start, grid.after(grid.start[-1][0])) if grid.start else iter(())
    tidied = (
        (line, [*map(tidy, cells)])
        for line, cells in islice(sizes.checked(records, limited=True), most)
    )
    return [each for each in tidied if any(each[1])]


def _best(grids: Sequence[Grid]) -> Grid:
    def fitting(grid: Grid) -> int:
        with suppress(RowError):  # the wrong delimiter can make quotes look broken
            return sum(_is_data(cells) for _, cells in _rows(grid, _PEEKED))
        return 0

    counts = [fitting(each) for each in grids]
    if not any(counts):
        raise DomainError("I found no column of dates with one of values, as in 2027-03-31,120.")
    if (
        len(
            sheets := [
                each.sheet
                for each, count in zip(grids, counts, strict=True)
                if each.sheet and count > 2
            ]
        )
        > 1
    ):
        raise RivalSheetsError(sheets)
    return grids[counts.index(max(counts))]


def _read(rows: Rows, hints: Hints, delimiter: str) -> dict[date, float]:
    first = next(at for at, (_, cells) in enumerate(rows) if _is_data(cells))
    # A first row whose value is blank or bad is still no header.
    while first and len(rows[first - 1][1]) > 1 and any(map(dates.readings, rows[first - 1][1])):
        first -= 1
    width = max(Counter(len(cells) for _, cells in rows[first:]).most_common(1)[0][0], 2)
    above = [cells for _, cells in rows[:first] if sum(map(bool, cells)) > 1]
    titles = [
        *max(reversed(above), key=lambda cells: sum(map(bool, cells)), default=[]),
        *[""] * width,
    ]
    body = [
        (line, [*cells, *[""] * width])
        for line, cells in rows[first:]
        if cells not in above and keyword(cells[0]).strip(" :") not in _TOTALS
    ]
    when, what = _columns(titles[:width], body, hints)
    # A note under the table has one cell, and no figure in the values' column.
    body = [(line, cells) for line, cells in body if keyword(cells[what]) not in _MISSING]
    if long := next((line for line, cells in body if any(cells[width:])), None):
        raise RowError(
            long,
            f"it has more cells than the others. Put quotes around any that has {delimiter!r} in "
            "it.",
        )
    order = hints.dates or dates.order_shown(
        {_as_day(cells[when]): line for line, cells in reversed(body)}
    )
    mark = hints.decimal or numbers.decide_mark(
        Counter(cells[what] for _, cells in body), delimiter
    )
    found: dict[date, float] = {}
    for line, cells in body:
        day = dates.read_moment(_as_day(cells[when]), order, line, "date").day
        if abs(value := numbers.read_number(cells[what], mark, line, "value")) > 1e100:
            raise RowError(line, "the value is too large.")
        if found.setdefault(day, value) != value:
            raise RowError(
                line, f"{day} already has another value. A series has one for each date."
            )
    return dict(sorted(found.items()))


def _columns(titles: Sequence[str], body: Rows, hints: Hints) -> tuple[int, int]:
    columns = [
        [cells[at] for _, cells in body[:_PEEKED] if keyword(cells[at]) not in _MISSING]
        for at in range(len(titles))
    ]
    names, told = [*map(keyword, titles)], {}
    for name, title in hints.columns:
        if keyword(str(title)) not in names:
            raise DomainError(f"No column is called {cite(str(title))}.")
        told[name] = names.index(keyword(str(title)))

    def mostly(test: Callable[[str], object]) -> list[int]:
        return [
            at
            for at, cells in enumerate(columns)
            if 2 * sum(bool(test(each)) for each in cells) > len(cells)
        ]

    # A year or a spreadsheet's day count is also a number, so those come last.
    figures, days = mostly(numbers.readings), mostly(lambda cell: dates.readings(_as_day(cell)))
    days.sort(key=lambda at: (names[at] not in _DATE_TITLES, at in figures))
    when = told.get("date", days[0] if days else 0)
    others = [at for at in figures if at != when]
    unnumbered = [at for at in others if columns[at][1:4] not in (["1", "2", "3"], ["2", "3", "4"])]
    values = [at for at in others if names[at] in ("value", "y")] or unnumbered or others
    if "value" not in told and len(values) > 1:
        if not all(titles[at] for at in values):
            raise DomainError("Several columns hold numbers. Keep one, or give each a header.")
        raise RivalColumnsError(body[0][0], "value", {at: titles[at] for at in values})
    if "value" not in told and not values:
        raise DomainError("I found no column of values beside the dates.")
    return when, told["value"] if "value" in told else values[0]


def _is_data(cells: Sequence[str]) -> bool:
    days = {at for at, cell in enumerate(cells[:20]) if dates.readings(_as_day(cell))}
    return any(days - {at} for at, cell in enumerate(cells[:20]) if numbers.readings(cell))


def _as_day(cell: str) -> str:
    """A month, a quarter or a year stands for its first day."""
    if found := re.fullmatch(r"((?:1[6-9]|2[01])\d\d)(?:[-/](\d\d?)|[- ]?[qQ]([1-4]))?", cell):
        return f"{found[1]}-{3 * int(found[3]) - 2 if found[3] else int(found[2] or 1):02}-01"
    return f"1 {cell}" if re.fullmatch(r"[A-Za-z]{3,9}[- ]\d{4}", cell) else cell
