"""What a person is told about their own answers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.context import Viewer
from bot.chat.parts import body, rows, say, title
from bot.features.forecasts import crowd_record
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import card, crowd, extensions
from bot.messages import POPUP_LENGTH, Block, Bold, Button, Reply, line
from bot.text.echo import show_values
from domain.answers import Answer
from domain.characters import shorten
from domain.display.values import show_summary
from domain.hiding import Sight
from domain.questions import Kind, Question, letter

CONFIDENCES = (10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 99)
HISTORY_SHOWN = 10


def confirmation(
    viewer: Viewer, done: Recorded, notes: Sequence[str], more: Sequence[Button] = ()
) -> list[Reply]:
    position, answer = done.position, done.answer
    question, name = position.question, position.question.reference
    if question.training:
        return [
            each
            for some in extensions.training_answered(viewer, done, notes, more)
            for each in some
        ]
    values, replaced = show_values(answer.values, question, viewer.speaker), None
    if question.kind is Kind.MULTI and position.held and position.held.values != answer.values:
        whole = show_values(position.held.values, question, viewer.speaker)
        replaced = f"This replaces only those options, so you now hold {whole}."
    elif done.replaced and done.replaced.values != answer.values:
        earlier = show_values(done.replaced.values, question, viewer.speaker)
        replaced = f"This replaces your earlier answer today ({earlier})."
    because = answer.rationale and f"Because {answer.rationale}"
    blocks = body(
        line("Recorded ", Bold(values), f" on {name}."),
        question.text,
        because,
        *notes,
        replaced,
        "It is scored from tomorrow, since the crowd was shown today." if answer.deferred else None,
        _what_changed(viewer, done),
    )
    if not position.alone and position.sight() is not Sight.UNTIL_CLOSE:
        blocks += tuple(crowd.lines(viewer, position))
    buttons = [
        Button("Undo", f"/undo {name} {answer.id}"),
        *crowd.button(position),
        Button("Next", "/next"),
        *card.add_reason(question, answer),
    ]
    news = popup(question, f"Recorded {values}. {replaced or ''}".strip())
    reply = Reply(blocks, rows([*buttons, *more]), popup=news, question_id=question.id)
    return [extensions.extended(reply, extensions.after_answer(viewer, question))]


def explained(viewer: Viewer, question: Question, answer: Answer) -> Reply:
    values = show_values(answer.values, question, viewer.speaker)
    said = say(
        line("Added your reason to ", Bold(values), f" on {question.reference}."),
        question.text,
        f"Because {answer.rationale}",
    )
    return replace(said, question_id=question.id)


def _what_changed(viewer: Viewer, done: Recorded) -> str | None:
    """A second answer on one day more likely mends a slip."""
    before, answer = done.before, done.answer
    if before is None or done.replaced or answer.rationale:
        return None
    if not crowd_record.moved_far(before.values, answer.values):
        return None
    earlier = show_summary(before.values, done.position.question, viewer.speaker)
    return f"That is a big change from {earlier}. What changed?"


def undone(viewer: Viewer, question: Question, answer: Answer) -> Reply:
    def shown(which: Answer) -> str:
        return show_values(which.values, question, viewer.speaker)

    held = positions.of(viewer, question).held
    return Reply(
        body(
            f"Took back {shown(answer)} on {question.reference}.",
            question.text,
            f"Your answer is {shown(held)} again." if held else "You have no answer on it now.",
        ),
        rows([Button("Answer again", f"/answer {question.reference}")]),
        question_id=question.id,
    )


def confidence(question: Question, option: int) -> Reply:
    """The second tap of a choice: only confidences that make this option the favourite."""
    name, count = question.reference, len(question.options)
    buttons = [
        Button(f"{percent}%", f"/answer {name} {'_ ' * option}{percent}% auto")
        for percent in CONFIDENCES
        if percent * count >= 100
    ]
    chosen = f"{letter(option)}. {question.options[option]}"
    ask = line("How likely is ", Bold(chosen), "? The rest is shared evenly.")
    if question.kind is Kind.YESNO:
        ask = line("How sure are you of ", Bold(question.options[option]), "? 50% is a pure guess.")
    return Reply(body(title(question), ask), rows(buttons, 25), question_id=question.id)


def history(viewer: Viewer, question: Question) -> list[Block]:
    """One's own answers by day, where there is more to them than the card shows."""
    own = positions.of(viewer, question).own
    if question.training or (len(own) < 2 and not any(each.rationale for each in own)):
        return []
    lines: list[Block] = [line(Bold("Your answers"))]
    if len(own) > HISTORY_SHOWN:
        lines.append(line(f"…{len(own) - HISTORY_SHOWN:,} earlier"))
    for answer in own[-HISTORY_SHOWN:]:
        values = show_values(answer.values, question, viewer.speaker)
        why = f", because {answer.rationale}" if answer.rationale else ""
        lines.append(line(f"• {answer.day.day} {answer.day:%b %Y}: {values}{why}"))
    return lines


def popup(question: Question, news: str) -> str | None:
    # An emoji takes two of the pop-up's units.
    room = (POPUP_LENGTH - len(news) - len(str(question.reference)) - 4) // 2
    return f"{question.reference} {shorten(question.text, room)}\n{news}" if room > 10 else None
