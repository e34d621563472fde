"""The memory of `likelier serve` and its children, on both platforms and the large database."""

import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks import history, population
from benchmarks.history import POPULAR, RESOLVED
from benchmarks.result import Result
from benchmarks.stage import OnSlack, OnTelegram, running, until

LIMIT = 400
PEOPLE, ROUNDS = 10, 3
MB = 1 << 20

# What each person sends, and words of the reply that show that it worked.
MIX = (
    ("/train", "?"),
    (f"/answer {POPULAR} 70", "Recorded 70%"),
    ("/questions in:public", "questions ("),
    (f"/show {RESOLVED}", "Crowd: "),
)
# The first person on Telegram has the long record of `history.ME`, and moderates.
ONCE = (
    ("/score full", "Your calibration"),
    ("/score by:kind", "Your calibration by kind"),
    ("/trend", "Your trend"),
    ("/adjust 90", "90%"),
    ("/leaderboard in:public", "100 questions"),
    (f"/resolve {POPULAR} yes", "Your rank"),
    ("/score", "Your score"),
)


class Peak:
    """The highest sums seen over a process and its children, in MB."""

    def __init__(self) -> None:
        self.resident = self.proportional = 0.0
        self.parts: list[int] = []

    @contextmanager
    def watching(self, pid: int) -> Iterator[None]:
        done, parent = threading.Event(), psutil.Process(pid)

        def watch() -> None:
            while not done.wait(0.05):
                with suppress(psutil.Error):
                    self._sample([parent, *parent.children(recursive=True)])

        (thread := threading.Thread(target=watch)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _sample(self, family: list[psutil.Process]) -> None:
        sizes = [each.memory_info().rss for each in family]
        if sum(sizes) / MB > self.resident:
            self.resident, self.parts = sum(sizes) / MB, [each // MB for each in sizes]
            shares = [getattr(each.memory_full_info(), "pss", 0) for each in family]
            self.proportional = sum(shares) / MB


def adopt(path: Path, telegram_id: str) -> None:
    """Bring the database up to today. The test servers know none of its people but the first."""
    since = f"+{(datetime.now(UTC) - history.NOW).days + 2} days"
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE job SET due_at = datetime(due_at, ?) WHERE done_at IS NULL", [since])
        db.execute("UPDATE identity SET paused = true WHERE id > 1")
        db.execute(
            "UPDATE identity SET platform = 'telegram', tenant = '', external_id = ? WHERE id = 1",
            [telegram_id],
        )


def converse(stage: OnTelegram | OnSlack, people: range, text: str, expected: str) -> None:
    def heard() -> list[str]:
        # What comes with a chart may be its caption.
        return (
            [each.text for each in stage.sent] if isinstance(stage, OnTelegram) else stage.replies
        )

    before = len(heard())
    for person in people:
        stage.say(person, text if stage.platform == "telegram" else f"/likelier {text[1:]}")
    until(lambda: sum(expected in each for each in heard()[before:]) >= len(people))


def measure(
    people: int = population.LARGE, url_of: Callable[[Path], str] = "sqlite:///{}".format
) -> list[Result]:
    peak = Peak()
    with (
        tempfile.TemporaryDirectory() as folder,
        OnTelegram(PEOPLE) as telegram,
        closing(OnSlack(PEOPLE)) as slack,
    ):
        adopt(path := population.copy_into(Path(folder), people), telegram.ids[0])
        settings = slack.settings | telegram.settings
        with (
            running(settings, "adapters.cli", "serve", url=url_of(path)) as process,
            peak.watching(process.pid),
        ):
            for _ in range(ROUNDS):
                for text, expected in MIX:
                    converse(telegram, range(PEOPLE), text, expected)
                    converse(slack, range(PEOPLE), text, expected)
            for text, expected in ONCE:
                converse(telegram, range(1), text, expected)
        charts = sum(each.file is not None for each in telegram.sent)
    note = f"resident by process: {peak.parts}; proportional {peak.proportional:.0f} MB"
    fault = "" if charts >= PEOPLE * ROUNDS else f"only {charts} charts arrived"
    return [
        Result("Memory of serve", "MB", peak.resident, LIMIT, at_most=1, note=note, fault=fault)
    ]
