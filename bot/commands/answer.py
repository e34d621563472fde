"""Giving an answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.arguments import question_in
from bot.declaration import Menu, Topic, command
from bot.messages import Button, Reply
from bot.parsing.answers import Target, find_marked_target, find_target, read_answer
from bot.parsing.echo import answer_command, example_answer, show_values
from bot.parsing.lines import whole_number
from bot.services import access, answering, current, doubts, drilling, importing, question_files
from bot.services.answering import Recorded
from bot.services.context import Context
from bot.store.questions import Lock
from bot.views import answers, card, crowd, practice, welcome
from bot.views.parts import example, say, shorten, title
from domain.answers import Points, Values
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, Question, Reference, letter
from scoring.wording import counted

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
def answer(ctx: Context, arguments: str) -> list[Reply]:
    """Give or change your forecast.

    Start with the question's number. For yes or no, give the chance of yes. For a choice, give
    each option's, or one and then auto to share the rest. For a number or a date, give a low,
    a middle and a high estimate: P10, P50 and P90.

    In a direct chat, or in reply to a card, the values alone are enough. One answer a day
    counts, so a second replaces the first.
    """
    target = find_target(arguments)
    if target.bare and target.reference is not None:
        _ask_if_meant_as_values(ctx, target.reference, target.rest, arguments)
    elif (number := whole_number(arguments, 3)) is not None:
        _ask_if_meant_as_a_question(ctx, number)
    return _answer(ctx, target)


@command(
    "p",
    topic=Topic.ANSWERING,
    usage="960 p50 1000 p90 1040",
    examples=("/p10 960 p50 1000 p90 1040 #3", "/p5 900 p50 1000 p97.5 1100 #3"),
    slack=("p10", "p90"),
    secret=True,
)
def percentiles(ctx: Context, arguments: str) -> list[Reply]:
    """Answer the current question with percentiles.

    P10 is a value that you think the truth has a 10% chance of being at or below. Any
    percentiles will do, in any order. Add #42 to answer another question.
    """
    return _answer(ctx, find_marked_target(arguments))


@command("sure", secret=True)
def sure(ctx: Context, arguments: str) -> list[Reply]:
    """Confirm a training answer that looked like a typo."""
    return _answer(ctx, find_target(arguments), confirmed=True)


@command("pick", secret=True)
def pick(ctx: Context, arguments: str) -> Reply:
    """Choose an option; the confidence comes next."""
    question, rest = question_in(ctx, "/pick", arguments, like=EXAMPLE)
    answering.require_answerable(ctx, question)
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


@command("picked", secret=True)
def picked(ctx: Context, arguments: str) -> list[Reply]:
    """Give the confidence in the option just chosen, or a whole answer after all."""
    question, rest = question_in(ctx, "/answer", arguments, like=EXAMPLE)
    option, _, typed = rest.partition(" ")
    whole = not _ONE_FIGURE.fullmatch(typed)
    return _answer(ctx, Target(question.reference, typed if whole else f"{option} {typed}", False))


@command("undo", topic=Topic.ANSWERING, usage="[import]", examples=("/undo",), secret=True)
def undo(ctx: Context, arguments: str) -> Reply:
    """Take back your last forecast, within ten minutes.

    /undo import takes back the last file that you imported, at any time.
    """
    if asked := re.fullmatch(r"import(?:\s+([0-9]{1,18}))?", arguments, re.IGNORECASE):
        return _undo_import(ctx, int(asked[1]) if asked[1] else None)
    if not arguments:
        drilling.require_none_asked(
            ctx, "A drill answer is final. To take back a forecast, give its question's number."
        )
    about, rest = question_in(ctx, "/undo", arguments, like="/undo") if arguments else (None, "")
    answer_id = whole_number(rest, 18)
    if rest and answer_id is None:
        raise DomainError("/undo takes at most a question's number.", example="/undo")
    question, taken_back = answering.undo(ctx, about, answer_id)
    current.show(ctx, question, awaiting=True)
    return answers.undone(ctx, question, taken_back)


@command("crowd", secret=True)
def show_crowd(ctx: Context, arguments: str) -> Reply:
    """See others' answers, which makes your first day's answer final."""
    question, _ = question_in(ctx, "/crowd", arguments, like="/show 1", lock=Lock.SHARED)
    if question.training:
        raise DomainError("Training answers are private, so there is no crowd to show.")
    final = answering.peek(ctx, question) and question.is_open(ctx.now)
    return say(
        title(question),
        *crowd.lines(ctx, question),
        "Your answer for today is now final. You can change it tomorrow." if final else None,
        buttons=[Button("Next", "/next")],
    )


def _undo_import(ctx: Context, upload_id: int | None) -> Reply:
    upload = importing.last_import(ctx, upload_id)
    importing.discard(ctx, upload)
    if "added" not in upload.details:
        return say(f"Took back {upload.name}: {counted(upload.details['answers'], 'answer')}.")
    gone, kept = question_files.take_back(ctx, upload)
    return say(
        f"Took back {upload.name}: {counted(gone, 'question')}.",
        f"Kept, because others have answered: {counted(kept, 'question')}." if kept else None,
    )


def _answer(ctx: Context, target: Target, *, confirmed: bool = False) -> list[Reply]:
    question = _question(ctx, target)
    answering.require_answerable(ctx, question)
    if not target.rest:
        current.show(ctx, question, awaiting=True)
        reply = card.personal(ctx, question)
        like = example(example_answer(question, ctx.speaker))
        return [replace(reply, body=(*reply.body, like), ok=False)]
    ctx.typed_an_answer = True
    reading = read_answer(target.rest, question, ctx.speaker)
    if not confirmed:
        _ask_if_a_typo(ctx, question, reading.values, reading.rationale)
    recorded = answering.record(ctx, question, reading.values, reading.rationale)
    current.show(ctx, question, awaiting=False)
    offers = _with_todays_points(ctx, question, recorded)
    if reading.decumulative and ctx.person.preferences.high_first is None:
        ctx.prefer(high_first=False)
        offers.append(Button("Always call the high one P10", "/settings percentiles:high-first"))
    return [
        answers.confirmation(ctx, question, recorded, reading.notes, offers),
        *practice.finished_set(ctx, question),
        *welcome.after_first_answer(ctx),
    ]


def _question(ctx: Context, target: Target) -> Question:
    if target.reference is not None:
        return access.require(ctx, target.reference, Lock.SHARED)
    if shown := current.question(ctx, Lock.SHARED):
        return shown
    raise DomainError(
        "Which question is that for? Start with its number, or pick one from the list.",
        example=EXAMPLE,
        choices=[Choice("Open questions", "/questions")],
    )


def _ask_if_meant_as_values(ctx: Context, first: Reference, rest: str, arguments: str) -> None:
    """In `/answer 70 auto` the 70 could be a question, or a value for the current one."""
    named = access.find(ctx, first, Lock.SHARED)  # as for answering, so that it is read once
    answerable = named is not None and answering.can_answer(ctx, named)
    if answerable and rest.casefold() != "auto":
        return
    shown = current.question(ctx)
    if shown is None or not answering.can_answer(ctx, shown):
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


def _ask_if_meant_as_a_question(ctx: Context, number: int) -> None:
    """A lone number is a value, but a training answer is final, so there it is checked first."""
    shown = current.question(ctx)
    named = access.find(ctx, Reference(number)) if shown and shown.training else None
    if shown and named and answering.can_answer(ctx, named):
        choices = [
            *_as_values(ctx, shown, str(number)),
            Choice(f"Answer #{number}", f"/answer #{number}"),
        ]
        raise AmbiguousError(f"Is {number} the question, or your answer?", choices=choices)


def _with_todays_points(ctx: Context, question: Question, done: Recorded) -> list[Button]:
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


def _as_values(ctx: Context, question: Question, text: str) -> Iterator[Choice]:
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


def _ask_if_a_typo(ctx: Context, question: Question, values: Values, why: str | None) -> None:
    doubt = doubts.about(question, values) if isinstance(values, Points) else None
    if doubt is None:
        return

    def confirming(which: Values) -> str:
        return answer_command(which, question, ctx.speaker, why).replace("/answer", "/sure", 1)

    meant = [
        Choice(show_values(each, question, ctx.speaker), confirming(each))
        for each in [doubt.meant]
        if each
    ]
    raise AmbiguousError(
        f"I read {show_values(values, question, ctx.speaker)}. {doubt.reason} "
        "A training answer cannot be undone.",
        choices=[
            *meant,
            Choice("Keep it", confirming(values)),
            Choice("Type it again", f"/answer {question.reference}"),
        ],
    )
