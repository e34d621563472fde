"""A topic and its recent figures become a question: its threshold, its details and its credit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from statistics import median_low

from bot.features.feeds.topics import DAY, Topic
from bot.ports.feeds import FeedName, Measure, NoFigureError
from domain.display.dates import show_day, show_time
from domain.display.numbers import significant, write_number
from domain.questions import Kind

GIVE_UP_AFTER = 7 * DAY
DAYS_OF_HISTORY = 14
WEEKS_OF_HISTORY = 5
# The Baseline takes 90 values. Rates have none at weekends, and Open-Meteo keeps three months.
_DAYS_FETCHED = {FeedName.RATES: 126, FeedName.WEATHER: 84}
FEWEST_FIGURES = 4
SHOWN = 7
# Over Easter the newest exchange rate is five days old.
STALE_AFTER = 6 * DAY
# An article with fewer has probably been renamed.
FEWEST_VIEWS = 200


@dataclass(frozen=True)
class Publisher:
    name: str
    credit: str
    tag: str
    caveat: str


PUBLISHERS = {
    FeedName.WIKIPEDIA: Publisher(
        "Wikimedia",
        "Wikimedia page views (CC0), https://pageviews.wmcloud.org/",
        "wikipedia",
        "Known bots and redirects are not counted.",
    ),
    FeedName.EARTHQUAKES: Publisher(
        "USGS",
        "U.S. Geological Survey, https://earthquake.usgs.gov/",
        "earthquakes",
        "It goes by the list as it stands 48 hours after the period ends.",
    ),
    FeedName.RATES: Publisher(
        "Frankfurter",
        "European Central Bank, via Frankfurter, https://frankfurter.dev/",
        "rates",
        "Only a rate dated that very day counts.",
    ),
    FeedName.WEATHER: Publisher(
        "Open-Meteo",
        "Weather data by Open-Meteo.com (CC BY 4.0), https://open-meteo.com/",
        "weather",
        "The figure is a weather model's, for the local day, and not a thermometer's.",
    ),
}


@dataclass(frozen=True)
class Worded:
    text: str
    details: str
    threshold: float | None
    figures: Mapping[date, float]  # all that were fetched, by their period's first day


def lookback(topic: Topic, at: datetime) -> Measure:
    """The days, up to yesterday, whose figures set the scene and inform the Baseline."""
    today = at.astimezone(topic.zone).date()
    return replace(
        topic.measure, first=today - _DAYS_FETCHED.get(topic.feed, 91) * DAY, last=today - DAY
    )


def word(topic: Topic, past: Measure, history: Mapping[date, float]) -> Worded:
    """Raises `NoFigureError` on a history so thin or old that the outcome may never come."""
    days = DAYS_OF_HISTORY if topic.measure.days == 1 else WEEKS_OF_HISTORY * topic.measure.days
    recent = periods(topic, replace(past, first=past.last - (days - 1) * DAY), history)
    figures = list(recent.values())
    if len(figures) < FEWEST_FIGURES or past.last - max(history) >= STALE_AFTER:
        raise NoFigureError("too few recent figures")
    if topic.feed is FeedName.WIKIPEDIA and median_low(figures[-SHOWN:]) < FEWEST_VIEWS:
        raise NoFigureError(f"hardly anyone reads {topic.measure.subject}")
    threshold = _threshold(topic.feed, figures) if topic.kind is Kind.YESNO else None
    details = [
        _recently(topic, recent),
        PUBLISHERS[topic.feed].caveat,
        "" if threshold is None else f"Exactly {_written(threshold)} means no.",
        f"It resolves by itself from {show_time(topic.read_from, topic.zone)}, ignores later",
        f"revisions, and is void if no figure comes within {GIVE_UP_AFTER.days} days of then.",
    ]
    text = topic.text if threshold is None else topic.text.format(threshold=_written(threshold))
    return Worded(text, " ".join(filter(None, details)), threshold, periods(topic, past, history))


def periods(topic: Topic, past: Measure, history: Mapping[date, float]) -> dict[date, float]:
    """Return the totals of whole periods as long as the topic's, by first day, oldest first."""
    length = topic.measure.days
    spans = [
        [past.first + (start + each) * DAY for each in range(length)]
        for start in range(0, past.days, length)
    ]
    return {
        days[0]: sum(history[day] for day in days)
        for days in spans
        if all(day in history for day in days)
    }


def amount(figure: float, unit: str | None) -> str:
    """Only a magnitude has no unit."""
    return f"{_written(figure)} {unit}" if unit else f"magnitude {_written(figure)}"


def reason(feed: FeedName, figure: float, unit: str | None) -> str:
    """It is shown away from the card too, so it carries the credit."""
    publisher = PUBLISHERS[feed]
    return f"{publisher.name} gave {amount(figure, unit)}. Source: {publisher.credit}"


def _threshold(feed: FeedName, figures: list[float]) -> float:
    """A figure that the next is about as likely to pass as not."""
    match feed:
        case FeedName.RATES:  # a rate wanders, and has no level to return to
            return figures[-1]
        case FeedName.WIKIPEDIA:
            return significant(median_low(figures[-SHOWN:]), 3)
        case FeedName.WEATHER:
            return median_low(figures[-SHOWN:])
        case FeedName.EARTHQUAKES:
            return median_low(figures)


def _recently(topic: Topic, recent: Mapping[date, float]) -> str:
    shown = list(recent.items())[-SHOWN:]
    listed = "; ".join(
        f"{show_day(day, weekday=True).removesuffix(f' {day.year}')}: {_written(figure)}"
        for day, figure in shown
    )
    lead = "Recent days" if topic.measure.days == 1 else "Recent weeks, by their first day"
    return f"{lead} ({topic.unit or 'magnitude'}): {listed}."


def _written(figure: float) -> str:
    return write_number(figure, grouped=True)
