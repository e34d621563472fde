"""The official MCP client calls every tool."""

import pytest

from tests.support.web import call_tools, token_in


@pytest.mark.parametrize("host", [None, "likelier.example"])
def test_every_tool(chat, site, host):
    calls = [
        ("ask", {"text": "Will it rain?", "space": "team"}),
        ("answer", {"number": 1, "probability": 0.7, "rationale": "clouds"}),
        ("list_questions", {"search": "rain"}),
        ("get_question", {"number": 1}),
        ("propose_outcome", {"number": 1, "outcome": "yes"}),
        ("get_score", {}),
        ("answer", {"number": 1, "probability": False}),
        ("get_question", {"number": 9}),
    ]
    names, results = call_tools(site.url, token_in(chat.say("ana", "/token")[0].text), calls, host)
    asked, answered, listed, read, proposed, score = (
        each.structured_content for each in results[:6]
    )
    assert names == {name for name, _ in calls}
    assert (asked["number"], answered["mine"], listed["questions"]) == (
        1,
        {"probability": 0.7},
        [answered],
    )
    assert (read["history"]["answers"][0]["rationale"], proposed, score["answers"]) == (
        "clouds",
        {"review": 1},
        0,
    )
    assert [each.is_error for each in results] == [False] * 6 + [True] * 2
    assert "can't find #9" in results[-1].content[0].text


def test_it_needs_a_token(site):
    assert site.client().post("/mcp", json={}).status_code == 401
