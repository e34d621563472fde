"""Scores on one question, and what a training answer earns."""

import pickle
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial
from operator import itemgetter

from bot import bank
from bot.core.bank_loading import entry_of
from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays, crowd_record
from bot.features.forecasts.internal import cards, crowds
from bot.features.forecasts.internal.crowds import guests
from bot.store.repositories.base import chunks
from bot.store.repositories.scores import ScoreRow, score_rows
from domain import hiding
from domain.answers import Answer, standing
from domain.crowds import Crowd, Day
from domain.questions import Lock, Question
from domain.scores import Score, Spell
from scoring.answers import RangeAnswer
from scoring.leaderboard import shared_ranks
from scoring.training import discrete_points, range_points

RESCORE = crowds.RESCORE

Workings = dict[Score, list[Spell]]


def compute(work: UnitOfWork, question: Question) -> Workings:
    """Each forecaster's score, by person, with how it came about."""
    if not question.resolved or question.training:
        return {}
    answers = standing(question, work.tx.answers.each_to(question.id))
    return dict(_workings(question, answers, guests(work)))


def rescore(work: UnitOfWork, question: Question) -> None:
    """A popular question is left to `rescoring_steps`."""
    if not crowds.is_popular(work, question):
        work.tx.scores.replace(question, compute(work, question))


def rescoring_steps(work: UnitOfWork, question: Question) -> list[Callable[[UnitOfWork], None]]:
    """Score and summarise a popular question. Return short writes that store the result.

    The summary goes last, so its revision says that the scores are all there.
    """
    if not crowds.is_popular(work, question):
        return []
    answers = standing(question, work.tx.answers.each_to(question.id))
    crowd, days = crowds.summarise(work, question, crowds.people_only(work, answers))
    workings = _workings(question, answers, guests(work))
    return [
        *(partial(_put, question, _packed(score_rows(dict(some)))) for some in chunks(workings)),
        partial(_finish, question, crowd, days),
    ]


def plan_rescore(work: UnitOfWork, question_id: int) -> None:
    for question in work.tx.questions.many([question_id]):
        work.tx.jobs.add(RESCORE, question.id, str(question.revision), work.now)


def of(work: UnitOfWork, question: Question) -> list[Score]:
    stored = work.tx.scores.fresh(question)
    if stored and stored[0].ranked is None:
        return _with_ranks(stored, guests(work))
    return stored or list(compute(work, question))


def blind(work: UnitOfWork, question: Question) -> tuple[list[Score], Score | None]:
    """Scores from the answers given before seeing others', and the score of their crowd."""
    answers, apart = standing(question, work.tx.answers.each_to(question.id)), guests(work)
    people = hiding.blind_only(question, crowds.people_only(work, answers))
    given = people + [each for each in answers if each.person_id in apart]  # they never see others'
    return [each for each, _ in _workings(question, given, apart)], crowd_record.score(
        question, people
    )


def is_pending(work: UnitOfWork, question: Question) -> bool:
    """A job is still scoring this popular question, which is too slow to do on the spot."""
    stored = work.tx.crowds.stored(question.id)
    return stored is not None and stored.revision != question.revision


def own(work: UnitOfWork, question: Question, person_id: int) -> Score | None:
    stored = work.tx.scores.own(question, person_id)
    if (stored and stored.rank) or work.tx.crowds.stored(question.id):
        return stored
    return next((each for each in of(work, question) if each.person_id == person_id), None)


def spells(work: UnitOfWork, question: Question, own: Score) -> list[Spell]:
    return work.tx.scores.spells(question, own.person_id) or next(
        how for each, how in compute(work, question).items() if each.person_id == own.person_id
    )


def ranked(work: UnitOfWork, question: Question) -> list[tuple[int, Score]]:
    """People, best first, by relative score, so that a late answer cannot win on one easy day."""
    return sorted(
        ((each.rank, each) for each in of(work, question) if each.rank), key=itemgetter(0)
    )


def earned(question: Question, answer: Answer) -> float | None:
    """None for a number or date that a person wrote, which has no peers to set a scale."""
    scored = arrays.judged(question, answer)
    if not isinstance(scored, RangeAnswer):
        return discrete_points(scored)
    entry = entry_of(question)
    return range_points(scored, bank.peers(entry)) if entry else None


def _workings(
    question: Question, answers: list[Answer], apart: set[int]
) -> Iterator[tuple[Score, list[Spell]]]:
    people = [each for each in answers if each.person_id not in apart]
    daily = arrays.daily_scores(question, people)
    if len(people) < len(answers):
        # Apart, so that a guest's answer does not move even the last digit of anyone's score.
        joined = arrays.daily_scores(question, answers, guests=apart)
        daily |= {each: joined[each] for each in apart & joined.keys()}
        del joined
    plain = [
        Score(person_id, each.score, each.relative, each.days, each.participation)
        for person_id, each in sorted(daily.items())
    ]
    for score in _with_ranks(plain, apart):
        yield (
            score,
            [
                Spell(
                    arrays.run_values(question, run),
                    date.fromordinal(run.first_day),
                    run.days,
                    run.score,
                    run.median,
                )
                for run in daily.pop(score.person_id).runs
            ],
        )


def _with_ranks(scores: list[Score], apart: set[int]) -> list[Score]:
    people = {each.person_id: each.relative for each in scores if each.person_id not in apart}
    ranks = dict(zip(people, shared_ranks(list(people.values())), strict=True))
    return [replace(each, rank=ranks.get(each.person_id), ranked=len(people)) for each in scores]


def _packed(rows: list[ScoreRow]) -> bytes:
    """The server holds every step until the last is written."""
    return zlib.compress(pickle.dumps(rows), level=1)


def _put(question: Question, packed: bytes, work: UnitOfWork) -> None:
    if _revision(work, question) == question.revision:
        work.tx.scores.put(question, pickle.loads(zlib.decompress(packed)))


def _finish(question: Question, crowd: Crowd, days: list[Day], work: UnitOfWork) -> None:
    if (revision := _revision(work, question)) == question.revision:
        if not _is_overtaken(work, question, crowd):
            work.tx.crowds.store(question.id, crowd, days)
            cards.refresh(work, question.id)
    elif revision is not None:
        plan_rescore(work, question.id)


def _is_overtaken(work: UnitOfWork, question: Question, crowd: Crowd) -> bool:
    """Another process has stored a later summary while this one was worked out."""
    stored = work.tx.crowds.stored(question.id)
    if not (stored and stored.taken_at and crowd.taken_at):
        return False
    return stored.revision == crowd.revision and crowd.taken_at < stored.taken_at <= work.now


def _revision(work: UnitOfWork, question: Question) -> int | None:
    stored = work.tx.questions.find(question.id, Lock.SHARED)
    return stored.revision if stored else None
