"""When the Baseline answers a series."""

from bot.core import hooks
from bot.core.context import UnitOfWork
from bot.features.baseline import internal
from domain.questions import Question


@hooks.question_asked.connect
def answer_the_next(work: UnitOfWork, question: Question) -> None:
    if question.series_id and (series := work.tx.series.find(question.series_id)):
        internal.answer_series(work, series)


@hooks.outcome_changed.connect
def take_in_outcome(work: UnitOfWork, question: Question, _news: str) -> None:
    answer_the_next(work, question)
