"""`likelier backtest`. The result goes to standard output, and progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from adapters.cli import score_file
from adapters.cli.score_output import table
from bot.features.files.formats.hints import Hints
from bot.features.files.formats.series import read_series
from domain.display.dates import show_day
from domain.display.numbers import significant, write_number
from domain.errors import DomainError
from domain.steps import Step
from scoring import chart_data
from scoring.baselines import backtest
from scoring.baselines.backtest import Backtest
from scoring.baselines.history import History
from scoring.wording import counted, figure, percent

_DRAWN = 40


def run(path: Path, hints: Hints, ahead: int, *, as_json: bool, chart: Path | None) -> None:
    with score_file.opened(path) as file:
        series = read_series(file, hints)
    days = list(series)
    if len(days) < (needed := backtest.needed(ahead)):
        raise DomainError(
            f"That series is too short: it has {counted(len(days), 'value')}, and needs {needed}."
        )
    step = Step.of(days)
    history = History.of(
        list(series.values()), [step.between(days[0], each) for each in days], step.season
    )
    distance = counted(ahead, step.name)
    if (short := backtest.FEWEST_STARTS - backtest.usable_starts(history, ahead)[0].size) > 0:
        raise DomainError(
            f"With its gaps, that series is too short: it needs at least {short} more values "
            f"that have another {distance} later."
        )
    with _progress() as progress:
        found = backtest.run(history, ahead, progress)
    following = step.after(days[-1], ahead)
    if chart:
        score_file.save_png(
            "periods",
            _chart(found, days, following, f"{found.best} on {path.stem}, {distance} ahead"),
            chart,
            source=path,
        )
    data = _as_data(found) | {"step": step.name, "ahead": ahead, "next_date": str(following)}
    if as_json:
        print(json.dumps(data, indent=2, allow_nan=False))
    else:
        _print(found, data, distance, show_day(following))


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    console = Console(stderr=True, highlight=False)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting points", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if bar.disable and 4 * done // total > 4 * (done - 1) // total:
                print(f"{done} of {total} starting points", file=sys.stderr, flush=True)

        yield show


def _as_data(found: Backtest) -> dict[str, Any]:
    return {
        "values": len(found.history),
        "starts": len(found.steps),
        "in_logs": found.history.in_logs,
        "best": found.best,
        "clearly_beats_naive": found.clearly_beats_naive,
        "methods": {
            name: {
                "pinball": float(found.losses(name).mean()),
                "coverage_80": found.coverage(name),
                "next": dict(
                    zip(("p10", "p50", "p90"), (significant(each, 9) for each in said), strict=True)
                ),
            }
            for name, said in found.next.ranges.items()
        },
        "classifiers": {
            name: dict(zip(("brier", "ece"), found.classified(name), strict=True))
            for name in found.next.chances
        },
    }


def _print(found: Backtest, data: dict[str, Any], distance: str, following: str) -> None:
    console, methods = Console(markup=False, highlight=False), data["methods"]
    naive, best = methods["naive"]["pinball"], methods[found.best]["pinball"]
    if found.clearly_beats_naive:
        console.print(
            f"{found.best} forecast best, with {1 - best / naive:.0%} less error than going by "
            "the last value."
        )
    else:
        lead = (
            ""
            if found.best == "naive"
            else f" {found.best} led, by no more than luck could explain."
        )
        console.print(f"No model clearly beat going by the last value (naive).{lead}")
    console.print(f"That is {distance} ahead, from the last {len(found.steps)} starting points.\n")
    rows = [
        (
            name,
            f"{each['pinball']:.4g}",
            percent(each["coverage_80"]),
            *(write_number(significant(it, 5), grouped=True) for it in each["next"].values()),
        )
        for name, each in methods.items()
    ]
    console.print(
        table(("Model", "Error", "In range", "Next: low", "Best guess", "High"), rows, words=0)
    )
    logs = " of logs" * found.history.in_logs
    console.print(
        f"Error is the pinball loss{logs}. A range should hold 80%. Next is {following}.\n"
    )
    console.print(
        "Will it pass its recent median? Lower is better, and always saying 50% gets a Brier of "
        "0.5."
    )
    rows = [
        (name, figure(each["brier"], 3), figure(each["ece"], 3))
        for name, each in data["classifiers"].items()
    ]
    console.print(table(("Classifier", "Brier", "ECE"), rows, words=0))


def _chart(found: Backtest, days: Sequence[date], following: date, title: str) -> dict[str, Any]:
    past = zip(found.ends, found.ranges(found.best).tolist(), strict=True)
    rows: list[tuple[str, Sequence[float] | None, float | None]] = [
        (show_day(days[at]), said, float(found.history.values[at])) for at, said in past
    ]
    rows.append((show_day(following), found.next.ranges[found.best].tolist(), None))
    return chart_data.periods(
        title, "The last forecasts and the next: P10 to P90, and P50", "number", rows[-_DRAWN:]
    )
