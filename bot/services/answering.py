"""Giving an answer, taking it back, and looking at the crowd."""

from dataclasses import dataclass, replace

from bot.services import access, cards, crowds, reminders, sets, streaks, units
from bot.services.context import Viewer, Work
from bot.store.questions import Lock
from domain.answers import UNDO_WINDOW, Answer, Values, latest, standing
from domain.errors import Choice, DomainError
from domain.hiding import Sight, sight
from domain.questions import Question
from domain.spaces import SpaceKind


@dataclass(frozen=True)
class Recorded:
    answer: Answer
    replaced: Answer | None  # an earlier one from the same day


def own_answers(viewer: Viewer, question: Question) -> list[Answer]:
    """This person's standing answers, oldest first."""
    own = standing(question, viewer.tx.answers.to(question.id, viewer.person.id))
    return [replace(each, values=units.to_show(question, each.values)) for each in own]


def held(viewer: Viewer, question: Question) -> Answer | None:
    return latest(own_answers(viewer, question)).get(viewer.person.id)


def turnout(work: Work, question: Question) -> int:
    """How many people have an answer that stands."""
    return crowds.turnout(work, question)


def can_answer(viewer: Viewer, question: Question) -> bool:
    return question.is_open(viewer.now) and not (question.training and held(viewer, question))


def require_answerable(viewer: Viewer, question: Question) -> None:
    question.require_open(viewer.now)
    name = question.reference
    if question.training and held(viewer, question):
        raise DomainError(
            f"You have answered {name}, and a training question is answered once.",
            choices=[Choice("See it again", f"/show {name}"), Choice("Next", "/more")],
        )
    if viewer.tx.answers.peek_day(question.id, viewer.person.id) == question.day(viewer.now):
        raise DomainError(
            f"You have seen the crowd on {name}, so today's answer is final. "
            "You can change it tomorrow."
        )


def record(viewer: Viewer, question: Question, values: Values, rationale: str | None) -> Recorded:
    """Store an answer. The caller has read the question under the shared lock."""
    require_answerable(viewer, question)
    today = question.day(viewer.now)
    earlier = own_answers(viewer, question)
    replaced = next((each for each in earlier if each.day == today), None)
    day = streaks.today(viewer) if question.training else today
    if question.training:
        sets.enrol_by_answering(viewer, question)
    stored = units.to_store(question, values)
    answer = viewer.tx.answers.add(viewer.person.id, question, stored, viewer.now, rationale, day)
    if not question.training:
        reminders.plan_stale(viewer, answer)
        crowds.note_change(viewer, question)
        if not earlier:
            cards.refresh(viewer, question.id)
    return Recorded(replace(answer, values=values), replaced)


def undo(viewer: Viewer, about: Question | None, answer_id: int | None) -> tuple[Question, Answer]:
    """Take back the last forecast: of all, or on one question. A button also names its answer."""
    answer = viewer.tx.answers.last_forecast(viewer.person.id, about.id if about else None)
    if answer_id is not None and (answer is None or answer.id != answer_id):
        raise DomainError("That answer has already been taken back or replaced.")
    question = access.find(viewer, answer.question_id, Lock.SHARED) if answer else None
    if answer is None or question is None:
        raise DomainError("You have no forecast to take back. A training answer is final.")
    name = question.reference
    if not question.is_open(viewer.now) or _any_settled_since(question, answer):
        raise DomainError(f"{name} has closed or been settled, so your answer stands.")
    if viewer.now - answer.given_at > UNDO_WINDOW:
        raise DomainError(
            f"Your last forecast, on {name}, is over ten minutes old, so it stands. "
            "You can give a new one.",
            choices=[Choice(f"Answer {name}", f"/answer {name}")],
        )
    if viewer.tx.answers.peek_day(question.id, viewer.person.id) == answer.day:
        raise DomainError(f"You have seen the crowd on {name}, so that answer is final.")
    viewer.tx.answers.undo(answer.id, viewer.now)
    crowds.note_change(viewer, question)
    cards.refresh(viewer, question.id)
    return question, answer


def sight_of(viewer: Viewer, question: Question, option: int | None = None) -> Sight:
    direct = viewer.tx.spaces.get(question.space_id).kind is SpaceKind.DIRECT
    if direct and not question.training and not viewer.tx.ai.has_answered(question.id):
        return Sight.OPEN  # nobody else has answered it, so there is nothing to hide
    peeked = viewer.tx.answers.peek_day(question.id, viewer.person.id) is not None
    return sight(question, own_answers(viewer, question), viewer.now, peeked=peeked, option=option)


def peek(viewer: Viewer, question: Question) -> bool:
    """Look at the crowd. True if that cost the right to change the first day's answer."""
    if sight_of(viewer, question) is not Sight.BEHIND_BUTTON:
        return False
    viewer.tx.answers.note_peek(question.id, viewer.person.id, own_answers(viewer, question)[0].day)
    return True


def _any_settled_since(question: Question, answer: Answer) -> bool:
    """On a multi question, undoing after an option is settled would erase a known miss."""
    return any(each.entered_at > answer.given_at for each in question.standing_resolutions)
