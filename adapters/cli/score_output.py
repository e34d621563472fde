"""`likelier score`: what is printed."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import Any

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from adapters.cli.score_file import Scored
from bot.features.files.formats.records import ForecastFile
from bot.features.files.formats.scores import scored, scored_answers
from domain.answers import Probabilities
from domain.imported import FileQuestion
from domain.questions import Kind
from scoring import glossary, wording
from scoring.answers import RangeAnswer, latest_answers
from scoring.correcting import backtest, walk_forward
from scoring.correcting.backtest import Backtest
from scoring.correcting.choosing import FEWEST
from scoring.correcting.walk_forward import Dated, WalkForward
from scoring.leaderboard import Standing

_BOARD_ROWS = 20
_NAME_LENGTH = 60


@dataclass(frozen=True)
class Backtests:
    halves: dict[str, Backtest | None]  # by sort of answer
    walk_forward: WalkForward | None


def print_json(scored: Scored, tests: Backtests | None = None) -> None:
    data = scored.report.to_json()
    if scored.daily is not None:
        data["daily"] = _by_name(scored.daily, "brier")
    if scored.daily_ranges:
        data["daily_ranges"] = _by_name(scored.daily_ranges, "range_score")
    if scored.crowd is not None:
        data["crowd"] = scored.crowd
    if tests is not None:
        data["adjust"] = to_json(tests)
    print(json.dumps({**data, "notes": scored.notes}, indent=2, allow_nan=False))


def print_tables(
    scored: Scored, title: str, chart: Path | None, tests: Backtests | None = None
) -> None:
    report = scored.report
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(_literal(title, "bold"))
    console.print(wording.summary(report), end="\n\n")
    for sentence in wording.verdict_sentences(report):
        console.print(Text(sentence, "bold"))
    if report.answers:
        console.print(wording.advice(report), end="\n\n")
        metrics = [*wording.metric_rows(report), *wording.detail_rows(report)]
        tables = [
            table(wording.TABLE_HEADER, wording.table_rows(report)),
            table(("Metric", "Value"), metrics, words=0),
        ]
        console.print(Columns(tables, padding=(1, 6)))
        console.print()
        console.print(table(glossary.VARIANT_HEADER, glossary.variant_rows(report), words=0))
    else:
        console.print("Fill in the outcome column for the questions that have resolved.")
    for board, score in ((scored.daily, "Brier"), (scored.daily_ranges, "Range score")):
        if board:
            _print_board(console, board, score)
    if scored.crowd is not None:
        _print_crowd(console, scored.crowd)
    if tests is not None:
        _print_backtests(console, tests)

    notes = [*wording.notes(report), *scored.notes]
    if report.forecasters > 1:
        notes.append("For one person's verdict, add --forecaster NAME.")
    console.print()
    for note in notes:
        console.print(_literal(note, "dim"))
    if chart is not None:
        console.print(_literal(f"Chart saved to {chart}"), soft_wrap=True)


def run(file: ForecastFile, forecaster: str | None, *, latest: bool) -> Backtests:
    choices = [each for each in file.questions if each.resolved and not each.kind.continuous]
    shared = len({frozenset(map(str.casefold, each.options)) for each in choices}) == 1
    questions = (
        [_in_order_of(choices[0], each) for each in file.questions] if shared else file.questions
    )
    answers = [a for a in scored_answers(questions) if forecaster in (None, a.forecaster)]
    answers = latest_answers(answers) if latest else answers
    halves = {
        "probabilities": backtest.of_probabilities(answers, shared=shared),
        "ranges": backtest.of_ranges(answers),
    }
    return Backtests(halves, walk_forward.of(_dated_ranges(file, forecaster)))


def to_json(tests: Backtests) -> dict[str, Any]:
    """The top-level keys speak for the sort of answer that the file has more of."""
    done = [each for each in tests.halves.values() if each is not None]
    main = max(done, key=lambda each: each.fitted_on + each.tested_on, default=None)
    top = main.to_json() if main else dict.fromkeys(("method", "loss_before", "loss_after"))
    return {
        **top,
        **{sort: each and each.to_json() for sort, each in tests.halves.items()},
        "walk_forward": tests.walk_forward and asdict(tests.walk_forward),
    }


def _in_order_of(first: FileQuestion, question: FileQuestion) -> FileQuestion:
    """A file may list home, draw and away in any order."""
    if not question.resolved or question.kind is not Kind.CHOICE:
        return question
    names = [each.casefold() for each in question.options]
    pick = itemgetter(*(names.index(each.casefold()) for each in first.options))
    answers = (
        replace(each, values=Probabilities(pick(each.values.each)))
        if isinstance(each.values, Probabilities)
        else each
        for each in question.answers
    )
    return replace(
        question, options=first.options, settled=pick(question.settled), answers=tuple(answers)
    )


def _print_board(console: Console, board: list[Standing[str]], score: str) -> None:
    rows = [
        (
            str(row.rank),
            row.forecaster[:_NAME_LENGTH],
            f"{row.questions:,}",
            wording.figure(row.score, 3),
            wording.figure(row.relative, 3, signed=True),
            wording.percent(row.participation),
        )
        for row in board[:_BOARD_ROWS]
    ]
    console.print()
    console.print(Text(f"{score} day by day (a relative score below 0 beats the crowd)", "bold"))
    header = ("Rank", "Forecaster", "Questions", score, "Relative", "Days in")
    console.print(table(header, rows, words=1))
    if len(board) > _BOARD_ROWS:
        console.print(f"and {len(board) - _BOARD_ROWS:,} more; --json lists everyone.")


def _print_crowd(console: Console, scores: dict[str, float | None]) -> None:
    names = {"brier": "Brier", "range_score": "Range score", "coverage_80": "P10 to P90 held"}
    rows = [
        (
            name,
            *(
                wording.percent(each) if key == "coverage_80" else wording.figure(each, 4)
                for each in (ours, plain)
            ),
        )
        for key, name in names.items()
        if (ours := scores[key]) is not None and (plain := scores[f"{key}_plain"]) is not None
    ]
    if rows:
        console.print()
        console.print(Text("The crowd, day by day (a lower score is better)", "bold"))
        console.print(table(("", "Crowd's figure", "Plain average"), rows, words=0))


def _print_backtests(console: Console, tests: Backtests) -> None:
    done = {sort: each for sort, each in tests.halves.items() if each is not None}
    if not done and tests.walk_forward is None:
        console.print()
        console.print(
            f"Too short a history to adjust: that takes {2 * FEWEST} probability answers or "
            f"{2 * FEWEST} ranges, half to fit on and half to test."
        )
    for sort, test in done.items():
        console.print()
        counts = f"fitted on {test.fitted_on:,} answers, scored on the next {test.tested_on:,}"
        console.print(Text(f"Adjusting {sort}: {counts}", "bold"))
        loss = "Log score" if test.loss == "log_score" else "Pinball / width"
        console.print(table(("Method", loss, "Change", ""), _method_rows(test), words=0))
        if test.coverage_80_before is not None and test.coverage_80_after is not None:
            before, after = map(wording.percent, (test.coverage_80_before, test.coverage_80_after))
            console.print(f"80% ranges held {before} as stated, and {after} after {test.method}.")
    if tests.walk_forward is not None:
        _print_walk_forward(console, tests.walk_forward)


def _print_walk_forward(console: Console, walk: WalkForward) -> None:
    console.print()
    ranges = wording.counted(walk.answers, "first range")
    heading = f"Widening as /adjust does: {ranges}, each by its author's record on that day"
    console.print(Text(heading, "bold"))
    rows = [
        (name, wording.percent(held or 0), "-" if loss is None else wording.figure(loss, 4))
        for name, held, loss in (
            ("as stated", walk.coverage_before, walk.log_pinball_before),
            ("widened", walk.coverage_after, walk.log_pinball_after),
        )
    ]
    console.print(table(("Ranges", "Held the truth", "Pinball of logs"), rows, words=0))


def _method_rows(test: Backtest) -> list[tuple[str, str, str, str]]:
    before = test.loss_before
    picked = "/adjust uses this" if test.loss == "log_score" else "the earlier half's pick"
    return [("as stated", wording.figure(before, 4), "", "")] + [
        (
            method,
            wording.figure(loss, 4),
            f"{wording.figure(100 * (loss / before - 1), 1, signed=True)}%" if before else "",
            picked if method is test.method else "",
        )
        for method, loss in test.losses.items()
    ]


def table(header: Sequence[str], rows: Iterable[Sequence[str]], words: int | None = None) -> Table:
    """Make a table of figures, but for the column numbered `words`."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, name in enumerate(header):
        made.add_column(name, justify="left" if place == words else "right", overflow="fold")
    for row in rows:
        made.add_row(*map(_literal, row))
    return made


def _literal(text: str, style: str = "") -> Text:
    """Show text that may come from the file: no markup, no control codes, nothing unencodable."""
    shown = "".join("?" if _controls(each) else each for each in text)
    encoding = sys.stdout.encoding or "utf-8"
    return Text(shown.encode(encoding, "replace").decode(encoding), style)


def _controls(character: str) -> bool:
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return reorders or unicodedata.category(character) == "Cc"


def _by_name(board: list[Standing[str]], score: str) -> dict[str, dict[str, Any]]:
    return {
        row.forecaster: {
            "rank": row.rank,
            "questions": row.questions,
            score: row.score,
            f"relative_{score}": row.relative,
            "participation": row.participation,
        }
        for row in board
    }


def _dated_ranges(file: ForecastFile, forecaster: str | None) -> list[Dated]:
    given = [
        (question, answer)
        for question in file.questions
        if question.resolved and question.kind.continuous
        for answer in question.answers
        if forecaster in (None, answer.forecaster)
    ]
    given.sort(key=lambda pair: pair[1].given.timestamp)
    dated = []
    for question, answer in given:
        if isinstance(each := scored(question, answer), RangeAnswer):
            known = question.known[0]
            resolved_day = known.day.toordinal() if known else None
            dated.append(Dated(each, answer.given.day.toordinal(), resolved_day))
    return dated
