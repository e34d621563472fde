"""Getting started, and finding one's way."""

from collections.abc import Iterable
from difflib import get_close_matches

from bot.chat import current
from bot.chat.audience import COLLECT
from bot.chat.command import DECLARED, Declaration, Menu, Replies, Topic, command, listed, menu
from bot.chat.context import ChatContext
from bot.chat.parts import example, say
from bot.core import roles
from bot.features.accounts.views import welcome
from bot.features.drills import actions, drill_chat
from bot.features.drills.grammar import bias_named
from bot.features.drills.views import drill
from bot.features.drills.views.help_topics import BIAS_TOPICS
from bot.features.forecasts.queries import listing
from bot.features.navigation.views import TOPICS
from bot.messages import Audience, Bold, Button, Command, Line, Reply, line
from bot.text.lines import split_command
from domain.errors import Choice, DomainError
from domain.filters import OPEN_FORECASTS
from scoring.wording import counted

TRAINING = "training"


@command("start", topic=Topic.YOU, examples=("/start",))
def start(ctx: ChatContext, arguments: str) -> Replies:
    """Begin with a one-minute lesson, by doing."""
    if arguments == COLLECT and ctx.released:
        # What was held may be a step that awaits a value.
        ctx.conversation = ctx.stored
        return []
    if ctx.here.is_channel:
        return _overview(ctx)
    if arguments != TRAINING and (waiting := listing.from_teams(ctx)):
        return welcome.to_a_colleague(ctx, waiting, Button("Try training", f"/start {TRAINING}"))
    return welcome.first_question(ctx)


@command(
    "help",
    topic=Topic.YOU,
    usage="[command or topic]",
    examples=("/help", "/help answer", "/help percentiles"),
    menu=Menu.EVERYWHERE,
    writes=False,
)
def help_on(ctx: ChatContext, arguments: str) -> Reply:
    """Get help, examples and short lessons."""
    current.keep_step(ctx)
    if not arguments:
        return _overview(ctx)
    wanted = split_command("/" + arguments.removeprefix("/")).name
    wanted = "p" if wanted == "pnn" else wanted
    if wanted in DECLARED and DECLARED[wanted].topic:
        return _about(DECLARED[wanted])
    if wanted in list(Topic):
        commands = listed(Topic(wanted))
        buttons = [Button(each.spelling, f"/help {each.name}") for each in commands]
        return _help(line(Bold(wanted.capitalize())), *map(_entry, commands), buttons=buttons)
    if wanted == "lessons":
        general = [each for each in TOPICS if each not in BIAS_TOPICS or each == "overconfidence"]
        return _pick([*general, "bias-lessons"])
    if wanted == "bias-lessons":
        return _pick(BIAS_TOPICS)
    bias = bias_named(arguments)
    if bias or wanted in TOPICS:
        drills = [Button("Drill it", f"/drill {bias}")] if bias else []
        more = Button("More lessons", "/help lessons")
        return _help(*TOPICS[bias or wanted], buttons=[*drills, more])
    known = [*(each.name for each in listed()), *Topic, *TOPICS]
    raise DomainError(
        "I have no help by that name.",
        example="/help answer",
        choices=[
            Choice(f"Help on {each}", f"/help {each}") for each in get_close_matches(wanted, known)
        ],
    )


@command("cancel", topic=Topic.YOU, examples=("/cancel",))
def cancel(ctx: ChatContext, _arguments: str) -> Reply:
    """Drop whatever I last asked you for."""
    ctx.remember(filling=None)
    if drill_chat.was_last_asked(ctx):
        return drill.feedback(ctx, actions.finish(ctx), lead="Drill cancelled.")
    return say("Cancelled. To take back a forecast, use Undo.", audience=Audience.QUIET)


def _overview(ctx: ChatContext) -> Reply:
    commands = menu(not ctx.here.is_channel, roles.moderates(ctx, ctx.here))
    return _help(
        "Say how likely things are. I check what happens, and show you how to do better.",
        _this_channel(ctx),
        *map(_entry, commands),
        example("/ask Will the beta ship by Friday? 70%"),
        buttons=[Button(_name(each), f"/help {each}") for each in (*Topic, "lessons")],
    )


def _this_channel(ctx: ChatContext) -> Line | None:
    if not ctx.here.is_channel:
        return None
    count = len(listing.matching(ctx, OPEN_FORECASTS))
    return line(
        f"{ctx.here.name} has {counted(count, 'open question')}. What is asked here is for its "
        "members. To estimate together in a meeting, use ",
        Command("/round"),
        ".",
    )


def _pick(lessons: Iterable[str]) -> Reply:
    topics = (Button(_name(each), f"/help {each}") for each in lessons)
    return _help("Pick a lesson.", buttons=[Button("The course: 14 lessons", "/learn"), *topics])


def _about(declared: Declaration) -> Reply:
    return _help(
        line(Bold(declared.summary)),
        *declared.explanation,
        *(line(Command(each)) for each in declared.examples),
        buttons=[Button("All help", "/help")],
    )


def _entry(declared: Declaration) -> Line:
    return line(Command(declared.spelling), f" – {declared.summary}")


def _name(topic: str) -> str:
    short = ("cb", "db", "ece", "auroc", "bms", "bci", "bmp", "hss", "rci", "cas")
    return topic.upper() if topic in short else topic.capitalize().replace("-", " ")


def _help(*blocks: str | Line | None, buttons: list[Button]) -> Reply:
    return say(*blocks, buttons=buttons, audience=Audience.QUIET)
