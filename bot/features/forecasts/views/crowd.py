"""Other people's answers, as far as hiding lets one viewer see them."""

from collections.abc import Sequence
from datetime import datetime

from bot.chat.context import Viewer
from bot.chat.parts import when
from bot.features.forecasts.queries import positions, results
from bot.features.forecasts.queries.positions import Named
from bot.messages import Block, Bold, Button, line
from domain.characters import listed, shorten
from domain.display.dates import label_instant
from domain.display.values import show_summary
from domain.hiding import Sight, shown_options, sight
from domain.positions import Position
from domain.questions import Hide, Question, letter
from domain.spaces import SpaceKind
from scoring.wording import counted

RATIONALE_SHOWN = 300
_WHY_HIDDEN = {
    Sight.BEHIND_BUTTON: "Seeing the crowd makes today's answer final.",
    Sight.UNTIL_ANSWERED: "Answers are hidden until you give yours.",
    Sight.UNTIL_CLOSE: "Answers are hidden until {}.",
    Sight.UNTIL_REVEAL: "Answers are hidden until this round is revealed.",
    Sight.NEVER: "Answers stay hidden.",
}


def guests_answered(guests: Sequence[str], *, too: bool = False) -> str:
    names = listed([f"the{each.removeprefix('The')}" for each in guests], "and")
    verb = "has" if len(guests) == 1 else "have"
    return f"So {verb} {names}." if too else f"T{names[1:]} {verb} answered."


def turnout(count: int) -> str:
    if count == 0:
        return "Nobody has answered."
    return "1 person has answered." if count == 1 else f"{count:,} people have answered."


def why_hidden(question: Question, seen: Sight) -> str:
    return _WHY_HIDDEN[seen].format(until(question))


def until(question: Question) -> str:
    ends_at = question.hidden_until
    if ends_at is None or question.past_close(ends_at):
        return "it closes"
    return label_instant(ends_at, question.zone, ending=False)


def hiding(question: Question, at: datetime) -> str:
    """What a shared card says of hiding, after its turnout."""
    seen = sight(question, (), at)
    lifted = seen is Sight.OPEN and question.hide is Hide.CLOSE and question.past_close(at)
    if question.resolved or question.voided or lifted:
        return ""
    if seen is Sight.OPEN:
        return " Answers are open to all."
    reopened = ", ".join(map(letter, sorted(question.revealed_options - question.settled.keys())))
    shown = f" Those on {reopened} are open to all." if reopened else ""
    return f" {why_hidden(question, seen)}{shown}"


def button(position: Position) -> list[Button]:
    if position.sight() is not Sight.BEHIND_BUTTON:
        return []
    return [Button("Show the crowd", f"/crowd {position.question.reference}")]


def lines(viewer: Viewer, position: Position) -> list[Block]:
    question, seen = position.question, position.sight()
    crowd, alone = positions.crowd(viewer, position), position.space.kind is SpaceKind.DIRECT
    why = "" if seen is Sight.OPEN else " " + why_hidden(question, seen)
    named = [
        _entry(viewer, question, each, apart=each.is_guest and not alone) for each in crowd.named
    ]
    if alone and not question.training:
        return (
            named
            if not why or shown_options(question)
            else [line(guests_answered(results.turnout(viewer, question)[1]), why)]
        )
    blocks: list[Block] = [line(turnout(crowd.people), why)]
    if crowd.figure is not None:
        summary = Bold(show_summary(crowd.figure, question, viewer.speaker))
        at = None if question.resolved else crowd.taken_at
        lag = line(", as of ", when(at, viewer.zone)).spans if at else ()
        blocks.append(line("Crowd: ", summary, *lag))
    blocks += named
    if crowd.figure is not None and crowd.unnamed > 0:
        blocks.append(line(f"…and {crowd.unnamed:,} more."))
    return blocks


def _entry(viewer: Viewer, question: Question, named: Named, *, apart: bool) -> Block:
    name, why = named.name + " (not in the crowd)" * apart, named.answer.rationale
    values = show_summary(named.answer.values, question, viewer.speaker)
    days = (question.day(viewer.now) - named.answer.day).days
    age = f" ({counted(days, 'day')} ago)" if days > 0 and question.is_open(viewer.now) else ""
    return line(
        f"• {name}: {values}{age}", f", because {shorten(why, RATIONALE_SHOWN)}" if why else ""
    )
