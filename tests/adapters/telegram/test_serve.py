"""A real `likelier serve` process against the test server."""

import io
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa
from PIL import Image

from bot.store.schema import tables
from tests.adapters.telegram.server.flood import Flood
from tests.adapters.telegram.server.http import REPLY_SECONDS

LIKELIER = Path(sys.executable).with_name("likelier")


@pytest.fixture
def serve(telegram, bank_url, tmp_path):
    """Start the server as the docs say, with the token in `.env`. It logs to `serve.log`."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("LIKELIER_")} | {
        "LIKELIER_DATABASE_URL": bank_url,
        "LIKELIER_FEEDS": "off",
        "LIKELIER_LISTEN": "127.0.0.1:0",
        "LIKELIER_TELEGRAM_API_URL": telegram.url,
    }

    @contextmanager
    def serve(token=telegram.token):
        (tmp_path / ".env").write_text(f"LIKELIER_TELEGRAM_TOKEN={token}\n")
        with (tmp_path / "serve.log").open("w") as log:
            process = subprocess.Popen(
                [LIKELIER, "serve"], cwd=tmp_path, env=environment, stdout=log, stderr=log
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()
            print((tmp_path / "serve.log").read_text())  # shown if the test fails

    return serve


def bring_the_prompt_forward(url):
    """The process keeps real time, and the nearest prompt could be a minute away."""
    engine, job = sa.create_engine(url), tables.job
    with engine.begin() as connection:
        due = job.update().where(job.c.kind == "prompt").values(due_at=datetime.now(UTC))
        assert connection.execute(due).rowcount == 1
    engine.dispose()


def test_the_whole_job_from_asking_to_the_chart(telegram, serve, ana, bo, bank_url, tmp_path):
    def sees(chat, words):
        return telegram.wait(lambda: [m for m in telegram.sent_to(chat) if words in m.text], words)

    def say(person, text, chat=None, *, then):
        telegram.say(person, text, chat)
        return sees(chat or person, then)

    telegram.flood = Flood()
    telegram.fail("getUpdates", 502)
    team, name = telegram.group("Team", ana, bo), telegram.bot.username
    later = datetime.now(UTC) + timedelta(hours=6)
    with serve() as process:
        say(ana, f"/ask@{name} Will the beta ship?", team, then="#1 Will the beta ship?")
        say(bo, "/answer 1 70 auto", then="Recorded 70% on #1")
        say(bo, "/ask How many sign-ups in March?", then="#2 How many sign-ups")
        say(bo, "/p10 960 p50 1000 p90 1040", then="Recorded P10 960, P50 1,000, P90 1,040 on #2")

        say(ana, f"/daily {later:%H:%M}", then=f"Each day at {later:%H:%M}")
        bring_the_prompt_forward(bank_url)
        (prompt,) = sees(ana, "Your daily questions")
        assert "Will the beta ship?" in prompt.text

        telegram.fail("sendMessage", 429, chat=bo)
        say(ana, f"/resolve@{name} 1 yes", team, then="#1 resolved")
        (notice,) = sees(bo, "Your score")
        assert "0.18" in notice.text  # 2 × (1 − 0.7)²

        (report,) = say(bo, "/score full", then="Advice")
        (chart,) = [message for message in telegram.sent if message.kind == "photo"]
        assert chart.id < report.id
        assert chart.chat is telegram.direct(bo)
        assert Image.open(io.BytesIO(chart.file.content)).format == "PNG"

        process.send_signal(signal.SIGTERM)
        assert process.wait(REPLY_SECONDS) == 0
    assert telegram.unconfirmed == []
    assert not any("70%" in m.text for m in telegram.sent_to(team) if "resolved" not in m.text)
    log = (tmp_path / "serve.log").read_text()
    assert f"https://t.me/{name}" in log
    for unwanted in (
        telegram.token.partition(":")[2],
        "Traceback",
        "Warning",
        "p10 960",
        "70 auto",
    ):
        assert unwanted not in log


def test_case_18_an_update_repeated_after_a_crash_is_one_record(telegram, serve, ana):
    with serve():
        telegram.say(ana, "/ask Will it rain?")
        telegram.wait(lambda: telegram.sent and not telegram.unconfirmed)
    telegram.redeliver()
    telegram.say(ana, "/ask Will it snow?")
    with serve():
        (card,) = telegram.wait(lambda: [m for m in telegram.sent if "snow" in m.text])
    assert "#2 Will it snow?" in card.text


@pytest.mark.parametrize("token", ["open-sesame", "123456:open-sesame"])
def test_a_bad_token_stops_it_with_one_line(telegram, serve, tmp_path, token):
    with serve(token) as process:
        assert process.wait(REPLY_SECONDS) == 2
    (line,) = (tmp_path / "serve.log").read_text().splitlines()
    assert "LIKELIER_TELEGRAM_TOKEN" in line
    assert "sesame" not in line
    if ":" in token:
        telegram.refused("Unauthorized")
