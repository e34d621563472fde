"""What is posted to the operator's site, as the Standard Webhooks library reads it."""

import asyncio
import logging
from base64 import b64encode
from datetime import UTC, datetime

import pytest
import standardwebhooks

from adapters.feeds.webhook import Webhook
from bot.ports.errors import TransientError
from bot.ports.outside import Outside
from tests.support.in_process import in_process
from tests.support.loopback import HANG, loopback

SECRET = "whsec_" + b64encode(b"a secret of more than 24 bytes").decode()


def now():
    return datetime.now(UTC)


@pytest.fixture
def site():
    with loopback() as server:
        yield server


@pytest.fixture
def chat(database_url, site):
    outside = Outside(sync=Webhook(site.url, SECRET, now, seconds=60))
    with in_process(database_url, outside=outside, sync=True) as made:
        made.play("[in #team]\nana> /settings sync:on")
        yield made


def accepted(site):
    verify = standardwebhooks.Webhook(SECRET).verify
    return [
        verify(content, headers) for _, headers, content, status in site.requests if status == 200
    ]


def events(site):
    return [
        (
            each["type"].removeprefix("question."),
            each["data"]["distribution"],
            each["data"]["winner"],
        )
        for each in accepted(site)
    ]


def test_the_crowd_goes_daily_from_three_people_and_with_no_names(chat, site):
    chat.play("""
        ana> /ask Will it rain? hide:no
        ana> /answer 1 50 because of the barometer
        raj> /answer 1 50
        [1 day passes]
        bo> /answer 1 50
        [1 day passes]
        bo> /answer 1 99
        ana> /resolve 1 yes
        ana> /unresolve 1
    """)
    half = {"probability": 0.5}
    assert events(site) == [
        ("asked", None, None),
        ("crowd", half, None),
        ("resolved", half, True),
        ("reversed", half, None),
    ]
    question = {
        "number": 1,
        "text": "Will it rain?",
        "kind": "yesno",
        "options": [],
        "unit": None,
        "closes": None,
    }
    assert accepted(site)[1]["data"] == {"question": question, "distribution": half, "winner": None}


def test_a_hidden_crowd_is_sent_only_with_its_outcome(chat, site):
    chat.play("ana> /ask Who? | Acme | Globex kind:choice")
    for person in ("ana", "raj", "bo"):
        chat.say(person, "/answer 1 50 50")
    chat.play("[2 days pass]\nana> /resolve 1 Globex")
    assert events(site) == [
        ("asked", None, None),
        ("resolved", {"probabilities": [0.5, 0.5]}, "Globex"),
    ]


def test_other_spaces_training_and_multi_questions_are_left_out(chat, site, caplog):
    caplog.set_level(logging.INFO)
    chat.play("""
        ana> /ask Which? | EU | US kind:multi
        [in dm]
        ana> /ask Will I quit?
        ana> /ask How long? truth:5 in:team
        [in #other]
        ana> /ask Will it snow?
    """)
    assert not site.requests
    assert "#1 is not synced: a multi question" in caplog.text


def test_failures_keep_the_order_and_the_message_id(chat, site):
    site.script = [(429, {"Retry-After": "120"}), 500, (302, {"Location": "/elsewhere"})]
    site.body = "<html>"
    chat.play(
        "ana> /ask Will it rain?\nbot> #1\nana> /resolve 1 no\nbot> #1 resolved\n[1 minute passes]"
    )
    assert len(site.requests) == 1
    chat.play("[2 minutes pass]\n[2 minutes pass]\n[2 minutes pass]")
    assert events(site) == [("asked", None, None), ("resolved", None, False)]
    assert len({headers["webhook-id"] for _, headers, *_ in site.requests[:4]}) == 1


def test_opting_out_drops_what_still_waits(chat, site):
    site.script = [500]
    chat.play(
        "ana> /ask Will it rain?\nraj> /settings sync:off\nraj sees> Only a moderator\nana> "
        "/settings sync:off\n[1 hour passes]"
    )
    assert (len(site.requests), events(site)) == (1, [])


def test_a_reply_that_never_comes_is_worth_another_try(site):
    site.script = [HANG]
    with pytest.raises(TransientError, match="no reply"):
        asyncio.run(Webhook(site.url, SECRET, now, seconds=0.05).post("msg_1", {}))
