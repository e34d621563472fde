"""Taking the course."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from bot.chat.arguments import ask_for
from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import say
from bot.features.course import actions, queries, views
from bot.features.reports.grammar.adjusting import stand_in
from bot.messages import Audience, Reply
from bot.text.lines import whole_number
from bot.text.number_values import number_lists
from bot.text.spoken import in_figures
from domain.characters import plain
from domain.course.exercises import Exercise
from domain.course.progress import LESSONS
from domain.display.numbers import write_number
from domain.errors import AmbiguousError, Choice, DomainError
from domain.questions import Kind, letter

_HEDGE = re.compile(
    r"^(?:about|around|roughly|maybe|~)\s*|(?<=[\dk%])\s*(?:times|x|×|[a-z]{4,})\.?$"
)


@command(
    "learn",
    topic=Topic.ANSWERING,
    usage="[lesson or all]",
    aliases=("course",),
    examples=("/learn", "/learn 3", "/learn all"),
    menu=Menu.DIRECT,
    secret=True,
)
def learn(ctx: ChatContext, arguments: str) -> Reply:
    """Learn to forecast, in fourteen lessons of two minutes.

    Each has one idea, a worked example and three exercises. Get two right to pass; otherwise it
    comes back with new figures. Give a lesson's number or name to take that one.
    """
    progress, wanted = queries.progress(ctx), plain(arguments).removeprefix("lesson").strip()
    if wanted in ("all", "list"):
        return views.contents(progress)
    if ctx.here.is_channel:
        return say(
            "Lessons are private. Send me /learn in our direct chat.", audience=Audience.QUIET
        )
    number = _named(wanted) if wanted else None
    if (going := progress.under_way) and number in (None, going.lesson):
        return views.lesson(ctx, going)
    if number is None:
        number = next(
            iter(queries.due(ctx)),
            progress.fresh or progress.to_repeat(datetime.max.replace(tzinfo=UTC)),
        )
    return (
        views.contents(progress)
        if number is None
        else views.lesson(ctx, actions.begin(ctx, number))
    )


@command("exercise", secret=True, figures=True)
def exercise(ctx: ChatContext, arguments: str) -> Reply:
    """Answer an exercise of the lesson that is under way."""
    which, _, typed = arguments.partition(" ")
    try_id, _, place = (whole_number(each, 18) or 0 for each in which.partition("."))
    going = queries.progress(ctx).under_way
    current_one = going and (going.id, len(going.marks)) == (try_id, place)
    asked = going.exercises[place] if going and current_one else None
    given = _read(ctx, typed, asked, f"{views.EXERCISE} {which}") if asked else None
    return views.marked(ctx, actions.answer(ctx, try_id, place, given), given)


@command("try_it", secret=True)
def try_it(ctx: ChatContext, arguments: str) -> Reply:
    """Make a real prediction with a lesson's idea."""
    lesson = LESSONS.get(whole_number(arguments, 2) or 0)
    if lesson is None or lesson.prediction is None:
        raise DomainError("That lesson has no prediction.", example="/learn")
    ask = "Write it in your own words, with how likely it is. I will ask you how it turned out."
    invited = lesson.prediction
    raise ask_for(
        ctx, "/ask", invited.words, ask, like=f"/ask {invited.like}", audience=Audience.SENDER
    )


def _named(words: str) -> int:
    if (number := whole_number(words, 9)) is not None:
        return number
    stem = words.replace("-", " ").removesuffix("s")
    found = {n: each.name for n, each in LESSONS.items() if stem in each.name.casefold()}
    if len(found) == 1:
        return next(iter(found))
    choices = [Choice(name, f"/learn {n}") for n, name in found.items()]
    raise DomainError(
        "Which lesson is that?", choices=[*choices, Choice("All lessons", "/learn all")]
    )


def _read(ctx: ChatContext, typed: str, asked: Exercise, again: str) -> float | None:
    words, show_me = plain(typed).strip(" .)"), Choice("Show me", f"{again} ?")
    if words in ("?", "skip"):
        return None
    if asked.options:
        for place, option in enumerate(asked.options):
            if words in (letter(place).lower(), plain(option).strip(" .")):
                return place
        letters = [Choice(letter(at), f"{again} {letter(at)}") for at in range(len(asked.options))]
        raise DomainError("For this exercise, tap a letter or type it.", choices=letters)
    shape = replace(stand_in(Kind.NUMBER, ctx.speaker), unit="%" if asked.percent else None)
    try:
        rows = number_lists(_HEDGE.sub("", in_figures(words)).strip(), shape)
    except DomainError:
        rows = []
    readings = list(dict.fromkeys(row.values[0] for row in rows if len(row.values) == 1))
    if asked.percent and len(readings) == 1 and 0 < readings[0] < 1 and "%" not in words:
        readings.insert(0, round(100 * readings[0], 9))
    if len(readings) > 1:
        each = (f"{write_number(value)}{'%' * asked.percent}" for value in readings)
        raise AmbiguousError(
            "Which did you mean?", choices=[Choice(one, f"{again} {one}") for one in each]
        )
    if not readings:
        what = "one percentage" if asked.percent else "one number"
        raise DomainError(f"Your lesson is waiting for {what}.", choices=[show_me])
    return readings[0]
