"""Loading a group, and making the changes that follow from another question's outcome."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.core import log
from bot.core.context import UnitOfWork
from bot.features.forecasts.internal import outcomes, queue, reminders, reopening
from domain.groups import Group, Held, Members
from domain.questions import Lock, Question


def load(work: UnitOfWork, group: Group, *, lock: bool = False) -> Members:
    ids, questions = group.terms.members, work.tx.questions
    found = [questions.find(each, Lock.EXCLUSIVE) for each in ids] if lock else questions.many(ids)
    condition = questions.find(group.condition_id) if group.condition_id else None
    return Members(group, {ids.index(each.id): each for each in found if each}, condition)


def of(work: UnitOfWork, question: Question, *, lock: bool = False) -> Members | None:
    if question.group_id is None:
        return None
    return load(work, work.tx.groups.where(id=question.group_id, lock=lock)[0], lock=lock)


def depending_on(work: UnitOfWork, condition: Question, *, lock: bool = False) -> list[Members]:
    groups = (
        work.tx.groups.where(condition_id=condition.id, lock=lock) if condition.depended_on else []
    )
    return [found for each in groups if (found := load(work, each, lock=lock)).at]


@dataclass
class Consequences:
    """Announcing a change sets off those that follow from it, so it waits until all are stored."""

    work: UnitOfWork
    _news: list[tuple[int, str, dict[str, Any]]] = field(default_factory=list)

    def resolve(self, question: Question, held: Held, was: int | None = None) -> Question:
        work = self.work
        question = work.tx.questions.resolve(
            question.id,
            held.outcomes,
            known_at=held.known_at,
            entered_at=work.now,
            resolver_id=held.resolver_id,
            details=held.details,
        )
        queue.overtake(work, question, held.outcomes)
        self._log(question, f"resolved {outcomes.in_words(question, held.outcomes)}", held.details)
        return self._tell(
            question, outcomes.RESOLVED, resolution=question.resolutions[-1].id, was=was
        )

    def reverse(self, question: Question, why: str) -> Question:
        wrong = [each.id for each in question.standing_resolutions]
        question = outcomes.take_back(self.work, question, wrong)
        reminders.plan_question(self.work, question)
        self._log(question, "unresolved", why)
        return self._tell(question, outcomes.REVERSED, resolutions=wrong, was_void=False, why=why)

    def void(self, question: Question, why: str) -> Question:
        shown = reopening.still_shown(self.work, question)
        question = self.work.tx.questions.save(replace(shown, voided_at=self.work.now))
        queue.overtake(self.work, question)
        self._log(question, "voided", why)
        return self._tell(question, outcomes.VOIDED, why=why)

    def restore(self, question: Question, why: str) -> Question:
        question = outcomes.restore(self.work, question)
        reminders.plan_question(self.work, question)
        self._log(question, "restored", why)
        return self._tell(question, outcomes.REVERSED, resolutions=[], was_void=True, why=why)

    def announce(self) -> None:
        for question_id, news, details in self._news:
            question = self.work.tx.questions.get(question_id)
            outcomes.announce(self.work, question, news, **details)

    def _log(self, question: Question, what: str, why: str | None) -> None:
        log.record_automatic(self.work, "link", question, what, why)

    def _tell(self, question: Question, news: str, **details: Any) -> Question:
        # The channel hears of it with its cause. A held outcome is news of its own, with scores.
        quiet = news != outcomes.RESOLVED or question.resolutions[-1].resolver_id is None
        self._news.append(
            (question.id, news, {**details, "channel_told": quiet, "revision": question.revision})
        )
        return question
