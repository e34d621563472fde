"""The ranges chart: each person's answer to one question, above the crowd's."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.artist import Artist

from scoring import rulers
from scoring.charts.fonts import font
from scoring.charts.lettering import fitted
from scoring.charts.sheet import (
    BLUE,
    GREEN,
    GREY,
    INK,
    LITERAL,
    MARGIN,
    MAROON,
    WIDTH,
    Page,
    drawing,
)

_LEFT, _WIDE = 0.27, 0.65
_TOP, _ROW, _FOOT = 225, 54, 120  # pixels
_MOST_LABELS = 4
_EARLIER = "#9a9a9a"


def draw(data: Mapping[str, Any]) -> bytes:
    rows = [(each["name"], each["values"], MAROON) for each in data["people"]]
    rows.append(("Crowd", data["crowd"], BLUE))
    ruler = _ruler(data, [*(points for _, points, _ in rows), *filter(None, data["before"])])
    ticks = ruler.ticks
    if data["scale"] != "probability" and len(ticks) > _MOST_LABELS:
        ticks = ticks[::2]
    height = _TOP + _ROW * len(rows) + _FOOT
    with drawing:
        page = Page(height)
        axes = page.add_axes((_LEFT, _FOOT / height, _WIDE, _ROW * len(rows) / height))
        renderer = page.canvas.get_renderer()
        axes.set(xlim=(-0.04, 1.04), ylim=(len(rows) - 0.5, -0.5), yticks=[])
        places = [ruler.place(value) for value, _ in ticks]
        axes.set_xticks(places, [label for _, label in ticks], font=font(11), color=GREY)
        caption = ", ".join(filter(None, (data["unit"], ruler.note)))
        style = font(13.5, text=caption)
        axes.set_xlabel(
            fitted(caption, style, WIDTH * _WIDE, renderer), font=style, color=INK, **LITERAL
        )

        def mark(points: Sequence[float], level: float, colour: str) -> Artist:
            low, middle, high = map(ruler.place, points)
            axes.plot(
                [low, high], [level] * 2, color=colour, lw=4, alpha=0.45, solid_capstyle="round"
            )
            return axes.plot([middle], [level], color=colour, marker="o", ms=8, mec="white", ls="")[
                0
            ]

        key: dict[str, Artist] = {}
        # Two ranges on one line would cover each other.
        apart = 0.17 if any(data["before"]) and data["scale"] != "probability" else 0
        for level, points in enumerate(data["before"]):
            if points:
                key["Before"] = mark(points, level - apart, _EARLIER)
        for level, (name, points, colour) in enumerate(rows):
            drawn = mark(points, level + apart, colour)
            if key:
                key.setdefault("Now", drawn)
            style = font(12, bold=colour == BLUE, text=name)
            shown = fitted(name, style, WIDTH * (_LEFT - MARGIN - 0.02), renderer)
            axes.text(
                -0.06, level, shown, font=style, color=INK, ha="right", va="center", **LITERAL
            )
        if data["truth"] is not None:
            key["Outcome"] = axes.axvline(ruler.place(data["truth"]), color=GREEN, ls=":")
        if key:
            page.legend(key)
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Ranges")


def _ruler(data: Mapping[str, Any], ranges: Sequence[Sequence[float]]) -> rulers.Ruler:
    if data["scale"] == "probability":
        return rulers.probabilities()
    values = [value for points in ranges for value in points]
    values += [] if data["truth"] is None else [data["truth"]]
    if data["scale"] == "date":
        return rulers.dates(min(values), max(values), most_ticks=_MOST_LABELS)
    return rulers.numbers(min(values), max(values))
