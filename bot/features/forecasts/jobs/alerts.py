"""Saying that a crowd has moved far: to the channel, or to each person who may see it."""

from dataclasses import replace
from datetime import timedelta

from bot.chat.context import Viewer
from bot.chat.notices import Details, for_channel, for_person
from bot.core import access, hooks, notify
from bot.core.context import UnitOfWork
from bot.core.jobs import job
from bot.features.forecasts import arrays, crowd_record
from bot.features.forecasts.internal import crowds, reminders
from bot.features.forecasts.internal.alerts import ALERT, FEWEST
from bot.features.forecasts.queries import status
from bot.features.forecasts.views import status as view
from bot.messages import Button, Reply
from bot.store.repositories.jobs import Job
from bot.store.repositories.outbox import Notice
from domain import hiding
from domain.calendar import instant
from domain.display.speaker import Speaker
from domain.hiding import Sight
from domain.questions import Lock, Question
from domain.spaces import Space


@job(ALERT)
def check(work: UnitOfWork, due: Job) -> None:
    question = work.tx.questions.find(due.subject_id, Lock.EXCLUSIVE)
    if question is None or not question.is_open(work.now):
        return
    space, crowd = work.tx.spaces.get(question.space_id), crowds.of(work, question)
    sight = hiding.sight(question, (), work.now)
    seen = sight in (Sight.OPEN, Sight.UNTIL_ANSWERED)
    if not (seen and space.settings.alerts and crowd.figure and crowd.people >= FEWEST):
        return
    told, today = work.tx.reported.get(question.id), question.day(work.now)
    now = arrays.as_figures(crowd.figure)
    before = told.figures or _yesterday(work, question) or now
    earlier = arrays.as_values(question, before)
    if earlier is None or not crowd_record.moved_far(earlier, crowd.figure):
        if not told.figures:
            work.tx.reported.change(question.id, figures=before)
    elif told.alerted_on == today:
        tomorrow = instant(today + timedelta(1), reminders.USUAL_TIME, question.zone)
        work.tx.jobs.add(ALERT, question.id, f"after {today}", tomorrow)
    else:
        work.tx.reported.change(question.id, figures=now, alerted_on=today)
        hooks.crowd_moved(work, question)
        notice = Notice(ALERT, {"question": question.id, "before": before, "now": now})
        key = f"{ALERT}:{question.id}:{today}"
        if sight is Sight.OPEN:
            notify.to_channel(work, space, notice, key, lasts=timedelta(1))
        else:
            notify.to_forecasters(work, question.id, space, notice, key)


@for_channel(ALERT)
def for_everyone(work: UnitOfWork, space: Space, details: Details) -> Reply | None:
    question = access.find_in(work, space, details["question"])
    if question is None:
        return None
    return _worded(status.for_all(work, question), Speaker(work.now, question.zone), details)


@for_person(ALERT)
def for_forecaster(viewer: Viewer, details: Details) -> Reply | None:
    question = access.find(viewer, details["question"])
    if question is None or not viewer.person.preferences.reminders:
        return None
    off = Button("Stop these", "/settings reminders:off")
    return _worded(status.of(viewer, question), viewer.speaker, details, off)


def _worded(
    found: status.Standing, speaker: Speaker, details: Details, *more: Button
) -> Reply | None:
    question = found.question
    if found.sight is not Sight.OPEN or not question.is_open(speaker.now):
        return None
    before, now = (arrays.as_values(question, details[each]) for each in ("before", "now"))
    return view.alert(replace(found, before=before, crowd=now), speaker, more)


def _yesterday(work: UnitOfWork, question: Question) -> list[float | None] | None:
    days = [each for each in crowds.by_day(work, question) if each.day < question.day(work.now)]
    return list(days[-1].figures) if days and days[-1].people >= FEWEST else None
