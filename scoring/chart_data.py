"""What a chart shows, as plain data that can be stored or sent to another process."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any, Literal

from scoring.report import Report
from scoring.trend import METRICS, Period
from scoring.wording import summary

_FEWEST_IN_A_STRIP = 3
_EPOCH = date(1970, 1, 1)


def calibration(report: Report, title: str) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("calibration", ...)`."""
    fit = report.fit
    return {
        "title": title,
        "subtitle": summary(report),
        "bins": [
            {"assigned": row.assigned, "correct": row.correct, "count": row.count}
            for row in report.table
            if row.count
        ],
        "fit": {"slope": fit.slope, "intercept": fit.intercept} if fit else None,
    }


def record(report: Report, title: str) -> dict[str, Any] | None:
    """Return the data for `scoring.charts.draw("record", ...)`, or None if there is none."""
    found = report.tallies
    dots = found.by_confidence
    strip = found.strip if len(found.strip) >= _FEWEST_IN_A_STRIP else ()
    if not (dots or strip):
        return None
    return {
        "title": title,
        "subtitle": summary(report),
        "dots": [
            [each.expected / each.count, each.came_true / each.count, each.count] for each in dots
        ],
        "strip": list(strip),
    }


def series(
    title: str,
    unit: str,
    points: Sequence[tuple[int, float]],
    until: int,
    end: int,
    ranges: Sequence[tuple[str, Sequence[float]]] = (),
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("series", ...)`.

    The forecast is made in the year `until` for the year `end`. `ranges` are named forecasts.
    """
    return {
        "title": title,
        "subtitle": f"In {unit}" if unit != "%" else "In percent",
        "points": [list(each) for each in points],
        "until": until,
        "end": end,
        "people": [{"name": name, "values": [*map(_finite, values)]} for name, values in ranges],
    }


def lattice(
    title: str,
    subtitle: str,
    across: Sequence[str],
    lines: Sequence[tuple[str, Sequence[float | None]]],
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("lattice", ...)`: named lines of probabilities."""
    people = [{"name": name, "values": list(values)} for name, values in lines]
    return {"title": title, "subtitle": subtitle, "across": list(across), "people": people}


def periods(
    title: str,
    subtitle: str,
    scale: Literal["probability", "number", "date"],
    rows: Sequence[tuple[str, Sequence[float] | None, float | None]],
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("periods", ...)`: a name, a forecast and a truth."""
    return {
        "title": title,
        "subtitle": subtitle,
        "scale": scale,
        "across": [name for name, _, _ in rows],
        "said": [[*map(_finite, said or ())] for _, said, _ in rows],
        "truths": [truth for _, _, truth in rows],
    }


def comparison(groups: Sequence[tuple[str, Report]], title: str, subtitle: str) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("comparison", ...)`: a panel for each group."""
    panels = [calibration(report, name) for name, report in groups]
    return {"title": title, "subtitle": subtitle, "groups": panels}


def trend(periods: Sequence[tuple[str, Period]], title: str, subtitle: str) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("trend", ...)`, from periods with their labels."""
    panels = [
        {
            "name": name,
            "ideal": ideal,
            "percent": key == "coverage_80",
            "estimates": [
                asdict(each.metrics[key]) if key in each.metrics else None for _, each in periods
            ],
        }
        for key, (name, ideal) in METRICS.items()
        if any(key in each.metrics for _, each in periods)
    ]
    labels = [label for label, _ in periods]
    return {"title": title, "subtitle": subtitle, "labels": labels, "metrics": panels}


def history(
    *,
    title: str,
    subtitle: str,
    scale: Literal["probability", "number", "date"],
    own: Sequence[tuple[date, Sequence[float]]],
    crowd: Sequence[tuple[date, Sequence[float]]],
    last_day: date,
    truth: float | None = None,
    unit: str | None = None,
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("history", ...)`.

    A forecast is one probability, or P10, P50 and P90, and holds until the next or `last_day`.
    On the date scale, values and the truth are days since 1970-01-01.
    """
    return {
        "title": title,
        "subtitle": subtitle,
        "scale": scale,
        "own": _steps(own),
        "crowd": _steps(crowd),
        "last_day": (last_day - _EPOCH).days,
        "truth": None if truth is None else _finite(truth),
        "unit": unit,
    }


def ranges(
    *,
    title: str,
    subtitle: str = "P10 to P90, and P50",
    scale: Literal["number", "date", "probability"],
    people: Sequence[tuple[str, Sequence[float]]],
    crowd: Sequence[float],
    before: Sequence[Sequence[float] | None] = (),
    truth: float | None = None,
    unit: str | None = None,
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("ranges", ...)`, from P10, P50 and P90.

    A probability is given three times. `before` has an item for each person, then the crowd's.
    """
    return {
        "title": title,
        "subtitle": subtitle,
        "scale": scale,
        "before": [each and [*map(_finite, each)] for each in before],
        "people": [{"name": name, "values": [*map(_finite, values)]} for name, values in people],
        "crowd": [*map(_finite, crowd)],
        "truth": None if truth is None else _finite(truth),
        "unit": unit,
    }


def moves(rows: Sequence[tuple[str, float, float]]) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("moves", ...)`: a name, before and now for each."""
    return {
        "title": "The week's biggest moves",
        "subtitle": "The crowd's figure, before and now",
        "rows": [{"name": name, "before": before, "now": now} for name, before, now in rows],
    }


def summary_page(
    title: str,
    subtitle: str,
    sections: Sequence[tuple[str, Sequence[str]]],
    table: Sequence[Sequence[str]],
) -> dict[str, Any]:
    """Return the data for `scoring.charts.draw("summary_page", ...)`, whose table has a header."""
    return {
        "title": title,
        "subtitle": subtitle,
        "groups": [
            {"name": name, "rows": [{"name": each} for each in lines]} for name, lines in sections
        ],
        "rows": [{"groups": [{"name": cell} for cell in row]} for row in table],
    }


def _steps(forecasts: Sequence[tuple[date, Sequence[float]]]) -> list[dict[str, Any]]:
    """Put forecasts in order, keeping the last one given for each day."""
    return [
        {"day": (day - _EPOCH).days, "values": [_finite(value) for value in values]}
        for day, values in sorted(dict(forecasts).items())
    ]


def _finite(value: float) -> float:
    # A tail worked out from huge points can overflow, and JSON has no infinity.
    return min(max(float(value), -sys.float_info.max), sys.float_info.max)
