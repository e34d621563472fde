"""A newcomer's first messages."""

from collections.abc import Sequence

from bot.chat import current, lists
from bot.chat.context import Viewer
from bot.chat.parts import USUAL_TIMES, say
from bot.features.forecasts.queries import listing
from bot.features.forecasts.views import card
from bot.features.training import runs
from bot.features.training.queries import practice
from bot.features.training.views import cards as view
from bot.messages import Audience, Bold, Button, Command, Reply, line
from domain.people import OnboardingStep
from domain.questions import Question
from scoring.wording import counted

GREETING = line(
    Bold("Welcome to Likelier."),
    " Put a number on how sure you are. I keep score, show which way you lean, and say how to "
    "correct it.",
)
HOW_TO_RANGE = (
    "Try one. Give three numbers: low, best guess, high. The truth should have just a 1 in 10 "
    "chance of being under your low, and 1 in 10 of being over your high. Forecasters call the "
    "three P10, P50 and P90."
)
NO_LOOKING = "Don't look it up. This measures how well you know what you don't know."
THE_GAME = (
    "That is the whole game. The truth should fall inside your range 8 times in 10, and things "
    "that you call 70% likely should happen 7 times in 10. In about two weeks I can tell how far "
    "you are from that, and /learn teaches you how to close the gap."
)
GREETED_WITH = 5
ZONE_QUESTION = "Which city are you in, or what time is it there?"


def first_question(viewer: Viewer) -> Reply:
    """The lesson by doing: a question to answer now, or how to make the first."""
    runs.begin(viewer, f"set:{practice.STARTER} in:public")
    question = runs.next_question(viewer)
    runs.begin(viewer)
    if question := question or runs.next_question(viewer):
        viewer.prefer(lesson=None if viewer.person.preferences.daily else OnboardingStep.ANSWER)
        advice = [line(), line(HOW_TO_RANGE)] if question.kind.continuous else []
        return card.led_by(
            view.shown(viewer, question), GREETING, *advice, line(NO_LOOKING), line()
        )
    first = "/ask Will it rain here tomorrow? closes:tomorrow"
    return say(
        GREETING,
        "Start with something that you will soon know:",
        line(Command(first)),
        buttons=[Button("Ask that", first), Button("Ask my own", "/ask"), Button("Help", "/help")],
    )


def to_a_colleague(viewer: Viewer, waiting: Sequence[Question], train: Button) -> Reply:
    first = waiting[:GREETED_WITH]
    rest = (
        [Button("All of them", "/questions status:unanswered")] if len(waiting) > len(first) else []
    )
    return say(
        GREETING,
        line(),
        f"Your team has {counted(len(waiting), 'question')} that could use your forecast. Tap one:",
        *(lists.entry(viewer, each) for each in first),
        buttons=[*lists.show_buttons(first), *rest, train],
    )


def after_first_answer(viewer: Viewer) -> list[Reply]:
    """The rest of the first minute: what the game is, the zone, and a time for each day."""
    if viewer.person.preferences.lesson is not OnboardingStep.ANSWER or viewer.here.is_channel:
        return []
    if viewer.person.known_zone is not None:
        return [daily_time(viewer, THE_GAME)]
    viewer.prefer(lesson=OnboardingStep.ZONE)
    current.wait_for(viewer, "/timezone")
    ask = f"So that days and deadlines are yours: {ZONE_QUESTION.lower()}"
    return [say(THE_GAME, ask, buttons=[Button("Later", "/more")])]


def daily_time(viewer: Viewer, lead: str) -> Reply:
    viewer.prefer(lesson=None)
    current.wait_for(viewer, "/daily")
    times = [Button(each, f"/daily {each}") for each in USUAL_TIMES]
    ask = "Five questions a day take three minutes. When shall I send them? Tap, or type a time."
    return say(lead, ask, buttons=[*times, Button("Not now", "/more")])


def open_here(viewer: Viewer) -> list[Reply]:
    """What a newcomer to a channel could answer there, other than what they just dealt with."""
    shown = viewer.conversation.current
    waiting = [
        each
        for each in listing.awaiting(viewer)
        if each.author_id != viewer.person.id and not (shown and shown.question_id == each.id)
    ]
    if not waiting:
        return []
    first = waiting[:GREETED_WITH]
    rest = [Button("All of them", "/questions")] if waiting != first else []
    greeting = say(
        f"Welcome, {viewer.person.name}. "
        f"{counted(len(waiting), 'question')} here could use your forecast:",
        *(lists.entry(viewer, each) for each in first),
        buttons=[*lists.show_buttons(first), *rest],
        audience=Audience.QUIET,
    )
    return [greeting]
