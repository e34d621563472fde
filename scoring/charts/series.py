"""A yearly series up to a forecast, or with what came next and the ranges that were given."""

from collections.abc import Mapping
from typing import Any

from matplotlib.ticker import MaxNLocator

from scoring.charts.fonts import font
from scoring.charts.sheet import BLUE, GREEN, GREY, INK, MAROON, Page, drawing

_HEIGHT = 800


def draw(data: Mapping[str, Any]) -> bytes:
    until, end = data["until"], data["end"]
    known = [each for each in data["points"] if each[0] <= until]
    later = [each for each in data["points"] if each[0] >= until]
    low, high = _limits(data)
    with drawing:
        page = Page(_HEIGHT)
        axes = page.add_axes((0.17, 0.09, 0.78, 0.62))
        first = known[0][0]
        step = (end - first) / 22
        axes.axvspan(until, end, color="#f3f3f3", zorder=0)
        axes.plot(*zip(*known, strict=True), color=INK, lw=2.2, marker="o", markevery=[-1])
        key = {}
        if len(later) > 1:
            years, values = zip(*later, strict=True)
            (key["What happened"],) = axes.plot(
                years, values, color=GREEN, lw=2.2, marker="o", markevery=[-1], zorder=4
            )
        else:
            axes.text(
                (until + end) / 2,
                (low + high) / 2,
                "?",
                font=font(22, bold=True),
                color=GREY,
                ha="center",
                va="center",
            )
        for at, (each, colour) in enumerate(zip(data["people"], (MAROON, BLUE), strict=False), 1):
            ends, where = each["values"][::2], end + at * step
            (key[each["name"]],) = axes.plot(
                [where] * 2,
                [min(max(value, low), high) for value in ends],
                color=colour,
                lw=5,
                alpha=0.55,
                solid_capstyle="butt",
            )
            axes.plot(
                [where],
                [min(max(each["values"][1], low), high)],
                color=colour,
                marker="D",
                ms=6,
                clip_on=False,
            )
        axes.set(xlim=(first, end + step * (len(data["people"]) + 0.6)), ylim=(low, high))
        stride = 10 if end - first > 22 else 5
        ticks = range(end, first - 1, -stride)
        axes.set_xticks(ticks, [*map(str, ticks)], font=font(11), color=GREY)
        levels = [
            each
            for each in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)
            if low <= each <= high
        ]
        axes.set_yticks(levels, [f"{each:,.6g}" for each in levels], font=font(11), color=GREY)
        if key:
            page.legend(key)
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="What next?")


def _limits(data: Mapping[str, Any]) -> tuple[float, float]:
    """The same room above and below, so that the axis hints at nothing. A wild range is cut off."""
    values = [value for _, value in data["points"]]
    low, high = min(values), max(values)
    room = max(high - low, high / 50)
    given = [value for each in data["people"] for value in each["values"]]
    if not given:
        return max(low - room / 2, 0), high + room / 2
    lowest, highest = max(min(low, *given), low - 2 * room), min(max(high, *given), high + 2 * room)
    return lowest - room / 10, highest + room / 10
