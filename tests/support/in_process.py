"""Dialogues with no server: charts stay data, and every reply must suit both chat platforms."""

import json
import re
from contextlib import contextmanager

from bot import bank
from bot.core.context import Policy
from tests.adapters.slack.validation import check_reply as check_for_slack
from tests.adapters.telegram.validation import check_reply as check_for_telegram
from tests.adapters.terminal.driver import TerminalDriver
from tests.support.chatting import chatting

ADMIN = "root"


class ChartsAsData:
    async def draw(self, chart):
        return json.dumps({"kind": chart.kind, **chart.data}).encode()

    async def caption(self, chart):
        return ""


@contextmanager
def in_process(url, make_driver=TerminalDriver, ai=None, outside=None, **policy):
    policy = ({"ai_model": ai.model.name} if ai else {}) | policy
    rules = Policy(admins=frozenset({f"terminal:{ADMIN}"}), **policy)
    with chatting(
        url, make_driver, charts=ChartsAsData(), policy=rules, ai=ai, outside=outside
    ) as chat:
        yield chat
        for message in chat.driver.shown:
            check_for_slack(message.reply)
            check_for_telegram(message.reply)


def score_json(chat, person, filters=""):
    return json.loads(chat.say(person, f"/score json {filters}")[0].text)


def chart_of(messages):
    [file] = [file for message in messages for file in message.files]
    return json.loads(file)


def board_json(chat, person, filters=""):
    return json.loads(chat.say(person, f"/leaderboard json {filters}")[0].text)


def link(chat, first, second):
    chat.channel = None
    code = re.search(r"/link (\w+)", chat.say(first, "/link")[0].text)[1]
    chat.say(second, f"/link {code}")
    chat.press(first, "Confirm")
    chat.press(second, "Confirm")


def asked(messages):
    """The bank question on the last card among these messages."""
    numbers = [found for each in messages for found in re.findall(r"^T(\d+) ", each.text, re.M)]
    return bank.by_number(int(numbers[-1]))


def answer_any(chat, person, entry):
    values = "1 20 90" if entry.kind.continuous else "a 60%"
    said = chat.say(person, f"/sure T{entry.number} {values}")
    return chat.press(person, "Just show the truth") if entry.clue else said
