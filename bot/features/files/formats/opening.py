"""Recognising a file by its contents."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO

import chardet

from bot.features.files.formats import (
    archives,
    fatebook,
    grids,
    json_records,
    lists,
    markdown_tables,
    metaculus,
    predictionbook,
)
from bot.features.files.formats.hints import Hints, RowError
from bot.features.files.formats.question_file import (
    QuestionFile,
    is_question_file,
    read_question_file,
)
from bot.features.files.formats.records import Remarks, Source
from bot.features.files.formats.sheets import read_sheet
from bot.features.files.formats.tables import NoHeaderError, Table, one_sheet
from domain import limits
from domain.errors import DomainError


class Opener:
    """With `limited`, a file must keep to the limits of one sent in chat."""

    def __init__(self, hints: Hints, remarks: Remarks, stack: ExitStack, *, limited: bool) -> None:
        self.place = "Line"  # what a row's number counts
        self._hints, self._remarks, self._stack, self._limited = hints, remarks, stack, limited
        self._notes: list[str] = []

    def open(self, file: BinaryIO) -> Source | QuestionFile:
        found = self._recognise([self._contents(each) for each in self._members(file)])
        if isinstance(found, Source):
            found.notes[:0] = dict.fromkeys(self._notes)
        return found

    def cells(self, file: BinaryIO) -> Sequence[grids.Grid]:
        """Every way to see a file of one table as cells, whatever its columns are."""
        file, *others = self._members(file)
        if others:
            raise _not_one_table()
        if archives.is_archive(file):
            self.place = "Row"
            sheets = archives.sheet_grids(file, self._stack, limited=self._limited)
            return sheets if self._hints.sheet is None else one_sheet(sheets, self._hints.sheet)
        encoding = self._hints.encoding or _encoding(file)
        with grids.as_text(file, encoding) as text:
            whole = text.read().lstrip("\ufeff")
        if json_records.is_json(whole.lstrip()):
            self.place = "Entry"
            return [grids.json_grid(json_records.read_entries(whole))]
        return grids.text_grids(file, encoding)

    def _members(self, file: BinaryIO) -> list[BinaryIO]:
        if not archives.is_archive(file):
            return [file]
        archive = archives.open_archive(file)
        if archives.is_workbook(archive):
            return [file]
        names = archives.tables_in(archive)
        pair = [n for n in names if n.lower().endswith(("question_data.csv", "forecast_data.csv"))]
        names = pair or names
        if not 0 < len(names) <= 2:
            raise _not_one_table()
        return [archives.unpack(archive, name, self._stack) for name in names]

    def _contents(self, file: BinaryIO) -> Table | Source:
        if archives.is_archive(file):
            if not archives.is_workbook(archives.open_archive(file)):
                raise _not_one_table()
            self.place = "Row"
            sheets = archives.sheet_grids(file, self._stack, limited=self._limited)
            return self._table(one_sheet(sheets, self._hints.sheet))
        encoding = self._hints.encoding or _encoding(file)
        if not self._hints.encoding and not encoding.startswith("utf"):
            self._notes.append(f"The text is not UTF-8, and was read as {encoding}.")
        with grids.as_text(file, encoding) as text:
            start = text.read(1000)
        if not json_records.is_json(start.lstrip("\ufeff \r\n")):
            return self._text(file, encoding)
        if self._limited and file.seek(0, 2) > limits.FILE_BYTES:
            raise DomainError(f"JSON has a limit of {limits.FILE_BYTES >> 20} MB, even unpacked.")
        with grids.as_text(file, encoding) as text:
            entries = json_records.read_entries(text.read())
        self.place = "Entry"
        if predictionbook.is_predictionbook(entries):
            return predictionbook.read_predictionbook(entries, self._remarks)
        return self._table([grids.json_grid(entries)])

    def _text(self, file: BinaryIO, encoding: str) -> Table | Source:
        """Markdown tables come first, then delimited cells with a header, then a list."""
        if file.seek(0, 2) > lists.MOST_BYTES:
            return self._table(grids.text_grids(file, encoding))
        with grids.as_text(file, encoding) as text:
            lines = re.split(r"\r\n?|\n", text.read().lstrip("\ufeff"))
        if grid := markdown_tables.as_grid(lines, self._hints, self._notes):
            return self._table([grid])
        try:
            table = self._table(grids.text_grids(file, encoding))
            if self._hints.columns or table.is_regular or table.is_sure:
                return table
        except (NoHeaderError, RowError):
            if listed := lists.read_list(lines, self._hints):
                return listed
            raise
        return lists.read_list(lines, self._hints) or table

    def _table(self, found: Sequence[grids.Grid]) -> Table:
        return Table(found, self._remarks, limited=self._limited)

    def _recognise(self, parts: list[Table | Source]) -> Source | QuestionFile:
        tables = [each for each in parts if isinstance(each, Table)]
        questions = next(filter(metaculus.is_questions, tables), None)
        forecasts = next(filter(metaculus.is_forecasts, tables), None)
        if questions and forecasts:
            return metaculus.read_metaculus(questions, forecasts, self._remarks)
        if questions or forecasts:
            raise DomainError(metaculus.HALF)
        if len(parts) > 1:
            raise _not_one_table()
        if isinstance(only := parts[0], Source):
            return only
        if "mean confidence" in only.header:
            raise DomainError(predictionbook.ONLY_THE_MEAN)
        if fatebook.is_fatebook(only):
            return fatebook.read_fatebook(only)
        if not self._hints.columns and is_question_file(only):
            return read_question_file(only, self._hints, self._remarks)
        return read_sheet(only, self._hints, self._remarks)


def _not_one_table() -> DomainError:
    return DomainError("A ZIP must hold one file of forecasts, or a Metaculus download.")


def _encoding(file: BinaryIO) -> str:
    file.seek(0)
    start, era = file.read(limits.FILE_BYTES), chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(start, encoding_era=era, max_bytes=limits.FILE_BYTES, compat_names=False)
    if found["encoding"] is None:
        raise DomainError(
            "This is not a table. Forecasts can be CSV, TSV, xlsx, JSON or a ZIP. "
            "If it is an .xls workbook, or has a password, save it as .xlsx or CSV."
        )
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]
