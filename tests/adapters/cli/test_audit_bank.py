"""`likelier audit --bank`, against a loopback server."""

import json
import math

import pytest

from bot.features.ai.model.option_scores import sample
from tests.adapters.cli.running import run
from tests.adapters.llm.server import Said, Server, completion


@pytest.mark.parametrize("server", ["gives them", "ignores them", "refuses them"])
def test_each_method_is_scored_where_it_can_be(tmp_path, server):
    (question,) = sample(1)
    count, right = len(question.options), int(question.truth)
    letters = "ABCDEFGH"[:count]

    def answer(heard):
        if not heard.body.get("logprobs"):
            return completion(json.dumps(dict.fromkeys(letters, 10)))
        if server == "refuses them":
            return Said({"error": {"message": "logprobs is not supported"}}, 400)
        # It likes one wrong letter nine times as well, and the question makes the right one three
        # times likelier.
        asked = question.text in heard.body["messages"][-1]["content"]
        weights = [
            9 if at == (right + 1) % count else 3 if asked and at == right else 1
            for at in range(count)
        ]
        top = [
            {"token": name, "logprob": math.log(each / 100), "bytes": None}
            for name, each in zip(letters, weights, strict=True)
        ]
        said = completion("A", "length")
        if server == "gives them":
            said.body["choices"][0]["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
        return said

    with Server(answer) as site:
        done = run(
            tmp_path, "audit", "--bank", "1", "--yes", "--json", ai_url=site.url, ai_model="m"
        )
    found = json.loads(done.stdout)
    accuracy = {name: each["accuracy"] for name, each in found["methods"].items()}
    assert found["methods"]["stated"]["brier"] == pytest.approx(1 - 1 / count)
    if server == "gives them":
        assert (accuracy, found["notes"]) == (
            {"stated": pytest.approx(1 / count), "option_scores": 0, "pmi": 1},
            [],
        )
    else:
        assert (list(accuracy), "gives no log-probabilities" in found["notes"][0]) == (
            ["stated"],
            True,
        )
