"""Keeps an outage from flooding the log."""

import logging
from dataclasses import dataclass

IN_FULL = 3  # lines of one kind, before the rest are counted
EVERY_SECONDS = 60.0
FORGET_SECONDS = 600.0


@dataclass
class _Run:
    shown_at: float
    shown: int = 0
    left_out: int = 0


class Repeats(logging.Filter):
    """Lets a warning or an error that keeps coming through once a minute, with its count."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[tuple[str, int], _Run] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        # Somebody has been given a fault's reference, and it must be there to look up.
        if record.levelno < logging.WARNING or str(record.msg).startswith("Fault "):
            return True
        now, kind = record.created, (record.pathname, record.lineno)
        run = self._runs.setdefault(kind, _Run(now))
        if now - run.shown_at > FORGET_SECONDS:
            run.shown = 0
        if run.shown >= IN_FULL and now - run.shown_at < EVERY_SECONDS:
            run.left_out += 1
            return False
        if run.left_out:
            record.msg = f"{record.msg} ({run.left_out} more like it were left out)"
        run.shown, run.shown_at, run.left_out = run.shown + 1, now, 0
        return True
