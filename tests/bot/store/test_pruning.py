from datetime import timedelta

import pytest
import sqlalchemy as sa

from bot.background import pruning
from bot.core.jobs import JOBS, PRUNED
from bot.features.facts import jobs as facts
from bot.store.repositories import pruning as walking
from bot.store.schema import imports, tables
from tests.adapters.telegram.driver import TelegramDriver
from tests.samples.reading import restored, values
from tests.samples.story import LONG_SET
from tests.support.chatting import chatting
from tests.support.databases import connected
from tests.support.driving import MONDAY
from tests.support.in_process import ChartsAsData, in_process

BOOKKEEPING = {"receipt", "outbox", "job", "action", "conversation", "link"}


@pytest.fixture
def chat(database_url):
    with in_process(database_url) as opened:
        for person in ("ana", "raj"):
            opened.join(person, "team")
        plan(opened)
        yield opened


def plan(chat):
    chat.rig.store.write(lambda tx: pruning.plan(tx, chat.rig.clock.now))


def count(chat, table, *where):
    with connected(chat.rig.store.url) as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table).where(*where))


@pytest.mark.parametrize(
    ("table", "typed", "days"),
    [
        (tables.receipt, "/timezone Berlin", 3),
        (tables.link, "/link", 1 + 10 / 1440),
        (tables.conversation, "/ask Will it rain? closes:2028-01-01", 90),
        (tables.action, f"Is there any chance at all that {'it really ' * 5}rains?", 90),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
@pytest.mark.parametrize("late", [False, True])
def test_each_is_kept_for_its_time_and_no_longer(chat, table, typed, days, late):
    chat.say("ana", typed)
    chat.wait(days=days, seconds=1 if late else -1)
    assert bool(count(chat, table)) != late


def test_each_kind_of_job_has_been_thought_about():
    """A new kind is forgettable unless its key must stop a repeat after a week."""
    assert JOBS.keys() - PRUNED == {"close", facts.REPORT}


@pytest.mark.simulation
def test_a_year_on_only_the_record_is_left(databases, templates):
    url = restored(databases, templates)
    with in_process(url) as chat:
        for typed in ("/daily off", "/void 2", "/void 3", "/void 4", "/void 8", "/void 9"):
            chat.say("ana", typed)
        chat.wait(days=30)
        chat.wait(days=370)
        before = values(url)
        plan(chat)
        chat.wait(days=30)
        after = values(url)
    assert {name for name in before if before[name] != after[name]} == BOOKKEEPING
    assert [name for name in BOOKKEEPING - {"job", "outbox"} if after[name][1]] == []


def test_sent_messages_and_done_jobs_go(chat):
    chat.play("""
        [in #team]
        ana> /ask Will it rain?
        raj> /answer 1 70
        ana> /resolve 1 yes
        [1 day passes]
    """)
    assert count(chat, tables.outbox, tables.outbox.c.key.is_(None)) == 0
    assert count(chat, tables.outbox) == 1  # raj's result
    chat.play("[30 days pass]\n[8 days pass]")
    assert count(chat, tables.outbox) == 0
    assert count(chat, tables.job, tables.job.c.kind.not_in([pruning.PRUNE, facts.SEARCH])) == 0


def test_a_long_table_is_pruned_in_short_steps_and_the_round_plans_the_next(chat, monkeypatch):
    monkeypatch.setattr(walking, "STRETCH", 10)
    rows = [
        {"key": f"key {n:02}", "received_at": MONDAY - timedelta(days=9 * (n % 2))}
        for n in range(40)
    ]
    with connected(chat.rig.store.url) as connection:
        connection.execute(tables.receipt.delete())
        connection.execute(tables.receipt.insert(), rows)
    plan(chat)  # as a second process would
    left = [chat.wait(seconds=1) or count(chat, tables.receipt) for _ in range(6)]
    assert left == [35, 30, 25, 20, 20, 20]
    job = tables.job
    assert count(chat, job, job.c.done_at.is_(None) & (job.c.kind == pruning.PRUNE)) == 1
    tomorrow = job.c.due_at >= MONDAY + timedelta(days=1)
    assert count(chat, job, tomorrow, job.c.kind == pruning.PRUNE) == 1


def test_each_day_still_has_one_prompt(chat):
    chat.play("ana> /daily 10:00")
    for _ in range(12):
        prompts = chat.wait(hours=2)
        prompts += chat.say("ana", "/daily 12:00") + chat.wait(hours=2)
        prompts += chat.say("ana", "/daily 10:00") + chat.wait(hours=20)
        assert sum("Your daily questions" in each.text for each in prompts) == 1


def test_a_close_is_not_announced_again_a_year_later(chat):
    chat.play("""
        [in #team]
        ana> /ask Will it rain? closes:tomorrow
        [2 days pass]
        bot> #1 has closed
        ana> /resolve 1 yes
        [365 days pass]
        [30 days pass]
        ana> /unresolve 1
        raj sees> taken back
        raj does not see> has closed.
    """)


def test_a_button_that_is_sent_again_is_young_again(chat):
    typed = f"Is there any chance at all that {'it really ' * 5}rains?"
    chat.play(f"""
        ana> {typed}
        [89 days pass]
        ana> {typed}
        [89 days pass]
        ana presses> Ask it as a question
        bot> #1 {typed}
        raj> {typed}
        [91 days pass]
        raj presses> Ask it as a question
        bot> That button is too old
    """)


def test_a_channels_cards_outlive_the_pruning(chat):
    chat.play(f"""
        ana> /ask How tall is the Eiffel Tower? unit:m truth:330 set:"{LONG_SET}" in:team
        [in #team]
        ana> /assign "{LONG_SET}"
        ana> /ask Which? | {"A" * 100} | {"B" * 100} kind:choice closes:2030-01-01
        [200 days pass]
        raj presses> Start
        raj sees> Eiffel
        ana presses> Progress
        ana sees> {LONG_SET}
        ana> /ask Will it rain? closes:2030-01-01
        [400 days pass]
        raj presses> 70%
        raj sees> Recorded 70% on #3
    """)


def test_a_reversal_is_told_only_to_those_who_heard_the_result(database_url):
    with chatting(database_url, TelegramDriver, charts=ChartsAsData()) as chat:
        plan(chat)
        chat.play("""
            [in #team]
            ana> /ask Will it rain?
            raj presses> 70%
            bo presses> 30%
        """)
        with connected(database_url) as connection:  # as when he blocks the bot
            bo = connection.scalar(sa.select(sa.func.max(tables.identity.c.id)))
            connection.execute(tables.identity.update().filter_by(id=bo).values(paused=True))
        chat.play("ana> /resolve 1 yes\n[30 days pass]\n[30 days pass]")
        with connected(database_url) as connection:
            [kept] = connection.execute(tables.outbox.select())
        assert (kept.identity_id, kept.state, kept.payload) == (bo, "dropped", {"version": 1})
        chat.play("[in dm]\nbo> /whoami\n[in #team]\nana> /unresolve 1")
        assert {each.to for each in chat.last if "taken back" in each.text} == {"#team", "raj"}


def test_a_file_left_on_a_platform_that_is_no_longer_served_goes(databases, templates):
    url = restored(databases, templates)
    with connected(url) as connection:
        connection.execute(tables.identity.update().values(platform="telegram"))
    with in_process(url) as chat:
        plan(chat)
        chat.wait(days=29)
        assert count(chat, imports.upload_content) == 1
        chat.wait(days=30)
        left = [count(chat, each) for each in (imports.upload_content, imports.upload)]
        assert (left, count(chat, imports.imported)) == (
            [0, 1],
            2,
        )  # the import that was made
