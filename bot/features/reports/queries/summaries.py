"""How a team's resolved forecasts turned out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean, median

from bot.core.context import Actor, UnitOfWork
from bot.features.forecasts import arrays, crowd_record
from bot.features.forecasts.internal import crowds, scores
from bot.features.reports.queries import selection
from domain.answers import Points, Values
from domain.filters import Filters
from domain.naming import name_of
from domain.people import Guest
from domain.questions import Kind, Question
from domain.resolutions import Bound
from domain.spaces import Space
from scoring.crowd import tail
from scoring.leaderboard import is_clearly_ahead, standings

SURPRISING = 0.35  # the chance given to what happened, or less
_OUTSIDE = 0.2  # the chance of missing P10 to P90
_A_CALL = 0.6


@dataclass(frozen=True)
class Result:
    question: Question
    first: Values  # the crowd at the end of its first day
    held: Values
    last: Values

    @property
    def truth(self) -> float | None:
        return self.question.outcomes[0].value

    @property
    def calls(self) -> list[tuple[float, bool]]:
        """Each side that the crowd favoured: its chance, and whether it came true."""
        if isinstance(self.held, Points):
            return []
        occurred = {each.option for each in self.question.outcomes if each.occurred}
        sides = [(float(p), at in occurred) for at, p in enumerate(self.held.each) if p is not None]
        if self.question.kind is Kind.MULTI:
            return [max((p, right), (1 - p, not right)) for p, right in sides]
        return [max(sides)]

    @property
    def surprise(self) -> float | None:
        """The chance that the crowd gave to what happened, if that was small."""
        if isinstance(self.held, Points):
            points, truth = arrays.three_points(self.held), self.truth
            chance = (
                tail(points, truth)
                if points and truth is not None and self._is_telling(points)
                else 1
            )
            return chance if chance < _OUTSIDE else None
        chance = min((1 - p for p, right in self.calls if not right), default=1)
        return chance if chance <= SURPRISING else None

    def _is_telling(self, points: Sequence[float]) -> bool:
        """An outcome of "over 50" is no surprise to someone who expected 100."""
        outcome = self.question.outcomes[0]
        return not outcome.bound or (outcome.bound is Bound.ABOVE) == (
            (outcome.value or 0) > points[1]
        )


@dataclass(frozen=True)
class Lean:
    calls: int  # of 60% or more
    said: float
    right: int
    ranges: int
    inside: int
    numbers: int
    higher: int  # numbers that came in above the middle estimate
    dates: int
    days_late: float  # the median


@dataclass(frozen=True)
class Summary:
    space: Space
    results: list[Result]  # newest first
    lean: Lean
    leader: str | None
    clearly: bool = False
    # The team's score less the Baseline's, on each question that it forecast. Below 0 is a win.
    against_baseline: Sequence[float] = ()

    @property
    def surprises(self) -> list[Result]:
        found = [each for each in self.results if each.surprise is not None]
        return sorted(found, key=lambda each: each.surprise or 0)


def of(actor: Actor, filters: Filters, *, fewest: int = 1) -> Summary:
    """It holds nothing that other members may not see, and no crowd of under `fewest`."""
    space = selection.shared_space(actor, filters)
    ids = actor.tx.search.resolved([space.id], filters, actor.now)[::-1]
    found = (_result(actor, each, fewest) for each in actor.tx.questions.many(ids) if each.resolved)
    results = list(islice(filter(None, found), filters.last))
    scored = [
        {it.person_id: it for it in scores.of(actor, each.question) if it.rank} for each in results
    ]
    ranking = standings(scored)
    against = _against_baseline(actor, results)
    if not ranking or ranking[1].rank == 1:
        return Summary(space, results, _lean(results), None, against_baseline=against)
    best = ranking[0].forecaster
    relatives = [each[best].relative for each in scored if best in each and len(each) > 1]
    leader = name_of(actor.tx.people.get(best), space, None)
    return Summary(
        space, results, _lean(results), leader, is_clearly_ahead(relatives, len(ranking)), against
    )


def _against_baseline(work: UnitOfWork, results: Sequence[Result]) -> list[float]:
    baseline = work.tx.people.guests().get(Guest.BASELINE)
    return [
        team.score - model.score
        for each in (results if baseline else ())
        for model in scores.of(work, each.question)
        if model.person_id == baseline and (team := crowds.score(work, each.question))
    ]


def _result(work: UnitOfWork, question: Question, fewest: int) -> Result | None:
    days = [each for each in crowds.by_day(work, question) if fewest < 2 or each.people >= fewest]
    figures = [it for each in days if (it := arrays.as_values(question, each.figures))]
    if not figures:
        return None
    held = crowd_record.held_over_time(question, days) or figures[-1]
    return Result(question, figures[0], held, figures[-1])


def _lean(results: Sequence[Result]) -> Lean:
    calls = [call for each in results for call in each.calls if call[0] >= _A_CALL]
    ranges = [
        (each.question.kind, points, each.truth)
        for each in results
        if (points := arrays.three_points(each.held)) and each.truth is not None
        if not each.question.outcomes[0].bound
    ]
    numbers = [truth - points[1] for kind, points, truth in ranges if kind is Kind.NUMBER]
    dates = [truth - points[1] for kind, points, truth in ranges if kind is Kind.DATE]
    return Lean(
        calls=len(calls),
        said=fmean(p for p, _ in calls) if calls else 0,
        right=sum(right for _, right in calls),
        ranges=len(ranges),
        inside=sum(points[0] <= truth <= points[2] for _, points, truth in ranges),
        numbers=len(numbers),
        higher=sum(each > 0 for each in numbers),
        dates=len(dates),
        days_late=median(dates) if dates else 0,
    )
