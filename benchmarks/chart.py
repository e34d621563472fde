"""One calibration PNG as the worker draws it, against the same chart drawn the usual way."""

import io
import statistics
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from benchmarks.result import Result
from benchmarks.timing import in_turn
from scoring import chart_data, charts
from scoring.answers import DiscreteAnswer
from scoring.charts.calibration import dot_sizes
from scoring.charts.sheet import BLUE, GREEN, GREY, HEIGHT, INK, MAROON, WIDTH
from scoring.report import build_report

ROUNDS = 41
DPI = 180
MOST_UNLIKE = 0.0005  # as a share of the pixels


def record(seed: int) -> dict[str, Any]:
    """Another person each time, so that no figure or heading is drawn twice."""
    chance = np.random.default_rng(seed)
    said = chance.integers(1, 100, 40 + 5 * seed) / 100
    happened = chance.random(said.size) < 0.5 + (said - 0.5) * chance.uniform(0.3, 1)
    pairs = enumerate(zip(said, happened, strict=True))
    answers = [DiscreteAnswer.yes_no(n, "one", *pair) for n, pair in pairs]
    return chart_data.calibration(build_report(answers), f"Calibration of person {seed}")


def ours(data: Mapping[str, Any]) -> bytes:
    return charts.draw("calibration", data)


def afresh(data: Mapping[str, Any]) -> bytes:
    figure = Figure(figsize=(WIDTH / DPI, HEIGHT / DPI), dpi=DPI)
    figure.text(0.04, 0.932, data["title"], size=17, weight="bold", color=INK)
    figure.text(0.04, 0.878, data["subtitle"], size=12, color=GREY)
    axes = figure.add_axes((0.185, 0.115, 0.77, 0.77 * WIDTH / HEIGHT))
    ticks = np.linspace(0, 1, 6)
    labels = [f"{tick:.0%}" for tick in ticks]
    axes.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), axisbelow=True)
    axes.set_xticks(ticks, labels, size=12, color=GREY)
    axes.set_yticks(ticks, labels, size=12, color=GREY)
    axes.set_xlabel("Probability assigned", size=13.5, color=INK, labelpad=7)
    axes.set_ylabel("Proportion correct", size=13.5, color=INK, labelpad=2)
    axes.tick_params(length=0)
    axes.grid(color="#e6e6e6")
    axes.spines[:].set_visible(False)

    rows = [(each["assigned"], each["correct"], each["count"]) for each in data["bins"]]
    assigned, correct, counts = np.array(rows).T
    slope, intercept = data["fit"]["slope"], data["fit"]["intercept"]
    (ideal,) = axes.plot([0, 1], [0, 1], color=BLUE, lw=1.8, ls="--")
    (line,) = axes.plot([0, 1], [intercept, intercept + slope], color=GREEN, lw=2.6)
    axes.plot(assigned, correct, color=MAROON, lw=1.3)
    sizes = dot_sizes(counts, counts.max())
    axes.scatter(assigned, correct, sizes, color=MAROON, edgecolors="white", zorder=3)
    figure.legend(
        [Line2D([], [], color=MAROON, lw=1.3, marker="o", ms=8), line, ideal],
        ["Answers", "Fitted line", "Perfect"],
        loc="center left",
        bbox_to_anchor=(0.02, 0.825),
        ncols=3,
        fontsize=12,
        frameon=False,
        handlelength=1.7,
        handletextpad=0.5,
        columnspacing=1.2,
    )
    figure.savefig(png := io.BytesIO())
    return png.getvalue()


def unlike(first: bytes, second: bytes) -> float:
    """The share of pixels that differ."""
    one, other = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) for png in (first, second))
    return float((one != other).any(axis=2).mean()) if one.shape == other.shape else 1


def measure() -> list[Result]:
    samples = [(ours(data), afresh(data)) for data in map(record, range(3))]  # and warms both up
    differing = max(unlike(*pair) for pair in samples)
    our_size, their_size = (
        statistics.mean(map(len, side)) / 1000 for side in zip(*samples, strict=True)
    )
    figure, baseline = in_turn(ours, afresh, [record(3 + n) for n in range(ROUNDS)])
    note = f"{our_size:.0f} kB against {their_size:.0f} kB; {differing:.3%} of pixels differ"
    fault = "The two pictures are not the same chart." if differing > MOST_UNLIKE else ""
    return [
        Result("One calibration PNG", "ms", figure, baseline, at_most=0.5, note=note, fault=fault)
    ]
