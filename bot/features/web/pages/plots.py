"""Charts as marks at places from 0 to 1, which a page draws as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from bot.features.forecasts import arrays
from bot.features.forecasts.views import history
from bot.messages import Chart
from domain.answers import Points, Probabilities, Values
from domain.display.speaker import Speaker
from domain.display.values import show_plainly
from domain.questions import Kind, Question
from scoring import rulers
from scoring.rulers import Ruler

Place = tuple[float, float]


@dataclass(frozen=True)
class Mark:
    """`shape` is line, band or dot, and `role` says whose it is."""

    shape: str
    role: str
    places: Sequence[Place]
    title: str = ""
    label: str = ""
    link: str | None = None


@dataclass(frozen=True)
class Plot:
    description: str
    marks: Sequence[Mark]
    across: Sequence[tuple[float, str]] = ()
    up: Sequence[tuple[float, str]] = ()
    key: Mapping[str, str] = field(default_factory=dict)  # a name for each role


@dataclass(frozen=True)
class Bar:
    """One forecast on a shared axis. A probability's three places are the same."""

    name: str
    words: str
    role: str
    places: Sequence[float]


@dataclass(frozen=True)
class Bars:
    rows: Sequence[Bar]
    ticks: Sequence[tuple[float, str]]
    truth: float | None
    about: str


def ruler(scale: str, values: Sequence[float]) -> Ruler:
    if scale == "probability":
        return rulers.probabilities()
    return (
        rulers.dates(min(values), max(values), most_ticks=4)
        if scale == "date"
        else rulers.numbers(min(values), max(values))
    )


def ticks(of: Ruler) -> list[tuple[float, str]]:
    return [(of.place(value), label) for value, label in of.ticks]


def points(values: Values | None, option: int) -> list[float]:
    """Low, middle and high, or nothing where the answer leaves that option out."""
    if isinstance(values, Points):
        return arrays.three_points(values) or [values.values[0]] * 3
    stated = values.each[option] if values else None
    return [] if stated is None else [float(stated)] * 3


def followed(question: Question, values: Values | None) -> int:
    """One axis holds one option: yes, or else the favourite."""
    if not isinstance(values, Probabilities) or question.kind is Kind.YESNO:
        return 0
    return max(range(len(values.each)), key=lambda at: values.each[at] or 0)


def about(question: Question, option: int) -> str:
    if question.kind.continuous:
        return "Low, best guess and high" + (f" ({question.unit})" if question.unit else "")
    return f"Chance of {'yes' if question.kind is Kind.YESNO else question.options[option]}"


def bars(
    question: Question, said: Sequence[tuple[str, str, Values]], option: int, speaker: Speaker
) -> Bars | None:
    """`said` has a name, a role and a forecast for each row."""
    rows = [
        (name, role, values, found)
        for name, role, values in said
        if (found := points(values, option))
    ]
    if not rows:
        return None
    truth = history.truth(question, option)
    axis = ruler(
        history.scale(question),
        [it for *_, found in rows for it in found] + ([] if truth is None else [truth]),
    )
    return Bars(
        [
            Bar(name, show_plainly(values, question, speaker), role, [*map(axis.place, found)])
            for name, role, values, found in rows
        ],
        ticks(axis),
        None if truth is None else axis.place(truth),
        about(question, option),
    )


def over_time(
    question: Question,
    series: Mapping[str, Sequence[tuple[date, Values | None]]],
    reasons: Sequence[tuple[date, Values, str]],
    option: int,
    until: date,
) -> Plot | None:
    """Each role's forecast holds until its next. Reasons are numbered dots."""
    held = {
        role: steps
        for role, days in series.items()
        if (
            steps := [
                (rulers.day_number(day), found)
                for day, values in days
                if (found := points(values, option))
            ]
        )
    }
    if not held:
        return None
    truth, every = (
        history.truth(question, option),
        [step for steps in held.values() for step in steps],
    )
    told = [
        (at, day, found[1], words)
        for at, (day, values, words) in enumerate(reasons, 1)
        if (found := points(values, option))
    ]
    figures = (
        [it for _, found in every for it in found]
        + [each[2] for each in told]
        + ([] if truth is None else [truth])
    )
    days = [day for day, _ in every] + [rulers.day_number(until)]
    across, up = (
        rulers.dates(min(days), max(days), most_ticks=4),
        ruler(history.scale(question), figures),
    )
    marks = []
    for role, steps in held.items():
        edges = [across.place(day - 0.5) for day, _ in steps] + [1.0]
        low, middle, high = (
            [
                (x, up.place(found[at]))
                for (_, found), span in zip(steps, pairwise(edges), strict=True)
                for x in span
            ]
            for at in range(3)
        )
        marks += [Mark("band", role, low + high[::-1])] * question.kind.continuous + [
            Mark("line", role, middle)
        ]
    if truth is not None:
        marks.append(Mark("line", "truth", [(0, up.place(truth)), (1, up.place(truth))]))
    marks += (
        Mark(
            "dot",
            "reason",
            [(across.place(rulers.day_number(day)), up.place(value))],
            words,
            str(at),
            f"#reason-{at}",
        )
        for at, day, value, words in told
    )
    names = {"crowd": "Crowd", "own": "You", "truth": "Outcome"}
    key = {role: name for role, name in names.items() if any(each.role == role for each in marks)}
    return Plot(f"{about(question, option)}, over time", marks, ticks(across), ticks(up), key)


def of_group(chart: Chart) -> Plot:
    """The same chart of a lattice or a series that the chat draws."""
    data, marks = chart.data, list[Mark]()
    count = len(data["across"])
    xs, stride = [(at + 0.5) / count for at in range(count)], math.ceil(count / 3)
    across = list(zip(xs, data["across"], strict=True))[stride // 2 :: stride]
    if chart.kind == "lattice":
        up, key = rulers.probabilities(), dict[str, str]()
        for at, each in enumerate(data["people"]):
            role, places = (
                f"level{at % 6}",
                [
                    (x, up.place(p))
                    for x, p in zip(xs, each["values"], strict=True)
                    if p is not None
                ],
            )
            marks += [
                Mark("line", role, places, each["name"]),
                *(Mark("dot", role, [it], each["name"]) for it in places),
            ]
            key |= {role: each["name"]} if each["name"] and at < 6 else {}
        return Plot(data["subtitle"], marks, across, ticks(up), key)
    up = ruler(
        data["scale"],
        [it for each in data["said"] for it in each]
        + [each for each in data["truths"] if each is not None],
    )
    for x, name, said, truth in zip(xs, data["across"], data["said"], data["truths"], strict=True):
        if places := [(x, up.place(each)) for each in said]:
            marks += [
                Mark("line", "crowd wide", places),
                Mark("dot", "crowd", [places[len(places) // 2]], name),
            ]
        marks += [] if truth is None else [Mark("dot", "truth", [(x, up.place(truth))], name)]
    return Plot(
        f"Forecast against actual. {data['subtitle']}",
        marks,
        across,
        ticks(up),
        {"crowd": "Forecast", "truth": "Actual"},
    )
