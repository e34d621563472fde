"""What people say that is no command and no answer."""

import re

from bot.chat import current
from bot.chat.command import DECLARED, command
from bot.chat.context import ChatContext
from bot.chat.parts import say, title
from bot.features.course import views as course
from bot.features.drills import drill_chat
from bot.features.drills.grammar import bias_named
from bot.features.forecasts.queries import positions
from bot.features.navigation.views import TOPICS
from bot.features.training.views import cards
from bot.messages import Audience, Button, Reply
from domain.characters import plain
from domain.questions import Kind

_NO_IDEA = re.compile(
    r"(?:(?:i |i really |i honestly |i have |i've |honestly |really )*(?:absolutely )?(?:got )?"
    r"(?:no (?:idea|clue)|not a clue|(?:do not|don't|dont) know|dunno|(?:i'm |im |am )?"
    r"(?:not sure|unsure))"
    r"|idk|who knows|beats me|pass|🤷\S*|\?+)(?: (?:at all|sorry|really|lol|tbh|about this"
    r"(?: one)?))*"
)
_THANKS = re.compile(
    r"(?:(?:ok|okay|great|cool|nice|perfect|many) )?(?:thanks?|thank you|thx|ty|ta|cheers|🙏)"
    r"(?: (?:a lot|so much|very much|again|bot|mate|🙏))*"
)
_NOTED = re.compile(r"ok|okay|cool|nice|great|got it|i see|👍|bye|goodbye")
_HELLO = re.compile(
    r"(?:hi|hello|hey|good (?:morning|evening))(?: there| bot)?|what can you do|how does (?:this"
    r"|it) work"
)
_WHAT_IS = re.compile(
    r"(?:what(?:'s|s| is| are| does| do)|explain|define|meaning of) (?:you mean by )?(?:an? "
    r"|the |my )?"
    r"(?P<term>.{1,40}?)(?: (?:mean|means|stand for|again))*"
)
_TERMS = {
    r"(?:(?:p ?\d\d?|and) ?/?)+|percentiles?|median|range": "percentiles",
    r"calibrat\w+": "calibration",
    r"confidence bias": "cb",
    r"direction bias": "db",
    r"log(?: score| loss)?": "logscore",
}


def command_for(text: str) -> str | None:
    words = " ".join(re.sub(r"[,.!]|(?<=\w)\?+|:\)", " ", plain(text[:200])).split())
    if _NO_IDEA.fullmatch(words):
        return "/unsure"
    if _THANKS.fullmatch(words) or _NOTED.fullmatch(words):
        return "/thanks" if _THANKS.fullmatch(words) else "/noted"
    if _HELLO.fullmatch(words):
        return "/help"
    asked = _WHAT_IS.fullmatch(words)
    return f"/help {topic}" if asked and (topic := _topic(asked["term"])) else None


@command("unsure", writes=False, secret=True)
def unsure(ctx: ChatContext, _arguments: str) -> Reply:
    """Say how to answer when one knows little."""
    current.keep_step(ctx)
    if drill_chat.was_last_asked(ctx):
        return say("A guess will do. Give the figure that feels least wrong.")
    if step := course.awaited(ctx.stored):
        return say("A guess will do, or I can show you.", buttons=[Button("Show me", f"{step} ?")])
    shown = current.question(ctx)
    if shown is None or not positions.of(ctx, shown).can_answer:
        return say("Nothing is waiting for your answer.", buttons=[Button("Next", "/next")])
    name, buttons = shown.reference, []
    if shown.kind.continuous:
        low, high = ("early", "late") if shown.kind is Kind.DATE else ("low", "high")
        advice = (
            f"Then give a wide range. Think of a value so {low} that the truth would surprise you "
            f"by passing it, and one so {high}. Send the two with your best guess between them."
        )
        buttons.append(Button("How ranges work", "/help percentiles"))
    else:
        advice = "Then even odds are an honest answer. If you lean one way, go a little that way."
        buttons.append(Button("Even odds", f"/answer {name} auto"))
    ways_out = cards.ways_out(shown) if shown.training else [Button("Skip", f"/skip {name}")]
    return say(title(shown), advice, buttons=[*buttons, *ways_out])


@command("thanks", writes=False)
def thanks(ctx: ChatContext, _arguments: str) -> Reply:
    """Return a courtesy."""
    current.keep_step(ctx)
    return say("You're welcome.", audience=Audience.QUIET)


@command("noted", writes=False)
def noted(ctx: ChatContext, _arguments: str) -> Reply:
    """Reply to an "ok" that confirms nothing."""
    current.keep_step(ctx)
    buttons = [Button("Next question", "/next"), Button("Help", "/help")]
    return say("I'm here when you want more.", buttons=buttons, audience=Audience.QUIET)


def _topic(term: str) -> str | None:
    named = next((topic for words, topic in _TERMS.items() if re.fullmatch(words, term)), None)
    term = term.removesuffix(" score").removesuffix(" loss").removeprefix("/")
    known = term in TOPICS or bias_named(term) or (term in DECLARED and DECLARED[term].topic)
    return named or (term if known else None)
