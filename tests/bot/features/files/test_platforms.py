"""Sending a file through the real Telegram and Slack adapters, to their test servers."""

import pytest

from adapters.slack.downloading import is_trusted
from tests.adapters.slack.driver import SlackDriver
from tests.adapters.telegram.driver import TelegramDriver
from tests.adapters.telegram.pictures import png
from tests.support.chatting import chatting

SHEET = b"prediction,probability,outcome\nRain,80,yes\nSnow,30,yes\n"


class SendsToTelegram(TelegramDriver):
    content = SHEET

    def say(self, person, text, channel):
        if text != "the file":
            return super().say(person, text, channel)
        self.server.documents["sent"] = self.content
        file = {"file_id": "sent", "file_unique_id": "sent", "file_name": "past.csv"}
        return self.server.say(self.person(person), "mine", document=file)


class SendsToSlack(SlackDriver):
    content = SHEET

    def say(self, person, text, channel):
        if text != "the file":
            return super().say(person, text, channel)
        self.slack.downloads["F1"] = self.content
        file = {
            "id": "F1",
            "name": "past.csv",
            "url_private_download": f"{self.slack.root}/files/F1",
        }
        user, slack = self.user(person), self.slack
        where = {"channel": slack.state.direct(user), "channel_type": "im"}
        message = {"type": "message", "user": user, "text": "", "ts": slack.state.new_ts()}
        return slack.event({**message, **where, "subtype": "file_share", "files": [file]})


class NoCharts:
    async def draw(self, chart):
        return png(10, 10)

    async def caption(self, chart):
        return ""


@pytest.mark.parametrize("driver", [SendsToTelegram, SendsToSlack])
def test_a_file_is_imported_and_exported_and_one_too_large_is_refused(driver, database_url):
    with chatting(database_url, driver, charts=NoCharts()) as chat:
        chat.play("""
            ana> the file
            ana sees> 2 answers to 2 questions
            ana presses> Import
            ana sees> Imported 2 answers from past.csv. … Your score
        """)
        [file] = [file for each in chat.say("ana", "/export") for file in each.files]
        assert b"Snow,binary,ana,,,30,,,yes" in file.replace(b"Ana", b"ana")
        chat.driver.content = bytes(21 << 20)
        chat.play("ana> the file\nana sees> limit of 20 MB")


def test_slacks_sign_in_page_is_not_taken_for_the_file(database_url):
    with chatting(database_url, SendsToSlack) as chat:
        chat.driver.content = b"<!DOCTYPE html><html>Sign in</html>"
        chat.play("ana> the file\nana sees> could not download")


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://files.slack.com/files-pri/T1-F1/a.csv", True),
        ("http://127.0.0.1:8001/files/F1", True),
        ("http://127.0.0.1:8002/files/F1", False),
        ("http://files.slack.com/a.csv", False),
        ("https://notslack.com/a.csv", False),
        ("https://files.slack.com.example/a.csv", False),
        ("https://files.slack.com@files.example/a.csv", False),
        ("https://files.example\\.slack.com/a.csv", False),
    ],
)
def test_which_addresses_may_be_given_slacks_token(url, trusted):
    assert is_trusted(url, "http://127.0.0.1:8001/api/") is trusted
