"""What follows a training answer: a clue, the truth, and the end of a day or a set."""

from collections.abc import Sequence
from itertools import chain

from bot.bank.records import Clue
from bot.chat import current
from bot.chat.context import Viewer
from bot.chat.parts import body, rows, title
from bot.core.hooks import Hook
from bot.features.forecasts import walks
from bot.features.forecasts.views import answers, card, reveal
from bot.features.training.queries import sets
from bot.features.training.views import day
from bot.features.training.views.record import in_plain_words
from bot.messages import Bold, Button, Reply, line
from bot.text.echo import show_values
from domain.answers import Probabilities, Values
from domain.display.values import show_outcomes
from domain.positions import Position
from domain.questions import Question
from domain.spaces import SpaceKind
from scoring.wording import percent

# Buttons for the end of a day's training.
day_done = Hook[[Viewer], list[Button]]()

_NEAR = 0.07
_WEAK = 1.5


def clue(viewer: Viewer, position: Position, given: Clue, notes: Sequence[str]) -> Reply:
    question, name = position.question, position.question.reference
    current.wait_for(viewer, f"/clued {name}")
    first = position.held and show_values(position.held.values, question, viewer.speaker)
    blocks = body(
        title(question),
        *notes,
        f"You said {first}. That is the answer that counts.",
        line(Bold("Clue about the one drawn: "), given.text),
        "How likely is it now?",
    )
    taps = tuple(
        tuple(Button(f"{percent}%", f"/clued {name} {percent}%") for percent in row)
        for row in card.ONE_TAP
    )
    return Reply(blocks, (*taps, (Button("Just show the truth", f"/clued {name}"),)))


def how_it_moved(given: Clue, first: Values, second: Values | None) -> list[str]:
    assert isinstance(first, Probabilities)
    before, strength = float(first.each[0] or 0), given.strength
    right, times = given.applied_to(before), max(strength, 1 / strength)
    if times < _WEAK:
        worth = "The clue was weak: it turns up about as often either way."
    else:
        more, less = ("yes", "no") if strength > 1 else ("no", "yes")
        often = f"{round(times, 1 if times < 10 else 0):g} times as often"
        often = "twice as often" if often.startswith("2 ") else often
        worth = f"The clue turns up {often} when the answer is {more} as when it is {less}."
    said = [f"{worth} From your {percent(before)}, it should take you to {percent(right)}."]
    if isinstance(second, Probabilities):
        after = float(second.each[0] or 0)
        said.append(
            f"You went to {percent(after)}: {_judged(before, after, right, weak=times < _WEAK)}."
        )
    return said


def _judged(before: float, after: float, right: float, *, weak: bool) -> str:
    if abs(after - right) <= _NEAR:
        return "about right"
    if not weak and (after - before) * (right - before) < 0:
        return "the wrong way"
    return "too far" if abs(after - before) > abs(right - before) else "not far enough"


def revealed(
    viewer: Viewer, position: Position, notes: Sequence[str], more: Sequence[Button] = ()
) -> list[Reply]:
    question, answer, run = position.question, position.held, viewer.conversation.practice
    assert answer is not None
    tally, last = day.so_far(viewer)
    walking = walks.is_walking(viewer) and run is None
    onward = [Button("One more" if last else "Next", "/next" if walking else "/more")]
    if last:
        onward = [*chain(*day_done(viewer)), *onward, Button("My score", "/score")]
    if position.space.kind is not SpaceKind.DIRECT:
        onward.append(Button("Report", f"/report {question.reference}"))
    truth = show_outcomes(question.outcomes, question)
    first, *rest = reveal.reveal(viewer, question, answer)
    news = f"You said {reveal.said(viewer, question, answer)}. Truth: {truth}."
    sources = rest[-1:] if question.source else []
    reply = Reply(
        body(first, title(question), *rest[: len(rest) - len(sources)], *notes, *sources, *tally),
        rows([*onward, *more]),
        reveal.chart(question, answer),
        popup=None if run else answers.popup(question, news),
    )
    return [reply, *finished_set(viewer, question)]


def finished_set(viewer: Viewer, question: Question) -> list[Reply]:
    """A set's own chart, if this answer completed it."""
    progress = sets.progress_in(viewer, question)
    if progress is None or progress.answered < progress.total or progress.total < 2:
        return []
    record, points = sets.own_result(viewer, question.space_id, progress.name)
    heading = line(
        Bold(f"You have finished {progress.name}."),
        "" if points is None else f" Points: {points:+,}.",
    )
    buttons = [
        Button("Keep training", "/train"),
        Button("Another set", "/sets"),
        Button("My score", "/score"),
    ]
    return [in_plain_words(record, progress.name, heading, buttons=buttons)]
