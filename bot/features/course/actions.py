"""Starting a lesson, and answering its exercises."""

from dataclasses import replace

from bot.core.context import Actor
from domain.course.exercises import EXERCISES
from domain.course.progress import LESSONS, Progress, Try
from domain.errors import Choice, Conflict, NotFound


def begin(actor: Actor, lesson: int) -> Try:
    """Its figures differ from those of the last try at it."""
    if lesson not in LESSONS:
        raise NotFound(f"The lessons are numbered 1 to {len(LESSONS)}.", example="/learn all")
    course, me = actor.tx.course, actor.person.id
    last = next((each for each in reversed(course.tries(me)) if each.lesson == lesson), None)
    while True:
        new = course.begin(me, lesson)
        if last is None or new.exercises[0].text != last.exercises[0].text:
            return new


def answer(actor: Actor, try_id: int, place: int, given: float | None) -> Try:
    """None gives up on that exercise."""
    now = Progress(actor.tx.course.tries(actor.person.id)).under_way
    if now is None or (now.id, len(now.marks)) != (try_id, place):
        raise Conflict("That exercise is over.", choices=[Choice("Carry on", "/learn")])
    marks = (*now.marks, now.exercises[place].is_right(given))
    now = replace(now, marks=marks, finished_at=actor.now if len(marks) == EXERCISES else None)
    actor.tx.course.save(now)
    return now
