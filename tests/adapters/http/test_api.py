"""The API, against what the chat shows of the same things."""

import json
import re
from pathlib import Path

import pytest

RAIN = {"text": "Will it rain?", "space": "team"}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json().get("field")


def test_a_change_shows_in_the_chat_and_has_the_json_of_status(chat, api):
    ana, raj = api("ana"), api("raj")
    asked = ana.post("/questions", json={**RAIN, "closes": "2027-03-31T17:00:00Z", "tag": ["sky"]})
    assert (asked.status_code, asked.json()["closes"], asked.json()["tags"]) == (
        201,
        "2027-03-31T17:00:00Z",
        ["sky"],
    )
    chat.play("[1 second passes]\nbot> #1 Will it rain?")
    assert (
        raj.post(
            "/questions/1/answers", json={"probability": 0.7, "rationale": "clouds"}
        ).status_code
        == 201
    )
    assert [raj.get("/questions/1").json()] == json.loads(chat.say("raj", "/status json")[0].text)
    assert raj.post("/questions/1/resolution", json={"outcome": "yes"}).json() == {"review": 1}
    resolved = ana.post("/questions/1/resolution", json={"outcome": "no", "reason": "it was dry"})
    assert (resolved.status_code, resolved.json()["outcome"]) == (200, False)
    chat.play("[1 second passes]\nbot> #1 resolved: Did not happen\nbot to raj> Your score: 0.98")
    assert raj.get("/score").json() == json.loads(chat.say("raj", "/score json")[0].text)
    assert "clouds" in raj.get("/export").text


def test_no_get_peeks(chat, api):
    chat.play("ana> /ask Will it rain? 50% because of the barometer")
    raj = api("raj")
    assert raj.post("/questions/1/answers", json={"probability": 0.9}).json()["crowd"] is None
    for path in ("/questions", "/questions/1", "/questions/1/history"):
        assert not re.search(r"0\.5|barometer", raj.get(path).text)
    assert raj.post("/questions/1/answers", json={"probability": 0.5}).status_code == 201
    assert raj.post("/questions/1/peek").json()["crowd"] == {"probability": 0.5}
    assert [each["rationale"] for each in raj.get("/questions/1/history").json()["answers"]] == [
        "of the barometer",
        None,
    ]
    assert problem(raj.post("/questions/1/answers", json={"probability": 0.1})) == (409, None)


@pytest.mark.parametrize(
    ("keys", "answer", "outcome", "stored"),
    [
        (
            {"kind": "choice", "options": ["a", "b", "c"]},
            {"probabilities": [0.333333] * 3},
            "c",
            "c",
        ),
        ({"kind": "choice", "options": ["B", "A"]}, {"probabilities": [0.25, 0.75]}, "A", "A"),
        (
            {"kind": "multi", "options": ["EU", "US"]},
            {"probabilities": [0.9, None]},
            [True, False],
            [True, False],
        ),
        (
            {"kind": "number", "min": -5},
            {"percentiles": {"10": -1, "50": 2.5, "90": 3}},
            1034,
            1034,
        ),
        ({"kind": "number"}, {"percentiles": {"97.5": 3}}, "above 500", {"above": 500}),
        (
            {"kind": "date"},
            {"percentiles": {"10": "2027-03-01", "90": "2027-05-01"}},
            "2027-03-01",
            "2027-03-01",
        ),
    ],
)
def test_every_kind_comes_back_as_it_was_sent(api, keys, answer, outcome, stored):
    ana = api("ana")
    assert (
        ana.post("/questions", json={"text": 'Which "one" tag:x | y?', **keys}).json()["text"]
        == 'Which "one" tag:x | y?'
    )
    assert ana.post("/questions/1/answers", json=answer).json()["mine"] == answer
    assert (
        ana.post(
            "/questions/1/resolution", json={"outcome": outcome, "known": "2027-03-01T09:00:00Z"}
        ).json()["outcome"]
        == stored
    )


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/questions/1/answers", {"probability": False}, "probability"),
        ("/questions/1/answers", {"probability": "0.7"}, "probability"),
        ("/questions/1/answers", {"probability": 70}, "probability"),
        ("/questions/1/answers", {"probabilities": [0.7, 0.7]}, "probabilities"),
        ("/questions/1/answers", {"percentiles": {"50": 1}}, "percentiles"),
        ("/questions/1/answers", {"probabilty": 0.7}, "probabilty"),
        ("/questions/1/answers", {}, "probability"),
        ("/questions/1/resolution", {"outcome": 1}, "outcome"),
        ("/questions/1/resolution", {"outcome": "yes", "known": "2099-01-01"}, "known"),
        ("/questions", {"text": " "}, "text"),
        ("/questions", {"text": "Who?", "options": ["a", "b"]}, "kind"),
        ("/questions", {"text": "Will it?", "closes": "2001-01-01"}, "closes"),
    ],
)
def test_a_bad_value_is_refused_by_its_field(chat, api, path, body, field):
    chat.play("ana> /ask Will it rain?")
    assert problem(api("ana").post(path, json=body)) == (422, field)


def test_the_other_refusals(chat, site, api):
    chat.play("ana> /ask Will it rain?\nana> /ask Will I quit? in:private")
    raj = api("raj")
    for token in (None, "lk_guess"):
        refused = site.client(token).get("/api/v1/me")
        assert (problem(refused), refused.headers["www-authenticate"]) == ((401, None), "Bearer")
    assert problem(raj.patch("/questions/1", json={"tag": "x"})) == (403, None)
    assert raj.get("/questions/2").text.replace("#2", "#9") == raj.get("/questions/9").text
    assert problem(raj.get("/questions/2")) == problem(raj.get("/nothing")) == (404, None)
    assert problem(raj.post("/questions", json={"text": "x" * 2**21})) == (413, None)
    assert problem(api("ana", "read-only").post("/questions/1/peek")) == (403, None)


def test_a_repeated_key_changes_nothing(chat, api):
    ana, key = api("ana"), {"Idempotency-Key": "build-7"}
    first, again = (ana.post("/questions", json=RAIN, headers=key) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert problem(ana.post("/questions", json={"text": "Will it snow?"}, headers=key)) == (
        422,
        "Idempotency-Key",
    )
    assert api("raj").post("/questions", json=RAIN, headers=key).json()["number"] == 2


def test_lists_take_filters_and_pages(chat, api):
    ana = api("ana")
    for at in range(5):
        ana.post(
            "/questions",
            json={**RAIN, "text": f"Will {at} ship?", "tag": "odd" if at % 2 else None},
        )

    def numbers(**wanted):
        found = ana.get("/questions", params=wanted).json()
        return [each["number"] for each in found["questions"]], found["next"]

    first, cursor = numbers(limit=3)
    assert (first, numbers(limit=3, cursor=cursor)) == ([1, 2, 3], ([4, 5], None))
    assert [numbers(tag="odd")[0], numbers(q="4 ship")[0], numbers(space="private")[0]] == [
        [2, 4],
        [5],
        [],
    ]
    assert problem(ana.get("/questions", params={"kind": "odd"})) == (422, "kind")


def test_edits_and_links(chat, api):
    chat.play("ana> /ask Will we hire? tag:x\nraj> /answer 1 40")
    ana = api("ana")
    assert problem(ana.patch("/questions/1", json={"text": "Will we fire?"})) == (422, "meaning")
    edited = ana.patch(
        "/questions/1", json={"text": "Will we hire one?", "meaning": "same", "tag": None}
    ).json()
    assert (edited["text"], edited["tags"]) == ("Will we hire one?", [])
    assert ana.post("/questions", json={**RAIN, "if": 1}).json()["numbers"] == [2, 3]
    grid = {**RAIN, "text": "Will it be over {level}?", "levels": [1000, 20.5]}
    assert ana.post("/questions", json=grid).json()["text"] == "Will it be over 20.5?"
    assert ana.patch("/questions/4", json={"for": 1}).status_code == 200
    chat.play("ana> /show 1\nana sees> For: #4")
    assert ana.post("/questions", json={**RAIN, "space": "public"}).status_code == 202


def test_a_narrowed_token_reaches_one_space(chat, api):
    chat.play("ana> /ask Will I quit? in:private 70%\nana> /resolve 1 yes\nana> /ask Will it rain?")
    narrow = api("ana", "in:team")
    assert [each["name"] for each in narrow.get("/spaces").json()["spaces"]] == ["team"]
    assert (narrow.get("/score").json()["answers"], api("ana").get("/score").json()["answers"]) == (
        0,
        1,
    )
    for refused in (
        narrow.get("/questions/1"),
        narrow.get("/export?space=private"),
        narrow.post("/questions", json={"text": "Will I?"}),
    ):
        assert refused.status_code == 404


def test_a_token_is_stored_only_as_a_digest_and_can_be_ended(chat, api):
    raj, bo = api("raj", "build job"), api("bo")
    secret = raj.headers["authorization"].split()[1]
    if chat.rig.store.url.startswith("sqlite"):
        path = Path(chat.rig.store.url.removeprefix("sqlite:///"))
        assert not any(
            secret.encode() in each.read_bytes() for each in path.parent.glob(f"{path.name}*")
        )
    chat.play(f"""
        bo> /token revoke 1
        bo sees> no such token
        raj> /token readonyl
        raj does not see> lk_
        raj> /token list
        raj sees> Token 1 (build job) reads and writes in all your spaces
        raj does not see> {secret}
        raj presses> Revoke 1
        [in dm]
        bo> /forgetme
    """)
    chat.press("bo", chat.last[0].buttons[0])
    assert [each.get("/me").status_code for each in (raj, bo)] == [401, 401]


@pytest.mark.parametrize("policy", [{"rate_limit": 5}])
def test_the_rate_limit_is_shared_with_the_chat(chat, api):
    raj = api("raj")
    assert [raj.get("/me").status_code for _ in range(4)] == [200, 200, 200, 429]
    chat.wait(minutes=1)
    assert raj.get("/me").status_code == 200


@pytest.mark.parametrize("policy", [{"allow": frozenset({"terminal:team"})}])
def test_allow_holds_for_as_long_as_one_is_in_its_channel(chat, api):
    raj = api("raj")
    assert raj.get("/me").json()["account"] == "terminal:raj"
    chat.rig.store.write(
        lambda tx: tx.spaces.mark_member(
            tx.spaces.find("terminal", "", "team").id, 2, present=False
        )
    )
    assert problem(raj.get("/me")) == (403, None)
