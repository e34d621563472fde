"""`likelier score`: from a path to its scores, and from the scores to a chart file."""

import io
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, BinaryIO

from bot.features.files.formats.headers import NAMES
from bot.features.files.formats.hints import (
    ColumnError,
    Hints,
    RivalColumnsError,
    RivalSheetsError,
    UndecidedError,
    quoted,
)
from bot.features.files.formats.markdown import MarksError
from bot.features.files.formats.reading import Progress, read_forecasts
from bot.features.files.formats.records import ForecastFile
from bot.features.files.formats.scores import crowd_scores, daily_scores, scored_answers
from bot.features.files.formats.tables import tidy
from domain.errors import DomainError
from domain.imported import FileQuestion
from scoring import chart_data, crowd_backtest
from scoring.answers import latest_answers
from scoring.leaderboard import Standing, standings
from scoring.report import Report, build_report
from scoring.wording import counted

_NAMES_LISTED = 5


@dataclass(frozen=True)
class Scored:
    report: Report
    forecaster: str | None
    daily: list[Standing[str]] | None  # by Brier; None unless asked for
    daily_ranges: list[Standing[str]] | None  # by range score
    notes: list[str]
    crowd: dict[str, float | None] | None = None  # None unless asked for


def columns_told(flags: list[str]) -> tuple[tuple[str, str], ...]:
    """Read each `--column NAME=HEADER`."""
    told = {}
    for flag in flags:
        name, _, title = (each.strip() for each in flag.partition("="))
        if name.lower() not in NAMES or not title:
            raise DomainError(
                f"--column takes NAME=HEADER, not {quoted(flag)}. The names are {', '.join(NAMES)}."
            )
        told[name.lower()] = title
    return tuple(told.items())


def read(path: Path, hints: Hints, forecaster: str | None = None) -> ForecastFile:
    with opened(path) as file, _progress_bar() as progress:
        return read_forecasts(file, hints, progress, forecaster and tidy(forecaster))


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """What the file leaves open is refused with the flag that settles it."""
    try:
        with path.open("rb") as file:
            # A reader goes back to the start, which a pipe does not allow.
            yield file if file.seekable() else io.BytesIO(file.read())
    except OSError as error:
        raise DomainError(f"Cannot read {_named(path)}: {_cause(error, path)}.") from None
    except UndecidedError as error:
        flags = " or ".join(f"--{error.hint} {value}" for value in error.values)
        raise DomainError(f"{error.message} Add {flags}.") from None
    except ColumnError as error:
        headers = ", ".join(quoted(each, 30) for each in error.headers[:20] if each)
        flags = " ".join(f"--column {each}=HEADER" for each in error.missing)
        joins = ", where HEADER+HEADER joins two into the question" * (error.column == "question")
        cure = f"Rename the right one, or add {flags}{joins}." if error.titles else "Add one."
        raise DomainError(f"{error.message} The headers are {headers}. {cure}") from None
    except MarksError as error:
        flags = " or ".join(f"--marks {told}" for _, told in error.ways)
        raise DomainError(f"{error.message} Add {flags}.") from None
    except RivalSheetsError as error:
        raise DomainError(f"{error.message} Add --sheet NAME.") from None
    except RivalColumnsError as error:
        titles = [quoted(each, 100)[1:-1] for each in list(error.titles.values())[:10]]
        flags = " or ".join(f"--column {error.column}={shlex.quote(each)}" for each in titles)
        raise DomainError(f"{error.message} Add {flags}, or remove one.") from None


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """The reader reports only after thousands of rows, so a short file shows no bar."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns()[:2], progress.MofNCompleteColumn())
    bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("Reading rows", total=None)

    def show(done: int, total: int | None) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def score(
    file: ForecastFile, forecaster: str | None, *, latest: bool, daily: bool, ordinal: bool
) -> Scored:
    name = None if forecaster is None else _find(forecaster, file.forecasters)
    answers = [each for each in scored_answers(file.questions) if name in (None, each.forecaster)]
    report = build_report(latest_answers(answers) if latest else answers, ordinal)
    notes = list(file.notes)
    if ordinal and not report.ordinal:
        notes.append("--ordinal changed nothing: no scored question has the type ordered.")
    if not daily:
        return Scored(report, name, None, None, notes)

    resolved = [each for each in file.questions if each.resolved]
    if undated := sum(None in each.known for each in resolved):
        notes.append(f"No daily score without a resolved date: {counted(undated, 'question')}.")
    discrete = _board([each for each in resolved if not each.kind.continuous], name, ordinal)
    ranges = _board([each for each in resolved if each.kind.continuous], name, ordinal)
    return Scored(report, name, discrete, ranges, notes)


def with_crowd(scored: Scored, file: ForecastFile) -> Scored:
    """The crowd is the whole file's, even when only one person is shown."""
    each = [crowd_scores(question) for question in file.questions]
    note = (
        f"The crowd was scored on {counted(sum(map(bool, each)), 'question')}. That takes a "
        "yes/no, number or date question with a resolved date and two forecasters."
    )
    return replace(scored, crowd=crowd_backtest.together(each), notes=[*scored.notes, note])


def save_chart(report: Report, title: str, path: Path, *, source: Path) -> None:
    if not report.answers:
        raise DomainError("There is no chart to draw, as no answer has an outcome yet.")
    save_png("calibration", chart_data.calibration(report, title), path, source=source)


def save_png(kind: str, data: Mapping[str, Any], path: Path, *, source: Path) -> None:
    from scoring.charts import caption, draw

    try:
        if path.exists() and path.samefile(source):
            raise DomainError("The chart would overwrite the forecasts. Try --chart chart.png.")
        if path.suffix.lower() not in (".png", ""):
            raise DomainError(
                f"The chart is a PNG. Try --chart {_named(path.with_suffix('.png'))}."
            )
        path.write_bytes(draw(kind, data))
    except OSError as error:
        raise DomainError(f"Cannot write {_named(path)}: {_cause(error, path)}.") from None
    if named := caption(data):
        print(named, file=sys.stderr)


def _board(questions: list[FileQuestion], name: str | None, ordinal: bool) -> list[Standing[str]]:
    """Rank against the whole file's crowd, even when only one person is shown."""
    scores = (daily_scores(each, ordinal=ordinal) for each in questions)
    return [
        row for row in standings(scores, fewest_forecasters=1) if name in (None, row.forecaster)
    ]


def _find(typed: str, names: list[str]) -> str:
    wanted = tidy(typed)
    if wanted in names:
        return wanted
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    if len(alike) == 1:
        return alike[0]
    offered = alike or get_close_matches(wanted, names, _NAMES_LISTED) or names[:_NAMES_LISTED]
    hint = f" Try {' or '.join(map(quoted, offered))}." if offered else ""
    raise DomainError(f"No forecaster named {quoted(typed)} has an answer that counts.{hint}")


def _named(path: Path) -> str:
    return quoted(str(path), limit=300)


def _cause(error: OSError, path: Path) -> str:
    if isinstance(error, IsADirectoryError):
        return "it is a folder, not a file"
    if isinstance(error, FileNotFoundError):
        return "there is no such " + ("file" if path.parent.is_dir() else "folder")
    return (error.strerror or "it failed").lower()
