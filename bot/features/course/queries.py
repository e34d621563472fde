"""A person's own way through the course."""

from bot.core.context import Actor
from domain.calendar import start_of
from domain.course.progress import Progress


def progress(actor: Actor) -> Progress:
    return Progress(actor.tx.course.tries(actor.person.id))


def due(actor: Actor) -> list[int]:
    """A lesson that was failed on an earlier day, and one new lesson a day."""
    found, midnight = progress(actor), start_of(actor.now.astimezone(actor.zone).date(), actor.zone)
    firsts = {each.lesson: each.finished_at for each in reversed(found.tries) if each.finished_at}
    done_today = any(at >= midnight for at in firsts.values())
    return [*filter(None, (found.to_repeat(midnight), None if done_today else found.fresh))]
