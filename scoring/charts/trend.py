"""The trend chart: a small panel for each metric, period by period, with its 95% interval."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from scoring import rulers
from scoring.charts.fonts import font
from scoring.charts.sheet import BLUE, GREY, MAROON, Page, drawing

# In pixels.
_TOP, _LEFTS, _WIDE, _TALL, _ROW = 270, (115, 555), 320, 175, 285
_BAR = to_rgba(MAROON, 0.22)


def draw(data: Mapping[str, Any]) -> bytes:
    metrics = data["metrics"]
    with drawing:
        page = Page(_TOP + max((len(metrics) + 1) // 2, 1) * _ROW - 40)
        for place, metric in enumerate(metrics):
            row, column = divmod(place, 2)
            axes = page.add_panel(metric["name"], _LEFTS[column], _TOP + row * _ROW, _WIDE, _TALL)
            _plot(axes, metric)
            _name_the_ends(axes, data["labels"])
        page.legend(
            {
                "Measured": Line2D([], [], color=MAROON, lw=1.5, marker="o", ms=5),
                "95% interval": Patch(facecolor=_BAR),
                "Ideal": Line2D([], [], color=BLUE, lw=1.5, ls="--"),
            }
        )
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Trend")


def _plot(axes: Axes, metric: Mapping[str, Any]) -> None:
    estimates = [each or {} for each in metric["estimates"]]
    drawn = [metric["ideal"], *(v for each in estimates for v in each.values() if v is not None)]
    up = rulers.numbers(0, 1) if metric["percent"] else rulers.numbers(min(drawn), max(drawn))
    value, low, high = (
        np.array([np.nan if each.get(key) is None else up.place(each[key]) for each in estimates])
        for key in ("value", "low", "high")
    )
    across = np.arange(len(estimates))
    axes.set(xlim=(-0.5, len(estimates) - 0.5), ylim=(-0.07, 1.07))
    axes.vlines(across, low, high, color=_BAR, lw=9)
    axes.axhline(up.place(metric["ideal"]), color=BLUE, lw=1.5, ls="--")
    axes.plot(across, value, color=MAROON, lw=1.5, marker="o", ms=5)

    # Every other tick is enough for so short an axis; the ideal's is kept where it has one.
    ideal = next((n for n, (at, _) in enumerate(up.ticks) if float(at) == metric["ideal"]), 0)
    ticks = up.ticks[ideal % 2 :: 2] if len(up.ticks) > 4 else up.ticks
    labels = [f"{at:.0%}" if metric["percent"] else _short(label) for at, label in ticks]
    axes.set_yticks([up.place(at) for at, _ in ticks], labels, font=font(10), color=GREY)


def _short(label: str) -> str:
    return f"{label[:-4]}k" if label.endswith(",000") else label


def _name_the_ends(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_xticks([])
    for label, side, at in ((labels[0], "left", 0), (labels[-1], "right", 1)):
        where = {"ha": side, "va": "top", "transform": axes.transAxes}
        axes.text(at, -0.04, label, where, font=font(10), color=GREY)
