"""The Baseline's answers. Each rests only on values that are known as it is given."""

from fractions import Fraction

from bot.core.context import UnitOfWork
from bot.features.forecasts import arrays
from bot.features.forecasts.internal import cards
from domain import bounds
from domain.answers import Points, Probabilities, Values
from domain.display.numbers import significant
from domain.people import Guest
from domain.questions import Kind, Lock, Question
from domain.series import Series, period_on, place_of
from scoring.baselines import gaussian_process
from scoring.baselines.history import WINDOW, History

FEWEST_IN_A_SERIES = 8  # unless a history was typed
_SEASONS = {"day": 7, "weekday": 5, "month": 12, "quarter": 4}


def answer(
    work: UnitOfWork,
    question: Question,
    past: History,
    ahead: float,
    threshold: float | None = None,
) -> None:
    """With `threshold`, the question is whether the value will be above it."""
    if len(past) < gaussian_process.FEWEST or not question.is_open(work.now):
        return
    made = gaussian_process.forecast(past, ahead)
    if threshold is None:
        limits = bounds.firm(question)
        points = (
            min(max(significant(each, 6), limits.low), limits.high) for each in made.quantiles()
        )
        values: Values = Points(arrays.CROWD_LEVELS, tuple(points))
    else:
        percent = round(100 * made.chance_above(threshold + _half_a_step(past)))
        chance = Fraction(min(max(percent, 1), 99), 100)
        values = Probabilities((chance, 1 - chance))
    guest = work.tx.people.enrol_guest(Guest.BASELINE, work.now)
    work.tx.answers.add(
        guest.id, question, values, work.now, f"of the last {min(len(past), WINDOW)} values"
    )
    cards.refresh(work, question.id)


def answer_series(work: UnitOfWork, series: Series) -> None:
    """Answer its open questions afresh, from the outcomes of those before them."""
    every, typed = series.terms.every, series.terms.history
    asked = [
        each
        for each in work.tx.questions.linked("series_id", series.id)
        if each.kind is Kind.NUMBER
    ]
    places = [place_of(every, period_on(every, each.day(each.opened_at))) for each in asked]
    known = (
        {places[0] - back: value for back, value in enumerate(reversed(typed), 1)} if asked else {}
    )
    for place, question in zip(places, asked, strict=True):
        earlier = sorted(each for each in known if each < place)
        if len(earlier) >= (
            gaussian_process.FEWEST if typed else FEWEST_IN_A_SERIES
        ) and question.is_open(work.now):
            past = History.of([known[each] for each in earlier], earlier, _SEASONS.get(every))
            if locked := work.tx.questions.find(question.id, Lock.SHARED):
                answer(work, locked, past, place - earlier[-1])
        if (
            question.resolved
            and (outcome := question.outcomes[0]).value is not None
            and not outcome.bound
        ):
            known[place] = outcome.value


def _half_a_step(past: History) -> float:
    """A count is above 12 only from 13, which on a smooth curve is from 12.5."""
    return next(
        (
            0.5 / 10**places
            for places in range(2)
            if (past.values.round(places) == past.values).all()
        ),
        0,
    )
