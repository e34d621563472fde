"""The moves chart: where the crowd's probability was on each question, and where it is now."""

from collections.abc import Mapping
from typing import Any

from scoring import rulers
from scoring.charts.fonts import font
from scoring.charts.lettering import fitted
from scoring.charts.sheet import BLUE, GREY, INK, LITERAL, MARGIN, WIDTH, Page, drawing

_TOP, _ROW, _FOOT = 170, 125, 70  # pixels


def draw(data: Mapping[str, Any]) -> bytes:
    rows = data["rows"]
    height = _TOP + _ROW * len(rows) + _FOOT
    with drawing:
        page = Page(height)
        axes = page.add_axes((MARGIN, _FOOT / height, 1 - 2 * MARGIN, _ROW * len(rows) / height))
        axes.set(xlim=(-0.12, 1.12), ylim=(len(rows), 0), yticks=[])
        ticks = rulers.probabilities().ticks
        axes.set_xticks(
            [float(at) for at, _ in ticks], [label for _, label in ticks], font=font(12), color=GREY
        )
        for at, row in enumerate(rows):
            before, now, level = row["before"], row["now"], at + 0.7
            style = font(11.5, text=row["name"])
            name = fitted(row["name"], style, WIDTH * (1 - 2 * MARGIN), page.canvas.get_renderer())
            axes.text(
                -0.12, at + 0.36, name, font=style, color=INK, backgroundcolor="white", **LITERAL
            )
            axes.plot([before, now], [level] * 2, color=BLUE, lw=2.5, zorder=4)
            axes.plot([before], [level], marker="o", ms=7, mfc="white", mec=GREY, zorder=5)
            axes.plot(
                [now], [level], marker=">" if now > before else "<", ms=10, color=BLUE, zorder=5
            )
            for value, other, colour in ((before, now, GREY), (now, before, BLUE)):
                side, gap = ("left", 0.03) if value > other else ("right", -0.03)
                style = font(11, bold=colour == BLUE)
                axes.text(
                    value + gap,
                    level,
                    f"{value:.0%}",
                    font=style,
                    color=colour,
                    ha=side,
                    va="center",
                )
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Moves")
