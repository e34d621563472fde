"""The probabilities under which a decision is weighed, as far as hiding lets one see them."""

from dataclasses import dataclass

from bot.core.context import Actor
from bot.features.forecasts.queries import positions
from bot.features.reports import rounding
from bot.features.reports.queries import correcting
from domain.answers import Points, Probabilities, Values
from domain.filters import Filters
from domain.hiding import Sight
from domain.questions import Question
from scoring.ranges import level_at

Chances = tuple[float, ...]


@dataclass(frozen=True)
class Threshold:
    """The first payoff is for a truth above `value` or, without `above`, at or below it."""

    value: float
    above: bool


@dataclass(frozen=True)
class Beliefs:
    """Each is None where it does not exist, may not be seen, or leaves an option unstated."""

    own: Chances | None
    corrected: Chances | None
    crowd: Chances | None
    sight: Sight
    first_said: Values | None  # if one's own answer is already a correction
    correction: tuple[Values, Values] | None  # what was said, and what it would become


def beliefs(actor: Actor, question: Question, threshold: Threshold | None = None) -> Beliefs:
    """A number or date question needs a `threshold`, which gives it two sides."""
    position = positions.of(actor, question)
    held, crowd = position.held, None
    corrected: Values | None = None
    correction: tuple[Values, Values] | None = None
    if held is not None and isinstance(said := held.uncorrected, Probabilities):
        result = correcting.correct_probabilities(actor, question, said, Filters())
        corrected = result.values if result.correction else None
        correction = (said, result.values) if result.values != held.values else None
    elif (
        held is not None
        and isinstance(said := held.uncorrected, Points)
        and len(set(said.values)) > 1
    ):
        bounds = rounding.bounds_for(question, said, actor.now)
        corrected = correcting.correct_range(actor, question, said, bounds, Filters()).values
        correction = (said, corrected) if corrected != held.values else None
    if position.sight() is Sight.OPEN:
        everyone = positions.crowd(actor, position)
        crowd = everyone.figure if everyone.people > bool(held) else None
    own, bent, theirs = (
        _chances(each, question, threshold)
        for each in (held.values if held else None, corrected, crowd)
    )
    return Beliefs(
        own, bent, theirs, position.sight(), held.first_said if held else None, correction
    )


def _chances(
    values: Values | None, question: Question, threshold: Threshold | None
) -> Chances | None:
    """A settled option of a multi question counts as it turned out."""
    if isinstance(values, Points) and threshold:
        if (below := level_at(values.levels, values.values, threshold.value)) is None:
            return None
        return (1 - below, below) if threshold.above else (below, 1 - below)
    if not isinstance(values, Probabilities):
        return None
    each = [question.settled.get(option, p) for option, p in enumerate(values.each)]
    return None if None in each else tuple(float(p or 0) for p in each)
