"""How this file spells the cells of each column."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

from bot.features.files.formats import dates, numbers
from bot.features.files.formats.hints import (
    DateOrder,
    Hints,
    RowError,
    Scale,
    UndecidedError,
    quoted,
)
from bot.features.files.formats.records import Row, Source
from bot.features.files.formats.tables import keyword
from domain.answers import Probabilities
from domain.imported import UNDATED, Moment
from domain.questions import Kind
from domain.resolutions import Bound

VOID = "void"
TYPES = {
    "binary": Kind.YESNO,
    "yes/no": Kind.YESNO,
    "continuous": Kind.NUMBER,
    "numeric": Kind.NUMBER,
    **{kind.value: kind for kind in Kind},
}
_BOUND = re.compile(r"(?:(?P<above>above |after |> ?)|(?P<below>below |before |< ?))?", re.I)
_ORDERS = {DateOrder.DAY_FIRST: "day first", DateOrder.MONTH_FIRST: "month first"}
_SHARES = ("probability", "percentile", "price")
_HALF = Fraction(1, 2)
_CACHED = 8192
_LONGEST = 500  # no number or date is longer

_share = lru_cache(_CACHED)(lambda cell, scale, column: numbers.read_share(cell, scale, 0, column))
_moment = lru_cache(_CACHED)(lambda cell, order, column: dates.read_moment(cell, order, 0, column))


def kind_of(row: Row) -> Kind:
    cell = row.cells["type"]
    if (kind := TYPES.get(keyword(cell))) is None:
        problem = f"{quoted(cell)} is unknown" if cell else "is blank"
        raise RowError(
            row.line, f"the type {problem}. Use binary, choice, ordered, multi, continuous or date."
        )
    return kind


class Survey:
    """Counts the cells of each sort that bears on how a column is written; keeps the first."""

    def __init__(self) -> None:
        self.kinds: set[Kind] = set()
        self._first: dict[str, dict[Hashable, tuple[str, int]]] = defaultdict(dict)
        self._counts: Counter[tuple[str, Hashable]] = Counter()

    def add(self, row: Row) -> None:
        line, cells = row
        if (kind := TYPES.get(keyword(cells["type"]))) is None:
            return
        self.kinds.add(kind)
        seen = [("date", cells["date"]), ("resolved", cells["resolved"]), ("price", cells["price"])]
        if kind.continuous:
            column = "dates" if kind is Kind.DATE else "numbers"
            seen += [("percentile", cells["percentile"]), (column, cells["value"])]
            seen.append((column, _without_bound(cells["outcome"])[0]))
        else:
            seen.append(("probability", cells["probability"]))
        for column, cell in seen:
            if cell and len(cell) < _LONGEST and (sort := _sort(cell, column)) is not None:
                self._first[column].setdefault(sort, (cell, line))
                self._counts[column, sort] += 1

    def count(self, column: str, cells: Iterable[str]) -> int:
        """Say how many cells of a column are of the same sorts as these."""
        return sum(self._counts[column, _sort(cell, column)] for cell in cells)

    def cells(self, column: str) -> dict[str, int]:
        return dict(self._first[column].values())


@lru_cache(_CACHED)
def _sort(cell: str, column: str) -> Hashable:
    if column in _SHARES:
        try:
            size = numbers.size_of(cell, 0, column)
        except RowError:
            return None
        if not 0 <= size <= 100:
            return None
        steps = (size > 0, size > _HALF, size >= 1, size > 1)
        return numbers.has_sign(cell), *steps, *numbers.readings(cell)
    if column == "numbers":
        possible = numbers.readings(cell)
        return "," in cell, len(set(possible.values())), *possible
    # One that starts with its year says nothing of the order.
    return None if cell[:4].isdigit() else tuple(dates.readings(cell))


class Columns:
    """Reads cells, once the survey has shown how each column is written."""

    def __init__(self, survey: Survey, source: Source, hints: Hints) -> None:
        self.notes: list[str] = []
        self._yes_no: dict[str, Probabilities] = {}
        shares = {column: survey.cells(column) for column in _SHARES}
        has_choices = bool(survey.kinds & {Kind.CHOICE, Kind.ORDERED})
        fixed = source.scale is Scale.PERCENT
        if not (hints.scale or source.scale):
            _require_one_scale(survey, "probability", "scale", small_is_usual=has_choices)
        if not (hints.price_scale or fixed):
            _require_one_scale(survey, "price", "price-scale", small_is_usual=False)
        if not (hints.percentile_scale or fixed):
            _require_one_scale(survey, "percentile", "percentile-scale", small_is_usual=False)
        self.scale = (
            hints.scale
            or source.scale
            or numbers.decide_scale(shares["probability"], "probability", sums_to_one=has_choices)
        )
        prices = _bare(survey, "price").values()
        self._scales = {
            "probability": self.scale,
            "percentile": hints.percentile_scale
            or (
                Scale.PERCENT if fixed else numbers.decide_scale(shares["percentile"], "percentile")
            ),
            "price": hints.price_scale
            or (Scale.PERCENT if fixed or max(prices, default=0) > 1 else Scale.FRACTION),
        }
        if source.scale is None:
            self._note_scale(shares["probability"])
        quantities = {cell: survey.count("numbers", [cell]) for cell in survey.cells("numbers")}
        others = [*shares["probability"], *shares["percentile"]]
        self._mark = hints.decimal or numbers.decide_mark(quantities, source.delimiter, others)
        self._orders = self._date_orders(survey, hints.dates)
        self.has_probabilities = bool(shares["probability"])

    def share(self, row: Row, column: str) -> Fraction:
        """Read a probability, a percentile or a price, as 0 to 1."""
        try:
            share: Fraction = _share(row.cells[column][:_LONGEST], self._scales[column], column)
        except RowError as error:
            raise RowError(row.line, error.cause) from None
        return share

    def yes_no(self, row: Row) -> Probabilities:
        """A file repeats a few probabilities, so each is read once and shared."""
        cell = row.cells["probability"]
        if cell not in self._yes_no:
            if len(self._yes_no) == _CACHED:
                self._yes_no.clear()
            yes = self.share(row, "probability")
            self._yes_no[cell] = Probabilities((yes, 1 - yes))
        return self._yes_no[cell]

    def given(self, row: Row) -> Moment:
        return self.moment(row.cells["date"], row.line, "date") if row.cells["date"] else UNDATED

    def moment(self, cell: str, line: int, column: str) -> Moment:
        order = self._orders["value" if column == "outcome" else column]
        name = "resolved date" if column == "resolved" else column
        try:
            moment: Moment = _moment(cell[:_LONGEST], order, name)
        except (RowError, UndecidedError):
            # The cache knows no lines, so read it again to name this one.
            return dates.read_moment(cell, order, line, name)
        return moment

    def quantity(self, cell: str, kind: Kind, line: int, column: str) -> float:
        """Read a number, or a date as days since 1970."""
        if kind is Kind.DATE:
            return float(self.moment(cell, line, column).days)
        return numbers.read_number(cell, self._mark, line, column)

    def truth(self, cell: str, kind: Kind, line: int) -> tuple[float, Bound | None]:
        bare, bound = _without_bound(cell)
        return self.quantity(bare, kind, line, "outcome"), bound

    def _note_scale(self, cells: dict[str, int]) -> None:
        if self.scale is Scale.FRACTION:
            self.notes.append("Probabilities were read as 0 to 1, so 0.7 is 70%.")
            return
        if self.scale is Scale.MIXED:
            self.notes.append("Probabilities were read on both scales, so 0.7 and 70 are 70%.")
            return
        for cell, line in cells.items():
            if 0 < numbers.size_of(cell, line, "probability") < 1 and not numbers.has_sign(cell):
                self.notes.append(
                    f"Probabilities were read as 0 to 100, so {quoted(cell)} on line {line} "
                    "is under 1%."
                )
                return

    def _date_orders(self, survey: Survey, hint: DateOrder | None) -> dict[str, DateOrder | None]:
        columns = {"date": "date", "resolved": "resolved", "value": "dates"}
        shown = {
            name: hint or dates.order_shown(survey.cells(column))
            for name, column in columns.items()
        }
        found = {order for order in shown.values() if order}
        if len(found) != 1:
            self.notes += [
                f"The {name} column was read {_ORDERS[order]}."
                for name, order in shown.items()
                if order
            ]
            return shown
        # One program saved the whole file, so a column with no proof follows the others.
        (order,) = found
        self.notes.append(f"Dates were read {_ORDERS[order]}.")
        return dict.fromkeys(columns, order)


def _bare(survey: Survey, column: str) -> dict[str, Fraction]:
    """The sizes of the cells that do not give their own scale."""
    cells = (cell for cell in survey.cells(column) if not numbers.has_sign(cell))
    return {cell: numbers.size_of(cell, 0, column) for cell in cells}


def _require_one_scale(survey: Survey, column: str, hint: str, *, small_is_usual: bool) -> None:
    """Ask where cells over 1 would turn what look like fractions into less than 1%."""
    bare, lines = _bare(survey, column), survey.cells(column)
    over = [cell for cell, size in bare.items() if size > 1]
    under = [cell for cell, size in bare.items() if 0 < size < 1]
    if not over or not under:
        return
    large, small = survey.count(column, over), survey.count(column, under)
    # People do say 0.5% or 0.1%, but hardly ever 0.8%, except as one option's share.
    high = 0 if small_is_usual else survey.count(column, (c for c in under if bare[c] > _HALF))
    if (small > 1 and 3 * small >= large) or 50 * high >= large:
        odd, usual = (over[0], under[0]) if small >= large else (under[0], over[0])
        cause = (
            f"the {column} {quoted(odd)} and {quoted(usual)} on line {lines[usual]} seem to be on "
            "different scales, one to 100 and one to 1."
        )
        raise UndecidedError(lines[odd], cause, hint, Scale)


def _without_bound(cell: str) -> tuple[str, Bound | None]:
    found = _BOUND.match(cell)
    if found is None or not found[0]:
        return cell, None
    return cell[found.end() :], Bound.ABOVE if found["above"] else Bound.BELOW
