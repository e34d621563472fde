"""Correcting the AI's forecast by its model's own record, once that supports it."""

from bot.services import arrays, correcting
from bot.services.context import Work
from domain.answers import Answer, Points, Values, standing
from domain.questions import Kind, Question
from scoring.answers import Answer as Judged
from scoring.correcting import earning

MOST = 2 * earning.FEWEST


def record(work: Work, model: str, like: Question) -> list[Judged]:
    """Its raw figures: a fit on those that it gave would undo the correction that they hold."""
    alike = [kind for kind in Kind if kind.continuous == like.kind.continuous]
    opinions = work.tx.ai.first_forecasts(model, alike, MOST)
    if len(opinions) < earning.FEWEST:
        return []
    questions = work.tx.questions.many([each.question_id for each in opinions])
    by_id = {each.id: each for each in questions if each.resolved}
    judged: list[Judged] = []
    for opinion in opinions:
        if (question := by_id.get(opinion.question_id)) and opinion.raw:
            at = opinion.made_at
            raw = Answer(opinion.id, 0, question.id, at, question.day(at), opinion.raw)
            judged += [arrays.judged(question, each) for each in standing(question, [raw])]
    return judged


def correct(question: Question, raw: Values, past: list[Judged]) -> Values:
    if not past:
        return raw
    if isinstance(raw, Points):
        stretch = earning.for_ranges(past) if raw.values[0] < raw.values[-1] else None
        if stretch is None:
            return raw
        return correcting.moved_points(raw, stretch.points(raw.levels, raw.values), question)
    curve = earning.for_probabilities(past)
    return correcting.bent_probabilities(raw, curve, question.kind) if curve else raw
