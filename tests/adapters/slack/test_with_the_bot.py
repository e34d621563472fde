"""What only Slack does to the real bot: threads, invitations, redelivery and faults."""

import pytest

from tests.adapters.slack.driver import SlackDriver
from tests.adapters.slack.server.state import BOT_USER, OTHER_TEAM
from tests.support.chatting import chatting

ASK = """
    [in #team]
    ana> /ask Will the beta ship?
    bot> #1 Will the beta ship?
"""


@pytest.fixture
def chat(database_url):
    with chatting(database_url, SlackDriver) as opened:
        yield opened


@pytest.fixture
def slack(chat):
    return chat.driver.slack


def settle(chat, deliveries=1):
    """Catch up after acting on the server directly."""
    for _ in range(deliveries):
        chat.rig.wait_for_delivery()
    return chat.wait(seconds=0)


def test_a_mention_in_a_cards_thread_answers_that_card_privately(chat, slack):
    """Case 16."""
    chat.play(ASK + "ana> /ask Will it rain?")
    chat.join("bo", "team")
    card = slack.expect("Will the beta ship?", by="chat.postMessage")
    slack.mention(chat.driver.user("bo"), card.channel, "70%", thread=card.ts)
    settle(chat)
    chat.play("""
        bot to bo> Recorded 70% on #1
        bot to bo> everyone here can read
        ana does not see> Recorded
    """)
    slack.expect("70%", thread=card.ts, only_for=chat.driver.user("bo"))


@pytest.mark.parametrize("kind", ["public", "private"])
def test_asking_where_the_bot_cannot_post_says_how_to_invite_it(chat, slack, kind):
    """Case 17."""
    team = slack.state.conversations[chat.driver.channel("team")]
    team.kind, team.members = kind, set()
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
        bot to ana> /invite @likelier
    """)
    assert [each.by for each in slack.shown()] == ["response_url"]
    assert set(slack.take_refusals()) <= {"channel_not_found"}
    slack.join(BOT_USER, team.id)
    chat.play("""
        ana> /ask Will it rain?
        bot> #1 Will it rain?
    """)


def test_an_event_delivered_three_times_makes_one_record(chat, slack):
    """Case 18."""
    sent = slack.write(chat.driver.user("ana"), "ask Will the beta ship?")
    slack.redeliver(sent, 1)
    slack.redeliver(sent, 2)
    assert len(settle(chat, 3)) == 1
    chat.play("""
        ana> /ask Will it rain?
        bot> #2 Will it rain?
    """)


def test_one_unreachable_recipient_is_paused_and_the_next_still_hears(chat, slack):
    """Case 20."""
    chat.play(ASK)
    for person in ("bo", "cy", "di"):
        chat.say(person, "/answer 1 70")
    closed = slack.state.direct(chat.driver.user("cy"))
    slack.fail("chat.postMessage", "channel_not_found", times=99, channel=closed)
    chat.play("""
        ana> /resolve 1 yes
        bot to bo> Will the beta ship?
        bot to di> Will the beta ship?
        [1 hour passes]
    """)
    assert [call["channel"] for call in slack.called("chat.postMessage")].count(closed) == 1
    slack.mend()
    chat.play("""
        [in dm]
        cy> whoami
        bot to cy> Will the beta ship?
    """)


def test_awkward_text_is_shown_as_typed_and_pings_nobody(chat, slack):
    """Case 25."""
    chat.join("bo", "team")
    typed = "Will @channel @bo pay $5 to $9 for <b>*=1+1*</b> & :ours: 🎲 هل https://a.example ?"
    chat.play("[in #team]")
    for command in (f"/ask {typed}", "/answer 1 70", "/show 1", "/resolve 1 yes"):
        assert any(typed in each.text for each in chat.say("ana", command)), command
    assert slack.state.pings == []


def test_editing_a_message_changes_nothing(chat, slack):
    chat.play("ana> /ask Will the beta ship?")
    slack.edit(slack.write(chat.driver.user("ana"), "70"), "99")
    settle(chat, 2)
    chat.play("""
        bot> Editing a message changes nothing
        ana> /show 1
    """)
    assert "70%" in chat.last[0].text
    assert "99%" not in chat.last[0].text


def test_leaving_a_channel_hides_its_questions_at_once(chat, slack):
    chat.play(ASK + "bo> /answer 1 70")
    slack.leave(chat.driver.user("bo"), chat.driver.channel("team"))
    chat.play("""
        [in dm]
        bo> /show 1
        bot> can't find #1
    """)


def test_a_channel_keeps_its_questions_when_its_id_changes(chat, slack):
    chat.play(ASK)
    moved = slack.change_id(chat.driver.channel("team"))
    slack.slash(chat.driver.user("ana"), moved, "/resolve 1 yes")
    chat.rig.wait_for_delivery()
    chat.rig.catch_up()
    assert slack.shown("Will the beta ship?", channel=moved, only_for=None)


def test_a_visitor_answers_in_the_shared_channel_but_neither_moderates_nor_roams(chat, slack):
    chat.play(ASK + "[in #sales] \n ana> /ask Will we win the bid?")
    visitor = slack.state.users[chat.driver.user("vi")]
    visitor.team, visitor.admin = OTHER_TEAM, True
    chat.play("""
        [in #team]
        vi> answer 1 70
        bot to vi> Recorded 70%
        vi> void 1
        bot to vi> moderator
        vi> show 2
        bot to vi> can't find #2
    """)


@pytest.mark.parametrize("details", [{"guest": True}, {"team": OTHER_TEAM}])
def test_a_visitor_who_speaks_first_does_not_become_the_moderator(chat, slack, details):
    vars(slack.state.users[chat.driver.user("vi")]).update(details)
    chat.play("""
        [in #team]
        vi> questions
        ana> questions
        bo> /ask Will the beta ship?
        vi> void 1
        bot to vi> moderator
        ana> /void 1
        bot> void
    """)


@pytest.mark.parametrize("fault", [429, 503, "drop"])
def test_a_card_outlasts_a_passing_fault_and_is_posted_once(chat, slack, fault):
    slack.fail("chat.postMessage", fault)
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
    """)
    assert slack.shown(only_for=None) == []
    chat.play("""
        [1 second passes]
        bot> #1 Will the beta ship?
        [10 minutes pass]
    """)
    assert len(slack.shown(only_for=None, edited=False)) == 1


def test_a_failed_upload_is_retried_without_repeating_the_text(chat, slack):
    chat.play(ASK + "ana> /answer 1 70 \n ana> /resolve 1 yes")
    slack.fail("upload", 503)
    (text,) = chat.say("ana", "/score full")
    (chart,) = chat.wait(seconds=2)
    assert (text.files, chart.to, chart.text) == ((), "ana", "")
    assert chart.files[0].startswith(b"\x89PNG")


def test_a_whisper_delayed_past_its_response_url_still_arrives(chat, slack):
    chat.play(ASK)
    slack.fail("response_url", "drop")
    chat.play("bo> /answer 1 70")
    for url in slack.state.response_urls.values():
        url.issued -= 31 * 60
    chat.play("""
        [31 minutes pass]
        bot to bo> Recorded 70%
    """)
    assert slack.take_refusals() == ["expired_url"]


def test_when_membership_cannot_be_checked_nothing_is_saved(chat, slack):
    chat.play(ASK)
    chat.join("bo", "team")
    slack.fail("conversations.members", 503)
    chat.play("""
        [in dm]
        bo> /answer 1 70
        bot> nothing was saved
        bo> /answer 1 70
        bot> Recorded 70%
    """)


def test_the_conversation_carries_on_over_a_new_socket(chat, slack):
    chat.play(ASK)
    slack.refresh_socket()()
    chat.play("bo> /answer 1 70 \n bot to bo> Recorded 70%")
    slack.drop_socket()
    chat.play("bo> /answer 1 80 \n bot to bo> Recorded 80%")
    assert slack.connections == 3
