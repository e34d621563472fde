"""Asking a series' question for each period."""

from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.core import notify
from bot.core.context import UnitOfWork
from bot.features.forecasts import changes
from bot.features.forecasts.internal import cards, opening
from bot.store.repositories.outbox import Notice
from domain.calendar import start_of
from domain.drafts import Draft
from domain.questions import Question
from domain.series import PAUSES_AFTER, Period, Series, period_on, split_period
from domain.spaces import Space, SpaceKind

NEXT = "series-next"
ASKED = "series-asked"
PAUSED = "series-paused"


def open_period(
    work: UnitOfWork, series: Series, draft: Draft, since: datetime | None = None
) -> Question | None:
    """Ask for the present period. None if it would be closed already, as after downtime."""
    space, zone = _where(work, series)
    period = present(work, series)
    closes_at = start_of(period.end, zone)
    if series.terms.lasts:
        begins = max(since, start_of(period.start, zone)) if since else start_of(period.start, zone)
        # By the clock on the wall, so that two days end at midnight when the clocks change.
        closes_at = min(closes_at, (begins.astimezone(zone) + series.terms.lasts).astimezone(UTC))
    work.tx.series.change(series, last=period.start)
    plan(work, series)
    if closes_at <= work.now:
        return None
    draft = replace(draft, text=f"{draft.text} ({period.name})", closes_at=closes_at)
    return opening.open_question(work, draft, space, series.author_id, zone, series_id=series.id)


def carry_on(work: UnitOfWork, series: Series) -> None:
    """Ask the next, unless this period has had its turn or nobody answers any more."""
    terms, (space, zone) = series.terms, _where(work, series)
    start, asked = present(work, series).start, work.tx.questions.linked("series_id", series.id)
    if not terms.running or not asked:
        return
    if start > work.now.astimezone(zone).date() or (terms.last and start <= terms.last):
        plan(work, series)
        return
    lately = [each for each in asked if each.id > terms.counted_after][-PAUSES_AFTER:]
    if len(lately) == PAUSES_AFTER and not any(
        work.tx.answers.forecasters(each.id) for each in lately
    ):
        work.tx.series.change(series, running=False)
        _tell(work, series, space, Notice(PAUSED, {"question": asked[-1].id}))
    elif question := open_period(work, series, _like(work, asked[-1])):
        if space.is_channel:
            cards.post(work, question, space)
        else:
            _tell(work, series, space, Notice(ASKED, {"question": question.id}))


def present(work: UnitOfWork, series: Series) -> Period:
    return period_on(series.terms.every, work.now.astimezone(_where(work, series)[1]).date())


def plan(work: UnitOfWork, series: Series) -> None:
    zone, period = _where(work, series)[1], present(work, series)
    starts = (start_of(each, zone) for each in (period.start, period.next_start))
    due = next(each for each in starts if each > work.now)
    work.tx.jobs.add(NEXT, series.id, due.isoformat(), due)


def _where(work: UnitOfWork, series: Series) -> tuple[Space, ZoneInfo]:
    space = work.tx.spaces.get(series.space_id)
    own = (
        work.tx.people.get(space.founder_id).known_zone
        if space.kind is SpaceKind.DIRECT and space.founder_id
        else None
    )
    return space, space.zone or own or ZoneInfo(series.terms.zone)


def _like(work: UnitOfWork, last: Question) -> Draft:
    """The last one is the pattern, so that an edit carries forward."""
    draft = Draft(**{name: getattr(last, name) for name in changes.FIELDS.values()})
    hidden_until = last.hidden_until and work.now + (last.hidden_until - last.opened_at)
    return replace(draft, text=split_period(last.text)[0], hidden_until=hidden_until)


def _tell(work: UnitOfWork, series: Series, space: Space, notice: Notice) -> None:
    key = f"{notice.kind}:{notice.details['question']}"
    notify.to_channel(work, space, notice, key)
    if not space.is_channel and series.author_id:
        notify.to_person(work, series.author_id, space, notice, key)
