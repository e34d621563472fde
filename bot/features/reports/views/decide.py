"""A decision, weighed under one's own, one's corrected and the crowd's probabilities."""

from collections.abc import Iterator, Sequence

import numpy as np

from bot.chat.context import Viewer
from bot.chat.parts import say, title
from bot.features.forecasts.queries import positions, status
from bot.features.forecasts.views import crowd
from bot.features.reports.grammar.payoffs import Action
from bot.features.reports.queries.deciding import Beliefs, Chances
from bot.messages import Block, Bold, Button, Reply, Table, line
from bot.text.echo import show_values
from domain.characters import listed, shorten
from domain.display.values import show_percent, show_summary
from domain.hiding import Sight
from domain.questions import Kind, Question, letter
from scoring.correcting.choosing import FEWEST
from scoring.decisions import BreakEven, best_actions, break_evens, expected_values
from scoring.wording import percent

OWN, CORRECTED, CROWD = "Yours", "Corrected", "Crowd"
_WHOSE = {OWN: "your answer", CORRECTED: "your corrected answer", CROWD: "the crowd"}
_SCALES = ((1e12, "T"), (1e9, "B"), (1e6, "M"))


def weighed(
    viewer: Viewer, question: Question, sides: Question, actions: Sequence[Action], held: Beliefs
) -> Reply:
    """`sides` is the question or, for a number or a date, the two sides of its threshold."""
    named = ((OWN, held.own), (CORRECTED, held.corrected), (CROWD, held.crowd))
    views = {name: chances for name, chances in named if chances is not None}
    payoffs = [each.payoffs for each in actions]
    best = {
        name: [actions[each].name for each in best_actions(expected_values(payoffs, chances))]
        for name, chances in views.items()
    }
    buttons = crowd.button(positions.of(viewer, question))
    if held.own is None and positions.of(viewer, question).can_answer:
        buttons.append(Button(f"Answer {question.reference}", f"/answer {question.reference}"))
    return say(
        title(question, 120),
        *_findings(best),
        *(
            block
            for name in views
            for block in _values(sides, actions, name, views[name], sided=sides is not question)
        ),
        *_break_evens(sides, actions, next(iter(views.values()), None)),
        _corrected_once(viewer, question, held),
        *_missing(question, held),
        buttons=buttons,
    )


def branch_figures(viewer: Viewer, branches: Sequence[tuple[str, Question]]) -> Iterator[Block]:
    found = [(label, status.of(viewer, each)) for label, each in branches]
    for name, figures in (
        ("You", [each.mine for _, each in found]),
        (CROWD, [each.crowd for _, each in found]),
    ):
        said = [
            f"{show_summary(values, each.question, viewer.speaker)} {label}"
            for values, (label, each) in zip(figures, found, strict=True)
            if values
        ]
        yield from [line(f"{name}: ", Bold(", ".join(said)))] if said else ()


def compared(
    question: Question,
    sides: Question,
    branches: Sequence[tuple[str, Beliefs]],
    actions: Sequence[Action],
) -> Reply:
    """Each choice is weighed by the forecast for its own branch."""
    names = [
        f"{each.name} ({label})" if each.name else label
        for each, (label, _) in zip(actions, branches, strict=True)
    ]
    best, tables = {}, list[Block]()
    for whose, field in ((OWN, "own"), (CORRECTED, "corrected"), (CROWD, "crowd")):
        chances = [getattr(held, field) for _, held in branches]
        if None not in chances:
            values = [
                expected_values([each.payoffs], p)[0]
                for each, p in zip(actions, chances, strict=True)
            ]
            best[whose] = [names[each] for each in best_actions(np.array(values))]
            cells = zip(names, chances, values, strict=True)
            tables += [
                line(
                    Bold(whose),
                    f": the chance of {shorten(sides.options[0]).lower()}, and what each pays on "
                    "average:",
                ),
                Table(
                    (),
                    tuple(
                        (shorten(name, 20), show_percent(p[0]), _amount(value))
                        for name, p, value in cells
                    ),
                ),
            ]
    return say(
        title(question, 120),
        *_findings(best),
        *tables,
        None if OWN in best else "Answer every branch to weigh them by your own figures.",
        "This takes the difference between the branches to be caused by the choice."
        if best
        else None,
    )


def _findings(best: dict[str, list[str]]) -> Iterator[Block]:
    if not best:
        return
    (first, chosen), *others = best.items()
    tie = " (a tie)" if len(chosen) > 1 else ""
    yield line(Bold(f"Best by {_WHOSE[first]}: {listed(chosen)}{tie}."))
    for name, each in others:
        if each != chosen and name == CORRECTED:
            yield line(Bold(f"Your bias flips this decision: corrected, it is {listed(each)}."))
        elif each != chosen:
            yield line(f"By the crowd it is {listed(each)}.")
    if others and all(each == chosen for _, each in others):
        yield line(f"It is the same by {listed((_WHOSE[name] for name, _ in others), 'and')}.")


def _values(
    question: Question, actions: Sequence[Action], name: str, chances: Chances, *, sided: bool
) -> Iterator[Block]:
    if sided:
        stated = f"{percent(chances[0])} {question.options[0]}"
    elif question.kind is Kind.YESNO:
        stated = show_percent(chances[0])
    else:
        stated = ", ".join(f"{letter(at)} {show_percent(p)}" for at, p in enumerate(chances))
    values = expected_values([each.payoffs for each in actions], chances)
    yield line(Bold(name), f" ({stated}), what each pays on average:")
    pairs = zip(actions, values, strict=True)
    yield Table((), tuple((shorten(each.name, 18), _amount(value)) for each, value in pairs))


def _break_evens(
    question: Question, actions: Sequence[Action], chances: Chances | None
) -> Iterator[str]:
    """With several options, each is moved in turn while the others keep their proportions."""
    payoffs = [each.payoffs for each in actions]
    if question.kind is Kind.MULTI:
        return

    def worded(point: BreakEven, of: str) -> str:
        above, below = actions[point.above].name, actions[point.below].name
        at = f"{point.probability * 100:.4g}%"
        return f"Break-even: {at} {of}. Above that, {above}; below it, {below}."

    if len(question.options) == 2:
        first = "yes" if question.kind is Kind.YESNO else shorten(question.options[0])
        found = [worded(each, f"on {first}") for each in break_evens(payoffs)]
    else:
        base = chances or [1 / len(question.options)] * len(question.options)
        points = [(at, p) for at in range(len(base)) for p in break_evens(payoffs, at, base)]
        points.sort(key=lambda each: round(abs(each[1].probability - base[each[0]]), 9))
        rest = "keeping their proportions" if chances else "sharing the rest evenly"
        found = [
            worded(point, f"on {shorten(question.options[at])}, the others {rest}")
            for at, point in points[:1]
        ]
    yield from found or ["There is no break-even: no probability changes the best choice."]


def _corrected_once(viewer: Viewer, question: Question, held: Beliefs) -> str | None:
    if held.first_said is None or held.corrected is None:
        return None
    said = show_values(held.first_said, question, viewer.speaker)
    return f"Your answer is already corrected, so I started from what you first said: {said}."


def _missing(question: Question, held: Beliefs) -> Iterator[str]:
    if held.own is None:
        what = "every option" if question.kind is Kind.MULTI else str(question.reference)
        what += " with a range" * question.kind.continuous
        yield f"You have not answered {what}, so there is nothing of your own to weigh."
    elif held.corrected is None and not question.kind.continuous:
        yield f"Your history is too short for a correction, which takes {FEWEST} resolved answers."
    if held.sight is not Sight.OPEN and not question.training:
        yield f"The crowd is left out. {crowd.why_hidden(question, held.sight)}"


def _amount(value: float) -> str:
    """Show a signed amount in about ten characters.

    >>> [_amount(each) for each in (-60, 0, 1234.56, 0.125, 2.5e7)]
    ['-60', '0', '+1,235', '+0.125', '+25M']
    """
    if not value:
        return "0"
    for size, suffix in _SCALES:
        if size <= abs(value) < 1e15:
            return f"{value / size:+.4g}{suffix}"
    return f"{value:+,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:+.4g}"
