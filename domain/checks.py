"""The values that may be stored. They are checked on writing, so that old rows still load."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from fractions import Fraction
from itertools import pairwise

from domain import limits
from domain.answers import Points, Probabilities, Values
from domain.bounds import Bounds, firm
from domain.calendar import YEARS, day_value
from domain.characters import cite, plain
from domain.display.values import show_bounds, show_value
from domain.errors import DomainError, Invalid
from domain.questions import YES_NO, Kind, Question, Stake
from domain.resolutions import Outcome, Ruling

_LARGEST = 1e100
_TOLERANCE = Fraction(1, 10**9)  # for probabilities that were floats
_DAYS = (day_value(date(YEARS[0], 1, 1)) - 2, day_value(date(YEARS[-1] + 1, 1, 2)))


def require_answer(question: Question, values: Values, rationale: str | None) -> None:
    limits.require_length("A rationale", rationale or "", limits.RATIONALE, field="rationale")
    if isinstance(values, Points) is not question.kind.continuous:
        wanted = "percentiles" if question.kind.continuous else "probabilities"
        raise Invalid(f"{question.reference} takes {wanted}.", field="values")
    if isinstance(values, Points):
        _require_points(question, values)
    else:
        _require_probabilities(question, values)


def require_within_bounds(question: Question, values: Values) -> None:
    if isinstance(values, Points):
        require_possible(question, *values.values)


def require_possible(question: Question, *figures: float, field: str | None = None) -> None:
    low, high = _DAYS if question.kind is Kind.DATE else (-_LARGEST, _LARGEST)
    if not Bounds(low, high).holds(*figures):
        raise Invalid("That value is out of range.", field=field)
    if not firm(question).holds(*figures):
        raise Invalid(
            f"{question.reference} takes only values {show_bounds(question)}.", field=field
        )


def require_ruling(question: Question, ruling: Ruling, now: datetime) -> None:
    require_reason(ruling.details, "The details")
    if ruling.known_at and ruling.known_at > now:
        raise Invalid(
            "known: is when the outcome became known, so not in the future.", field="known"
        )
    require_outcomes(question, ruling.outcomes)


def require_outcomes(question: Question, outcomes: Sequence[Outcome]) -> None:
    options = [each.option for each in outcomes]
    if question.kind.continuous:
        fits = options == [None] and outcomes[0].value is not None
        fits = fits and not (question.training and outcomes[0].bound)
    else:
        known = set(options) <= set(range(len(question.options)))
        one_each = len(set(options)) == len(options) > 0
        fits = (
            known
            and one_each
            and not any(each.bound or each.value is not None for each in outcomes)
        )
        fits = fits and (
            question.kind is Kind.MULTI or [each.occurred for each in outcomes] == [True]
        )
    if not fits:
        raise Invalid(f"That outcome does not fit {question.reference}.", field="outcome")
    for each in outcomes:
        if each.value is not None:
            # A bound only says which side the truth is on, so it may lie past min: or max:.
            unbounded = replace(question, minimum=None, maximum=None)
            require_possible(unbounded if each.bound else question, each.value, field="outcome")


def require_reason(text: str | None, what: str = "A reason") -> None:
    limits.require_length(what, text or "", limits.DETAILS, field="reason")


def require_question(question: Question, truth: Sequence[Outcome] | None = None) -> None:
    require_text(question.text)
    if question.kind is Kind.YESNO or question.kind.continuous:
        if question.options != (YES_NO if question.kind is Kind.YESNO else ()):
            raise Invalid(f"kind:{question.kind} takes no options of its own.", field="options")
    else:
        require_options(question.options)
    require_fitting(question.kind, question.unit, question.stake)
    require_tags(question.tags)
    require_ordered(question)
    for what, text, most, key in (
        ("A unit", question.unit, limits.LABEL, "unit"),
        ("A set's name", question.set_name, limits.LABEL, "set"),
        ("The details", question.details, limits.DETAILS, "details"),
        ("A source", question.source, limits.DETAILS, "source"),
        ("A hint", question.hint, limits.DETAILS, "hint"),
        ("An explanation", question.explanation, limits.DETAILS, "explanation"),
    ):
        limits.require_length(what, text or "", most, field=key)
    if (question.hint or question.explanation) and not question.training:
        raise Invalid(
            "A hint or an explanation is for a training question, which has truth:. For a "
            "forecast, use details:.",
            field="hint" if question.hint else "explanation",
        )
    if question.training and question.closes_at:
        raise never_closes()
    if truth is not None:
        require_outcomes(question, truth)


def require_future_close(closes_at: datetime | None, now: datetime, field: str = "closes") -> None:
    if closes_at is not None and closes_at <= now:
        raise Invalid("That time has passed.", field=field)


def require_text(text: str) -> None:
    if not plain(text).strip("?"):
        raise Invalid("A question needs some wording.", field="text")
    limits.require_length("A question", text, limits.QUESTION_TEXT, field="text")


def require_options(options: Sequence[str]) -> None:
    if not limits.FEWEST_OPTIONS <= len(options) <= limits.MOST_OPTIONS:
        raise Invalid(
            f"A question can have {limits.FEWEST_OPTIONS} to {limits.MOST_OPTIONS} options, "
            f"each after a |, and this has {len(options)}.",
            field="options",
        )
    names = [plain(option) for option in options]
    for index, option in enumerate(options):
        limits.require_length("An option", option, limits.OPTION_TEXT, field="options")
        if not names[index]:
            raise Invalid("An option needs some wording.", field="options")
        if names[index] in names[:index]:
            raise Invalid(f"The option {cite(option)} is there twice.", field="options")


def require_tags(tags: Sequence[str]) -> None:
    if len(tags) > limits.MOST_TAGS:
        raise Invalid(
            f"There can be at most {limits.MOST_TAGS} tags, and this has {len(tags)}.", field="tag"
        )
    for tag in tags:
        limits.require_length("A tag", tag, limits.LABEL, field="tag")
        if not tag or "," in tag or tag != tag.lower():
            raise Invalid("A tag is in lower case, and has no comma.", field="tag")


def require_ordered(question: Question) -> None:
    low, high = question.minimum, question.maximum
    ends = [each for each in (low, high) if each is not None]
    if ends and not question.kind.continuous:
        raise Invalid("Only a number or date question takes min: and max:.", field="min")
    require_possible(replace(question, minimum=None, maximum=None), *ends, field="min")
    if low is not None and high is not None and low >= high:
        shown = [show_value(each, question) for each in ends]
        raise Invalid(
            f"min: has to be below max:, and {shown[0]} is not below {shown[1]}.", field="min"
        )


def _require_probabilities(question: Question, values: Probabilities) -> None:
    stated = {at: p for at, p in enumerate(values.each) if p is not None}
    if len(values.each) != len(question.options) or not stated:
        problem = f"{question.reference} has {len(question.options)} options."
    elif not all(Fraction(0) <= p <= 1 for p in stated.values()):
        problem = "A probability runs from 0% to 100%."
    elif question.kind is Kind.MULTI:
        if question.training or stated.keys().isdisjoint(question.settled):
            return
        problem = "A settled option takes no answer."
    elif len(stated) < len(values.each) or abs(sum(stated.values(), Fraction(-1))) > _TOLERANCE:
        problem = "Each option needs a probability, and they have to add up to 100%."
    else:
        return
    raise Invalid(problem, field="values")


def _require_points(question: Question, points: Points) -> None:
    require_possible(question, *points.values, field="values")
    if not 1 <= len(points.levels) == len(points.values) <= limits.MOST_POINTS:
        problem = f"Give 1 to {limits.MOST_POINTS} percentiles, each with a value."
    elif not all(low < high for low, high in pairwise((Fraction(0), *points.levels, Fraction(1)))):
        problem = "Percentiles have to rise, strictly between 0 and 100."
    elif any(low > high for low, high in pairwise(points.values)):
        problem = "A higher percentile cannot have a lower value."
    else:
        return
    raise Invalid(problem, field="values")


def is_yes_no(options: Sequence[str]) -> bool:
    return [plain(option) for option in options] == ["yes", "no"]


def require_fitting(kind: Kind, unit: str | None, stake: Stake | None) -> None:
    if unit and kind is not Kind.NUMBER:
        raise Invalid("Only a number question has a unit.", field="unit")
    if stake and not kind.continuous:
        raise Invalid("Only a number or date question has a stake.", field="stake")


def never_closes() -> DomainError:
    return Invalid(
        "A question with a truth: is for training and never closes. Leave out one of "
        "truth: and closes:.",
        field="closes",
    )
