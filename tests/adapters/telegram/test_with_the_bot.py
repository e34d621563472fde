"""Telegram's faults and oddities, met by the real bot."""

import pytest
import sqlalchemy as sa

from bot.store.schema import tables
from tests.adapters.telegram.team import settle


@pytest.fixture
def telegram(chat):
    return chat.driver.server


@pytest.fixture
def stored(database_url):
    def stored(column):
        with engine.connect() as connection:
            return connection.scalars(sa.select(column).order_by(column.table.c.id)).all()

    engine = sa.create_engine(database_url)
    yield stored
    engine.dispose()


def test_case_18_an_update_delivered_three_times_is_one_record(chat, telegram, stored):
    chat.play("ana> /whoami")
    for text, column in [("/ask Will it rain?", tables.question.c.id), ("70", tables.answer.c.id)]:
        assert len(chat.say("ana", text)) == 1
        for _ in range(2):
            settle(chat)
            telegram.redeliver()
            assert settle(chat) == []
        assert len(stored(column)) == 1


@pytest.mark.parametrize("told", [True, False], ids=["by an update", "by a 403"])
def test_case_20_a_block_pauses_that_person_alone(chat, telegram, stored, told):
    chat.play("""
        [in #team]
        ana> /ask Will the beta ship?
        ana> /answer 1 90
        bo> /answer 1 60
        raj> /answer 1 30
        [1 day passes]
    """)
    bo = chat.driver.person("bo")
    if told:
        telegram.block(bo)
        settle(chat)
    else:
        telegram.direct(bo).statuses[telegram.bot.id] = "kicked"
    chat.play("""
        ana> /resolve 1 yes
        bot to ana> Your answer: 90%
        bot to raj> Your answer: 30%
        [1 hour passes]
    """)
    assert stored(tables.identity.c.paused) == [False, True, False]
    if not told:
        assert len(telegram.refused("blocked")) == 1
    telegram.unblock(bo)
    settle(chat)
    chat.play("bot to bo> Your answer: 60%")


def test_case_25_users_text_pings_nobody_and_runs_nothing(chat, telegram):
    text = "Will @channel or @raj tap /void, <b>$5 to $9</b>, =1+1, 🎲 or مرحبا?"
    chat.play(f"""
        [in #team]
        raj> /whoami
        ana> /ask {text}
        ana> /answer 1 70 because {text}
        ana> /questions
        ana> /show 1
        [1 day passes]
        ana> /resolve 1 yes because {text}
    """)
    quoting = [message.content for message in telegram.sent if "@raj" in message.text]
    assert any(text in content.text for content in quoting)
    for content in quoting:
        assert content.marked("mention") == []
        assert "/void" not in content.marked("bot_command")


def test_a_429_is_waited_out_and_later_replies_keep_their_place(chat, telegram):
    chat.play("ana> /ask Will it rain?")
    telegram.fail("sendMessage", 429, retry_after=2)
    chat.play("""
        ana> /answer 1 70
        ana> /whoami
        [1 second passes]
        silence
    """)
    first, second = chat.wait(seconds=1)
    assert "Recorded 70%" in first.text
    assert "telegram:" in second.text


@pytest.mark.parametrize(
    ("fault", "copies"), [(500, 1), (502, 1), ("drop before", 1), ("drop after", 2)]
)
def test_a_reply_outlives_a_passing_fault(chat, telegram, stored, fault, copies):
    chat.play("ana> /ask Will it rain?")
    telegram.fail("sendMessage", fault)
    seen = chat.say("ana", "/answer 1 70") + chat.wait(minutes=1) + chat.wait(hours=1)
    assert ["Recorded 70%" in each.text for each in seen] == [True] * copies
    assert len(stored(tables.answer.c.id)) == 1


def test_a_retry_does_not_send_the_chart_again(chat, telegram):
    chat.play("""
        ana> /ask Will it rain? 70%
        [1 day passes]
        ana> /resolve 1 yes
    """)
    telegram.fail("sendMessage", 500)
    seen = chat.say("ana", "/score full") + chat.wait(minutes=1)
    assert [len(each.files) for each in seen] == [1, 0]


def test_a_typed_answer_is_deleted_or_else_warned_of_once(chat, telegram):
    chat.play("""
        [in #team]
        ana> /ask Will it rain?
        raj> /answer 1 61
        raj does not see> everyone here can read
    """)
    team = chat.driver.group("team")
    assert not any("61" in message.text for message in team.messages.values())
    team.bot_may_delete = False
    chat.play("""
        raj> /answer 1 62
        bot> raj, everyone here can read
        raj> /answer 1 63
        raj does not see> everyone here can read
    """)
    telegram.refused("can't be deleted")


def test_a_reply_to_a_card_in_a_topic_answers_that_card(chat, telegram):
    chat.play("""
        [in #team]
        ana> /whoami
    """)
    ana, team = chat.driver.person("ana"), chat.driver.group("team")
    topic = telegram.topic(team, ana, "Weather")
    for text in ("/ask Will it rain?", "/ask Will it snow?"):
        telegram.say(ana, text, team, topic=topic)
        settle(chat)
    rain = next(message for message in team.messages.values() if "#1 Will it rain" in message.text)
    assert rain.topic == topic
    telegram.say(ana, "70", team, topic=topic, reply_to=rain)
    settle(chat)
    chat.play("bot to ana> Recorded 70% on #1.")


def test_a_stranger_cannot_use_a_groups_buttons(chat, telegram, stored):
    chat.play("""
        [in #team]
        ana> /ask Will it rain?
    """)
    query = telegram.press(chat.driver.person("eve"), telegram.sent[-1], "80%")
    settle(chat)
    assert "Only members" in telegram.presses[query]["text"]
    assert stored(tables.answer.c.id) == []
