"""The truth of a training question, for someone who has answered it."""

from collections.abc import Iterator

from bot.bank.records import Series
from bot.chat.context import Viewer
from bot.core.bank_loading import entry_of
from bot.features.forecasts import arrays
from bot.features.forecasts.queries import results
from bot.messages import Block, Bold, Chart, Line, line
from bot.text.echo import show_values
from domain.answers import Answer, Probabilities
from domain.display.numbers import significant
from domain.display.values import show_outcomes, show_percent, show_summary, show_value
from domain.questions import Kind, Question
from scoring import chart_data
from scoring.answers import DiscreteAnswer, RangeAnswer
from scoring.baselines import gaussian_process
from scoring.baselines.history import History
from scoring.training import is_hit


def truth(viewer: Viewer, question: Question) -> Iterator[Block]:
    yield line("Truth: ", Bold(show_outcomes(question.outcomes, question)))
    yield from _why(question)


def said(viewer: Viewer, question: Question, answer: Answer) -> str:
    """A yes/no answer is shown by the side that was picked, as the two taps gave it."""
    values = answer.values
    if not isinstance(values, Probabilities):
        return show_values(values, question, viewer.speaker)
    if question.kind is not Kind.YESNO:
        return show_summary(values, question, viewer.speaker)
    if (entry := entry_of(question)) and entry.teaching:
        return f"{show_values(values, question, viewer.speaker)} yes"
    yes, no = values.each
    side, sure = ("no", Probabilities((no, yes))) if (no or 0) > (yes or 0) else ("yes", values)
    return f"{show_values(sure, question, viewer.speaker)} {side}"


def reveal(viewer: Viewer, question: Question, answer: Answer) -> Iterator[Block]:
    """Hit or miss comes first, since a near miss can still earn points."""
    scored, earned = (None, None) if question.voided else results.own_points(viewer, question)
    if scored is not None:
        yield hit_or_miss(scored, question)
    yield line("Truth: ", Bold(show_outcomes(question.outcomes, question)))
    helped = " (with a hint)" if answer.helped else ""
    yield line("Your answer: ", Bold(said(viewer, question, answer)), helped)
    if earned is not None:
        yield points(earned, question)
        if earned > 0 and isinstance(scored, RangeAnswer) and not is_hit(scored):
            yield line("It was a near miss, so it still earns some.")
    if (entry := entry_of(question)) and entry.series and entry.year and not question.converted:
        low, middle, high = (
            show_value(significant(each, 3), question)
            for each in _baseline(entry.series, entry.year)
        )
        yield line(f"The Baseline, a simple model, would have said {middle} ({low} to {high}).")
    yield from _why(question)


def hit_or_miss(scored: DiscreteAnswer | RangeAnswer, question: Question) -> Line:
    hit = is_hit(scored)
    if isinstance(scored, RangeAnswer):
        return line(Bold("Hit." if hit else "Miss."), " ", _where_it_fell(scored, question))
    if question.kind is Kind.MULTI:
        stated = zip(scored.probabilities, scored.happened, strict=True)
        leanings = [(p > 0.5) == occurred for p, occurred in stated if p is not None and p != 0.5]
        how = f" You leaned the right way on {sum(leanings)} of {len(leanings)}."
    else:
        chance = show_percent(scored.probabilities[scored.happened.index(True)] or 0)
        how = f" You gave {chance} to {'the truth' if question.training else 'what happened'}."
    return line(Bold({True: "Hit.", False: "Miss.", None: "Neither hit nor miss."}[hit]), how)


def points(earned: float, question: Question) -> Line:
    scale = (
        "of a possible +50" if question.kind.continuous else "(higher is better; even odds earn 0)"
    )
    return line("Points: ", Bold(f"{round(earned):+}"), f" {scale}")


def chart(question: Question, answer: Answer | None) -> Chart | None:
    """A what-next question's series. What came next is drawn only for someone who has answered."""
    entry = entry_of(question)
    if entry is None or entry.series is None or entry.year is None:
        return None
    series, own = entry.series, answer and arrays.three_points(answer.values)
    shown = list(zip(series.years, series.values if answer else series.known, strict=False))
    ranges = [("You", own), ("Baseline", _baseline(entry.series, entry.year))] if own else []
    data = chart_data.series(
        series.title, entry.unit or "", shown, series.until, entry.year, ranges
    )
    return Chart("series", data, description=f"{series.title}, {shown[0][0]} to {shown[-1][0]}")


def _baseline(series: Series, year: int) -> list[float]:
    step, known = series.years[1] - series.years[0], series.known
    past = History.of(known, [each / step for each in series.years[: len(known)]])
    return [
        float(each)
        for each in gaussian_process.forecast(past, (year - series.until) / step).quantiles()
    ]


def _why(question: Question) -> Iterator[Block]:
    entry = entry_of(question)
    if entry and entry.clue:
        yield line("The clue: ", entry.clue.text)
    yield from (line(each.details) for each in question.standing_resolutions if each.details)
    if question.explanation:
        yield line(question.explanation)
    if entry and entry.sort.bearings:
        yield line(entry.sort.bearings)
    if question.source:
        yield line("Source: ", question.source)


def _where_it_fell(scored: RangeAnswer, question: Question) -> str:
    in_time = question.kind is Kind.DATE or question.unit == "year"
    under, over = ("before", "after") if in_time else ("below", "above")
    if scored.truth < scored.values[0]:
        side, chance = under, scored.levels[0]
    elif scored.truth > scored.values[-1]:
        side, chance = over, 1 - scored.levels[-1]
    else:
        return "The truth is inside your range." if len(scored.values) > 1 else "Spot on."
    what = "range" if len(scored.values) > 1 else "estimate"
    return f"The truth is {side} your {what}, which you gave a {show_percent(chance)} chance."
