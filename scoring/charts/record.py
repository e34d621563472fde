"""The chart for a lay reader: confidence against how often it was right, and the latest ranges."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from scoring.charts.calibration import dot_sizes
from scoring.charts.fonts import font
from scoring.charts.sheet import BLUE, GREEN, GREY, INK, MAROON, Page, drawing

_TOP, _DOTS, _STRIP, _GAP = 215, 520, 400, 150  # pixels
_LEFT, _WIDE = 165, 690
_REACH = 3  # half-widths; a truth beyond that is drawn at the edge
_BAND = "#dce8fa"


def draw(data: Mapping[str, Any]) -> bytes:
    dots, strip = data["dots"], data["strip"]
    height = (
        _TOP + (_DOTS + _GAP + 25) * bool(dots) + (_STRIP + 70) * bool(strip) - 55 * (not strip)
    )
    with drawing:
        page, top = Page(height), _TOP
        if dots:
            _confidence(page.add_panel("Percentages", _LEFT, top, _WIDE, _DOTS), dots)
            top += _DOTS + _GAP + 25
        if strip:
            name = f"The last {len(strip)} ranges, each with its truth"
            _ranges(page.add_panel(name, _LEFT, top, _WIDE, _STRIP), strip)
        page.canvas.draw()
        return page.png(data["title"], data["subtitle"], untitled="Your record")


def _confidence(axes: Axes, dots: Sequence[Sequence[float]]) -> None:
    """The band holds 9 in 10 of a calibrated person's dots, given how many answers each has."""
    said, happened, counts = np.array(dots).T
    across = np.linspace(0.5, 1, 101)
    luck = 1.645 * np.sqrt(across * (1 - across) / np.interp(across, said, counts))
    floor = min(0.2, float(np.floor(happened.min() * 5) / 5))
    axes.fill_between(across, across - luck, np.minimum(across + luck, 1), color=_BAND, lw=0)
    axes.plot([0.5, 1], [0.5, 1], color=BLUE, lw=1.8, ls="--")
    sizes = dot_sizes(counts, counts.max())
    axes.scatter(said, happened, sizes, color=MAROON, edgecolors="white", zorder=3, clip_on=False)
    axes.set(xlim=(0.5, 1), ylim=(floor, 1.1))
    for ticks, put in (
        (np.arange(5, 11) / 10, axes.set_xticks),
        (np.arange(floor, 1.01, 0.2), axes.set_yticks),
    ):
        put(ticks, [f"{each:.0%}" for each in ticks], font=font(11), color=GREY)
    axes.set_xlabel("How sure", font=font(12), color=INK)
    axes.set_ylabel("How often it happened", font=font(12), color=INK, labelpad=2)
    words = font(12, bold=True)
    axes.text(0.51, 1.04, "too timid", font=words, color=GREY, va="center")
    axes.text(0.99, floor + 0.13, "too sure", font=words, color=GREY, ha="right")
    axes.text(0.99, floor + 0.03, "blue band: could be luck", font=font(11), color=BLUE, ha="right")


def _ranges(axes: Axes, strip: Sequence[float]) -> None:
    """Every range is drawn the same size, so that unlike questions can stand side by side."""
    places, across = np.array(strip), np.arange(len(strip))
    slots = max(len(strip), 10)
    inside = np.abs(places) <= 1
    # A near miss is moved just clear of the bar, or it would look like a hit.
    shown = np.where(inside, 0.9 * places, np.sign(places) * np.abs(places).clip(1.2, _REACH))
    axes.bar(across, 2, 0.7, -1, color=_BAND)
    size = min(70, 1300 / slots)
    axes.scatter(across[inside], shown[inside], size, color=GREEN, label="Hit")
    axes.scatter(across[~inside], shown[~inside], size, color=MAROON, marker="X", label="Miss")
    axes.set(xlim=(-0.7, slots - 0.3), ylim=(-_REACH - 0.3, _REACH + 0.3), xticks=[])
    axes.set_yticks([-2.2, 0, 2.2], ["Below", "Inside", "Above"], font=font(11), color=GREY)
    axes.grid(False)
    axes.set_xlabel("Oldest to newest", font=font(11), color=GREY)
