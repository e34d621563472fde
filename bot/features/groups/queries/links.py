"""What a question is linked to. It is all in one space, and none of it is anyone's answer."""

from bot.core.context import UnitOfWork
from bot.features.groups.internal import lattices, members
from domain.groups import Members
from domain.questions import Question
from domain.series import Series


def group_of(work: UnitOfWork, question: Question) -> Members | None:
    return members.of(work, question)


def conditionals(work: UnitOfWork, question: Question) -> list[Members]:
    """Those that have this question as their condition."""
    return members.depending_on(work, question)


def splits(work: UnitOfWork, question: Question) -> list[Members]:
    """Those that ask this very question under a condition."""
    groups = work.tx.groups.where(about_id=question.id) if question.depended_on else []
    return [found for each in groups if (found := members.load(work, each)).at]


def bigger(work: UnitOfWork, sign: Question) -> Question | None:
    return work.tx.questions.find(sign.indicates_id) if sign.indicates_id else None


def signs(work: UnitOfWork, question: Question) -> list[Question]:
    return work.tx.questions.linked("indicates_id", question.id) if question.depended_on else []


def series_of(work: UnitOfWork, question: Question) -> Series | None:
    return work.tx.series.find(question.series_id) if question.series_id else None


def settled_by(work: UnitOfWork, question: Question) -> list[Question]:
    """The positions of its lattice whose outcomes follow from its own."""
    found = members.of(work, question)
    if found is None or found.group.terms.lattice is None:
        return []
    return [
        each
        for each in found.questions
        if each.resolved and lattices.is_implied(found, each)
        if [it.id for it in lattices.sources(found, each)][:1] == [question.id]
    ]
