"""A real `likelier serve` process against the test server."""

import json
import os
import signal
import socket
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from adapters.slack.manifest import manifest
from bot.store.schema.tables import job
from tests.adapters.slack.browser import SECRET_KEY, Browser
from tests.adapters.slack.server.service import WAIT_SECONDS, wait_for
from tests.adapters.slack.server.state import (
    APP_TOKEN,
    BOT_TOKEN,
    CLIENT_ID,
    CLIENT_SECRET,
    SIGNING_SECRET,
)
from tests.support.databases import connected

LIKELIER = Path(sys.executable).with_name("likelier")


def environment(**settings):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("LIKELIER_")}
    settings = {"feeds": "off", **settings}
    return kept | {f"LIKELIER_{name.upper()}": value for name, value in settings.items()}


class Serving:
    def __init__(self, slack, folder, database_url, **changes):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            listen = f"127.0.0.1:{probe.getsockname()[1]}"
        slack.request_url = f"http://{listen}/slack/events"
        settings = {"database_url": database_url, "listen": listen, "slack_bot_token": BOT_TOKEN}
        if slack.socket_mode:
            settings["slack_app_token"] = APP_TOKEN
        else:
            settings["slack_signing_secret"] = SIGNING_SECRET
        self._log = folder / "serve.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [LIKELIER, "serve"],
                cwd=folder,
                env=environment(**(settings | changes), slack_api_url=slack.api_url),
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self._log.read_text()

    def ready(self):
        wait_for(lambda: "Serving" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(WAIT_SECONDS)


@pytest.fixture
def serve(slack, tmp_path, bank_url):
    started = []

    def start(**changes):
        started.append(Serving(slack, tmp_path, bank_url, **changes))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()


def bring_the_prompt_forward(database_url):
    """The process keeps real time, and a prompt can be set no sooner than the next minute."""
    with connected(database_url) as connection:
        connection.execute(job.update().filter_by(kind="prompt").values(due_at=datetime.now(UTC)))


@pytest.mark.parametrize("mode", ["socket", "http"])
def test_from_asking_to_the_chart(slack, serve, bank_url, ana, bo, launch):
    slack.state.users[ana].admin = True  # so that she moderates, however slow her first look-up
    serving = serve().ready()
    direct = slack.state.direct(bo)

    slack.slash(ana, launch, "/ask Will the beta ship?")
    slack.expect("#1 Will the beta ship?", channel=launch, only_for=None)
    slack.slash(bo, launch, "/answer 1 70 auto because the vendor signed")
    slack.expect("70%", channel=launch, only_for=bo)

    slack.slash(ana, launch, "/ask How many sign-ups in March?")
    slack.expect("#2 How many sign-ups in March?", channel=launch, only_for=None)
    slack.write(bo, "daily 09:00")
    slack.expect("09:00", channel=direct)
    bring_the_prompt_forward(bank_url)
    assert "How many sign-ups" in slack.expect("daily questions", channel=direct).seen
    slack.slash(bo, direct, "/p10 960 p50 1000 p90 1040")
    assert "1040" in slack.expect("960", channel=direct).seen.replace(",", "")

    assert slack.shown("70%", channel=launch, only_for=None) == []
    slack.state.shown.clear()
    slack.slash(ana, launch, "/resolve 1 yes")
    assert "70%" in slack.expect("Will the beta ship?", channel=direct).seen
    slack.expect("Will the beta ship?", channel=launch, only_for=None, edited=False)

    slack.slash(bo, launch, "/score full")
    slack.expect("Brier", channel=launch, only_for=bo)
    assert slack.expect(by="upload", channel=direct).file[1].startswith(b"\x89PNG\r\n\x1a\n")

    assert serving.terminate() == 0
    for secret in (BOT_TOKEN, APP_TOKEN, SIGNING_SECRET, "vendor", "/respond/"):
        assert secret not in serving.output
    for trouble in ("Traceback", "Unclosed", "ERROR"):
        assert trouble not in serving.output


def test_add_to_slack_needs_no_bot_token_and_outlives_a_removal(slack, serve, ana, launch):
    oauth = {"slack_client_id": CLIENT_ID, "slack_client_secret": CLIENT_SECRET}
    serving = serve(slack_bot_token="", secret_key=SECRET_KEY, **oauth).ready()
    browser = Browser(slack.request_url)
    browser.install(slack)
    slack.slash(ana, launch, "/ask Will the beta ship?")
    slack.expect("#1 Will the beta ship?", channel=launch, only_for=None)
    slack.remove_app("tokens_revoked", "app_uninstalled")
    wait_for(lambda: "Uninstalled" in serving.output)
    browser.install(slack)
    slack.slash(ana, launch, "/ask Will it rain?")
    slack.expect("#2 Will it rain?", channel=launch, only_for=None)
    assert serving.terminate() == 0
    for unwanted in (CLIENT_SECRET, SECRET_KEY, "xoxb-", "[secret]", "Traceback", "ERROR"):
        assert unwanted not in serving.output
    # A card may have been due for an edit as the token was revoked.
    assert set(slack.take_refusals()) <= {"token_revoked"}


@pytest.mark.parametrize(
    ("setting", "token"),
    [("slack_bot_token", "xoxb-wrong"), ("slack_app_token", "xapp-wrong"), ("slack_app_token", "")],
)
def test_a_rejected_or_missing_token_stops_it_with_one_line(slack, serve, setting, token):
    serving = serve(**{setting: token})
    assert serving.process.wait(WAIT_SECONDS) == 2
    (said,) = serving.output.splitlines()
    assert f"LIKELIER_{setting.upper()}" in said
    assert "xoxb-" not in said
    assert "xapp-" not in said
    assert slack.take_refusals() == (["invalid_auth"] if token else [])


def test_the_printed_manifest_follows_the_settings(tmp_path):
    printed = subprocess.check_output(
        [LIKELIER, "slack-manifest", "--url", "https://bot.example.com"],
        cwd=tmp_path,
        env=environment(slack_command="odds"),
    )
    described = json.loads(printed)
    assert described == manifest("odds", "https://bot.example.com")
    assert described["features"]["slash_commands"][0]["command"] == "/odds"
