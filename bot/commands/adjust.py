"""Having an answer corrected by one's own record."""

from contextlib import suppress

from bot.arguments import ask_for
from bot.declaration import Topic, command
from bot.messages import Audience, Reply
from bot.parsing.adjusting import EXAMPLE, NO_QUESTION, Typed, read_alone, read_for, split_filters
from bot.parsing.answers import find_marked_target, find_target
from bot.parsing.filters import read_filters, write_filters
from bot.parsing.readings import Reading
from bot.services import access, answering, correcting, current
from bot.services.context import Context
from bot.views import adjust as view
from domain.answers import Points
from domain.errors import AmbiguousError, DomainError
from domain.questions import Kind, Question


@command(
    "adjust",
    topic=Topic.SCORES,
    usage="[#42] VALUES [key:value ...]",
    examples=(EXAMPLE, "/adjust 20% 50% 30%", "/adjust 960 1000 1040 tag:launch", "/adjust #1"),
    writes=False,
    heavy=True,
    asks_first=True,
    secret=True,
)
def adjust(ctx: Context, arguments: str) -> Reply:
    """Have an answer corrected by your own record.

    Give a probability, a chance for each option, or a low, a middle and a high estimate. If it
    fits the current question, a button answers with it. Add #42 for another question, or give
    that alone to correct the answer that you hold there.

    It learns from your last 100 resolved answers of that sort, and needs 10. The filters of
    /score choose which.
    """
    text, keys = split_filters(arguments)
    again = f"/adjust {text}".strip()
    filters = read_filters(keys, ctx.speaker, again, dated=True).filters
    written = write_filters(filters, ctx.speaker)
    typed = _read(ctx, text, keys)
    question, values = typed.question, typed.reading.values
    if isinstance(values, Points) and values.values[0] == values.values[-1]:
        raise DomainError(
            "That has no width to correct. Give a low, a middle and a high estimate.",
            example="/adjust 960 1000 1040",
        )
    ctx.go_apart()
    result = correcting.correct(ctx, question, values, filters, again)
    answerable = question.reference != NO_QUESTION and _takes_an_answer(ctx, question)
    ctx.typed_an_answer = answerable and any(map(str.isdigit, find_marked_target(text).rest))
    return view.corrected(ctx, typed, result, written, answerable=answerable)


def _read(ctx: Context, text: str, keys: str) -> Typed:
    """Values are for the question that they name, else the current one if they fit it."""
    marked = find_marked_target(text)
    if marked.reference is not None:
        named = access.require(ctx, marked.reference)
        if marked.rest:
            return read_for(marked.rest, named, ctx.speaker, keys)
        return _held(ctx, named, f"/adjust {keys} {named.reference}")
    shown = current.question(ctx)
    shown = shown if shown and answering.can_answer(ctx, shown) else None
    if not text:
        return _held(ctx, shown, f"/adjust {keys}")
    try:
        if shown is not None:
            return read_for(text, shown, ctx.speaker, keys)
    except DomainError as error:
        if shown and shown.kind is Kind.DATE and isinstance(error, AmbiguousError):
            raise
    try:
        return read_alone(text, ctx.speaker, keys)
    except DomainError:
        # `/adjust 42 70`, as /answer has it.
        target = find_target(text)
        if target.reference and (first := access.find(ctx, target.reference)):
            with suppress(DomainError):
                return read_for(target.rest, first, ctx.speaker, keys)
        raise


def _held(ctx: Context, question: Question | None, again: str) -> Typed:
    held = answering.held(ctx, question) if question else None
    if question and held:
        return Typed(question, Reading(held.values, held.rationale))
    raise ask_for(
        ctx,
        " ".join(again.split()),
        "What would you answer? Give a probability, a chance for each option, or a low, a middle "
        "and a high estimate.",
        like=EXAMPLE,
        audience=Audience.SENDER,
    )


def _takes_an_answer(ctx: Context, question: Question) -> bool:
    try:
        answering.require_answerable(ctx, question)
    except DomainError:
        return False
    return True
