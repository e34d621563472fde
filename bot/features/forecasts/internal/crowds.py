"""The crowd on a question: its people, never a guest. Callers see to hiding.

A popular question has too many answers to read while somebody waits, so a job keeps a summary.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays, crowd_record
from bot.features.forecasts.arrays import days_of
from domain.answers import Answer, Values, in_crowd, latest, standing
from domain.crowds import Crowd, Day, Spread
from domain.people import Guest
from domain.positions import Position
from domain.questions import Question
from domain.scores import Score

RESCORE = "rescore"  # the job that works out both scores and summary
POPULAR = 300  # answers
RECENT = 16  # enough to name fifteen, whoever is looking
# A summary is renewed each minute, and less often once that would keep the machine busy.
PEOPLE_PER_MINUTE = 5000


@dataclass(frozen=True)
class Moves:
    figure: Values | None
    before: Values | None  # some days ago or, if it is newer than that, on its first day
    since: date | None  # that first day
    held: list[Answer]  # by everyone or, on a popular question, by those who answered last
    days: list[Day]  # only on request


def guests(work: UnitOfWork) -> set[int]:
    return set(work.tx.people.guests().values())


def people_only(work: UnitOfWork, answers: Iterable[Answer]) -> list[Answer]:
    others = guests(work)
    return [each for each in answers if each.person_id not in others]


def of(work: UnitOfWork, question: Question) -> Crowd:
    return work.tx.crowds.stored(question.id) or _summary(question, _standing(work, question))


def turnout(work: UnitOfWork, question: Question) -> int:
    """How many people have an answer that stands."""
    if stored := work.tx.crowds.stored(question.id):
        return stored.people
    if question.outcomes:
        return len(in_crowd(_standing(work, question)))
    return work.tx.answers.turnout(question.id)


def by_day(work: UnitOfWork, question: Question) -> list[Day]:
    """The crowd at the end of each day on which somebody answered."""
    return work.tx.crowds.stored_days(question.id) or days_of(question, _standing(work, question))


def with_latest(work: UnitOfWork, position: Position, most: int) -> tuple[Crowd, int, list[Answer]]:
    """Return the crowd, how many others are picked, and what the guests and then they now hold."""
    question, apart = position.question, position.guests
    stored = work.tx.crowds.stored(question.id) if position.summarised else None
    answers = [] if stored else standing(question, work.tx.answers.to(question.id))
    whole = stored or _summary(question, [each for each in answers if each.person_id not in apart])
    others = [each for each in whole.recent if each != position.person_id][:most]
    wanted = [*apart, *others]
    if stored:
        answers = standing(question, work.tx.answers.of_people(question.id, wanted))
    held = latest(answers)
    return whole, len(others), [held[each] for each in wanted if each in held]


def moves(work: UnitOfWork, question: Question, span: timedelta, *, by_day: bool = False) -> Moves:
    stored, then = work.tx.crowds.stored(question.id), work.now - span
    read = people_only(
        work,
        work.tx.answers.of_people(question.id, list(stored.recent))
        if stored
        else work.tx.answers.to(question.id),
    )
    answers, day = standing(question, read), question.day(then)
    if kept := work.tx.crowds.stored_days(question.id) if stored else None:
        # Only whole days are kept, and starting a little early misses no move.
        earlier = [each for each in kept if each.day < day]
        since = None if earlier else kept[0].day
        before = arrays.as_values(question, (earlier or kept[:1])[-1].figures)
    else:
        held = standing(question, (each for each in read if each.given_at <= then))
        since = None if held or not answers else answers[0].day
        held = held or [each for each in answers if each.day == since]
        before = _summary(question, held, since or day).figure
    figure = (stored or _summary(question, answers)).figure
    days = (kept or days_of(question, answers)) if by_day else []
    return Moves(
        figure, None if since == question.day(work.now) else before, since, in_crowd(answers), days
    )


def forecast_among_others(work: UnitOfWork, question: Question, person_id: int) -> bool:
    if not has_forecast(work, question, person_id):
        return False
    return bool(
        set(work.tx.crowds.forecasters(question.id, len(Guest) + 2)) - {person_id, *guests(work)}
    )


def has_others(work: UnitOfWork, question: Question, person_id: int) -> bool:
    """Somebody else has answered, if only a guest."""
    return bool(set(work.tx.crowds.forecasters(question.id, 2)) - {person_id})


def has_forecast(work: UnitOfWork, question: Question, person_id: int) -> bool:
    """Late answers count too."""
    return any(not each.undone_at for each in work.tx.answers.to(question.id, person_id))


def is_popular(work: UnitOfWork, question: Question) -> bool:
    if question.training:
        return False
    crowds = work.tx.crowds
    return crowds.stored(question.id) is not None or crowds.has_over(question.id, POPULAR)


def note_change(work: UnitOfWork, position: Position) -> None:
    """Have a popular question's summary renewed. All changes until then share one job."""
    if not position.popular:
        return
    gap = 60 * (1 + position.forecasters // PEOPLE_PER_MINUTE) if position.summarised else 1
    due, question_id = int(work.now.timestamp()) // gap * gap + gap, position.question.id
    # A change that was slow to be stored may have missed the job of its own time.
    while not work.tx.jobs.join(
        RESCORE, question_id, f"at {due}", datetime.fromtimestamp(due, UTC)
    ):
        due += gap


def summarise(
    work: UnitOfWork, question: Question, people: Sequence[Answer]
) -> tuple[Crowd, list[Day]]:
    """What to store, from the standing answers of people."""
    crowd, score = _summary(question, people), crowd_record.score(question, people)
    taken = replace(crowd, taken_at=work.now, revision=question.revision, score=score)
    return taken, days_of(question, people)


def score(work: UnitOfWork, question: Question) -> Score | None:
    stored = work.tx.crowds.stored(question.id)
    return stored.score if stored else crowd_record.score(question, _standing(work, question))


def _standing(work: UnitOfWork, question: Question) -> list[Answer]:
    return standing(question, people_only(work, work.tx.answers.to(question.id)))


def _summary(question: Question, answers: Sequence[Answer], on: date = date.max) -> Crowd:
    held = in_crowd(answers, on)
    newest = sorted(held, key=lambda each: each.given_at, reverse=True)[:RECENT]
    pooled = arrays.spread(held)
    spread = Spread(pooled.aleatory, pooled.epistemic, pooled.gap) if pooled else None
    plain, recent = arrays.plain_crowd(question, held), tuple(each.person_id for each in newest)
    # Lone points make no range, but are still worth showing where there is nothing else.
    figure, days = arrays.crowd(question, held) or plain, {each.day for each in held}
    return Crowd(len(held), figure, recent, spread, plain=plain, of_one_day=len(days) < 2)
