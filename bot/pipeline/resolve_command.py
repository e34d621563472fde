"""Which command a message is: typed with a slash, without one, or as the answer to a step."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from bot.chat import current, offers, stamps
from bot.chat.arguments import REST
from bot.chat.command import DECLARED, Declaration, takes_figures
from bot.chat.context import ChatContext
from bot.features.ai import queries as ai
from bot.features.course import views as course
from bot.features.drills.drill_chat import awaited_item
from bot.features.forecasts import bare_replies
from bot.messages import Via
from bot.pipeline import sentences
from bot.registry import COMMANDS
from bot.store.repositories.conversations import TOKEN_MARK
from bot.text import spoken
from bot.text.answers import read_answer
from bot.text.lines import CommandLine, split_command
from bot.text.options import read_pick
from domain import limits
from domain.characters import cite, plain, shorten
from domain.errors import AmbiguousError, Assent, Choice, DomainError
from domain.questions import Kind, letter

_VALUE = re.compile(r"\d|\bauto\b", re.IGNORECASE)
_SUGGESTED = [name for each in COMMANDS if not each.destroys for name in (each.name, *each.aliases)]


@dataclass(frozen=True)
class Meaning:
    command: Declaration
    arguments: str


def resolve_command(ctx: ChatContext) -> Meaning | None:
    """Return None for talk that is not meant for the bot."""
    if ctx.incoming.attachment is not None:
        return Meaning(DECLARED["import"], "")
    text = _text(ctx)
    typed = split_command(text)
    if typed.slashed:
        return _command(typed)
    if confirmed := _confirmed(ctx, text):
        return _command(split_command(confirmed))
    worded = typed.name != "p" and typed.name in DECLARED and bool(DECLARED[typed.name].topic)
    replying = current.replied_to(ctx) is not None
    step = None if replying else _waiting_step(ctx)
    takes_words = step is not None and not takes_figures(step)
    if not takes_words and (meant := sentences.command_for(ctx, text, worded=worded)):
        return _command(split_command(meant))
    return _reply_or_command(ctx, text, typed, step, worded=worded, replying=replying)


def _reply_or_command(
    ctx: ChatContext,
    text: str,
    typed: CommandLine,
    step: str | None,
    *,
    worded: bool,
    replying: bool,
) -> Meaning | None:
    # A whole command, such as "answer 1 70", is never taken for a reply.
    if not (worded and typed.arguments) and (
        meant := bare_replies.command_for(ctx, text, step=step, answers_only=False)
    ):
        return _command(split_command(meant))
    if step and text and not (worded and not typed.arguments):
        return _command(split_command(f"{step} {text}"))
    if picked := _picked(ctx, text):
        return Meaning(DECLARED["pick"], picked)
    # "next week, ..." and "store 70" start like commands, and are answers all the same.
    if _reads_as_an_answer(ctx, text):
        return Meaning(DECLARED["p"], text)
    if worded:
        return _command(typed)
    is_value = (
        _VALUE.search(text)
        and not text.endswith("?")
        and (not sentences.is_a_claim(text) or bare_replies.fits_what_waits(ctx, text))
    )
    if is_value and (replying or not _near(typed.name)):
        # Marked values go the way of `/p10`, where a leading number is never a question's.
        return Meaning(DECLARED["p"], text)
    if ctx.in_group:
        return None
    raise _not_understood(ctx, typed, text)


def _confirmed(ctx: ChatContext, text: str) -> str | None:
    """The button that a typed yes or no presses."""
    meant = offers.command_for(ctx, text)
    if meant is None or offers.is_last_asked(ctx):
        return meant
    # Something else has been asked since. If the word fits that too, it has two readings.
    if not bare_replies.fits_what_waits(ctx, text):
        return meant
    raise DomainError(
        f"Is {cite(text)} for what I asked you to confirm? For the newer question, send it again.",
        choices=[Choice("It is for the confirmation", meant)],
    )


def _text(ctx: ChatContext) -> str:
    text = ctx.incoming.text.strip()
    if rest := ctx.incoming.fields.get(REST):
        text = f"{text} {rest}"
    if ctx.incoming.via is not Via.BUTTON:
        limits.require_length("A command", text, limits.COMMAND)
        return text
    if text.startswith(TOKEN_MARK):
        stored = ctx.tx.conversations.command_for(text)
        if stored is None:
            raise DomainError("That button is too old. Please send the command again.")
        text = stored
    return stamps.check(ctx, text)


def _waiting_step(ctx: ChatContext) -> str | None:
    if step := current.waiting_step(ctx):
        return step
    # A drill or a lesson outlasts its step, so that figures still answer it after a break.
    text = ctx.incoming.text
    figures = any(map(str.isdigit, text)) and not text.lstrip()[:1].isalpha()
    if figures and (exercise := course.awaited(ctx.conversation)):
        return exercise
    ask = awaited_item(ctx) if figures else None
    return ask.command if ask else None


def _command(typed: CommandLine) -> Meaning:
    if typed.name in DECLARED:
        return Meaning(DECLARED[typed.name], typed.arguments)
    near = get_close_matches(typed.name, _SUGGESTED, n=1, cutoff=0.5)
    hint = f" Did you mean /{near[0]}?" if near else ""
    raise DomainError(
        f"I don't know /{shorten(typed.name, 30)}.{hint}",
        example=None if near else "/help",
        choices=_suggestions(near, typed),
    )


def _near(word: str) -> list[str]:
    return get_close_matches(word, _SUGGESTED, n=1, cutoff=0.75) if word.isalpha() else []


def _picked(ctx: ChatContext, text: str) -> str | None:
    """An option typed alone is the first of the two taps. Return what its button would send."""
    shown = None if ctx.in_group or not text else current.question(ctx)
    option = read_pick(text, shown) if shown and shown.is_open(ctx.now) else None
    return f"{shown.reference} {letter(option)}" if shown and option is not None else None


def _reads_as_an_answer(ctx: ChatContext, text: str) -> bool:
    in_words = spoken.in_figures(plain(text)) != plain(text) and not ctx.in_group
    shown = current.question(ctx) if text[:1].isalpha() and (" " in text or in_words) else None
    if shown is None:
        return False
    try:
        read_answer(text, shown, ctx.speaker)
    except DomainError as error:
        return isinstance(error, AmbiguousError) and (in_words or shown.kind is Kind.DATE)
    return True


def _suggestions(names: list[str], typed: CommandLine) -> list[Choice]:
    runs = [Choice(f"/{name}", f"/{name} {typed.arguments}".strip(), Assent.YES) for name in names]
    return [*runs, Choice("Help", "/help")]


def _not_understood(ctx: ChatContext, typed: CommandLine, text: str) -> DomainError:
    near, sentence = _near(typed.name), len(text.split()) > 3
    if near and not sentence:
        return DomainError(f"Did you mean /{near[0]}?", choices=_suggestions(near, typed))
    asks = "?" in text or sentences.is_a_claim(text)
    choices = [Choice("Ask it as a question", f"/ask {text}", Assent.YES)] if asks else []
    if not choices and text and (shown := current.question(ctx)) and shown.is_open(ctx.now):
        choices = [Choice(f"Answer {shown.reference}", f"/answer {shown.reference}")]
    if sentence and not ctx.here.is_channel and ai.is_on_here(ctx):
        choices.append(Choice("Let the AI read it", f"/ai_read {text}"))
    return DomainError(
        "I read commands, predictions that say how likely they are, and numbers as answers to "
        "the current question.",
        example="/ask Will it rain here tomorrow? 70%",
        choices=[*choices, *_suggestions(near, typed)],
    )
