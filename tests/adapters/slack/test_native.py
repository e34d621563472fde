"""The real bot by forms, cards, the shortcut and Home."""

import pytest

from tests.adapters.slack.driver import SlackDriver
from tests.adapters.slack.person import Person
from tests.support.chatting import chatting

CHOICE = "/ask Who wins the bid? | Acme | Globex | Neither kind:choice"


@pytest.fixture
def chat(database_url):
    with chatting(database_url, SlackDriver) as opened:
        yield opened


@pytest.fixture
def slack(chat):
    return chat.driver.slack


@pytest.fixture
def team(slack):
    return slack.add_channel("team")


@pytest.fixture
def ana(chat, slack, team):
    return Person(chat, slack, "ana", team)


@pytest.fixture
def bo(chat, slack, team):
    return Person(chat, slack, "bo", team)


def test_ask_alone_opens_a_form_that_posts_the_card(slack, ana, team):
    ana.types("/ask")
    ana.submits(
        {
            "Question": "Who wins the <b> & *bid*?",
            "Kind of answer": "Exactly one of the options",
            "Options": "Acme\nGlobex",
            "Closes": "yesterday",
        }
    )
    assert (list(ana.form.complaints), slack.shown()) == (["Closes"], [])
    ana.submits({"Closes": "friday"})
    card = ana.card("#1")
    assert (ana.form, card.channel) == (None, team)
    for words in ("Who wins the <b> & *bid*?", "B. Globex", "5 Mar 2027"):
        assert words in card.seen


def test_a_choice_by_form_with_errors_clear_and_auto_fill(ana, bo):
    ana.types(CHOICE)
    bo.presses("Answer", on="#1")
    bo.submits({"A. Acme": "50", "B. Globex": "lots"})
    assert list(bo.form.complaints) == ["B. Globex"]
    bo.submits({"B. Globex": "30", "C. Neither": "30"})
    assert "110" in bo.form.seen
    bo.clicks("Clear")
    assert set(bo.form.values.values()) == {""}
    bo.clicks("Auto fill", {"C. Neither": "most"})
    assert list(bo.form.complaints) == ["C. Neither"]
    bo.clicks("Auto fill", {"C. Neither": "70"})
    assert (bo.form.values["A. Acme"], bo.form.complaints) == ("15%", {})
    told = bo.submits({"Because": "they dropped out"})
    assert "Acme 15%, Globex 15%, Neither 70%" in told
    assert ("they dropped out" in told, bo.form) == (True, None)


def test_thirds_from_auto_fill_can_be_saved(ana):
    ana.types(CHOICE)
    ana.presses("Answer", on="#1")
    ana.clicks("Auto fill")
    assert "Recorded Acme 33.3%" in ana.submits()


def test_a_multi_starts_at_50_and_has_no_total(ana):
    ana.types("/ask Which regions go live? | EU | US | APAC kind:multi")
    ana.presses("Answer", on="#1")
    assert list(ana.form.values.values())[:3] == ["50"] * 3
    ana.submits({"B. US": "120"})
    assert list(ana.form.complaints) == ["B. US"]
    assert "EU 80%, US 80%, APAC 50%" in ana.submits({"A. EU": "80", "B. US": "80"})


def test_a_number_by_form_with_percentiles_of_ones_own(ana):
    ana.types("/ask How many sign-ups?")
    ana.presses("Answer", on="#1")
    ana.submits({"P10": "960", "P90": "many"})
    assert list(ana.form.complaints) == ["P90"]
    ana.clicks("Auto fill", {"P90": "1040"})
    assert ana.form.values["P50"] == "1,000"
    ana.clicks("Use these percentiles", {"Percentiles": "10 50 95"})
    assert "P10 960, P50 1,000, P95 1,100" in ana.submits({"P95": "1.1k"})


def test_a_date_by_form(ana):
    ana.types("/ask When will the beta ship?")
    ana.presses("Answer", on="#1")
    ana.submits({"P10": "1 April", "P90": "3/6/27"})
    assert list(ana.form.complaints) == ["P90"]
    ana.clicks("Auto fill", {"P90": "1 May"})
    assert "P10 1 Apr 2027, P50 16 Apr 2027, P90 1 May 2027" in ana.submits()


def test_a_form_left_open_past_the_close_saves_nothing_and_says_so(ana, bo):
    ana.types(CHOICE)
    bo.presses("Answer", on="#1")
    ana.types("/likelier close 1")
    assert bo.submits({"A. Acme": "100"}) == ""
    assert "closed" in bo.form.seen


def test_one_card_follows_the_answers_the_close_and_the_outcome(chat, slack, ana, bo):
    ana.types("/ask Will the beta ship?")
    assert "Recorded 70%" in bo.presses("70%", on="#1")
    assert "1 person has answered" in ana.card("#1").seen
    ana.presses("30%", on="#1")
    chat.wait(seconds=2)
    assert len(slack.called("chat.update")) == 1
    chat.wait(seconds=1)
    assert "2 people have answered" in ana.card("#1").seen
    ana.types("/likelier close 1")
    chat.wait(seconds=3)
    assert "Closed" in ana.card("#1").seen
    assert "70%" not in ana.card("#1").labels
    assert slack.shown("70%", only_for=None, channel=ana.channel) == []
    ana.types("/resolve 1 yes")
    chat.wait(seconds=3)
    assert "Resolved" in ana.card("#1").seen


def test_a_deleted_card_is_not_posted_again(chat, slack, ana, team):
    ana.types("/ask Will the beta ship?")
    del slack.state.messages[team, ana.card("#1").ts]
    assert "Recorded 70%" in ana.types("/answer 1 70")
    chat.wait(minutes=10)
    assert len(slack.shown(only_for=None, channel=team)) == 1
    assert slack.take_refusals() == ["message_not_found"]


def test_the_shortcut_makes_a_question_of_a_message(slack, ana, bo, team):
    ana.does(slack.shortcut, team, "Make a question", slack.wire("Will @bo ship Q&A? :tada:"))
    assert ana.form.values["Question"] == "Will @bo ship Q&A? 🎉"
    ana.submits()
    assert "Will @bo ship Q&A? 🎉" in ana.card("#1").seen
    assert (ana.card("#1").channel, slack.state.pings) == (team, [])


def test_home_leads_from_answering_through_review_to_the_record(slack, ana, bo):
    ana.types(CHOICE)
    home = bo.opens_home()
    assert "Who wins the bid?" in home.seen
    bo.does(slack.click, home, "Answer #1")
    assert "Recorded Acme 100%" in bo.submits({"A. Acme": "100"})
    slack.home(bo.id, lambda view: "Who wins the bid?" not in view.seen)

    ana.types("/likelier close 1")
    bo.types("/resolve 1 a")
    assert not {"Resolve #1", "Approve"} & set(bo.opens_home().labels)
    home = ana.opens_home()
    assert "Resolve #1" in home.labels
    assert "Acme" in ana.does(slack.click, home, "Approve")
    slack.home(ana.id, lambda view: not {"Resolve #1", "Approve"} & set(view.labels))

    bo.does(slack.click, bo.opens_home(), "My score")
    slack.expect("Your score: 1 answer", channel=slack.state.direct(bo.id))


def test_a_private_channel_stays_off_the_workspaces_board(chat, slack, ana, bo, team):
    board = slack.add_channel("board", kind="private")
    cy, di = (Person(chat, slack, name, board) for name in ("cy", "di"))
    for number, (asker, other) in enumerate([(ana, bo), (cy, di)], 1):
        asker.types("/ask Will it happen? 80%")
        other.types(f"/answer {number} 40")
        asker.types(f"/resolve {number} yes")
    for reader in (ana, cy):
        words = set(reader.types("/likelier leaderboard in:workspace").split())
        assert words & {"ana", "bo", "cy", "di"} == {"ana", "bo"}
    gus = Person(chat, slack, "gus", board, guest=True)
    assert "full members" in gus.types("/likelier leaderboard in:workspace")

    slack.state.conversations[team].kind = "private"
    chat.wait(minutes=11)
    assert "ana" not in cy.types("/likelier leaderboard in:workspace").split()
