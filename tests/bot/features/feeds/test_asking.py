"""The chat starts on Monday 1 March 2027, at 09:00 UTC."""

import asyncio
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from bot.features.feeds import topics
from bot.ports.feeds import FeedName
from domain.questions import Kind
from tests.bot.features.feeds.server import Canned

YEAR = [datetime(2027, 1, 1, 23, 59, tzinfo=UTC) + timedelta(days=each) for each in range(365)]


def test_anyone_can_answer_a_question_that_shows_recent_figures_and_its_source(feeding):
    week = [5100, 5200, 5300, 5432, 5500, 5600, 90_000]
    for day, views in enumerate(week, start=22):
        feeding.server.world.fixed["Association football", date(2027, 2, day)] = views
    feeding.start("wikipedia")
    feeding.chat.play("""
        ana> /show 1
        bot> #1 Will … “Association football” get more than 5,430 views on Wed 3 Mar 2027 (UTC)?
        bot> Mon 22 Feb: 5,100; Tue 23 Feb: 5,200; … Sun 28 Feb: 90,000.
        bot> Exactly 5,430 means no. It resolves by itself from 4 Mar 2027 12:00 (UTC)
        bot> tagged feed, wikipedia Source: Wikimedia
        bot> Closes: end of Tue 2 Mar 2027 (UTC).
        ana presses> 70%
        bot> Recorded 70% on #1.
        raj> /answer 2 8k 9k 12k
        bot> Recorded P10 8,000, P50 9,000, P90 12,000 views on #2.
        raj> /ask Will it rain?
        bot> #3 Will it rain?
        [at 2027-03-03T00:00]
        ana> /answer 1 99%
        bot> #1 is closed.
    """)


@pytest.mark.parametrize(
    ("feed", "credit"),
    [
        ("earthquakes", "U.S. Geological Survey"),
        ("rates", "European Central Bank, via Frankfurter"),
        ("weather", "Weather data by Open-Meteo.com"),
    ],
)
def test_each_feed_asks_both_kinds_and_is_credited(feeding, feed, credit):
    feeding.start(feed)
    asked = feeding.questions()
    assert {each.kind for each in asked} == {Kind.YESNO, Kind.NUMBER}
    assert all(credit in each.source and each.author_id is None for each in asked)


def test_nothing_is_doubled_by_a_restart_or_a_second_process(feeding_on, database_url):
    feeding = feeding_on(database_url)
    workers = [feeding.worker("rates") for _ in range(3)]

    async def race():
        await asyncio.gather(*(worker.tend(worker.feeds[0]) for worker in workers))

    feeding.chat.rig.run(race())
    assert feeding.start("rates") == []
    assert [each.reference.number for each in feeding.questions()] == [1, 2]
    feeding.chat.play("""
        ana> /answer 1 70%
        ana> /ask Will it rain?
        bot> #3 Will it rain?
        [at 2027-03-04T06:00]
    """)
    feeding.chat.rig.run(race())
    assert len(feeding.question(1).resolutions) == 1
    assert sum("from=2027-03-03" in each for each in feeding.server.requests) == 2


def test_each_day_brings_new_questions_and_downtime_no_backlog(feeding):
    feeding.start("wikipedia")
    feeding.round("2027-03-02T00:00")
    feeding.round("2027-03-20T00:00")
    assert [each.closes_at.day for each in feeding.questions()] == [3, 3, 4, 4, 22, 22]


def test_a_deleted_question_stays_away(feeding):
    feeding.start("wikipedia")
    feeding.chat.play("""
        root> /delete 1
        bot> Deleted #1.
    """)
    assert feeding.round() == []
    assert not any("football" in each for each in feeding.round("2027-03-04T12:00"))


@pytest.mark.parametrize(
    ("days", "views"),
    [(range(15, 26), None), (range(23, 29), None), (range(15, 29), 3)],
    ids=["thin", "stale", "renamed"],
)
def test_a_poor_history_asks_nothing_and_spares_the_other_question(feeding, days, views):
    for day in days:
        feeding.server.world.fixed["Association football", date(2027, 2, day)] = views
    feeding.start("wikipedia")
    [asked] = feeding.questions()
    assert "Black hole" in asked.text


def test_a_feed_that_is_down_asks_its_questions_once_it_is_back(feeding):
    feeding.server.canned["/v2/rates"] = Canned(status=503)
    feeding.start("rates", "wikipedia")
    assert {each.tags for each in feeding.questions()} == {("feed", "wikipedia")}
    feeding.server.canned.clear()
    feeding.round("2027-03-01T10:00")
    assert len(feeding.questions()) == 4


@pytest.mark.parametrize("feed", FeedName)
def test_every_question_is_open_for_a_day_and_closes_before_it_is_measured(feed):
    for now in YEAR:
        asked = topics.of(feed, now)
        assert len({each.key for each in asked}) == len(asked) >= 2
        for topic in asked:
            assert topic.starts_at - now > timedelta(days=1)
            assert topic.starts_at.astimezone(topic.zone).date() == topic.measure.first
            if feed is FeedName.WEATHER:
                assert 3 <= (topic.measure.first - now.astimezone(topic.zone).date()).days <= 7


def test_rates_are_asked_about_every_day_that_the_ecb_publishes_and_no_other():
    asked = {each.measure.first for now in YEAR for each in topics.of(FeedName.RATES, now)}
    weekdays = {now.date() for now in YEAR[2:] if now.weekday() < 5}
    good_friday, easter_monday = date(2027, 3, 26), date(2027, 3, 29)
    assert {day for day in asked if day.year == 2027} == weekdays - {good_friday, easter_monday}
    [before_christmas, _] = topics.of(FeedName.RATES, datetime(2025, 12, 23, tzinfo=UTC))
    assert before_christmas.measure.first == date(2025, 12, 29)


def test_subjects_take_turns():
    subjects = Counter(
        each.measure.subject for now in YEAR for each in topics.of(FeedName.WIKIPEDIA, now)
    )
    assert set(subjects) == set(topics.ARTICLES)
    assert max(subjects.values()) < 2 * min(subjects.values())


def test_the_baseline_answers_both_kinds_from_ninety_days(feeding):
    feeding.start("wikipedia")
    feeding.chat.play("""
        ana> /answer 1 50
        ana presses> Show the crowd
        bot> The Baseline … % … of the last 90 values
        ana> /answer 2 8k 9k 12k
        ana presses> Show the crowd
        bot> The Baseline … P50 … of the last 90 values
    """)
