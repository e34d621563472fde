"""Updates by webhook: only Telegram is heard, and nothing is acknowledged before its commit."""

import asyncio
import re
import socket

import httpx
import pytest

from adapters.telegram import receiving, webhook
from adapters.telegram.adapter import TelegramAdapter
from bot.ports.errors import SetupError
from tests.adapters.telegram.running import NOW, EchoBackend
from tests.support.listening import listen


@pytest.fixture
def listening(telegram, unstarted):
    with socket.create_server(("127.0.0.1", 0)) as port:
        unstarted.url = f"http://127.0.0.1:{port.getsockname()[1]}"
        adapter = TelegramAdapter(telegram.token, telegram.url, lambda: NOW, unstarted.url)
        unstarted.adapter, unstarted.backend = adapter, EchoBackend(adapter)
        server = unstarted.run(listen(adapter.routes(), port))
        yield unstarted
        unstarted.stop()
        unstarted.run(server.aclose())


@pytest.fixture
def bot(listening, telegram):
    listening.start().poll()
    telegram.wait(lambda: telegram.webhook)
    return listening


def post(bot, body, secret):
    headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
    return httpx.post(
        f"{bot.url}/telegram", content=body, headers=headers, trust_env=False
    ).status_code


def test_it_registers_its_address_the_updates_it_wants_and_a_secret(telegram, bot):
    assert telegram.webhook == f"{bot.url}/telegram"
    assert "chat_member" in telegram.allowed_updates
    assert re.fullmatch(r"[A-Za-z0-9_-]{32,256}", telegram.webhook_secret)
    assert telegram.token.partition(":")[2] not in telegram.webhook_secret
    assert telegram.called("getUpdates") == []


def test_an_update_is_acknowledged_only_after_it_is_handled(telegram, bot, ana, bo):
    gate = bot.backend.slow_to_handle["slow"] = asyncio.Event()
    telegram.say(ana, "slow")
    telegram.say(ana, "behind")
    telegram.wait(lambda: bot.backend.begun)
    telegram.say(bo, "other")
    telegram.wait(lambda: len(telegram.unconfirmed) == 2)
    bot.release(gate)
    bot.settle()
    assert [each.text for each in bot.backend.heard] == ["other", "slow", "behind"]


def test_a_slow_update_is_asked_for_again_and_handled_once(telegram, bot, ana, monkeypatch):
    monkeypatch.setattr(webhook, "REPLY_SECONDS", 0.01)
    gate = bot.backend.slow_to_handle["slow"] = asyncio.Event()
    telegram.say(ana, "slow")
    telegram.wait(lambda: [each.status for each in telegram.deliveries][:2] == [503, 503])
    assert bot.backend.begun == ["slow"]
    bot.release(gate)
    bot.settle()


def test_a_long_read_is_kept_and_not_asked_for_again(telegram, bot, ana):
    gate = bot.backend.slow_to_handle["/score"] = asyncio.Event()
    telegram.say(ana, "/score")
    telegram.wait(lambda: not telegram.unconfirmed)
    assert [each.status for each in telegram.deliveries] == [200]
    assert bot.backend.kept == ["/score"]
    bot.release(gate)


def test_work_that_outlasts_the_stop_is_not_acknowledged(telegram, bot, ana, monkeypatch):
    monkeypatch.setattr(receiving, "GRACE_SECONDS", 0.01)
    bot.backend.slow_to_handle["stuck"] = asyncio.Event()
    telegram.say(ana, "stuck")
    telegram.wait(lambda: bot.backend.begun)
    bot.stop()
    telegram.wait(lambda: len(telegram.deliveries) > 1)
    assert {each.status for each in telegram.deliveries} == {503}


def test_a_wrong_secret_or_a_bad_body_is_refused(telegram, bot, caplog):
    secret = telegram.webhook_secret
    for wrong in (None, "", secret[:-1], secret + "0", b"\xff\xfe"):
        assert post(bot, b'{"update_id": 1}', wrong) == 403
    for body in (b"", b"\xff", b"[]", b"{}", b'{"update_id": "1"}', b"[" * 100_000):
        assert post(bot, body, secret) == 400
    assert post(bot, b" " * 2**21, secret) == 413
    # One that only the library cannot read would otherwise come again for a day.
    assert post(bot, b'{"update_id": 1, "message": {"text": "70%", "chat": {}}}', secret) == 200
    assert bot.backend.begun == []
    assert "70%" not in caplog.text


def test_registering_rides_out_faults(telegram, listening):
    telegram.fail("setWebhook", 502, times=2)
    listening.start().poll()
    telegram.wait(lambda: telegram.webhook)
    assert len(telegram.called("setWebhook")) == 3


def test_an_address_that_telegram_refuses_names_its_setting(telegram, listening):
    telegram.fail("setWebhook", 400)
    listening.start().poll()
    telegram.wait(listening.polling.done)
    with pytest.raises(SetupError, match="LIKELIER_TELEGRAM_WEBHOOK_URL"):
        listening.polling.result()
