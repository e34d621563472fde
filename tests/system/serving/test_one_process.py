import asyncio
import logging
import socket
import threading

import pytest
from starlette.routing import Route

from adapters.cli import starting
from adapters.cli.listening import listening
from adapters.cli.logs import Repeats
from adapters.cli.settings import Settings
from adapters.http.site import Site
from adapters.slack.manifest import manifest
from bot.ports.errors import SetupError
from bot.store.engine import advisory_locks
from scheduler import health as health_module
from scheduler.health import Health
from tests.adapters.slack.server.slack import Slack
from tests.adapters.slack.server.state import APP_TOKEN, BOT_TOKEN
from tests.support.driving import MONDAY
from tests.system.serving.conftest import wait_for


def test_health_and_metrics_tell_what_happened_and_nothing_private(telegram, serve, say, bank_url):
    serving = serve(bank_url).ready()
    say("/ask Will the walrus wake?", then="#1")
    telegram.fail("sendMessage", 429)
    say("/answer 1 70", then="Recorded")
    say("/answer 1 170", then="170")
    say("/walrus", then="walrus")
    assert serving.health() == {
        "ok": True,
        "database": "ok",
        "loops": {"tick": "ok", "jobs": "ok", "outbox": "ok"},
        "platforms": {"telegram": "ready"},
    }
    for outcome in ("ok", "refused"):
        assert serving.metric("likelier_commands_total", command="answer", outcome=outcome) == 1
    assert serving.metric("likelier_command_seconds_count") == 4
    assert serving.metric("likelier_sends_total", result="rate_limited") == 1
    wait_for(lambda: serving.metric("likelier_sends_total", result="sent") == len(telegram.sent))
    assert serving.leads

    telegram.fail("sendMessage", 429, retry_after=60)
    telegram.say(telegram.person("Bo"), "/whoami")
    wait_for(lambda: serving.metric("likelier_outbox_waiting") == 1)
    assert 0 < serving.metric("likelier_outbox_oldest_seconds") < 60
    assert "walrus" not in serving.get("/metrics").text


@pytest.mark.simulation
@pytest.mark.parametrize("away", ["telegram", "slack"])
def test_a_platform_that_is_away_at_the_start_stops_nothing(telegram, serve, say, bank_url, away):
    slack = Slack(manifest())
    bo = slack.add_user("bo")

    def on_slack():
        wait_for(lambda: slack.sockets)
        slack.write(bo, "whoami")
        slack.expect("You are bo")

    checks = {"slack": on_slack, "telegram": lambda: say("/whoami", then="You are Ana")}
    telegram.fail("getMe", 502, times=6 * (away == "telegram"))
    slack.fail("auth.test", 503, times=9 * (away == "slack"))
    tokens = {"slack_bot_token": BOT_TOKEN, "slack_app_token": APP_TOKEN}
    try:
        serving = serve(bank_url, slack_api_url=slack.api_url, **tokens)
        wait_for(lambda: serving.health().get("platforms", {}).get(away) == "unreachable")
        assert serving.health()["ok"]
        for name in sorted(checks, key=away.__eq__):
            checks[name]()
        assert set(serving.health()["platforms"].values()) == {"ready"}
    finally:
        slack.close()


def test_an_outage_at_the_start_is_waited_out_and_a_refused_setting_is_not(
    telegram, serve, bank_url
):
    telegram.fail("getMe", 429, times=4)
    telegram.fail("setWebhook", 400)
    serving = serve(bank_url, telegram_webhook_url="SELF")
    assert serving.process.wait(120) == 2
    assert "Could not reach Telegram" in serving.log
    assert serving.log.splitlines()[-1].startswith(
        "likelier: Telegram refused LIKELIER_TELEGRAM_WEB"
    )


@pytest.mark.simulation
@pytest.mark.sqlite
def test_sqlite_takes_one_process_and_the_next_sends_what_it_left(telegram, serve, say, bank_url):
    first = serve(bank_url).ready()
    second = serve(bank_url)
    assert second.process.wait(60) == 2
    (line,) = second.log.splitlines()
    assert "Several processes need PostgreSQL" in line
    telegram.fail("sendMessage", 429, retry_after=3)
    telegram.say(telegram.person("Bo"), "/ask Will it rain?")
    wait_for(lambda: not telegram.unconfirmed and telegram.called("sendMessage"))
    first.process.kill()
    serve(bank_url)
    say(None, then="#1 Will it rain?")


@pytest.mark.sqlite
def test_each_platform_has_its_own_lock_on_an_sqlite_file(database_url, monkeypatch):
    monkeypatch.setattr(advisory_locks, "RESTART_SECONDS", 0)
    held = advisory_locks.FileLock(database_url, "telegram")
    advisory_locks.FileLock(database_url, "slack").close()
    with pytest.raises(SetupError, match="Another likelier serve"):
        advisory_locks.FileLock(database_url, "telegram")
    held.close()
    advisory_locks.FileLock(database_url, "telegram").close()


@pytest.mark.parametrize(
    ("is_set", "has_routes", "starts"),
    [(False, False, True), (True, False, False), (False, True, False)],
)
def test_a_port_that_is_taken_matters_only_if_it_was_wanted(is_set, has_routes, starts):
    async def listen(settings):
        routes = [Route("/telegram", listen)] * has_routes
        async with listening(settings, routes, Health([], lambda: MONDAY), Site()) as trouble:
            return trouble

    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        settings = Settings.model_construct(
            {"listen"} if is_set else set(), listen=address, telegram_token="1:a"
        )
        if starts:
            assert "LIKELIER_LISTEN" in asyncio.run(listen(settings))
        else:
            with pytest.raises(SetupError, match="LIKELIER_LISTEN"):
                asyncio.run(listen(settings))


def test_health_answers_while_the_database_hangs_and_ties_up_one_thread(monkeypatch):
    monkeypatch.setattr(health_module, "PROBE_SECONDS", 0.01)
    back, asked = threading.Event(), []

    class Hanging:
        def read(self, work):
            asked.append(work)
            back.wait()

    async def check():
        health = Health([], lambda: MONDAY)
        health.store = Hanging()
        health.heartbeats.beat("jobs")
        for _ in range(3):
            assert (await health.report())["database"] == "unreachable"
        assert len(asked) <= 1
        back.set()
        monkeypatch.setattr(health_module, "PROBE_SECONDS", 30)
        assert (await health.report())["ok"]
        monkeypatch.setattr(health_module, "STALLED_SECONDS", -1)
        report = await health.report()
        assert (report["ok"], report["loops"]) == (False, {"jobs": "stalled"})

    asyncio.run(check())


def test_a_postgresql_that_does_not_answer_is_waited_for(tmp_path, caplog):
    async def try_briefly(url):
        opening = asyncio.create_task(starting.open_store(url))
        while "Trying again" not in caplog.text and not opening.done():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert not opening.done()
        caplog.clear()

    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # and never listens
        asyncio.run(try_briefly(f"postgresql://me@127.0.0.1:{ours.getsockname()[1]}/likelier"))
    asyncio.run(try_briefly(f"postgresql://me@/likelier?host={tmp_path}"))


def test_a_warning_that_keeps_coming_is_counted_and_a_fault_is_always_logged():
    repeats, shown = Repeats(), []
    for second in range(130):
        for line, text in enumerate(("No updates", "Fault %s")):
            record = logging.LogRecord("x", logging.ERROR, "x.py", line, text, (), None)
            record.created = second
            if repeats.filter(record):
                shown.append(record.msg)
    assert shown.count("Fault %s") == 130
    later = ["No updates (59 more like it were left out)"] * 2
    assert [each for each in shown if "updates" in each] == ["No updates"] * 3 + later
