"""Charts as PNG bytes, and the summary as a PDF. Nothing else imports matplotlib."""

from collections.abc import Callable, Mapping
from typing import Any

from scoring.charts import (
    biases,
    calibration,
    comparison,
    history,
    linked,
    moves,
    ranges,
    record,
    series,
    summary,
    trend,
)
from scoring.charts.lettering import lettered

_KINDS: dict[str, Callable[[Mapping[str, Any]], bytes]] = {
    "biases": biases.draw,
    "calibration": calibration.draw,
    "comparison": comparison.draw,
    "history": history.draw,
    "lattice": linked.lattice,
    "moves": moves.draw,
    "periods": linked.periods,
    "ranges": ranges.draw,
    "record": record.draw,
    "series": series.draw,
    "summary_page": summary.draw,
    "trend": trend.draw,
}


def draw(kind: str, data: Mapping[str, Any]) -> bytes:
    """Draw the data that the function of the same name in `scoring.chart_data` made."""
    if kind not in _KINDS:
        raise ValueError(f"There is no {kind!r} chart; there is: {', '.join(_KINDS)}.")
    return _KINDS[kind](lettered(data)[0])


def caption(data: Mapping[str, Any]) -> str:
    """Return a line for each name that no installed font can draw, to go with the picture."""
    words = lettered(data)[1]
    return "\n".join(f"[{at}] in the chart is {word}" for at, word in enumerate(words, 1))
