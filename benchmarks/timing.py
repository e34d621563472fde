"""Timing two ways of doing one thing, so that a busy moment slows both alike."""

import statistics
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

Given = TypeVar("Given")


def in_turn(
    ours: Callable[[Given], object], baseline: Callable[[Given], object], inputs: Iterable[Given]
) -> tuple[float, float]:
    """Give each input to one and then the other, and return each one's median milliseconds."""
    times = [(_milliseconds(ours, each), _milliseconds(baseline, each)) for each in inputs]
    figure, against = map(statistics.median, zip(*times, strict=True))
    return figure, against


def _milliseconds(work: Callable[[Given], object], given: Given) -> float:
    start = time.perf_counter()
    work(given)
    return 1000 * (time.perf_counter() - start)
