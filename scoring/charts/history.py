"""The history chart: one person's forecasts on a question beside the crowd's, day by day."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from scoring import rulers
from scoring.charts.fonts import font
from scoring.charts.lettering import fitted
from scoring.charts.sheet import (
    BLUE,
    GREEN,
    GREY,
    HEIGHT,
    INK,
    LITERAL,
    MAROON,
    WIDTH,
    Sheet,
    drawing,
)
from scoring.rulers import Ruler

_BOTTOM, _TALL, _RIGHT = 0.115, 0.665, 0.955
_CAPTION_ROOM = 85  # pixels left of the widest label
_MOST_STEPS = 30  # with more, dots and wide dashes merge into a smear
_LONGEST_UNIT = 24

Steps = Sequence[Mapping[str, Any]]


def draw(data: Mapping[str, Any]) -> bytes:
    days = [step["day"] for step in (*data["own"], *data["crowd"])] + [data["last_day"]]
    up = _upright(data)
    wide_labels = any(len(label) > 7 for _, label in up.ticks)
    across = rulers.dates(min(days), max(days), most_ticks=3 if wide_labels else 4)
    with drawing:
        sheet = Sheet((0, _BOTTOM, 1, _TALL))
        _rule(sheet, across, up, _caption(data, up))
        entries: dict[str, Artist | tuple[Artist, ...]] = {}
        if data["own"]:
            entries["You"] = _series(sheet.axes, data["own"], across, up, own=True)
        if data["crowd"]:
            entries["Crowd"] = _series(sheet.axes, data["crowd"], across, up, own=False)
        if not entries:
            middle = {"ha": "center", "transform": sheet.axes.transAxes}
            sheet.axes.text(0.5, 0.5, "No forecasts yet", middle, font=font(13.5), color=GREY)
        if data["truth"] is not None:
            entries["Outcome"] = _outcome(sheet.axes, up.place(data["truth"]))
        if entries:
            sheet.legend(entries)
        sheet.canvas.draw()
        return sheet.png(data["title"], data["subtitle"], untitled="Forecasts")


def _upright(data: Mapping[str, Any]) -> Ruler:
    if data["scale"] == "probability":
        return rulers.probabilities()
    values = [value for step in (*data["own"], *data["crowd"]) for value in step["values"]]
    if data["truth"] is not None:
        values.append(data["truth"])
    if data["scale"] == "date":
        values = values or [data["last_day"]]
        return rulers.dates(min(values), max(values))
    return rulers.numbers(min(values, default=0), max(values, default=0))


def _caption(data: Mapping[str, Any], up: Ruler) -> str:
    if data["scale"] == "probability":
        return "Probability"
    unit = data["unit"] or ""
    if len(unit) > _LONGEST_UNIT:
        unit = unit[:_LONGEST_UNIT] + "…"
    about = ", ".join(part for part in (unit, up.note) if part)
    return f"P10 to P90 ({about})" if about else "P10 to P90"


def _rule(sheet: Sheet, across: Ruler, up: Ruler, caption: str) -> None:
    axes, renderer = sheet.axes, sheet.canvas.get_renderer()
    widest = max(
        renderer.get_text_width_height_descent(label, font(12), ismath=False)[0]
        for _, label in up.ticks
    )
    left = (_CAPTION_ROOM + widest) / WIDTH
    axes.set_position((left, _BOTTOM, _RIGHT - left, _TALL))
    # The room on the right is for half of a label on the last day.
    axes.set(xlim=(-0.03, 1.07), ylim=(-0.05, 1.05))
    _label(axes.xaxis, across, f"Day ({across.note})" if across.note else "Day", pad=7)
    _label(
        axes.yaxis, up, fitted(caption, font(13.5, text=caption), HEIGHT * _TALL, renderer), pad=4
    )


def _label(axis: Axis, ruler: Ruler, caption: str, pad: float) -> None:
    places = [ruler.place(value) for value, _ in ruler.ticks]
    axis.set_ticks(places, [label for _, label in ruler.ticks], font=font(12), color=GREY)
    axis.set_label_text(caption, font=font(13.5, text=caption), color=INK, **LITERAL)
    axis.labelpad = pad


def _series(axes: Axes, steps: Steps, across: Ruler, up: Ruler, *, own: bool) -> tuple[Artist, ...]:
    """Draw one's own forecasts solid with dots, or the crowd's dashed. Return the legend's mark."""
    colour = MAROON if own else BLUE
    # A day is a cell around its tick, so that a forecast made on the last day has a width too.
    edges = [across.place(step["day"] - 0.5) for step in steps] + [1.0]
    heights = np.array([[up.place(value) for value in step["values"]] for step in steps])
    held = np.vstack([heights, heights[-1]])
    middle, crowded = heights.shape[1] // 2, len(steps) > _MOST_STEPS

    marks: list[Artist] = []
    if middle:
        shade: dict[str, Any] = {"facecolor": to_rgba(colour, 0.16), "linewidth": 0}
        if own:
            shade.update(edgecolor=colour, linewidth=0.7)
        axes.fill_between(edges, held[:, 0], held[:, -1], step="post", zorder=1.5 + own, **shade)
        marks.append(Patch(**shade))

    # The crowd's dashes are the wider, so they still show where the two agree.
    stroke: dict[str, Any] = {"lw": 2} if own else {"lw": 2 if crowded else 3.6, "dashes": (2, 1)}
    axes.plot(
        edges, held[:, middle], color=colour, drawstyle="steps-post", zorder=3 + own, **stroke
    )
    if own:
        dot: dict[str, Any] = {"marker": "o", "ms": 9, "mec": "white"}
        shown = slice(-1, None) if crowded else slice(None)
        days = [across.place(step["day"]) for step in steps[shown]]
        axes.plot(days, heights[shown, middle], color=colour, ls="", zorder=5, **dot)
        stroke.update(dot)
    return (*marks, Line2D([], [], color=colour, **stroke))


def _outcome(axes: Axes, height: float) -> Artist:
    axes.plot([0, 1.03], [height, height], color=GREEN, lw=1.6, ls=":", zorder=2.8)
    (star,) = axes.plot([1.03], [height], color=GREEN, ls="", marker="*", ms=17, mew=0, zorder=6)
    return star
