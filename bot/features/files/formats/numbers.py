"""Numbers in cells. What one cell leaves open is decided by the rest of its column."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction

from bot.features.files.formats.hints import DecimalMark, RowError, Scale, UndecidedError, quoted

_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?[$€£¥]? ?(?P<digits>[0-9.,][0-9.,' ]{0,400}?)"
    r"(?P<exponent>e[-+]?[0-9]{1,3})? ?[%$€£¥]?"
)
_ACCOUNTING = re.compile(r"\(([^()]+)\)|([^-]+)-")  # (40) and 40- are negative
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "’": "'"})
_MARKS = {DecimalMark.POINT: (".", ","), DecimalMark.COMMA: (",", ".")}
_SHAPES = {
    mark: re.compile(
        # Plain digits, or groups of three; in India, twos before the last three.
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{group}' ][0-9]{{3}})+|[1-9][0-9]?(,[0-9]{{2}})+,[0-9]{{3}})"
        rf"([{point}][0-9]*)?"
    )
    for mark, (point, group) in _MARKS.items()
}


def readings(cell: str) -> dict[DecimalMark, str]:
    """Return the number, spelt as Python does, under each decimal mark that the cell allows.

    >>> list(readings("1,034").values()), list(readings("1.034,5").values())
    (['1034', '1.034'], ['1034.5'])
    """
    if cell.isascii() and cell.isdigit() and len(cell) < 20:
        return dict.fromkeys(DecimalMark, cell)
    if owed := _ACCOUNTING.fullmatch(cell):
        cell = f"-{owed[1] or owed[2]}"
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).translate(_LOOKALIKES).lower())
    if found is None or not found["digits"].strip(".,' "):
        return {}
    digits, exponent = found["digits"], found["exponent"] or ""
    return {
        mark: found["sign"] + re.sub(f"[{group}' ]", "", digits).replace(point, ".") + exponent
        for mark, (point, group) in _MARKS.items()
        if _SHAPES[mark].fullmatch(digits)
        and digits.count(point) < 2
        and not (exponent and group in digits)
    }


def marks_shown(cells: Iterable[str]) -> set[DecimalMark]:
    """Return the decimal marks that some cell can be read with and not otherwise."""
    possible = (readings(cell) for cell in cells if "." in cell or "," in cell)
    return {mark for each in possible if len(each) == 1 for mark in each}


def decide_mark(
    quantities: Mapping[str, int], delimiter: str, others: Iterable[str] = ()
) -> DecimalMark | None:
    """Decide from a column's cells, each with its count, and failing that from other numbers."""
    shown = marks_shown(quantities) or marks_shown(others)
    if len(shown) > 1:
        return None
    if shown:
        # One slip such as 1,23 must not turn a column of 1,034 and 2,500 into decimals.
        usual = DecimalMark.COMMA if delimiter == ";" else DecimalMark.POINT
        ways = [(readings(cell), count) for cell, count in quantities.items()]
        proof = sum(count for each, count in ways if len(each) == 1)
        open_ = sum(count for each, count in ways if len(set(each.values())) > 1)
        return None if usual not in shown and 0 < 3 * proof <= open_ else shown.pop()
    # Where the comma is the decimal mark, spreadsheets set cells apart with semicolons.
    if delimiter == "," or (delimiter != ";" and not any("," in each for each in quantities)):
        return DecimalMark.POINT
    return None


def read_number(cell: str, mark: DecimalMark | None, line: int, column: str) -> float:
    """Read a quantity. `mark` decides a cell such as 1,034, which has two readings."""
    possible = readings(cell)
    if not possible:
        raise _not_a_number(cell, line, column, "1034.5")
    if len(set(possible.values())) == 1:
        spelt = next(iter(possible.values()))
    elif mark is not None:
        spelt = possible[mark]
    else:
        first, second = possible.values()
        cause = f"the {column} {quoted(cell)} could be {first} or {second}."
        raise UndecidedError(line, cause, "decimal", DecimalMark)
    if not math.isfinite(number := float(spelt)):
        raise RowError(line, f"the {column} {quoted(cell)} is too large.")
    return number


def decide_scale(cells: Mapping[str, int], column: str, *, sums_to_one: bool = False) -> Scale:
    """Decide between 0-1 and 0-100 from a column's cells, each with its first line.

    Only cells without a % sign need deciding. `sums_to_one` says that the file has choices,
    whose totals would give a wrong reading away.
    """
    bare = {cell: size_of(cell, line, column) for cell, line in cells.items() if not has_sign(cell)}
    largest = max(bare, key=bare.__getitem__, default=None)
    if largest is None or not 0 < bare[largest] <= 1:
        return Scale.PERCENT
    if column == "percentile":  # which is never 100%, so a 1 is P1
        return Scale.PERCENT if bare[largest] == 1 else Scale.FRACTION
    if len(bare) == len(cells) and (sums_to_one or any(0 < size < 1 for size in bare.values())):
        return Scale.FRACTION
    size = float(bare[largest])
    cause = f"the {column} {quoted(largest)} could be {size:g}% or {100 * size:g}%."
    raise UndecidedError(cells[largest], cause, "scale", (Scale.PERCENT, Scale.FRACTION))


def read_share(cell: str, scale: Scale, line: int, column: str) -> Fraction:
    """Read a probability or a percentile exactly, as 0 to 1."""
    size = size_of(cell, line, column)
    percent = scale is Scale.PERCENT or has_sign(cell) or (scale is Scale.MIXED and size > 1)
    whole = 100 if percent else 1
    share = size / whole
    if not 0 <= share <= 1:
        raise RowError(line, f"the {column} {quoted(cell)} is not between 0 and {whole}.")
    # A third comes out of a spreadsheet, or our own export, as fifteen figures.
    simple = share.limit_denominator(10_000)
    return simple if abs(simple - share) <= share / 10**14 else share


def has_sign(cell: str) -> bool:
    """Say whether the cell gives its own scale, as 70% and P10 do."""
    return cell.endswith(("%", "％", "/100")) or cell.startswith(("p", "P"))


def bare_share(cell: str) -> str:
    """A probability without the hedge of "~70%", or the scale of "70/100"."""
    return cell.lstrip("~≈ ").removesuffix("/100")


def size_of(cell: str, line: int, column: str) -> Fraction:
    possible = readings(cell.lstrip("pP") if column == "percentile" else bare_share(cell))
    if not possible:
        raise _not_a_number(cell, line, column, "70")
    # No share reaches a thousand, so 33,333 has a decimal comma.
    return min((Fraction(each) for each in possible.values()), key=abs)


def _not_a_number(cell: str, line: int, column: str, example: str) -> RowError:
    problem = f"{quoted(cell)} is not a number" if cell else "is blank"
    return RowError(line, f"the {column} {problem}. Write it like {example}.")
