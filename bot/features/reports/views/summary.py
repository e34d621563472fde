"""A team's record in plain words, as a message and as a page to forward."""

import math
from collections.abc import Iterator, Sequence

from bot.chat import lists
from bot.chat.context import Viewer
from bot.chat.parts import rows, say, title
from bot.features.forecasts import arrays
from bot.features.reports.queries.summaries import Lean, Result, Summary
from bot.messages import Audience, Block, Bold, Button, Chart, Reply, line
from domain.answers import Points, Values
from domain.characters import shorten
from domain.display.dates import show_day
from domain.display.numbers import significant
from domain.display.values import is_year, show_outcomes, show_percent, show_value
from domain.questions import Kind, Question
from scoring import chart_data
from scoring.leaderboard import is_clearly_ahead
from scoring.wording import counted

MOST_SURPRISES = 5
FEW = 10  # below this many results, luck can explain any lean
BEST = "Who forecasts best"
EACH = "Each question, newest first"
KEY = "The team's figure on its first day, held over time, and last. For a range, its middle."


def reply(viewer: Viewer, found: Summary, typed: str, page: str | None, *, post: bool) -> Reply:
    name, results = f"How {found.space.name} has forecast", found.results
    about = counted(len(results), "resolved question") + (f" ({typed})" if typed else "")
    if not results:
        return say(
            f"Nothing that {found.space.name} has forecast is resolved yet"
            + (f" ({typed})." if typed else "."),
            buttons=[Button("What we expect", "/status")],
            audience=Audience.QUIET,
        )
    again = f"/summary {typed}".strip()
    number = lists.page_number(page, len(results), again)
    parts = sections(found)
    blocks: list[Block] = [line(Bold(name), f": {about}.")]
    for heading, sentences in [*(parts if page is None else ()), (EACH, [KEY])]:
        blocks += [line(), line(Bold(heading)), *map(line, sentences)]
    for each in results[(number - 1) * lists.PAGE : number * lists.PAGE]:
        first, held, last, outcome = cells(each)
        blocks.append(title(each.question, lists.TEXT_SHOWN))
        blocks.append(line(f"First {first} · over time {held} · last {last} → ", Bold(outcome)))
    table = [
        ("Question", "First", "Over time", "Last", "Outcome"),
        *((f"{each.question.reference} {each.question.text}", *cells(each)) for each in results),
    ]
    today = show_day(viewer.now.astimezone(viewer.zone).date())
    data = chart_data.summary_page(name, f"{about}, as of {today}", [*parts, (EACH, [KEY])], table)
    buttons = lists.pager(again, number, len(results))
    if not post and not viewer.in_group and viewer.here.id == found.space.id:
        buttons.append(Button("Post it", f"{again} post"))
    return Reply(
        tuple(blocks),
        rows(buttons),
        chart=Chart("summary_page", data, "summary.pdf", name) if page is None else None,
        audience=Audience.EVERYONE if post else Audience.QUIET,
    )


def sections(found: Summary) -> list[tuple[str, list[str]]]:
    surprises = [_surprise(each) for each in found.surprises[:MOST_SURPRISES]]
    if found.leader and found.clearly:
        best = f"{found.leader} has forecast best, by more than luck would explain."
    else:
        best = "It is too early to say." + (
            f" {found.leader} leads so far." if found.leader else ""
        )
    return [
        ("Biggest surprises", surprises or ["None: nothing happened that we thought unlikely."]),
        ("How we lean", list(_lean(found.lean))),
        *(
            [("Against the Baseline", [_baseline(found.against_baseline)])]
            if found.against_baseline
            else []
        ),
        (BEST, [best]),
    ]


def _baseline(gaps: Sequence[float]) -> str:
    wins, ahead = sum(each < 0 for each in gaps), sum(gaps) < 0
    verdict = "We beat the Baseline" if ahead else "We did not beat the Baseline"
    sure = is_clearly_ahead([each if ahead else -each for each in gaps], 2)
    luck = "That is more than luck would explain." if sure else "That could still be luck."
    return (
        f"{verdict}, a simple model: we did better on {wins:,} of "
        f"{counted(len(gaps), 'question')}. {luck}"
    )


def _surprise(each: Result) -> str:
    question, held = each.question, _brief(each.held, each.question)
    if points := arrays.three_points(each.held):
        held = f"{_value(points[0], question)} to {_value(points[2], question)}"
    outcome = show_outcomes(question.outcomes, question)
    return (
        f"{question.reference} {shorten(question.text, 80)} We expected {held}. Outcome: {outcome}."
    )


def _lean(lean: Lean) -> Iterator[str]:
    if lean.calls:
        said, rate = (f"{each:.0%}" for each in (lean.said, lean.right / lean.calls))
        count = f"{lean.right:,} of {lean.calls:,}"
        yield f"What we called {said} happened {rate} of the time ({count})."
    if lean.ranges:
        count = f"{lean.inside:,} of {counted(lean.ranges, 'outcome')}"
        yield f"Our ranges held {count}. The aim is 8 in 10."
    if lean.numbers:
        count = f"{lean.higher:,} of {counted(lean.numbers, 'number')}"
        yield f"{count} came in above our middle estimate."
    if lean.dates:
        days = round(lean.days_late)
        how = (
            f"{counted(abs(days), 'day')} {'late' if days > 0 else 'early'}" if days else "on time"
        )
        yield f"Dates ran {how}, typically ({counted(lean.dates, 'date')})."
    if lean.calls + lean.ranges < FEW:
        yield "That is too few results to be sure of a lean."


def cells(each: Result) -> tuple[str, ...]:
    question = each.question
    figures = (_brief(it, question) for it in (each.first, each.held, each.last))
    return *figures, show_outcomes(question.outcomes, question)


def _brief(values: Values, question: Question) -> str:
    """For a choice, the chance of the option that won."""
    if isinstance(values, Points):
        return _value(values.values[len(values.values) // 2], question)
    stated = {at: show_percent(p) for at, p in enumerate(values.each) if p is not None}
    if question.kind is Kind.YESNO:
        return stated[0]
    if question.kind is Kind.MULTI:
        return ", ".join(f"{p} {shorten(question.options[at], 20)}" for at, p in stated.items())
    winner = next(each.option or 0 for each in question.outcomes if each.occurred)
    return f"{stated[winner]} {shorten(question.options[winner], 20)}"


def _value(value: float, question: Question) -> str:
    if question.kind is Kind.DATE:
        return show_value(math.floor(value + 1e-6), question)
    return show_value(round(value) if is_year(question) else significant(value, 3), question)
