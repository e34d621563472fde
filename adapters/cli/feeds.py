"""Wires up the feeds: for `likelier serve`, and for a check that each of them answers."""

import asyncio
import logging
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import aclosing
from dataclasses import replace
from datetime import UTC, datetime

from adapters.cli.settings import Settings, load
from adapters.feeds.earthquakes import Earthquakes
from adapters.feeds.manifold import Manifold
from adapters.feeds.rates import Rates
from adapters.feeds.weather import Weather
from adapters.feeds.web import Web
from adapters.feeds.webhook import Webhook
from adapters.feeds.wikipedia import Wikipedia
from bot.core.transactions import Transactions
from bot.features.feeds import topics
from bot.features.feeds.topics import DAY, Topic
from bot.features.feeds.wording import amount, lookback, periods, word
from bot.features.feeds.worker import FeedWorker
from bot.ports.chat import Clock, Platform
from bot.ports.errors import TransientError
from bot.ports.feeds import Feed, FeedName, NoFigureError
from bot.ports.outside import Outside
from bot.store.database import Store
from scheduler.tick import keep_feeding

log = logging.getLogger(__name__)

_FEEDS: dict[FeedName, Callable[[Web], Feed]] = {
    FeedName.WIKIPEDIA: Wikipedia,
    FeedName.EARTHQUAKES: Earthquakes,
    FeedName.RATES: Rates,
    FeedName.WEATHER: Weather,
}


async def run_feeds(
    settings: Settings, store: Store, platforms: Mapping[str, Platform], clock: Clock
) -> None:
    """Runs even with every feed off, since questions that were left waiting must be voided."""
    async with aclosing(Web(settings.feeds_url, settings.feeds_contact, clock)) as web:
        transactions = Transactions(store, platforms, settings.policy, clock)
        feeds = feeds_named(settings.feed_names, web)
        for feed in feeds:
            if why := feed.why_cannot_ask:
                log.warning("The %s feed asks no new questions. %s", feed.name, why)
        await keep_feeding(FeedWorker(transactions, feeds))


def outside(settings: Settings, clock: Clock) -> Outside:
    url, secret = settings.sync_url, settings.sync_secret
    # The site compares a signature's time with its own clock, so a still one would not do.
    sync = (
        Webhook(url, secret.get_secret_value(), lambda: datetime.now(UTC))
        if url and secret
        else None
    )
    return Outside(Manifold(settings.manifold_url, settings.feeds_contact, clock), sync)


def check_feeds() -> None:
    """Ask each enabled feed for real figures, storing nothing. The status is 1 if one fails."""
    if not asyncio.run(check(load(), lambda: datetime.now(UTC))):
        sys.exit(1)


async def check(settings: Settings, clock: Clock) -> bool:
    """Print a line for each feed, and return False if one of them fails."""
    if not settings.feed_names:
        print("The feeds are off. LIKELIER_FEEDS switches them on.")
    works = True
    async with aclosing(Web(settings.feeds_url, settings.feeds_contact, clock)) as web:
        for feed in feeds_named(settings.feed_names, web):
            if why := feed.why_cannot_ask:
                print(f"{feed.name}: note: It asks no new questions. {why}")
                continue
            todays = topics.of(feed.name, clock())
            try:
                found = [await _rehearse(feed, topic, clock()) for topic in todays]
            except (TransientError, NoFigureError) as error:
                works = False
                cure = "Try again later; if it lasts, leave it out of LIKELIER_FEEDS."
                print(f"{feed.name}: failed: {error}. {cure}")
            else:
                print(f"{feed.name}: works: {'; '.join(found)}")
    return works


def feeds_named(names: Iterable[FeedName], web: Web) -> list[Feed]:
    return [_FEEDS[name](web) for name in names]


async def _rehearse(feed: Feed, topic: Topic, at: datetime) -> str:
    """Word today's question, and resolve its like for the latest period that has ended."""
    past = lookback(topic, at)
    history = await feed.history(past)
    word(topic, past, history)
    first, expected = max(periods(topic, past, history).items())
    measure = replace(topic.measure, first=first, last=first + (topic.measure.days - 1) * DAY)
    figure = feed.figure(measure, await feed.fetch(feed.request(measure)))
    if figure != expected:
        raise NoFigureError(f"it gave both {expected:g} and {figure:g} for {first}")
    when = f"on {first}" if measure.days == 1 else f"from {first} to {measure.last}"
    return f"{amount(figure, topic.unit)} {when}"
