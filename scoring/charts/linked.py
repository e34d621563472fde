"""Charts of several questions: a lattice's chances, and a series' forecasts against what came."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes

from scoring import rulers
from scoring.charts.fonts import font
from scoring.charts.sheet import BLUE, GREEN, GREY, LITERAL, Page, drawing
from scoring.rulers import Ruler

_HEIGHT = 860
_MOST_LABELS = 4


def lattice(data: Mapping[str, Any]) -> bytes:
    up, lines = rulers.probabilities(), data["people"]
    named = len(lines) > 1
    with drawing:
        page = Page(_HEIGHT)
        axes = _axes(page, data["across"], up, right=0.8 if named else 0.95)
        ends = []
        for at, each in enumerate(lines):
            colour = colormaps["viridis"](0.75 * at / (len(lines) - 1)) if named else BLUE
            points = [(x, up.place(p)) for x, p in enumerate(each["values"]) if p is not None]
            if points:
                axes.plot(*zip(*points, strict=True), color=colour, lw=2.4, marker="o", ms=7)
                ends.append((points[-1][1], each["name"], colour))
        above = 1.1
        for height, name, colour in sorted(ends, reverse=True) if named else ():
            above = min(height, above - 0.07)  # names that would overlap move down
            axes.text(
                len(data["across"]) - 0.45,
                above,
                name[:9],
                LITERAL,
                font=font(11, bold=True, text=name),
                color=colour,
                va="center",
            )
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Chances")


def periods(data: Mapping[str, Any]) -> bytes:
    values = [it for each in data["said"] for it in each] + [
        each for each in data["truths"] if each is not None
    ]
    if data["scale"] == "probability":
        up = rulers.probabilities()
    else:
        up = (rulers.dates if data["scale"] == "date" else rulers.numbers)(min(values), max(values))
    size = min(9, max(3.5, 130 / len(data["across"])))
    with drawing:
        page, key = Page(_HEIGHT), {}
        axes = _axes(page, data["across"], up, right=0.95)
        for x, (said, truth) in enumerate(zip(data["said"], data["truths"], strict=True)):
            if heights := [up.place(each) for each in said]:
                axes.plot(
                    [x, x],
                    [heights[0], heights[-1]],
                    color=BLUE,
                    lw=size,
                    alpha=0.3,
                    solid_capstyle="butt",
                )
                (key["Forecast"],) = axes.plot(
                    [x], [heights[len(heights) // 2]], color=BLUE, ls="", marker="o", ms=size * 0.8
                )
            if truth is not None:
                (key["Actual"],) = axes.plot(
                    [x], [up.place(truth)], color=GREEN, ls="", marker="*", ms=size * 1.6, mew=0
                )
        page.legend(key)
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Forecast against actual")


def _axes(page: Page, across: Sequence[str], up: Ruler, *, right: float) -> Axes:
    left = 0.06 + 0.021 * max(len(label) for _, label in up.ticks)
    axes = page.add_axes((left, 0.09, right - left, 0.62))
    axes.set(xlim=(-0.5, len(across) - 0.5), ylim=(-0.05, 1.05))
    most = _MOST_LABELS - 1 if max(map(len, across)) > 7 else _MOST_LABELS + 1
    stride = math.ceil(len(across) / most)
    places = range(stride // 2, len(across), stride)
    labels = [across[each][:15] for each in places]
    axes.set_xticks(places, labels, font=font(10.5, text="".join(labels)), color=GREY, **LITERAL)
    axes.set_yticks(
        [up.place(value) for value, _ in up.ticks],
        [label for _, label in up.ticks],
        font=font(11),
        color=GREY,
    )
    return axes
