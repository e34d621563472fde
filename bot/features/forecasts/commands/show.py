"""One question, with its history."""

from dataclasses import replace

from bot.chat import current
from bot.chat.arguments import question_in
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import rows
from bot.features.forecasts.queries import positions, rights
from bot.features.forecasts.views import answers, card, crowd_notes, extensions, history, spread
from bot.features.forecasts.views.own_score import own_score
from bot.messages import Button, Reply
from bot.text.answer_fields import open_options
from domain.characters import shorten
from domain.errors import Choice, DomainError
from domain.questions import Kind, Question, letter

RANGES = "ranges"


@command(
    "show",
    topic=Topic.ANSWERING,
    usage="42 [option]",
    examples=("/show 1", "/show 2 b"),
    secret=True,
)
def show(ctx: ChatContext, arguments: str) -> Reply:
    """Show a question, your answers, and a chart of them beside the crowd's.

    The chart follows one option at a time: give its letter or its name. For a number or a date,
    it also splits the crowd's uncertainty into what people admit and how much they disagree,
    and ranges draws each person's.
    """
    question, rest = None if arguments else current.question(ctx), ""
    if question is None:
        question, rest = question_in(ctx, "/show", arguments, like="/show 1")
    name, option = question.reference, _option(question, rest)
    current.show(ctx, question, awaiting=positions.of(ctx, question).can_answer)
    reply = card.personal(ctx, question)
    blocks = [
        *reply.body,
        *crowd_notes.lines(ctx, question),
        *spread.lines(ctx, question),
        *answers.history(ctx, question),
    ]
    blocks += own_score(ctx, question)
    chart = history.chart(ctx, question, option)
    buttons: list[Button] = []
    # A press on Details is a quick look, which a picture would slow and, on Slack, send elsewhere.
    if ctx.pressed and not rest:
        chart, buttons = None, [Button("Chart", f"/show {name} chart")] if chart else []
    elif chart and question.kind is not Kind.YESNO:
        others = [letter(at) for at in range(len(question.options)) if at != option]
        buttons = [Button(f"Chart {each}", f"/show {name} {each}") for each in others]
    chart = reply.chart or chart
    if (ranges := crowd_notes.chart(ctx, question)) and rest.casefold() == RANGES:
        chart = ranges
    elif ranges:
        buttons.append(Button("Each person's range", f"/show {name} {RANGES}"))
    if not (question.resolved or question.voided or question.training) and rights.may_resolve(
        ctx, question
    ):
        buttons.append(Button("Resolve", f"/resolve {name}"))
    reply = replace(reply, body=tuple(blocks), buttons=reply.buttons + rows(buttons), chart=chart)
    return reply if rest else extensions.extended(reply, extensions.shown(ctx, question))


def _option(question: Question, typed: str) -> int:
    wanted, options = typed.casefold(), list(enumerate(question.options))
    named = [at for at, text in options if text.casefold() == wanted]
    lettered = [at for at, _ in options if letter(at).casefold() == wanted]
    if lettered or named:
        return 0 if question.kind is Kind.YESNO else (lettered or named)[0]
    if wanted in ("", "chart", RANGES):
        return next(iter(open_options(question)), 0)
    raise DomainError(
        f"{question.reference} has no such option.",
        example=f"/show {question.reference}",
        choices=[
            Choice(shorten(text), f"/show {question.reference} {letter(at)}")
            for at, text in options
        ],
    )
