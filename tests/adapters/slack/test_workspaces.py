"""The real bot in two workspaces that added it by "Add to Slack"."""

from functools import partial

import pytest

from bot.core.context import Policy
from tests.adapters.slack.browser import OAUTH, Browser
from tests.adapters.slack.driver import SlackDriver
from tests.adapters.slack.person import Person
from tests.adapters.slack.running import listen
from tests.adapters.slack.server.state import OTHER_TEAM, TEAM
from tests.support.chatting import chatting
from tests.support.databases import everything_in

ANA = "U00000001"  # the first person in either workspace


@pytest.fixture
def policy():
    return Policy(admins=frozenset({f"slack:{ANA}".casefold()}))


@pytest.fixture
def chat(database_url, policy):
    driver = partial(SlackDriver, bot_token=None, oauth=OAUTH)
    with chatting(database_url, driver, policy=policy) as opened:
        listening = opened.rig.run(listen(opened.driver.platform, opened.driver.slack))
        yield opened
        opened.rig.run(listening.aclose())


@pytest.fixture
def slack(chat):
    return chat.driver.slack


@pytest.fixture
def away(slack):
    return slack.add_workspace(OTHER_TEAM)


@pytest.fixture
def ana(chat, slack):
    Browser(slack.request_url).install(slack)
    return Person(chat, slack, "ana", slack.add_channel("team"))


@pytest.fixture
def zoe(chat, slack, away):
    Browser(slack.request_url).install(away)
    return Person(chat, away, "zoe", away.add_channel("team"))


def test_two_workspaces_share_the_public_space_and_nothing_else(
    slack, away, ana, zoe, database_url, tmp_path
):
    ana.types("/ask Will the merger close? 80%")
    ana.types("/ask Will it snow in Oslo? in:public", slack.state.direct(ana.id))
    for command in ("show 1", "answer 1 70", "resolve 1 yes"):
        assert "can't find #1" in zoe.types(f"/likelier {command}")
    zoe.types("/likelier questions", away.state.direct(zoe.id))
    assert "Recorded 60%" in zoe.types("/answer 2 60")
    assert away.shown("merger") == []
    assert "merger" not in zoe.opens_home().seen

    # On SQLite the files are searched too, for a row that was written and then replaced.
    files = b"".join(each.read_bytes() for each in tmp_path.glob("*.db*"))
    stored = everything_in(database_url).encode() + files
    assert b"merger" in stored
    assert b"xoxb-" not in stored


def test_a_workspace_that_comes_back_finds_its_questions_and_its_news(chat, slack, away, ana, zoe):
    zoe.types("/ask Will it rain? closes:1h")
    away.remove_app("app_uninstalled", "tokens_revoked")
    away.state.shown.clear()
    chat.wait(hours=2)
    ana.types("/ask Will the beta ship?")
    assert (ana.card("#2").channel, away.shown()) == (ana.channel, [])
    Browser(slack.request_url).install(away)
    chat.wait(seconds=5)
    assert away.shown("has closed", channel=zoe.channel)
    zoe.types("/resolve 1 yes")
    assert away.shown("#1 resolved", channel=zoe.channel)


@pytest.mark.parametrize("policy", [Policy(allow=frozenset({f"slack:{TEAM}".casefold()}))])
def test_a_workspace_that_is_not_allowed_is_refused_at_each_message(ana, zoe):
    assert "private" in zoe.types("/ask Will it rain?")
    assert "private" in zoe.opens_home().seen
    ana.types("/ask Will the beta ship?")
    assert "Will the beta ship?" in ana.card("#1").seen
