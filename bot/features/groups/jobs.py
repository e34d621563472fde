"""A series' next question, and the notices that links send."""

from bot.chat import current
from bot.chat.context import Viewer
from bot.chat.notices import Details, for_channel, for_person
from bot.chat.parts import body, say, title
from bot.core import access
from bot.core.context import UnitOfWork
from bot.core.jobs import job, successor
from bot.features.forecasts.queries import positions, status
from bot.features.forecasts.views import card
from bot.features.groups.internal import recurrence
from bot.features.groups.queries import links
from bot.messages import Bold, Button, Reply, line
from bot.store.repositories.jobs import Job
from domain.display.values import show_outcomes, show_summary
from domain.questions import Question
from domain.series import PAUSES_AFTER
from domain.spaces import Space

SIGN = "sign-changed"


@job(recurrence.NEXT)
def ask_next(work: UnitOfWork, due: Job) -> None:
    if series := work.tx.series.find(due.subject_id, lock=True):
        recurrence.carry_on(work, series)


@successor(recurrence.NEXT)
def skip_period(work: UnitOfWork, due: Job) -> None:
    if series := work.tx.series.find(due.subject_id):
        recurrence.plan(work, series)


@for_person(recurrence.ASKED)
def asked(viewer: Viewer, details: Details) -> Reply | None:
    question = access.find(viewer, details["question"])
    if question is None or not question.is_open(viewer.now):
        return None
    current.prompt(viewer, question)
    return card.personal(viewer, question)


@for_channel(recurrence.PAUSED)
def paused_for_channel(work: UnitOfWork, space: Space, details: Details) -> Reply | None:
    return _paused(work, access.find_in(work, space, details["question"]))


@for_person(recurrence.PAUSED)
def paused_for_person(viewer: Viewer, details: Details) -> Reply | None:
    return _paused(viewer, access.find(viewer, details["question"]))


@for_person(SIGN)
def sign_changed(viewer: Viewer, details: Details) -> Reply | None:
    big, sign = (access.find(viewer, details[each]) for each in ("question", "sign"))
    if not (big and sign and viewer.person.preferences.reminders) or sign.indicates_id != big.id:
        return None
    position = positions.of(viewer, big)
    if details["moved"]:
        # That a hidden crowd has moved is itself hidden.
        crowd = status.of(viewer, sign).crowd
        news = crowd and f"The crowd has moved to {show_summary(crowd, sign, viewer.speaker)}."
    else:
        news = f"Resolved: {show_outcomes(sign.outcomes, sign)}." if sign.resolved else None
    if not news or not position.can_answer or position.held is None:
        return None
    current.prompt(viewer, big)
    blocks = body(
        line(*title(sign, 120).spans, " ", Bold(news)),
        line(f"That is a sign {'against' if sign.against else 'for'} ", *title(big).spans),
        f"You said {show_summary(position.held.values, big, viewer.speaker)}. Does this change "
        "your view?",
    )
    return Reply(blocks, card.answer_buttons(big), question_id=big.id)


def _paused(work: UnitOfWork, last: Question | None) -> Reply | None:
    series = links.series_of(work, last) if last else None
    if last is None or series is None or series.terms.running:
        return None
    again = Button("Start it again", f"/edit {last.reference} every:{series.terms.every}")
    return say(
        title(last),
        f"Nobody answered the last {PAUSES_AFTER}, so I have paused this series.",
        buttons=[again],
    )
