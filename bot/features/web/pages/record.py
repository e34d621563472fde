"""One's own record: the charts of /score and /trend, and the answers behind each dot."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import numpy as np

from bot.core.context import Actor
from bot.features.forecasts.queries import listing
from bot.features.reports.queries import selection
from bot.features.reports.record import Record
from bot.features.reports.views import trend
from bot.features.web import reads
from bot.features.web.pages import plots
from bot.features.web.pages.frame import Page, framed
from bot.features.web.pages.plots import Mark, Plot
from bot.text.filters import read_filters
from domain.display.dates import show_day
from domain.display.values import show_percent, show_value
from domain.errors import NotFound
from domain.filters import Who
from domain.questions import Question
from scoring import chart_data, plain_words, rulers, tallies, wording
from scoring.report import build_report
from scoring.trend import periods

MOST_LISTED = 200
_HALF_UP = [(0.0, "50%"), (0.4, "70%"), (0.8, "90%"), (1.0, "100%")]
_FARTHEST = 2.5  # half-widths from a range's middle, past which a miss is drawn at the edge


def page(actor: Actor, typed: str) -> Page:
    record = _record(actor, typed)
    if not len(record):
        return framed(actor, summary=None)
    report, found = build_report(record.answers, ordinal=True), periods(record.answers)

    def link(**which: int) -> str:
        return "/me/answers?" + urlencode({**which, "q": typed})

    days = {
        place: record.time(place).astimezone(actor.zone).date()
        for place in {0, -1, *(it for each in found for it in (each.start, each.end))}
    }
    over_time = (
        chart_data.trend(trend.labelled(found, days), "", "") if len(found) > 1 else {"metrics": []}
    )
    charts = [
        _by_confidence(report.tallies, link),
        _strip(report.tallies, link),
        *(
            _trend(each, over_time["labels"], link)
            for each in over_time["metrics"]
            if each["name"] in trend.PLAIN
        ),
    ]
    return framed(
        actor,
        summary=wording.summary(report),
        findings=plain_words.findings(report),
        counts=plain_words.counts(report),
        advice=plain_words.advice(report),
        charts=[each for each in charts if each],
    )


def answers(actor: Actor, typed: str, which: str | None, at: int) -> Page:
    """`which` is band, range or period, or None for all."""
    record = _record(actor, typed)
    bands, strip = tallies.behind(record.answers) if len(record) else ([], np.zeros(0, np.intp))
    order, groups = record.answers.question_order, [np.arange(len(record))]
    if which == "period":
        groups = [
            np.flatnonzero((order[each.start] <= order) & (order <= order[each.end]))
            for each in periods(record.answers)
        ]
    elif which:
        groups = bands if which == "band" else [np.array([each]) for each in strip]
    if not 0 <= at < len(groups):
        raise NotFound("There is no such dot in your record.")
    places = groups[at][::-1][:MOST_LISTED]
    # Of a space that they have left, people keep their answers but not the questions.
    visible = {
        each.id: each for each in listing.load(actor, record.answers.question[places].tolist())
    }
    rows = [
        _row(actor, record, int(place), visible.get(int(record.answers.question[place])))
        for place in places
    ]
    return framed(actor, rows=rows, total=len(groups[at]))


def _record(actor: Actor, typed: str) -> Record:
    return selection.of(
        actor, Who.ME, read_filters(typed, reads.speaker_of(actor), "", dated=True).filters
    ).record


def _row(actor: Actor, record: Record, place: int, question: Question | None) -> Page:
    one = record.answers.take(np.array([place]))
    if one.ranged[0]:
        figures = [*one.points.values.tolist(), float(one.points.truths[0])]
        words = [show_value(each, question) if question else f"{each:,.6g}" for each in figures]
        said, hit = (
            " to ".join(dict.fromkeys((words[0], words[-2]))),
            figures[0] <= figures[-1] <= figures[-2],
        )
        outcome = f"{'Inside' if hit else 'Outside'}: {words[-1]}"
    else:
        top = int(one.options.likeliest()[0])
        hit, side = (
            bool(one.options.correct[top]),
            question.options[top] if question else "the likeliest",
        )
        said, outcome = (
            f"{show_percent(float(one.options.assigned[top]))} {side}",
            "Right" if hit else "Wrong",
        )
    gone = (
        "An imported question"
        if one.question[0] < 0
        else "A question in a space that you have left"
    )
    return {
        "number": question.reference.number if question and not question.reference.bank else None,
        "text": f"{question.reference} {question.text}" if question else gone,
        "day": show_day(record.time(place).astimezone(actor.zone).date()),
        "said": said,
        "outcome": outcome,
        "hit": hit,
    }


def _by_confidence(found: tallies.Tallies, link: Callable[..., str]) -> Plot | None:
    marks = [Mark("line", "ideal", [(0, 0.5), (1, 1)])]
    for at, each in enumerate(found.by_confidence):
        said, happened = each.expected / each.count, each.came_true / each.count
        title = f"You said {said:.0%}, and {each.came_true} of {each.count} happened"
        marks.append(Mark("dot", "own", [(2 * said - 1, happened)], title, link=link(band=at)))
    key = {"own": "Your answers", "ideal": "Just right"}
    plot = Plot(
        "How sure you were, against how often it happened",
        marks,
        _HALF_UP,
        plots.ticks(rulers.probabilities()),
        key,
    )
    return plot if found.by_confidence else None


def _strip(found: tallies.Tallies, link: Callable[..., str]) -> Plot | None:
    def height(place: float) -> float:
        return 0.5 + max(-_FARTHEST, min(place, _FARTHEST)) / (2 * _FARTHEST)

    low, high, count = height(-1), height(1), len(found.strip)
    marks = [Mark("band", "crowd", [(0, low), (1, low), (1, high), (0, high)])]
    for at, place in enumerate(found.strip):
        role, title = (
            ("truth", "Inside your range") if abs(place) <= 1 else ("own", "Outside your range")
        )
        marks.append(
            Mark("dot", role, [((at + 0.5) / count, height(place))], title, link=link(range=at))
        )
    up = [(low, "Your low"), (high, "Your high")]
    plot = Plot(
        "Where each truth fell",
        marks,
        [(0.08, "Older"), (0.92, "Newer")],
        up,
        {"truth": "Caught", "own": "Missed"},
    )
    return plot if count else None


def _trend(metric: Mapping[str, Any], labels: Sequence[str], link: Callable[..., str]) -> Plot:
    known = [(at, each) for at, each in enumerate(metric["estimates"]) if each]
    figures = [it for _, each in known for it in (each["value"], *_ends(each))]
    up = rulers.probabilities() if metric["percent"] else rulers.numbers(0, max(figures))
    xs, ideal = [(at + 0.5) / len(labels) for at in range(len(labels))], metric["ideal"]
    marks = (
        []
        if ideal is None
        else [Mark("line", "ideal", [(0, up.place(ideal)), (1, up.place(ideal))])]
    )
    for at, each in known:
        marks.append(
            Mark(
                "line", "own wide", [(xs[at], min(max(up.place(end), 0), 1)) for end in _ends(each)]
            )
        )
        marks.append(
            Mark(
                "dot",
                "own",
                [(xs[at], up.place(each["value"]))],
                f"From {labels[at]}",
                link=link(period=at),
            )
        )
    across = list(zip(xs, labels, strict=True))[:: math.ceil(len(labels) / 4)]
    about = f"{trend.PLAIN[metric['name']]}, over time. A bar shows how far luck could move its dot"
    return Plot(
        about, marks, across, plots.ticks(up), {} if ideal is None else {"ideal": "Where to be"}
    )


def _ends(estimate: Mapping[str, Any]) -> list[float]:
    return [] if estimate["low"] is None else [estimate["low"], estimate["high"]]
