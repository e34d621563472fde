"""Signing in, forms and sharing. `tests/system/web` has what needs a browser."""

import hashlib
import hmac
import json
import re
from urllib.parse import urlencode

import pytest

from tests.support.web import served, sign_in_path

PUBLIC = {"public": True, "web_url": "https://likelier.example"}


def board(client):
    return client.get("/", follow_redirects=True)


def test_a_link_survives_a_preview_and_works_once_for_ten_minutes(chat, site):
    first, second = (sign_in_path(chat.say("raj", "/web")[0].text) for _ in range(2))
    visitor = site.client()
    assert "set-cookie" not in visitor.get(first).headers
    assert board(visitor).status_code == 401
    assert "HttpOnly" in visitor.post(first).headers["set-cookie"]
    assert board(visitor).status_code == 200
    assert site.client().post(first).status_code == 401
    chat.wait(minutes=10)
    assert site.client().post(second).status_code == 401
    chat.say("raj", "/web off")
    assert board(visitor).status_code == 401


def test_one_kind_of_secret_is_not_another(site, api, browser):
    assert site.client(browser("raj").cookies["likelier"]).get("/api/v1/me").status_code == 401
    token = api("raj", "read-only").headers["authorization"].split()[1]
    assert site.client().get("/me", headers={"Cookie": f"likelier={token}"}).status_code == 401
    assert site.client().post(f"/signin/{token}").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_a_form_from_another_origin_is_refused(chat, browser, headers):
    chat.play("ana> /ask Will it rain?")
    assert (
        browser("raj").post("/q/1/answer", data={"option0": "70"}, headers=headers).status_code
        == 403
    )
    chat.play("raj> /show 1\nraj sees> Nobody has answered")


def test_a_refused_form_keeps_what_was_typed_and_a_second_press_asks_nothing(chat, browser):
    ana = browser("ana")
    path, form = (
        f"{board(ana).url.path}/ask",
        {"text": "Will it rain?", "details": "At noon", "key": "k"},
    )
    refused = ana.post(path, data={**form, "closes": "whenever"})
    assert refused.status_code == 422
    assert all(each in refused.text for each in ("Will it rain?", "At noon", 'value="whenever"'))
    assert [ana.post(path, data=form).headers["location"] for _ in range(2)] == [
        "/q/1?done=asked"
    ] * 2


def test_a_doubtful_range_is_asked_about(chat, browser):
    chat.play("ana> /ask When will it ship?")
    raj, form = browser("raj"), {"p10": "2026-04-01", "p50": "2026-05-01", "p90": "2026-06-01"}
    assert 'name="sure"' in raj.post("/q/1/answer", data=form).text
    assert raj.post("/q/1/answer", data={**form, "sure": "1"}).status_code == 303


def test_a_shared_summary_has_no_small_crowd_and_no_name_and_ends(chat, site, browser):
    chat.play("""
        ana> /ask Will it rain? 10%
        [1 day passes]
        ana> /answer 1 50
        [1 day passes]
        raj> /answer 1 50
        bo> /answer 1 90
        ana> /ask Will it snow? 90%
        raj> /answer 2 20
        [2 days pass]
        ana> /resolve 1 yes
        ana> /resolve 2 yes
    """)
    ana, anyone = browser("ana"), site.client()
    space = board(ana).url.path

    def share(**form):
        return re.search(
            r"/shared/\w+", ana.post(f"{space}/summary", data={"days": "7", **form}).text
        )[0]

    plain, named = share(), share(names="on", days="1")
    shown = anyone.get(plain).text
    assert "Will it rain?" in shown
    assert not re.search(r"snow|10%|\b(ana|raj|bo)\b|/q/", shown)
    assert re.search(r"\bbo (leads|has)", anyone.get(named).text)
    assert browser("raj").post(f"{space}/summary", data={"days": "7"}).status_code == 403
    chat.wait(days=1)
    assert [anyone.get(each).status_code for each in (plain, named)] == [200, 404]
    ana.post(re.search(r"/s/\d+/shares/\d+/revoke", ana.get(f"{space}/summary").text)[0])
    assert anyone.get(plain).status_code == 404


def test_a_dot_leads_to_its_answers(chat, browser):
    for at in range(20):
        chat.play(
            f"ana> /ask Will {'sure' if at % 2 else 'shaky'} thing {at} happen? "
            f"{95 if at % 2 else 55}%\nana> /resolve {at + 1} yes"
        )
    ana = browser("ana")
    assert "You said 95%, and 10 of 10 happened" in ana.get("/me").text
    behind = ana.get("/me/answers?band=1").text
    assert (behind.count("sure thing"), behind.count("shaky thing")) == (10, 0)


@pytest.mark.parametrize("policy", [PUBLIC])
def test_with_a_public_address_the_chat_links_to_pages_and_metrics_need_a_token(chat):
    chat.play("ana> /ask Will it rain?\nbot> [Open in browser]")
    links = [each.url for shown in chat.driver.shown for each in shown.buttons if each.url]
    assert links == ["https://likelier.example/q/1"]
    with (
        served(chat.rig, public=True) as closed,
        served(chat.rig, public=True, metrics_token="t") as site,
    ):
        clients = closed.client(), site.client(), site.client("wrong"), site.client("t")
        assert [each.get("/metrics").status_code for each in clients] == [401, 401, 401, 200]


@pytest.mark.parametrize(
    ("token", "age", "status"), [("1:ours", 60, 303), ("1:theirs", 60, 401), ("1:ours", 3600, 401)]
)
def test_a_mini_app_signs_in_only_with_fresh_data_from_our_own_bot(chat, token, age, status):
    now = chat.rig.clock()
    chat.rig.store.write(lambda tx: tx.people.enrol("telegram", "", "42", "Someone", now))
    # The steps are those of core.telegram.org/bots/webapps.
    pairs = {
        "auth_date": str(int(now.timestamp()) - age),
        "signature": "x",
        "user": json.dumps({"id": 42}),
    }
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    signed = "\n".join(f"{name}={value}" for name, value in pairs.items())
    data = urlencode({**pairs, "hash": hmac.new(key, signed.encode(), hashlib.sha256).hexdigest()})
    with served(chat.rig, telegram_token="1:ours") as site:
        assert site.client().post("/app", data={"init_data": data}).status_code == status
