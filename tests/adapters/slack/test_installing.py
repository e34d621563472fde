"""Many workspaces by "Add to Slack": adding the app, keeping them apart, and removing it."""

import logging
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.messages import Channel
from bot.ports.chat import Membership
from bot.ports.errors import SetupError, TransientError, UnreachableError
from tests.adapters.slack.browser import OAUTH, SECRET_KEY, Browser
from tests.adapters.slack.server.service import wait_for
from tests.adapters.slack.server.state import BOT_TOKEN, CLIENT_ID, CLIENT_SECRET, OTHER_TEAM, TEAM

pytestmark = pytest.mark.usefixtures("patient")
both_modes = pytest.mark.parametrize("mode", ["socket", "http"])
over_http = pytest.mark.parametrize("mode", ["http"])


@pytest.fixture
def app(make_app):
    return make_app(bot_token=None, oauth=OAUTH).start()


@pytest.fixture
def browser(app):
    return Browser(app.url)


@pytest.fixture
def away(slack):
    return slack.add_workspace(OTHER_TEAM)


@pytest.fixture
def zoe(away):
    return away.add_user("zoe")


@pytest.fixture
def both(slack, away, browser):
    browser.install(slack)
    browser.install(away)


def another_process(make_app, app, oauth=OAUTH):
    other = make_app(bot_token=None, oauth=oauth)
    other.backend.installed = app.backend.installed
    return other.start()


def test_installing_starts_at_slack_with_the_manifests_scopes(slack, browser):
    page = browser.get("/slack/install", {"Host": "bot.example.com"})
    assert page.status == 302
    assert page.headers["Location"].startswith("https://slack.com/oauth/v2/authorize?")
    assert page.passed_on["client_id"] == CLIENT_ID
    assert set(page.passed_on["scope"].split(",")) == slack.state.scopes
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(page.headers["Set-Cookie"].split("; "))


@both_modes
def test_each_workspace_is_heard_and_answered_as_itself(slack, away, app, ana, zoe, both):
    assert ana == zoe, "the ids are meant to clash"
    slack.write(ana, "70")
    away.write(zoe, "80")
    senders = [(each.sender.tenant, each.sender.name) for each in app.backend.handled]
    assert senders == [(TEAM, "ana"), (OTHER_TEAM, "zoe")]
    app.send("For Zoe", user=zoe, team=OTHER_TEAM)
    assert ([each.seen for each in away.shown()], slack.shown()) == (["For Zoe"], [])


@over_http
def test_while_the_database_is_away_a_known_token_serves_and_others_wait(
    slack, away, app, ana, zoe, both, monkeypatch
):
    async def unreachable(platform, tenant):
        raise TransientError("the database cannot be used")

    slack.write(ana, "60")
    with monkeypatch.context() as outage:
        outage.setattr("adapters.slack.receiving.ACK_SECONDS", 0.05)
        outage.setattr(app.backend, "installation", unreachable)
        app.send("Not saved", user=ana)
        assert away.write(zoe, "80").ack.status == 503
    wait_for(lambda: app.last.text == "80")
    assert [each.seen for each in slack.shown()] == ["Not saved"]
    assert slack.take_refusals() == ["no_ack"]


def test_members_of_one_workspace_are_not_taken_for_anothers(slack, away, app, ana, zoe, both):
    channel = slack.add_channel("board", ana)
    assert away.add_channel("board") == channel, "the ids are meant to clash"
    found = [
        app.do(app.adapter.membership(Channel("slack", team, channel), ana))
        for team in (TEAM, OTHER_TEAM)
    ]
    assert found == [Membership.MEMBER, Membership.ABSENT]


def test_no_secret_is_stored_logged_or_shown(slack, app, browser, caplog):
    caplog.set_level(logging.DEBUG)
    page = browser.install(slack)
    assert "Sales &amp; &lt;Support&gt;" in page.text
    for secret in (BOT_TOKEN, CLIENT_SECRET, SECRET_KEY):
        assert secret not in app.backend.installed[TEAM] + caplog.text + page.text


@over_http
def test_another_process_finishes_an_installation(slack, make_app, app, browser, ana):
    state = browser.begin()
    browser.url = another_process(make_app, app).url
    assert browser.finish(state=state, code=slack.approve()).status == 200
    app.send("Hello", user=ana)
    slack.expect("Hello")


def test_only_a_fresh_state_in_its_own_browser_is_taken(slack, app, browser):
    state, code, other = browser.begin(), slack.approve(), Browser(app.url)
    refused = [other.finish(state=state, code=code)]
    other.begin()
    refused.append(other.finish(state=state, code=code))
    refused += [browser.finish(state=each, code=code) for each in ("", "é", state[:-8])]
    refused += [browser.finish(state=state), browser.finish(state=state, error="access_denied")]
    app.now += timedelta(minutes=11)
    refused.append(browser.finish(state=state, code=code))
    assert {page.status for page in refused} == {400}
    assert (slack.called("oauth.v2.access"), app.backend.installed) == ([], {})


def test_a_state_is_spent_by_its_use(slack, browser):
    state = browser.begin()
    pages = [browser.finish(state=state, code=slack.approve()) for _ in range(2)]
    assert [page.status for page in pages] == [200, 400]


def test_a_wrong_client_secret_is_named_in_the_log(slack, make_app, caplog):
    app = make_app(bot_token=None, oauth=replace(OAUTH, client_secret="wrong")).start()
    browser = Browser(app.url)
    assert "Start again" in browser.finish(state=browser.begin(), code=slack.approve()).text
    assert "LIKELIER_SLACK_CLIENT_SECRET" in caplog.text
    assert (slack.take_refusals(), app.backend.installed) == (["bad_client_secret"], {})


@pytest.mark.parametrize(
    ("changes", "setting"),
    [
        ({"client_id": ""}, "SLACK_CLIENT_ID"),
        ({"client_secret": ""}, "SLACK_CLIENT_SECRET"),
        ({"secret_key": "short"}, "SECRET_KEY"),
    ],
)
def test_a_missing_setting_is_named(changes, setting):
    with pytest.raises(SetupError, match=f"LIKELIER_{setting}"):
        replace(OAUTH, **changes)


@pytest.mark.parametrize(
    ("mode", "events"),
    [
        ("socket", ("app_uninstalled", "tokens_revoked")),
        ("http", ("tokens_revoked", "app_uninstalled")),
    ],
)
def test_a_removal_uninstalls_that_workspace_alone(slack, away, app, ana, zoe, both, events):
    for event in events:
        away.remove_app(event)
        assert app.backend.installed[OTHER_TEAM] is None
    with pytest.raises(UnreachableError):
        app.send("Hello", user=zoe, team=OTHER_TEAM)
    slack.write(ana, "70")
    assert app.send("Hello", user=ana) == [slack.expect("Hello").ts]
    assert not app.running.done()


@pytest.mark.parametrize("error", ["token_revoked", "account_inactive"])
def test_a_revoked_token_found_while_sending_uninstalls(slack, app, ana, zoe, both, error):
    slack.fail("conversations.open", error)
    with pytest.raises(UnreachableError):
        app.send("Hello", user=zoe, team=OTHER_TEAM)
    assert app.backend.installed[OTHER_TEAM] is None
    assert app.send("Hello", user=ana) == [slack.expect("Hello").ts]
    assert not app.running.done()


def test_a_late_event_or_a_persons_own_token_removes_nothing(slack, app, browser, ana):
    browser.install(slack)
    slack.state.event_time = int(app.now.timestamp()) + 60
    (removal,) = slack.remove_app("app_uninstalled")
    app.now += timedelta(minutes=2)
    browser.install(slack)
    slack.redeliver(removal)
    slack.state.calls.clear()
    slack.event({"type": "tokens_revoked", "tokens": {"oauth": [ana]}}, "TokensRevoked")
    assert slack.state.calls == []
    assert app.send("Hello", user=ana) == [slack.expect("Hello").ts]


def test_a_bot_token_serves_its_own_workspace_until_it_is_revoked(slack, away, make_app, ana, zoe):
    app = make_app(oauth=OAUTH).start()
    away.slash(zoe, away.add_channel("sales", zoe), "/score")
    away.expect("no access to this workspace", by="ack")
    assert app.backend.arrived == []
    Browser(app.url).install(away)
    app.send("Hello", user=ana)
    slack.remove_app()
    with pytest.raises(UnreachableError):
        app.send("Hello", user=ana)
    away.write(zoe, "70")
    wait_for(lambda: app.backend.delivered)
    assert (app.running.done(), slack.take_refusals()) == (False, ["token_revoked"])


@over_http
def test_a_wrong_key_is_one_log_line_and_loses_no_token(slack, make_app, app, launch, both, caplog):
    stored = dict(app.backend.installed)
    other = another_process(make_app, app, replace(OAUTH, secret_key="some other long key"))
    for _ in range(2):
        with pytest.raises(TransientError):
            other.send("Hello", launch)
    (logged,) = [each.message for each in caplog.records if each.levelname == "ERROR"]
    assert "LIKELIER_SECRET_KEY" in logged
    assert app.backend.installed == stored
