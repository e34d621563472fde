"""Following a market, against a loopback server with the shapes of Manifold's API reference."""

import asyncio
from datetime import UTC, datetime

import pytest

from adapters.feeds.manifold import Manifold
from bot.ports.errors import TransientError
from bot.ports.outside import Outside
from tests.support.driving import MONDAY
from tests.support.in_process import in_process
from tests.support.loopback import HANG, loopback

ADDRESS = "https://manifold.markets/someone/will-it-fly"
BINARY = {
    "question": "Will it fly?",
    "url": ADDRESS,
    "outcomeType": "BINARY",
    "probability": 0.63,
    "closeTime": int(datetime(2027, 4, 1, tzinfo=UTC).timestamp() * 1000),
    "isResolved": False,
}
ANSWERS = [
    {"id": "a", "text": "Acme", "probability": 0.5},
    {"id": "o", "text": "Other", "probability": 0.5, "isOther": True},
]
CHOICE = {
    **BINARY,
    "outcomeType": "MULTIPLE_CHOICE",
    "shouldAnswersSumToOne": True,
    "answers": ANSWERS,
}


@pytest.fixture
def site():
    with loopback() as server:
        server.body = BINARY
        yield server


@pytest.fixture
def chat(database_url, site):
    client = Manifold(site.url, None, lambda: MONDAY, seconds=60)
    with in_process(database_url, outside=Outside(client)) as made:
        made.play("[in #team]")
        yield made


def test_a_market_is_a_hidden_scored_guest_and_its_outcome_goes_to_review(chat, site):
    chat.play(f"""
        ana> /ask {ADDRESS}?r=abc tag:space
        bot> #1 Will it fly? … tagged space … Closes: end of Wed 31 Mar 2027
        bot> the market has answered
        raj> /show 1
        raj does not see> 63%
        raj> /answer 1 20
    """)
    site.body = {**BINARY, "probability": 0.9}
    chat.play("[1 day passes]\nraj> /show 1\nraj sees> Crowd: 20% … The market … 90%")
    site.body = {**BINARY, "isResolved": True, "resolution": "YES"}
    chat.play("""
        [1 day passes]
        ana sees> The market
        ana presses> Approve
        bot> #1 resolved: Happened … Crowd of 1 … The market
        [3 days pass]
    """)
    assert [path for path, *_ in site.requests] == ["/v0/slug/will-it-fly"] * 3
    assert not any("authorization" in map(str.lower, headers) for _, headers, *_ in site.requests)


def test_an_answer_added_later_counts_as_other(chat, site):
    site.body = CHOICE
    chat.play(f"ana> /ask {ADDRESS} hide:no\nbot> A. Acme B. Other")
    site.body = {
        **CHOICE,
        "answers": [{**each, "probability": 0.25} for each in ANSWERS]
        + [{"id": "n", "text": "New", "probability": 0.5}],
    }
    chat.play("[1 day passes]\nana> /show 1\nana sees> The market … Other 75%")


@pytest.mark.parametrize("resolution", ["CANCEL", "MKT"])
def test_a_market_with_no_winner_proposes_a_void(chat, site, resolution):
    chat.play(f"ana> /ask {ADDRESS}")
    site.body = {**BINARY, "isResolved": True, "resolution": resolution}
    chat.play("[1 day passes]\nana sees> should be voided")


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({**BINARY, "outcomeType": "POLL"}, "That is a poll"),
        ({**BINARY, "outcomeType": "PSEUDO_NUMERIC"}, "a numeric market"),
        ({**CHOICE, "shouldAnswersSumToOne": False}, "several answers can win"),
        ({**BINARY, "closeTime": 1000}, "has closed"),
        ({**BINARY, "probability": "63%"}, "could not read"),
        ({**BINARY, "probability": 63}, "could not read"),
        ({**BINARY, "question": "x" * 5000}, "Nothing was asked"),
        ("<html>", "could not read"),
    ],
)
def test_other_shapes_are_refused_by_name(chat, site, body, refusal):
    site.body = body
    chat.play(f"ana> /ask {ADDRESS}\nana sees> {refusal}\nana> /show 1\nana sees> can't find #1")


def test_it_waits_out_failures_and_follows_no_redirect(chat, site):
    site.script = [(429, {"Retry-After": "60"}), 503]
    chat.play(f"ana> /ask {ADDRESS}\n[30 seconds pass]")
    assert len(site.requests) == 1
    chat.play("[31 seconds pass]\n[1 minute passes]\nbot> #1 Will it fly?")
    site.script = [500, (302, {"Location": f"{site.url}/elsewhere"})]
    site.body = {**BINARY, "probability": 0.1}
    chat.play(
        "raj> /answer 1 5\n[1 day passes]\n[1 hour passes]\n[1 day passes]\nraj> /show 1\nraj "
        "sees> The market … 10%"
    )
    assert {path for path, *_ in site.requests} == {"/v0/slug/will-it-fly"}


def test_whoever_asked_hears_when_it_gives_up(chat, site):
    site.script = [500] * 3
    chat.play(
        f"ana> /ask {ADDRESS}\n[1 minute passes]\n[1 minute passes]\nana sees> Manifold did not "
        "answer"
    )


def test_a_reply_that_never_comes_is_worth_another_try(site):
    site.script = [HANG]
    with pytest.raises(TransientError, match="no reply"):
        asyncio.run(Manifold(site.url, None, lambda: MONDAY, seconds=0.05).read("slow"))
