"""Starting, changing and stopping a series."""

from datetime import timedelta

from bot.core import access, log, roles
from bot.core.context import Actor
from bot.features.forecasts.internal import cards
from bot.features.groups.actions.linking import space_to_ask_in
from bot.features.groups.internal import recurrence
from domain.drafts import Draft
from domain.errors import Conflict, Invalid
from domain.questions import Lock, Question, Reference
from domain.series import EVERY, SeriesTerms


def start(
    actor: Actor,
    space_id: int,
    draft: Draft,
    every: str,
    lasts: timedelta | None = None,
    *,
    post: bool = True,
) -> Question:
    """Ask the first at once. Each closes after `lasts`, or else as its period ends."""
    space = space_to_ask_in(actor, space_id, draft)
    series = actor.tx.series.add(
        space.id, actor.person.id, SeriesTerms(_checked(every), actor.zone.key, lasts)
    )
    if (question := recurrence.open_period(actor, series, draft, since=actor.now)) is None:
        raise Invalid("That would be closed as soon as it was asked.", field="closes")
    if post:
        cards.post(actor, question, space)
    return question


def repeat(actor: Actor, reference: Reference, every: str | None) -> Question:
    """With None, stop. A question that is in no series becomes the first of one."""
    question = access.require(actor, reference, Lock.EXCLUSIVE)
    roles.require_author_or_moderator(actor, question, "change")
    series = actor.tx.series.find(question.series_id, lock=True) if question.series_id else None
    if every is None:
        if series is None:
            raise Conflict(f"{reference} does not repeat.")
        actor.tx.series.change(series, running=False)
    else:
        if question.training or question.group_id:
            raise Invalid("Only a forecast that stands alone can repeat.", field="every")
        space_to_ask_in(actor, question.space_id, Draft(question.text, question.kind))
        if series is None:
            terms = SeriesTerms(_checked(every), question.zone.key)
            series = actor.tx.series.add(question.space_id, actor.person.id, terms)
            series = actor.tx.series.change(series, last=recurrence.present(actor, series).start)
            question = actor.tx.questions.link(question.id, series_id=series.id)
        newest = actor.tx.questions.linked("series_id", series.id)[-1]
        series = actor.tx.series.change(
            series, every=_checked(every), running=True, counted_after=newest.id
        )
        recurrence.carry_on(actor, series)
    log.record(actor, question, f"set every:{every or 'off'}")
    cards.refresh(actor, actor.tx.questions.linked("series_id", series.id)[-1].id)
    return question


def _checked(every: str) -> str:
    if every not in EVERY:
        raise Invalid(
            "every: takes day, weekday, week, month, quarter or a day's name.", field="every"
        )
    return every
