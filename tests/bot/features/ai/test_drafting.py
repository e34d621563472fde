import pytest

from adapters.terminal.clock import StillClock
from bot.core.context import Policy
from bot.messages import Via
from domain.questions import Hide, Kind
from tests.support.driving import MONDAY, Rig
from tests.system.privacy.world import LIKE_SLACK, LIKE_TELEGRAM, World

DRAFT = {
    "question": "Who wins the bid?",
    "options": ["Acme", "Globex"],
    "unit": "people",
    "criteria": "Whoever signs first.",
    "closes": "2027-03-31",
}


@pytest.fixture(autouse=True)
def _drafts(mind):
    mind.says(Plan={"kind": "choice"}, Draft=DRAFT)


def questions(rig):
    return rig.store.read(lambda tx: tx.questions.many(range(1, 5)))


def test_nothing_is_asked_until_it_is_confirmed(team):
    team.play("""
        raj> /draft the bid
        bot to raj> Who wins the bid? A. Acme B. Globex Whoever signs first. … 31 Mar 2027
        bo does not see> bid
    """)
    assert questions(team.rig) == []
    team.play("""
        raj presses> Ask it
        bot> #1 Who wins the bid? A. Acme B. Globex Whoever signs first. … 31 Mar 2027
    """)


def test_in_says_where_it_is_asked_and_is_no_part_of_the_topic(team, ai):
    team.play("""
        raj> /draft the bid in:nowhere
        bot to raj> You are in no space called nowhere.
        raj> /draft the bid in:private
        bot to raj> A draft by the AI. Nothing
        raj presses> Ask it
        bot to raj> #1 Who wins the bid?
        bo does not see> bid
        [in dm]
        raj> /draft in:team the bid
        raj presses> Allow the AI
        bot> A draft by the AI for team.
        raj presses> Ask it
        bo sees> #2 Who wins the bid?
        raj> /draft in:public the bid
        raj presses> Ask it
        bot> Sent to the moderators
    """)
    assert ai.model.heard.count("Topic: the bid\n") == len(ai.model.requests) == 6


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.simulation
def test_every_kind_can_be_drafted(team, ai, kind):
    team.say("raj", f"/draft the bid kind:{kind}")
    team.press("raj", "Ask it")
    [question] = questions(team.rig)
    assert (question.kind, question.unit) == (kind, "people" if kind is Kind.NUMBER else None)
    assert len(ai.model.requests) == 1


def test_it_is_edited_step_by_step(team):
    team.play("""
        raj> /draft the bid
        raj presses> Edit
        raj sees> Question … Now: Who wins the bid?
        raj presses> Keep
        raj presses> Keep
        raj sees> Now: Acme | Globex
        raj> Acme | Globex | Neither
        raj presses> Done
        bot> #1 Who wins the bid? … C. Neither Whoever signs first. … 31 Mar 2027
    """)


@pytest.mark.parametrize("traits", [LIKE_SLACK, LIKE_TELEGRAM], ids=["form", "steps"])
@pytest.mark.simulation
def test_a_draft_for_a_channel_is_asked_there_wherever_it_is_edited(database_url, ai, traits):
    world = World(traits)
    world.members["team"] = {"ana"}
    rig = Rig(
        database_url,
        world,
        StillClock(MONDAY),
        policy=Policy(ai_model="x", ai_allow=frozenset({"chat:ana"})),
        ai=ai,
    )
    try:
        world.send(rig, "ana", "/whoami")
        world.send(rig, "ana", "/settings ai:on", "team")
        world.send(rig, "ana", "/draft the bid", "team")
        where, edit = world.buttons[-1]
        assert where == ("team" if traits.whispers else None)
        if form := world.send(rig, "ana", edit, where, Via.BUTTON).form:
            fields = {each.name: each.value for each in form.fields} | {"text": "Who signs?"}
            world.send(rig, "ana", form.command, where, Via.FORM, fields=fields)
        else:
            world.send(rig, "ana", "Who signs?")
            world.send(rig, "ana", "/fill !")
        [question] = questions(rig)
        assert rig.store.read(lambda tx: tx.spaces.get(question.space_id)).name == "team"
        assert (question.text, question.options) == ("Who signs?", ("Acme", "Globex"))
    finally:
        rig.stop()


@pytest.mark.parametrize("presses", [["Ask it"], ["Edit", "Keep", "Done"]])
@pytest.mark.parametrize("mark", ["", '"', '\\"', "”", "'", "\n", "|"])
@pytest.mark.simulation
def test_a_draft_cannot_smuggle_keys_or_an_answer(team, mind, mark, presses):
    keys = f"{mark} in:public truth:a hide:no {mark}"
    smuggling = {"question": f"Who{keys} wins? 90%", "criteria": f"Fair{keys}\\"}
    mind.says(Draft=DRAFT | smuggling | {"options": [f"Acme{keys}", "Globex"]})
    team.say("ana", "/draft the bid")
    for label in presses:
        team.press("ana", label)
    [question] = questions(team.rig)
    space = team.rig.store.read(lambda tx: tx.spaces.get(question.space_id))
    assert (space.name, question.training, question.hide) == ("team", False, Hide.ANSWERED)
    assert len(question.options) == 2
    assert "truth:a" in question.text
    assert team.rig.store.read(lambda tx: tx.answers.to(question.id)) == []


def test_a_close_that_is_past_becomes_thirty_days(team, mind):
    mind.says(Draft=DRAFT | {"closes": "2023-01-01"})
    team.play("""
        raj> /draft the bid
        bot to raj> Closes: end of Wed 31 Mar 2027
    """)


@pytest.mark.parametrize("options", [["Acme", "ACME"], ["Acme"], list("abcdefghi")])
@pytest.mark.simulation
def test_a_draft_without_two_to_eight_options_is_not_shown(team, mind, options):
    mind.says(Draft=DRAFT | {"options": options})
    team.play("""
        raj> /draft the bid
        bot to raj> The AI could not draft a question. The model failed
        raj does not see> [Ask it]
    """)


def test_names_with_dots_reach_the_question_whole_and_new_mentions_ping_nobody(team, mind):
    text = "Will @bo move ASP.NET to Node.js?"
    criteria = "As https://example.com/news says. Ask @raj, or ops@example.com."
    draft = {"question": text, "criteria": criteria, "closes": "2027-04-01"}
    mind.says(Plan={"kind": "yesno"}, Draft=draft)
    team.play("ana> /draft whether @bo ports our app\nana presses> Ask it")
    asked = team.rig.store.read(lambda tx: tx.questions.get(1))
    assert (asked.text, asked.details) == (text, criteria.replace("@raj", "＠raj"))


def test_it_offers_a_reading_of_a_line_that_the_grammar_could_not_read(chat, mind):
    mind.says(Read={"is_prediction": True, "statement": "It snows by Friday", "percent": 90})
    chat.play("""
        [in dm]
        ana> snow by Friday, dead cert
        ana does not see> [Let the AI read it]
        ana> /settings ai:on
        ana> snow by Friday, dead cert
        ana presses> Let the AI read it
        ana sees> the AI's reading … It snows by Friday Your answer: 90%. Closes: end of Fri 5 Mar
    """)
    assert not questions(chat.rig)
    chat.play("ana> yes\nbot> Recorded 90% on #1")


def test_it_proposes_a_sign_for_a_question(team, mind):
    mind.says(Draft={**DRAFT, "question": "Will they call back?"})
    team.play("""
        ana> /ask Will we win the bid?
        raj> /draft against:#1
        bot to raj> Will they call back? … A sign against #1.
        raj presses> Ask it
        bot> #2 Will they call back? … A sign against #1 Will we win the bid?
    """)
