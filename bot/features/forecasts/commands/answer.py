"""Giving an answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.chat import corrections, current
from bot.chat.arguments import ask_for, question_in, reason_in
from bot.chat.command import Menu, Replies, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import example, say, title
from bot.core import access
from bot.features.forecasts import bare_replies
from bot.features.forecasts.actions import answering
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import answers, card, crowd, doubts, extensions
from bot.messages import Audience, Button, Reply, line
from bot.text.answers import read_answer
from bot.text.compact import answer_command, example_answer, with_reason
from bot.text.echo import show_values
from bot.text.keys import in_quotes, read_quoted
from bot.text.lines import split_command, whole_number
from bot.text.options import split_reason
from bot.text.readings import Reading
from bot.text.targets import Target, find_marked_target, find_target
from domain import checks
from domain.answers import Points, still_open
from domain.characters import shorten
from domain.errors import AmbiguousError, Choice, DomainError
from domain.positions import Position
from domain.questions import Kind, Question, Reference, letter

EXAMPLE = "/answer 1 70"
_ONE_FIGURE = re.compile(r"[0-9.,]+ ?%?(?: because .*)?", re.IGNORECASE | re.DOTALL)


@command(
    "answer",
    topic=Topic.ANSWERING,
    usage="42 70 [because ...]",
    examples=(EXAMPLE, "/answer 2 b 70 auto", "/answer 3 960 1000 1040 because March is busy"),
    menu=Menu.EVERYWHERE,
    slack=("answer",),
    secret=True,
)
def answer(ctx: ChatContext, arguments: str) -> Replies:
    """Give or change your forecast.

    Start with the question's number. For yes or no, give the chance of yes. For a choice, give
    each option's, or one and then auto to share the rest. For a number or a date, give a low,
    a middle and a high estimate: P10, P50 and P90.

    In a direct chat, or in reply to a card, the values alone are enough. One answer a day
    counts, so a second replaces the first. /answer 5-6 79 45 answers a run of yes/no questions.
    """
    if several := extensions.taken(extensions.answering(ctx, None, arguments)):
        return several
    target = find_target(arguments)
    if target.bare and target.reference is not None:
        named = positions.find(ctx, target.reference, to_answer=True)
        _ask_if_meant_as_values(ctx, target.reference, named, target.rest, arguments)
        return _answer(ctx, target, known=named)
    if target.reference is None:
        target = _lone_number(ctx, target, commanded=True)
    return _answer(ctx, target)


@command(
    "p",
    topic=Topic.ANSWERING,
    usage="960 p50 1000 p90 1040",
    examples=("/p10 960 p50 1000 p90 1040 #3", "/p5 900 p50 1000 p97.5 1100 #3"),
    slack=("p10", "p90"),
    secret=True,
)
def percentiles(ctx: ChatContext, arguments: str) -> Replies:
    """Answer the current question with percentiles.

    P10 is a value that you think the truth has a 10% chance of being at or below. Any
    percentiles will do, in any order. Add #42 to answer another question.
    """
    target = find_marked_target(arguments)
    if target.reference is None:
        target = _lone_number(ctx, target, commanded=False)
    return _answer(ctx, target)


@command("because", secret=True, figures=True)
def with_earlier_reason(ctx: ChatContext, arguments: str) -> Replies:
    """Give the answer for a reason that was typed first."""
    question, rest = question_in(ctx, "/answer", arguments, like=EXAMPLE)
    reason, end = read_quoted(rest, 0) or ("", 0)
    typed, own = split_reason(rest[end:].strip(), question.options)
    return _answer(ctx, Target(question.reference, with_reason(typed, own or reason)))


@command("reason", secret=True)
def add_reason(ctx: ChatContext, arguments: str) -> Replies:
    """Add a reason to the answer just given, or keep it for the one that is awaited."""
    shown, last = ctx.conversation.current, positions.last_answered(ctx)
    if (
        last is None
        or current.replied_to(ctx)
        or (shown and shown.awaiting and shown.shown_at > last[1])
    ):
        return _answer(ctx, Target(None, arguments))
    question = last[0]
    if question.training:
        raise DomainError("A training answer is final, so it takes no reason afterwards.")
    waiting = ctx.conversation
    replies = _answer(ctx, Target(question.reference, arguments))
    if shown and shown.awaiting:
        ctx.remember(current=waiting.current)
        current.keep_step(ctx)
    return replies


@command("why", secret=True)
def why(ctx: ChatContext, arguments: str) -> Reply:
    """Add a reason to one's forecast."""
    question, rest = question_in(
        ctx, "/why", arguments, like="/answer 1 because the vendor is late"
    )
    name = question.reference
    if not (reason := reason_in(rest, like=f"/why {name.number} the vendor is late")):
        prompt = title(question), "What is your reason? Whoever may see your answer will see it."
        like = f"/answer {name.number} because the vendor is late"
        raise ask_for(ctx, f"/why {name}", *prompt, like=like, audience=Audience.SENDER)
    ctx.typed_an_answer = True
    return answers.explained(ctx, question, answering.explain(ctx, name, reason))


@command("sure", secret=True)
def sure(ctx: ChatContext, arguments: str) -> Replies:
    """Confirm an answer that looked like a slip."""
    return _answer(ctx, find_target(arguments), confirmed=True)


@command("pick", secret=True)
def pick(ctx: ChatContext, arguments: str) -> Reply:
    """Choose an option; the confidence comes next."""
    question, rest = question_in(ctx, "/pick", arguments, like=EXAMPLE)
    positions.of(ctx, question).require_answerable()
    letters = [letter(option) for option in range(len(question.options))]
    if question.kind is Kind.MULTI or rest.upper() not in letters:
        raise DomainError(
            f"{question.reference} has no such option.",
            example=example_answer(question, ctx.speaker),
        )
    option = letters.index(rest.upper())
    current.show(ctx, question, awaiting=True)
    # A figure typed now is about this option, not about the first.
    current.wait_for(ctx, f"/picked {question.reference} {rest.upper()}")
    return answers.confidence(question, option)


@command("picked", secret=True, figures=True)
def picked(ctx: ChatContext, arguments: str) -> Replies:
    """Give the confidence in the option just chosen, or a whole answer after all."""
    question, rest = question_in(ctx, "/answer", arguments, like=EXAMPLE)
    option, _, typed = rest.partition(" ")
    whole = not _ONE_FIGURE.fullmatch(typed)
    return _answer(ctx, Target(question.reference, typed if whole else f"{option} {typed}", False))


@command("crowd", secret=True)
def show_crowd(ctx: ChatContext, arguments: str) -> Reply:
    """See others' answers, which makes your first day's answer final."""
    question, _ = question_in(ctx, "/crowd", arguments, like="/show 1")
    final = answering.peek(ctx, question.reference) and question.is_open(ctx.now)
    return say(
        title(question),
        *crowd.lines(ctx, positions.of(ctx, question)),
        "Your answer for today is now final. You can change it tomorrow." if final else None,
        buttons=[Button("Next", "/next")],
    )


def _answer(
    ctx: ChatContext, target: Target, *, confirmed: bool = False, known: Position | None = None
) -> Replies:
    """`known` is the position on the target's question, if that has been read to answer it."""
    if target.reference is None and (
        meant := bare_replies.command_for(ctx, target.rest, step=None, answers_only=True)
    ):
        target = find_target(split_command(meant).arguments)
    position = known or _position(ctx, target)
    question = position.question
    if target.reference is None and (
        several := extensions.taken(extensions.answering(ctx, question, target.rest))
    ):
        return several
    typed, reason = split_reason(target.rest, question.options)
    if position.is_final and reason and not typed.strip():
        return [
            answers.explained(ctx, question, answering.explain(ctx, question.reference, reason))
        ]
    position.require_answerable()
    held = position.held if reason and not typed.strip() else None
    if not held and not typed.strip():
        return [_ask_for_values(ctx, question, reason)]
    ctx.typed_an_answer = True
    if held:
        reading = Reading(still_open(question, held.values), reason)
    else:
        reading = read_answer(target.rest, question, ctx.speaker)
        checks.require_within_bounds(question, reading.values)
    if not (confirmed or held):
        doubts.confirm_answer(ctx, question, reading, typed)
    first_said = corrections.use_correction(ctx, question, reading.values)
    recorded = answering.give_answer(ctx, position, reading.values, reading.rationale, first_said)
    current.note_answer(ctx, question)
    offers = _with_todays_points(ctx, question, recorded)
    if reading.decumulative and ctx.person.preferences.high_first is None:
        ctx.prefer(high_first=False)
        offers.append(Button("Always call the high one P10", "/settings percentiles:high-first"))
    replies = answers.confirmation(ctx, recorded, reading.notes, offers)
    return replies + [each for some in extensions.answered(ctx) for each in some]


def _position(ctx: ChatContext, target: Target) -> Position:
    if target.reference is not None:
        return positions.require(ctx, target.reference, to_answer=True)
    if (shown := current.question_id(ctx)) and (
        found := positions.find(ctx, shown, to_answer=True)
    ):
        return found
    raise DomainError(
        "Which question is that for? Start with its number, or pick one from the list.",
        example=EXAMPLE,
        choices=[Choice("Open questions", "/questions")],
    )


def _ask_for_values(ctx: ChatContext, question: Question, reason: str | None) -> Reply:
    current.show(ctx, question, awaiting=True)
    reply = card.personal(ctx, question)
    if reason is None:
        like = example(example_answer(question, ctx.speaker))
        return replace(reply, body=(*reply.body, like), ok=False)
    again = f"/because {question.reference} {in_quotes(reason)}"
    current.wait_for(ctx, again)
    ask = "What is your answer? Your reason will be saved with it."
    buttons = tuple(
        tuple(_with_reason(button, question, reason) for button in row) for row in reply.buttons
    )
    return replace(reply, body=(*reply.body, line(ask)), buttons=buttons, ok=False)


def _with_reason(button: Button, question: Question, reason: str) -> Button:
    answers_it = button.command.startswith(f"/answer {question.reference} ")
    return replace(button, command=with_reason(button.command, reason)) if answers_it else button


def _ask_if_meant_as_values(
    ctx: ChatContext, first: Reference, named: Position | None, rest: str, arguments: str
) -> None:
    """In `/answer 70 auto` the 70 could be a question, or a value for the current one."""
    answerable = named is not None and named.can_answer
    if answerable and rest.casefold() != "auto":
        return
    shown = current.question(ctx)
    if shown is None or not positions.of(ctx, shown).can_answer:
        return
    choices = list(_as_values(ctx, shown, arguments))
    if not choices:
        return
    ctx.typed_an_answer = True
    if answerable:
        choices.insert(0, Choice(f"Even odds on {first}", f"/answer {first} auto"))
        raise AmbiguousError(f"Is {first.number} the question, or your answer?", choices=choices)
    problem = (
        f"I can't find {first}." if named is None else f"{first} takes no answer from you now."
    )
    raise AmbiguousError(
        f"{problem} Did you mean those values for {shown.reference}, {shorten(shown.text, 80)}",
        choices=choices,
    )


def _lone_number(ctx: ChatContext, target: Target, *, commanded: bool) -> Target:
    """`9`, with or without a reason, can be a value or name the open question #9."""
    typed, reason = split_reason(target.rest, ())
    number = whole_number(typed.strip(), 9)
    # Without /answer, a figure is plainly the value that the bot is waiting for.
    if number is None or current.replied_to(ctx) or (not commanded and bare_replies.awaited(ctx)):
        return target
    named = access.find(ctx, Reference(number))
    if named is None or not positions.of(ctx, named).can_answer:
        return target
    name, shown = named.reference, current.question(ctx)
    meant = bare_replies.command_for(ctx, target.rest, step=None, answers_only=True)
    if meant and (other := find_target(split_command(meant).arguments).reference):
        shown = access.find(ctx, other)
    answerable = shown is not None and positions.of(ctx, shown).can_answer
    choices = list(_as_values(ctx, shown, target.rest)) if shown and answerable else []
    if not choices:
        return Target(name, with_reason("", reason).strip())
    ctx.typed_an_answer = True
    adds = reason and positions.of(ctx, named).held
    label = f"Add that reason to {name}" if adds else f"Answer {name}"
    choices.append(Choice(label, with_reason(f"/answer {name}", reason)))
    raise AmbiguousError(f"Is {number} the question, or your answer?", choices=choices)


def _with_todays_points(ctx: ChatContext, question: Question, done: Recorded) -> list[Button]:
    """Someone who sends /p10 and then /p90 most likely means both."""
    new, old = done.answer.values, done.replaced.values if done.replaced else None
    if not isinstance(new, Points) or not isinstance(old, Points) or len(new.levels) > 1:
        return []
    points = dict(zip(old.levels, old.values, strict=True)) | {new.levels[0]: new.values[0]}
    levels = sorted(points)
    values = [points[level] for level in levels]
    if len(levels) == 1 or values != sorted(values):
        return []
    both = answer_command(
        Points(tuple(levels), tuple(values)), question, ctx.speaker, done.answer.rationale
    )
    return [Button("Keep the other percentiles too", both)]


def _as_values(ctx: ChatContext, question: Question, text: str) -> Iterator[Choice]:
    try:
        reading = read_answer(text, question, ctx.speaker)
    except AmbiguousError as unsure:
        yield from unsure.choices
    except DomainError:
        return
    else:
        shown = shorten(show_values(reading.values, question, ctx.speaker))
        again = answer_command(reading.values, question, ctx.speaker, reading.rationale)
        yield Choice(f"{shown} on {question.reference}", again)
