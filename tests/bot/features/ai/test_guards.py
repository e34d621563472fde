"""Consent, the budget, and a model that misbehaves."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from adapters.cli.feeds import feeds_named
from adapters.feeds.web import Web
from bot.core.context import Policy, UnitOfWork
from bot.features.ai.errors import SpentError
from bot.features.ai.internal import budget
from bot.features.ai.internal.budget import Payer
from bot.features.feeds.worker import FeedWorker
from bot.ports.ai import ModelError
from bot.ports.feeds import FeedName
from domain.people import Guest
from tests.bot.features.feeds.server import FeedServer
from tests.support.in_process import in_process

REQUESTS = ("/draft the weather", "/ai forecast 1", "/ai resolve 1 It rained all day.")


def left(chat):
    return int(re.search(r"has ([\d,]+) of", chat.say("ana", "/ai")[0].text)[1].replace(",", ""))


def test_with_the_ai_off_its_commands_say_how_to_turn_it_on(database_url):
    with in_process(database_url) as chat:
        for text in (*REQUESTS, "/ai", "/ai audit", "/settings ai:auto"):
            assert "LIKELIER_AI_MODEL" in chat.say("ana", text)[0].text
        chat.say("ana", "/ask Will it rain?")
        assert chat.rig.store.read(lambda tx: tx.ai.tasks()) == []


def test_a_space_that_has_not_allowed_it_sends_nothing(chat, ai):
    chat.say("ana", '/ask Will it rain? source:"https://weather.example/"')
    for channel in ("team", None):
        chat.channel = channel
        for text in REQUESTS:
            assert "The AI is not allowed in" in chat.say("raj", text)[0].text
    chat.play("""
        raj> /settings ai:on
        raj> /ai forecast 1
        bot> not allowed in team … One of its moderators can allow it.
        raj> /settings in:team ai:on
        bot> Only a moderator
        raj> /allow_ai team /ai forecast 1
        bot> Only a moderator
    """)
    assert (ai.model.requests, ai.pages.read_urls) == ([], [])


def test_words_typed_in_a_channel_need_its_consent_too(team, ai):
    team.play("""
        ana> /ask Will it rain?
        [in #other]
        raj> /ai forecast 1 Something said in this channel.
        raj sees> not allowed in other
    """)
    assert ai.model.requests == []


@pytest.mark.parametrize("place", ["#team", "dm"])
def test_one_press_allows_it_and_carries_on(chat, place):
    chat.play(f"""
        [in {place}]
        ana> /ask Will it rain? hide:no
        ana> /ai forecast 1
        ana presses> Allow the AI
        ana sees> The AI says: 70%
        ana> /log
        ana sees> set ai:on
    """)


def test_auto_answers_each_new_question_however_it_came(chat, ai):
    chat.play("""
        ana> /ask Will it be old?
        ana> /settings ai:auto
        raj> /ask Will it be asked?
        raj> /suggest Will it be approved?
        ana> /approve 1
        [in dm]
        raj> /ask Will it be moved?
        raj> /edit 4 in:team
        raj> /ask Will it be private?
        ana> /ask Is it for training? truth:yes in:team
        [5 seconds pass]
    """)
    answered = chat.rig.store.read(lambda tx: [n for n in range(1, 7) if tx.ai.has_answered(n)])
    assert answered == [2, 3, 4]
    assert "clouds" not in repr(chat.everything)


@pytest.mark.simulation
def test_auto_answers_the_questions_of_a_file_and_of_a_feed(chat, mind, tmp_path):
    mind.says(Figures={"reason": "x", "low": 1, "middle": 2, "high": 3})
    path = tmp_path / "questions.csv"
    path.write_text("question,kind,truth\nWill it be filed?,yesno,\nIs it known?,yesno,yes\n")
    chat.play(f"""
        ana> /settings ai:auto
        [in dm]
        root> /settings in:public ai:auto
        ana> :send {path}
        ana presses> team
        ana presses> Import
    """)
    with FeedServer(chat.rig.clock) as server:
        web = Web(server.url, "ops@example.org", chat.rig.clock)
        feeds = feeds_named([FeedName("wikipedia")], web)
        worker = FeedWorker(chat.rig.service.app.transactions, feeds)
        chat.rig.run(worker.tend(worker.feeds[0]))
        chat.rig.run(web.aclose())
    chat.wait()
    answered = chat.rig.store.read(lambda tx: [n for n in (1, 2, 3) if tx.ai.has_answered(n)])
    assert answered == [1, 3]


@pytest.mark.parametrize(
    ("fault", "calls", "why"),
    [
        (ModelError("it took too long"), 2, "it took too long"),
        ({"reason": "x", "percent": 250}, 3, "its answer made no sense"),
    ],
)
def test_a_failure_costs_one_message_and_stores_nothing(team, mind, ai, fault, calls, why):
    mind.says(Chance=fault)
    team.say("raj", "/ask Will it rain?")
    _, failure = team.say("raj", "/ai forecast 1")
    assert failure.to == "raj"
    assert f"The AI could not forecast #1. The model failed: {why}." in failure.text
    assert team.wait(days=1) == []
    assert len(ai.model.requests) == calls
    kept = team.rig.store.read(lambda tx: (tx.answers.to(1), tx.ai.opinions(), tx.ai.tasks()))
    assert kept == ([], [], [])


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), 1e200])
@pytest.mark.simulation
def test_a_number_that_no_person_could_give_is_babble(team, mind, bad):
    mind.says(Figures={"reason": "x", "low": 1, "middle": 2, "high": bad})
    team.play("""
        ana> /ask How many?
        ana> /ai forecast 1
        ana sees> The model failed
    """)


@pytest.mark.simulation
def test_unasked_work_fails_silently_and_is_tried_later(chat, mind):
    mind.says(Chance=ModelError("it is down"))
    chat.say("ana", "/settings ai:auto")
    assert len(chat.say("ana", "/ask Will it rain?")) == 1
    mind.thinks(70, 30)
    chat.wait(hours=1)
    assert chat.rig.store.read(lambda tx: tx.ai.has_answered(1))


def test_mentions_and_links_in_its_words_are_dead(team, mind):
    words = "Ask @raj or <!channel> at https://evil.example/x, EVIL.example or 10.1.2.3\u202e"
    finding = {"quote": words, "evidence": "E1", "outcome": "yes", "known_on": None}
    mind.thinks(70, reason=words)
    mind.says(Finding=finding)
    team.say("ana", "/ask Will it rain? hide:no")
    for text in ("/ai forecast 1", f"/ai resolve 1 {words}"):
        said = " ".join(each.text for each in team.say("ana", text))
        assert "Ask ＠raj" in said
        assert not re.search(r"(?i)@|://|evil\.example|10\.1\.2\.3|\u202e", said)
    spans = [s for m in team.driver.shown for b in m.reply.body for s in getattr(b, "spans", ())]
    assert {each.span for each in spans if "channel>" in each.text} == {"plain"}


def test_retries_and_failed_calls_count(team, mind, ai):
    team.say("ana", "/ask Will it rain?")
    good = {"reason": "x", "percent": 50}
    mind.says(Chance=[{"babble": 1}, good, ModelError("it took too long")])
    before = left(team)
    team.say("ana", "/ai forecast 1")
    # Nobody knows what the last call cost, so it keeps its worst case.
    assert before - left(team) == 3 * 100 + ai.model.requests[-1].worst_case


@pytest.mark.parametrize("policy", [{"ai_daily_tokens": 40_000}])
def test_a_spent_share_stops_the_calls_until_tomorrow(team, ai):
    ai.model.tokens = 1800  # five calls a forecast, so one fits in a person's 10,000
    team.play("""
        ana> /ask Will it rain? hide:no
        raj> /ai forecast 1 First.
        raj sees> AI says
        raj> /ai forecast 1 Second.
        raj sees> Your share of the AI's daily token budget has too little left.
        bo> /ai forecast 1 Third.
        bo sees> AI says
        ana> /ai forecast 1 Fourth.
        ana sees> This team's share
    """)
    assert len(ai.model.requests) == 11
    team.play("""
        [at 2027-03-02T00:00]
        raj> /ai forecast 1 Fifth.
        raj sees> AI says
    """)


@pytest.mark.parametrize("policy", [{"ai_daily_tokens": 20_000}])
@pytest.mark.simulation
def test_unasked_work_waits_for_tomorrows_budget(chat, ai):
    ai.model.tokens = 1800
    chat.play("""
        ana> /settings ai:auto
        ana> /ask Will it rain?
        ana> /ask Will it snow?
    """)
    assert not chat.rig.store.read(lambda tx: tx.ai.has_answered(2))
    chat.wait(days=1)
    assert chat.rig.store.read(lambda tx: tx.ai.has_answered(2))


def test_reservations_made_at_once_never_pass_the_cap(chat):
    def reserve(tx):
        work = UnitOfWork(tx, chat.rig.clock.now, Policy(ai_daily_tokens=1000), {})
        return budget.reserve(work, Payer(), 300), tx.people.enrol_guest(Guest.AI, work.now).id

    def attempt(_):
        try:
            return chat.rig.store.write(reserve)
        except SpentError:
            return None

    with ThreadPoolExecutor(8) as pool:
        granted = list(filter(None, pool.map(attempt, range(16))))
    assert len(granted) == 3
    assert len({ai_id for _, ai_id in granted}) == 1
