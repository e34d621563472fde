"""Every route, tool, page and its charts, from each person who must not see something."""

import re

import pytest

from adapters.http.api import routes as api
from adapters.http.web import pages
from tests.support.web import call_tools, served, token_in
from tests.system.privacy.test_nothing_leaks import HIDDEN, PRIVATE, ai, scene, set_up
from tests.system.privacy.world import LIKE_SLACK

__all__ = ["ai", "scene"]

# A chart would have 83% at these places.
DRAWN = (r"\b83\.00%|,17\.00\b",)
QUERIES = (
    "",
    "status=all&type=all",
    "space=secrets&status=all",
    "space=3&who=team",
    "space=workspace",
    "who=ai",
    "q=status:all",
)
BODIES = (
    {},
    {"probability": 0.5},
    {"percentiles": {"10": 1, "50": 2, "90": 3}},
    {"outcome": "yes"},
    {"min": 8000},
    {"hide": "no"},
    {"text": "Will it?", "if": 1},
    {"text": "Will it?", "space": 3, "for": 1},
)
FORM = {
    "option0": "50",
    "p10": "1",
    "p50": "2",
    "p90": "3",
    "outcome": "yes",
    "text": "Will it?",
    "verdict": "approve",
    "days": "7",
}
NUMBERS = range(1, 12)


def paths(route):
    found = [route.path]
    for name in re.findall(r"{(\w+)}", route.path):
        values = {
            "number": NUMBERS,
            "space_id": range(1, 6),
            "deed": ("answer", "peek", "resolve", "round", "reveal"),
        }.get(name, (1, 2))
        found = [each.replace(f"{{{name}}}", str(value)) for each in found for value in values]
    return found


def everything_got(site, token, browser):
    """Reads come after writes, to show anything that those opened up."""
    client, got = site.client(token), []
    for route in sorted(
        (*api.router.routes, *pages.router.routes), key=lambda each: "GET" in each.methods
    ):
        (method,), by_token = route.methods, route.path.startswith(api.PREFIX)
        for path in paths(route):
            if method == "GET":
                queries = QUERIES if "{number}" not in route.path else [""]
                got += [(client if by_token else browser).get(f"{path}?{each}") for each in queries]
            elif by_token:
                got += [client.request(method, path, json=each) for each in BODIES]
            else:
                got.append(browser.post(path, data=FORM))
    assert max(each.status_code for each in got) < 500
    # People keep their own answers after leaving, with the wording that they answered.
    texts = [
        each.text.replace("Did Zanzibar reply?", "")
        if each.url.path.endswith("/export")
        else each.text
        for each in got
    ]
    if token:
        calls = [
            ("list_questions", {"status": "all"}),
            ("get_score", {}),
            ("ask", {"text": "Will it?", "space": "3"}),
        ]
        for number in NUMBERS:
            calls += [
                ("get_question", {"number": number}),
                ("answer", {"number": number, "probability": 0.5}),
            ]
            calls += [("propose_outcome", {"number": number, "outcome": "no"})]
        names, results = call_tools(site.url, token, calls)
        assert names == {name for name, _ in calls}
        texts += map(repr, results)
    # A space's name is repeated only to someone who has just typed it.
    return [text.replace("called secrets", "") for text in texts]


def credentials(world, rig, site, person, words=""):
    said = [
        world.send(rig, person, each).deliveries[0].message.reply.text
        for each in (f"/token {words}", "/web")
    ]
    return token_in(said[0]), site.signed_in(said[1])


def found_in(texts, secrets):
    return {each for each in secrets for text in texts if re.search(each, text)}


@pytest.mark.simulation
@pytest.mark.parametrize("scene", [LIKE_SLACK], ids=["whispers"], indirect=True)
@pytest.mark.parametrize(
    "person", ["member", "outsider", "leaver", "stranger", "narrowed", "nobody"]
)
def test_a_hidden_or_private_value_is_in_no_reply(scene, person):
    world, rig = scene
    set_up(world, rig, "close")
    with served(rig) as site:
        token, browser = None, site.client()
        if person == "narrowed":
            token = credentials(world, rig, site, "ana", "in:lobby")[0]
        elif person != "nobody":
            token, browser = credentials(world, rig, site, person)
        got = everything_got(site, token, browser)
    assert found_in(got, (*DRAWN, *(HIDDEN if person == "member" else PRIVATE))) == set()


@pytest.mark.simulation
@pytest.mark.parametrize("scene", [LIKE_SLACK], ids=["whispers"], indirect=True)
def test_the_search_finds_each_value_where_it_may_be_seen(scene):
    world, rig = scene
    set_up(world, rig, "no")
    with served(rig) as site:
        token, browser = credentials(world, rig, site, "ana")
        got = [browser.get("/s/3/review").text, *everything_got(site, token, browser)]
    assert found_in(got, (*DRAWN, *PRIVATE)) == {*DRAWN, *PRIVATE}
