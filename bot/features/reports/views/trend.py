"""A record over time: in plain words, or with every metric."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.chat.parts import body, rows, say
from bot.features.reports.views.score import whose, with_who
from bot.messages import Bold, Button, Chart, Reply, Table, line
from domain.display.dates import show_day
from domain.filters import Who
from scoring import chart_data
from scoring.advice import Tally
from scoring.tallies import FEWEST, Tallies, better
from scoring.trend import FEWEST_FOR_INTERVAL, METRICS, QUESTIONS_PER_PERIOD, Estimate, Period
from scoring.wording import counted, figure, percent

# DB, slope and intercept swing too widely to be worth a sentence, and pinball follows the units.
_JUDGED = ("brier", "cb", "auroc", "coverage_80")
PLAIN = {"In 80% range": "Ranges that hit", "Brier score": "Percentage error"}
_MOVES = {
    True: "Getting better, by more than luck would explain.",
    False: "Getting worse, by more than luck would explain.",
    None: "No clear change yet: a difference of that size can be luck.",
}
_SIGNED = ("cb", "db")


def over_time(
    periods: Sequence[Period], days: Mapping[int, date], *, name: str, who: Who, filters: str
) -> Reply:
    """`days` are those of answers, by place: the first (0), the last (-1) and the periods' ends."""
    first, last = periods[0], periods[-1]
    questions = counted(sum(each.questions for each in periods), "question")
    about = f"{questions} in {len(periods)} periods"
    start, end = show_day(days[first.start]), show_day(days[last.end])
    heading = whose(name, who, "trend")
    heading += f": {about}, " + (f"on {end}" if start == end else f"{start} to {end}")
    chart = chart_data.trend(labelled(periods, days), f"Trend: {name}", about)
    table = tuple(
        (label, _shown(key, first), _shown(key, last))
        for key, (label, _) in METRICS.items()
        if key in first.metrics or key in last.metrics
    )
    finding, same = _finding(first, last), with_who(who, filters)
    return Reply(
        body(
            heading + (f" ({filters})." if filters else "."),
            line(Bold(finding)),
            Table(("Period", "First", "Last"), table),
            f"Each dot covers about {counted(last.questions, 'question')}, in the order answered. "
            + (
                "Its bar shows how far luck alone could move it (95%)."
                if first.questions >= FEWEST_FOR_INTERVAL
                else f"With {FEWEST_FOR_INTERVAL} it gets a bar, to show how much may be luck."
            ),
            "Short periods overstate the calibration score and ECE, and harder questions raise "
            "the Brier and log scores.",
        ),
        rows([Button("What do these mean?", f"/score {same} full")]),
        chart=Chart("trend", chart, "trend.png", f"Each metric over time. {finding}"),
    )


def in_short(
    halves: tuple[Tallies, Tallies],
    periods: Sequence[Period],
    days: Mapping[int, date],
    *,
    name: str,
    who: Who,
    filters: str,
) -> Reply:
    (early, late), questions = halves, sum(each.questions for each in periods)
    heading = f"{whose(name, who, 'trend')}: {counted(questions, 'question')}"
    heading += f" ({filters})." if filters else "."
    buttons = [Button("More figures", f"/trend {with_who(who, filters)} full")]
    sorts = {
        "Ranges caught": (early.ranges, late.ranges),
        "The likelier side happened in": (early.picks, late.picks),
    }
    compared = {
        what: (one, other)
        for what, (one, other) in sorts.items()
        if one and other and min(one.count, other.count) >= FEWEST
    }
    if not compared:
        most = max(sum(each.count for each in pair if each) for pair in sorts.values())
        needed = max(2 * FEWEST - most, 1)
        return say(
            heading,
            f"Too few to compare: it takes about {needed} more of one sort, ranges or percentages.",
            buttons=buttons,
        )
    lines = [
        f"{what} {_of(one)} at first, and {_of(other)} lately."
        for what, (one, other) in compared.items()
    ]
    moves = {better(*pair) for pair in compared.values()} - {None}
    finding = (
        _MOVES[moves.pop()]
        if len(moves) == 1
        else _MOVES[None]
        if not moves
        else "One is better, and one worse."
    )
    about = "The dashed line is where to be"
    chart = chart_data.trend(labelled(periods, days), f"Trend: {name}", about)
    chart["metrics"] = [
        each | {"name": PLAIN[each["name"]]} for each in chart["metrics"] if each["name"] in PLAIN
    ]
    picture = (
        Chart("trend", chart, "trend.png", finding)
        if chart["metrics"] and len(periods) > 2
        else None
    )
    key = "In the chart, each bar shows how far luck alone could move its dot." if picture else None
    return Reply(body(heading, line(Bold(finding)), *lines, key), rows(buttons), chart=picture)


def _of(tally: Tally) -> str:
    return f"{tally.came_true:,} of {tally.count:,} (about {round(tally.expected):,} is right)"


def labelled(periods: Sequence[Period], days: Mapping[int, date]) -> list[tuple[str, Period]]:
    places = [periods[0].start, *(each.end for each in periods[1:])]
    return [(_short(days[place], days), each) for place, each in zip(places, periods, strict=True)]


def too_short(questions: int, filters: str) -> Reply:
    matching = f" ({filters})" if filters else ""
    return say(
        f"A trend needs at least 2 resolved questions, and there {'is' if questions else 'are'} "
        f"{questions or 'none'} so far{matching}.",
        buttons=[Button("Train", "/train"), Button("Open questions", "/questions")],
    )


def _finding(first: Period, last: Period) -> str:
    """Name a change only where the two intervals do not overlap."""
    changes = []
    # Resampling a handful of questions gives intervals too narrow to conclude from.
    for key in _JUDGED if first.questions >= QUESTIONS_PER_PERIOD else ():
        before, after = first.metrics.get(key), last.metrics.get(key)
        if before and after and (_below(before, after) or _below(after, before)):
            name, ideal = METRICS[key]
            nearer = abs(after.value - ideal) < abs(before.value - ideal)
            changes.append(f"{name} is {'better' if nearer else 'worse'}")
    if not changes:
        return "No clear change yet between the first period and the last."
    return f"Since the first period: {'; '.join(changes)}."


def _below(one: Estimate, other: Estimate) -> bool:
    return one.high is not None and other.low is not None and one.high < other.low


def _shown(key: str, period: Period) -> str:
    if key not in period.metrics:
        return "-"
    value = period.metrics[key].value
    if key == "coverage_80":
        return percent(value)
    if abs(value) >= 10_000:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
    return figure(value, 0 if abs(value) >= 100 else 2, signed=key in _SIGNED)


def _short(day: date, days: Mapping[int, date]) -> str:
    number, month, year = show_day(day).split()
    return f"{number} {month}" if days[0].year == days[-1].year else f"{month} {year}"
