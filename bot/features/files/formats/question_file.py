"""A moderator's file of questions, read as the keys of /ask."""

from dataclasses import dataclass

from bot.features.files.formats import dates, headers, numbers
from bot.features.files.formats.hints import DecimalMark, Hints, RowError, quoted
from bot.features.files.formats.records import Remarks
from bot.features.files.formats.tables import Table, held, keyword
from domain import limits
from domain.imported import Moment

_COLUMNS = {
    "text": ["question", "question text", "question title"],
    "closes": ["closes", "due", "due date", "deadline", "close date", "resolve by"],
    "tag": ["tags", "tag"],
    **{name: [name] for name in ("kind", "options", "truth", "unit", "set", "source")},
    **{name: [name] for name in ("details", "stake", "hide")},
    "hint": ["hint", "hints", "clue"],
    "explanation": ["explanation", "explanations", "solution"],
    "min": ["min", "minimum"],
    "max": ["max", "maximum"],
}
_VALUES = ("truth", "min", "max")
_COUNTERS = ("#", "id", "no", "number", "min", "max", "minimum", "maximum")
_ANSWERS = {"probability", "confidence", "percentile", "outcome", "low", "p10", "p50"}


@dataclass(frozen=True)
class QuestionFile:
    rows: list[tuple[int, dict[str, str]]]  # each line's keys
    notes: list[str]


def is_question_file(table: Table) -> bool:
    names = set(table.header)
    if not names & set(_COLUMNS["text"]) or names & _ANSWERS:
        return False
    if names & {"kind", "options", "truth", "closes"}:
        return True
    # With no sign of a probability or an outcome, by a header or in a column's cells.
    answers = {"probability", "outcome", "actual", "low"} & set(map(headers.column_of, names))
    columns = (table.peek(at)[0] for at, name in enumerate(table.header) if name not in _COUNTERS)
    figures = any(
        cells and all(map(numbers.readings, cells)) and not dates.readings(cells[0])
        for cells in columns
    )
    return not answers and not figures


def read_question_file(table: Table, hints: Hints, remarks: Remarks) -> QuestionFile:
    for names in _COLUMNS.values():
        titles = [table.titles[at] for at, name in enumerate(table.header) if name in names]
        if len(titles) > 1:
            both = " and ".join(map(quoted, titles[:2]))
            raise RowError(table.header_line, f"{both} are both the {names[0]}. Remove one.")
    rows = held(table.named(_COLUMNS), limits.FILE_QUESTIONS)
    dated = [
        (line, cells, name)
        for line, cells in rows
        for name in ("closes", *_VALUES)
        if dates.readings(cells[name]) and (name == "closes" or keyword(cells["kind"]) == "date")
    ]
    order = hints.dates or dates.order_shown({cells[name]: line for line, cells, name in dated})
    for line, cells, name in dated:
        try:
            cells[name] = _typed(dates.read_moment(cells[name], order, line, name))
        except RowError as error:
            remarks.refuse(error)
            cells.clear()
    rows = [row for row in rows if row.cells]
    marks = numbers.marks_shown(cells[name] for _, cells in rows for name in _VALUES)
    usual = DecimalMark.POINT if table.delimiter == "," else None
    mark = hints.decimal or (marks.pop() if len(marks) == 1 else usual)
    for line, cells in rows:
        cells["tag"] = cells["tag"].replace(";", ",").replace("|", ",")
        cells["kind"] = "number" if keyword(cells["kind"]) == "continuous" else cells["kind"]
        for name in _VALUES:
            if not cells["options"] and len(set(numbers.readings(cells[name]).values())) > 1:
                # With an exponent, /ask cannot take its point for a thousands mark.
                cells[name] = f"{numbers.read_number(cells[name], mark, line, name):.15e}"
    used = {name for names in _COLUMNS.values() for name in names}
    unused = [
        quoted(title, 30)
        for title, name in zip(table.titles, table.header, strict=True)
        if name and name not in used
    ]
    notes = [f"Columns that I do not use: {', '.join(unused[:10])}."] * bool(unused)
    return QuestionFile([(line, cells) for line, cells in rows], notes)


def _typed(moment: Moment) -> str:
    return f"{moment.instant:%Y-%m-%d %H:%M}" if moment.instant else str(moment.day)
