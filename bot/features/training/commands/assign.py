"""A set for a class or a team, and how they are getting on."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.arguments import ask_for, space_key, with_command
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import body, rows, say
from bot.core import access, roles
from bot.features.training import actions, runs
from bot.features.training.queries import sets
from bot.features.training.views import cards as view
from bot.messages import Audience, Bold, Button, Chart, Reply, Table, line
from bot.text.dates import read_close
from bot.text.keys import find_keys, quote, read_quoted
from bot.text.lines import whole_number
from domain.characters import shorten
from domain.display.dates import show_close
from domain.errors import AmbiguousError, DomainError
from domain.spaces import Space
from scoring import chart_data, plain_words
from scoring.leaderboard import shared_ranks

EXAMPLE = "/assign Starter due:friday"
MOST_SHOWN = 60


@command("assign", topic=Topic.MODERATING, usage="SET [due:DATE]", examples=(EXAMPLE,), secret=True)
def assign(ctx: ChatContext, arguments: str) -> Reply:
    """Post a training set to this channel, with a Start button.

    Give one of the bank's, from /sets, or your own: write its questions in a direct chat with
    truth: and set:. A private set then moves to the channel. With due:, those who have not
    finished get one private reminder.
    """
    space, rest = _space(ctx, "/assign", arguments, "assign a set")
    again = f"/assign in:{access.handle(space)}"
    due = next((key for key in find_keys(rest, skip_quoted=True) if key.name == "due"), None)
    name = _name(rest[: due.start] if due else rest)
    if not name:
        raise ask_for(ctx, again, "Which set? /sets lists them.", like=EXAMPLE)
    due_at = None
    if due is not None:
        typed = due.value if due.quoted else rest[due.start :].partition(":")[2]
        due_at = read_close(
            typed, ctx.speaker, lambda date: f"{again} {quote(name)} due:{quote(date)}"
        )
    with _naming_sets(again, space):
        name = actions.assign(ctx, space.id, name, due_at).set_name
    follow = Button("Progress", f"/progress in:{access.handle(space)} {quote(name)}")
    return say(f"Assigned {name} in {space.name}.", buttons=[follow])


@command("begin", secret=True)
def begin(ctx: ChatContext, arguments: str) -> Reply:
    """Start on an assigned set, which lets the moderators see one's answers to it."""
    assigned = actions.begin(ctx, whole_number(arguments, 18) or 0)
    runs.begin(ctx, runs.filters_for(assigned.home_id, assigned.set_name))
    return view.next_card(ctx)


@command(
    "progress", topic=Topic.MODERATING, usage="SET", examples=("/progress Starter",), secret=True
)
def progress(ctx: ChatContext, arguments: str) -> Reply:
    """See who has finished a set, their points, and the group's chart."""
    space, rest = _space(ctx, "/progress", arguments, "see others' progress (/sets shows yours)")
    again = f"/progress in:{access.handle(space)}"
    if not rest:
        names = [each.set_name for each in sets.assigned_in(ctx, space.id)]
        buttons = [Button(shorten(each), f"{again} {quote(each)}") for each in names[-20:]]
        raise ask_for(
            ctx,
            again,
            "Which set?",
            like="/progress Starter",
            buttons=buttons,
            audience=Audience.QUIET,
        )
    with _naming_sets(again, space):
        chosen = sets.find(ctx, space.id, _name(rest))
        result = sets.class_result(ctx, space.id, chosen.name)
    pupils, record, absent = result.pupils, result.report, result.absent
    finished = sum(each.answered >= each.total for each in pupils)
    heading = line(
        Bold(f"{chosen.name} in {space.name}:"), f" {len(pupils):,} started, {finished:,} finished."
    )
    due = f"Due: {show_close(result.due_at, ctx.zone)}." if result.due_at else None
    waiting = f"Yet to start: {shorten(', '.join(absent), 600)}." if absent else None
    if not pupils:
        return say(heading, due, waiting)
    own_set = chosen.space_id == space.id
    legend = (
        "Number and date questions earn points on a scale set by the group's middle answer."
        if own_set
        else None
    )
    ranks = shared_ranks([-each.points for each in pupils])
    table = tuple(
        (
            str(rank),
            shorten(each.name, 12),
            f"{each.answered}/{each.total}",
            f"{round(each.points):+}",
        )
        for rank, each in zip(ranks, pupils[:MOST_SHOWN], strict=False)
    )
    left_out = f"…and {len(pupils) - MOST_SHOWN:,} more." if len(pupils) > MOST_SHOWN else None
    findings = plain_words.findings(record)
    data = chart_data.record(record, f"{chosen.name} in {space.name}")
    return Reply(
        body(
            heading,
            due,
            Table(("#", "Name", "Done", "Points"), table),
            left_out,
            waiting,
            legend,
            *findings,
        ),
        rows([Button("Refresh", f"{again} {quote(chosen.name)}")]),
        chart=Chart("record", data, description="How the group did") if data else None,
    )


def _space(ctx: ChatContext, name: str, arguments: str, deed: str) -> tuple[Space, str]:
    wanted, rest = space_key(arguments)
    if wanted is None and not ctx.here.is_channel:
        channels = [each for each in roles.moderated(ctx) if each.is_channel]
        if len(channels) > 1:
            raise AmbiguousError("For which channel?", choices=access.choices(channels))
        space = channels[0] if channels else ctx.here
    else:
        space = access.space_named(ctx, wanted or "here")
    if not space.is_channel:
        raise DomainError(f"{name} is for a channel or group that you moderate.", example="/sets")
    roles.require_moderator(ctx, space, deed)
    return space, rest


@contextmanager
def _naming_sets(again: str, space: Space) -> Iterator[None]:
    def complete(key: str) -> str:
        kind, _, name = key.partition(":")
        return f"{again if kind == 'set' else f'/assign in:{access.handle(space)}'} {quote(name)}"

    try:
        yield
    except DomainError as error:
        raise with_command(error, complete) from None


def _name(typed: str) -> str:
    text = typed.strip().removeprefix("set:")
    quoted = read_quoted(text, 0)
    return quoted[0] if quoted else text
