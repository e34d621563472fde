"""The real `likelier chat` against a real, tiny model. This proves plumbing, not judgment."""

import json
import math
import os
import re
from statistics import median

import httpx
import pytest

from tests.adapters.cli.running import run
from tests.adapters.llm.server import Said, Server

pytestmark = pytest.mark.ai


class Talk:
    """Passes each call on at temperature 0, so that runs repeat, and notes what the model said."""

    def __init__(self, folder, database_url, client):
        self._folder, self._database_url, self._client = folder, database_url, client
        self.said = []

    def __call__(self, *lines):
        with Server(self._relay) as relay:
            done = run(
                *(self._folder, "chat", "--json", "--clock", "2027-03-01T09:00"),
                typed="\n".join([":as ana", ":in #team", "/settings ai:on", *lines]),
                database_url=self._database_url,
                ai_url=relay.url,
                ai_model=os.environ["TEST_AI_MODEL"],
            )
        assert done.returncode == 0, done.stderr
        return "\n".join(json.loads(each)["text"] for each in done.stdout.splitlines())

    def _relay(self, heard):
        reply = self._client.post("chat/completions", json=heard.body | {"temperature": 0})
        if reply.is_success:
            self.said.append(json.loads(reply.json()["choices"][0]["message"]["content"]))
        return Said(reply.content, reply.status_code)


@pytest.fixture
def talk(tmp_path, bank_url):
    with httpx.Client(base_url=os.environ["TEST_AI_URL"], timeout=110, trust_env=False) as client:
        yield Talk(tmp_path, bank_url, client)


def test_a_draft_becomes_a_question(talk):
    text = talk("/draft the next football world cup kind:choice", ":press Ask it")
    draft = talk.said[-1]
    card = text[text.index("#1 ") :]
    assert draft["question"].split()[0] in card
    assert 2 <= len(re.findall(r"^[A-H]\. ", card, re.MULTILINE)) <= len(draft["options"]) <= 8
    assert "Closes: " in card


@pytest.mark.parametrize("stated", [15, 70, 90])
def test_a_stated_chance_of_rain_comes_back(talk, stated):
    evidence = f"The chance of rain tomorrow is {stated} percent."
    text = talk("/ask Will it rain tomorrow? hide:no", f"/ai forecast 1 {evidence}")
    rating, *samples = talk.said
    assert f"P(IK): {rating['know_percent']}%" in text
    assert [each["percent"] for each in samples[::2]] == [stated, stated]
    # So small a model says much the same when asked about No, which pooling takes at its word.
    of_yes = [stated, stated, *(100 - each["percent"] for each in samples[1::2])]
    odds = math.prod(min(max(p, 1), 99) / (100 - min(max(p, 1), 99)) for p in of_yes) ** (1 / 4)
    assert f"The AI says: {round(100 * odds / (1 + odds))}%" in text


def test_a_number_is_forecast_or_declined_as_the_model_says(talk):
    evidence = "Last month 200 people signed up, and 90 percent of months are like it."
    text = talk("/ask How many people will sign up? hide:no", f"/ai forecast 1 {evidence}")
    rating, *samples = talk.said
    if rating["know_percent"] < 30:
        assert (samples, "The AI declines" in text) == ([], True)
        return
    middle = median(median([each["low"], each["middle"], each["high"]]) for each in samples)
    shown = re.search(r"The AI says: .*P50 (-?[\d,]+(?:\.\d+)?)", text)
    assert float(shown[1].replace(",", "")) == pytest.approx(middle, rel=1e-3)


def test_a_sweep_keeps_exactly_the_findings_that_the_evidence_bears_out(talk):
    evidence = "Acme joined on 2027-02-27."
    text = talk(
        "/ask Who joins? | Acme | Globex kind:multi", f"/ai resolve 1 {evidence}", "/show 1"
    )
    borne_out = {
        option
        for option, each in talk.said[0].items()
        if each["outcome"] != "open" and (each["known_on"] or "") <= "2027-03-01"
        if len(words := each["quote"].strip(". ").lower()) >= 10 and words in evidence.lower()
    }
    assert "A" in borne_out, "the model had only one sentence to copy"
    assert set(re.findall(r"^([AB]): “.*” \(E1, pasted by ana\)", text, re.MULTILINE)) == borne_out
    assert f"P(True): {talk.said[2]['true_percent']}%" in text
    assert "Settled" not in text
    assert "Settled\nA. Acme" in talk("/approve 1", "/approve 2", "/show 1")


def test_the_three_option_scores_run(tmp_path):
    settings = {"ai_url": os.environ["TEST_AI_URL"], "ai_model": os.environ["TEST_AI_MODEL"]}
    done = run(tmp_path, "audit", "--bank", "4", "--yes", "--json", **settings)
    methods = json.loads(done.stdout)["methods"]
    assert {name: each["answered"] for name, each in methods.items()} == {
        "stated": 4,
        "option_scores": 4,
        "pmi": 4,
    }
    assert methods["option_scores"]["brier"] != methods["pmi"]["brier"]
