"""A person's daily prompt, and their week's summary."""

from dataclasses import replace
from datetime import date, timedelta

from bot.chat import current, lists
from bot.chat.context import Viewer
from bot.chat.notices import Details, for_person
from bot.chat.parts import rows, say
from bot.core import notify
from bot.core.context import UnitOfWork
from bot.core.jobs import job, successor
from bot.features.course import views as course
from bot.features.daily import internal, views
from bot.features.daily.internal import PROMPT, WEEKLY
from bot.features.drills import drill_chat
from bot.features.drills.views import drill
from bot.features.forecasts import bare_replies, walks
from bot.features.forecasts.queries import listing
from bot.features.forecasts.views import card, nudges
from bot.features.reports.queries import selection
from bot.features.training import runs
from bot.features.training.queries import streaks
from bot.features.training.views import cards as practice_view
from bot.features.training.views.day import streak_line
from bot.messages import Block, Bold, Button, Command, Line, Reply, line
from bot.store.repositories.jobs import Job
from bot.store.repositories.outbox import Notice
from domain.filters import OPEN_FORECASTS, Filters
from domain.people import Daily
from domain.questions import closing_soonest

WEEK = timedelta(days=7)

PAUSED = "prompts-paused"
MOST_IGNORED = 14
MOST_FORECASTS = 5
# Less than a day, so that one which could not be sent never arrives beside the next.
PROMPT_LASTS = timedelta(hours=20)
HEADING = Bold("Your daily questions.")


@job(PROMPT, personal=True)
def prompt(work: UnitOfWork, due: Job) -> None:
    people = work.tx.people
    if not people.many([due.subject_id]):
        return
    person = people.get(due.subject_id, lock=True)
    daily = person.preferences.daily
    if daily is None:
        return
    day = date.fromisoformat(due.details["day"])
    if not internal.is_backlog(work, day, due.due_at, person.zone):
        account = people.identity(daily.identity_id)
        if daily.ignored >= MOST_IGNORED:
            notice = Notice(PAUSED, {"at": f"{daily.at:%H:%M}"})
            notify.to_identity(work, account, notice, f"{PAUSED}:{day}")
            daily = None
        else:
            # Monday too, for a Sunday that was lost to downtime; the key keeps it to one.
            if day.isoweekday() in (7, 1):
                sunday = day - timedelta(days=day.isoweekday() % 7)
                notify.to_identity(
                    work, account, Notice(WEEKLY), f"{WEEKLY}:{sunday}", lasts=PROMPT_LASTS
                )
            notify.to_identity(work, account, Notice(PROMPT), f"{PROMPT}:{day}", lasts=PROMPT_LASTS)
            daily = replace(daily, ignored=daily.ignored + 1)
        person = replace(person, preferences=replace(person.preferences, daily=daily))
        people.save(person)
    internal.plan_prompt(work, person, catch_up=True)


@for_person(PROMPT)
def todays_prompt(viewer: Viewer, _details: Details) -> Reply | None:
    daily = viewer.person.preferences.daily
    if daily is None:
        return None
    # A figure meant for the drill must not land on a training question, which has no undo.
    if drill_chat.is_under_way(viewer):
        reminded, looks = nudges.of(viewer, viewer.now)
        return say(
            line(HEADING, " They can wait until you have finished your drill."),
            *reminded,
            buttons=[Button("Carry on", "/drill"), Button("Train", "/train"), *looks],
        )
    if course.is_under_way(viewer):
        waiting = line(HEADING, " They can wait until you have finished your lesson.")
        return say(waiting, buttons=[Button("Carry on", "/learn"), Button("Train", "/train")])
    reply = course.with_next_lesson(viewer, _todays_questions(viewer, daily))
    return drill.with_follow_ups(viewer, reply) if viewer.person.preferences.drills else reply


@for_person(PAUSED)
def paused(viewer: Viewer, details: Details) -> Reply | None:
    if viewer.person.preferences.daily is not None:
        return None
    resume = f"/daily {details['at']}"
    return say(
        f"The last {MOST_IGNORED} daily prompts went unanswered, so I have paused them.",
        line("To resume: ", Command(resume)),
        buttons=[Button("Resume", resume)],
    )


@successor(internal.PROMPT)
def next_prompt(work: UnitOfWork, due: Job) -> None:
    for person in work.tx.people.many([due.subject_id]).values():
        internal.plan_prompt(work, person, catch_up=True)


@for_person(WEEKLY, heavy=True)
def weekly(viewer: Viewer, _details: Details) -> Reply | None:
    if not viewer.person.preferences.weekly:
        return None
    recent = selection.own_report(viewer, Filters(since=viewer.now - WEEK))
    return (
        views.week(viewer, recent, selection.own_report(viewer, Filters()))
        if recent.answers
        else None
    )


def _todays_questions(viewer: Viewer, daily: Daily) -> Reply:
    teams = listing.from_teams(viewer)
    waiting = {each.id: each for each in teams + listing.awaiting(viewer)}
    forecasts = list(waiting.values())[: min(daily.count, MOST_FORECASTS)]
    reminded, looks = nudges.of(viewer, viewer.now)
    heading = line(HEADING, f" {streak}" if (streak := streak_line(viewer)) else "")
    # The question in front of them stays current, so it leads; a bare value must not go astray.
    first = bare_replies.awaited(viewer)
    if first is None or not first.training:
        runs.begin(viewer)
    if runs.pass_over_last_prompt(viewer) == (first and first.id):
        first = None
    if first is None and streaks.trained_today(viewer) < daily.count:
        first = runs.next_question(viewer)
    first = first or next(iter(forecasts), None)
    if first is None:
        return (
            say(heading, *reminded, buttons=looks)
            if reminded
            else _nothing_new(viewer, heading, daily.count)
        )
    others = [each for each in forecasts if each.id != first.id]
    walk = [each.id for each in ([] if first.training else [first]) + others]
    walks.start_walk(viewer, walk, -1 if first.training else 0, filtered=True)
    # A forecast leads only once, or it would crowd out each day's training.
    current.show(viewer, first, awaiting=first.training)
    ways_out = [Button("Skip", f"/skip {first.reference}"), Button("Train", "/train")]
    if first.training:
        runs.note_prompt(viewer, first)
        ways_out = practice_view.ways_out(first)
    reply = card.personal(viewer, first, ways_out)
    # A team's questions come before training.
    above = [each for each in others if first.training and each in teams]
    below = [each for each in others if each not in above]
    blocks: list[Block] = [heading]
    if above:
        blocks += [
            line("Your team awaits your forecast:"),
            *(lists.entry(viewer, each) for each in above),
            line(),
        ]
    blocks += reply.body
    if below:
        blocks += [
            line(),
            line("Forecasts that await you:"),
            *(lists.entry(viewer, each) for each in below),
        ]
    blocks += [line(), *reminded] if reminded else []
    buttons = (
        rows(lists.show_buttons(above))
        + reply.buttons
        + rows(
            dict.fromkeys(
                each
                for each in [*lists.show_buttons(below), *looks]
                if each not in lists.show_buttons(above)
            )
        )
    )
    return replace(reply, body=tuple(blocks), buttons=buttons)


def _nothing_new(viewer: Viewer, heading: Line, count: int) -> Reply:
    found = viewer.tx.questions.many(listing.matching(viewer, OPEN_FORECASTS))
    if shown := closing_soonest(found)[:count]:
        return say(
            line(*heading.spans, " You have answered them all. Has anything changed your mind?"),
            *(lists.entry(viewer, question) for question in shown),
            buttons=lists.show_buttons(shown),
        )
    return say(
        line(*heading.spans, " None is open. What are you unsure about today?"),
        buttons=[Button("Ask a question", "/ask"), Button("Stop these", "/daily off")],
    )
