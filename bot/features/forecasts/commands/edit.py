"""Changing a question."""

import re
from dataclasses import replace

from bot.chat.arguments import (
    account_named,
    ask_for,
    question_in,
    reason_in,
    space_key,
    with_command,
)
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import say, title
from bot.core import access, roles
from bot.features.forecasts.actions import editing
from bot.features.forecasts.commands import several
from bot.features.forecasts.queries import rights
from bot.features.forecasts.views import edits, extensions, review
from bot.messages import Audience, Button, Reply, line
from bot.text.editing import moved_closes, read_changes, take_meaning
from bot.text.keys import find_keys, quote
from domain.errors import Choice, DomainError
from domain.people import Identity
from domain.proposals import Proposal
from domain.questions import Lock, Question, Reference
from scoring.wording import counted

EXAMPLE = "/edit 1 closes:friday tag:launch"
CLOSES = {
    "Today": "today",
    "Tomorrow": "tomorrow",
    "In a week": "in 1 week",
    "End of month": "end of month",
    "No close": "never",
}


@command(
    "edit",
    topic=Topic.ASKING,
    usage="42 | 3-7 | tag:NAME key:value ...",
    examples=(EXAMPLE, '/edit 1 text:"Will the beta ship to everyone?"'),
)
def edit(ctx: ChatContext, arguments: str) -> Reply:
    """Change your question's wording, close or any other key.

    Its kind and options lock at the first answer, and its hiding can then only tighten.
    Moderators can change any question, and owner:@raj hands one over.

    Start with a run of numbers, a tag or a set to change several at once, after confirming.

    If others have answered, I ask whether new wording changes its meaning, or you can add
    meaning:same or meaning:changed. A new meaning voids it and asks it anew, which takes a
    moderator. Either way, those who answered are shown both wordings.
    """
    picked, keys = several.picked(ctx, arguments)
    if picked:
        raise several.confirmation(ctx, picked, keys)
    question, rest = question_in(ctx, "/edit", arguments, like=EXAMPLE, to_change=True)
    roles.require_author_or_moderator(ctx, question, "change")
    if not rest:
        like = f"/edit {question.reference.number} closes:friday tag:launch"
        again = f"/edit {question.reference}"
        raise ask_for(ctx, again, title(question), "What should change?", like=like)
    return _edit(ctx, question, rest)


@command("editall")
def edit_all(ctx: ChatContext, arguments: str) -> Reply:
    """Change several questions, all or none."""
    numbers, _, keys = arguments.partition(" ")
    if not re.fullmatch(r"[0-9]{1,9}(,[0-9]{1,9})*,", numbers):
        raise DomainError("Start with the questions' numbers.", example="/edit 3-7 closes:friday")
    wanted = sorted({int(each) for each in numbers.split(",")[:-1]})
    several.require_fit(len(wanted), keys)
    for number in wanted:
        _edit(ctx, access.require(ctx, Reference(number), Lock.EXCLUSIVE), keys)
    return say(f"Changed {counted(len(wanted), 'question')}: {keys}", audience=Audience.QUIET)


@command("closes")
def closes(ctx: ChatContext, arguments: str) -> Reply:
    """Move a question's close."""
    question, rest = question_in(ctx, "/closes", arguments, like=EXAMPLE, to_change=True)
    roles.require_author_or_moderator(ctx, question, "change")
    if not rest:
        again = f"/closes {question.reference}"
        raise ask_for(
            ctx,
            again,
            title(question),
            "When should it close? Tap, or send a date.",
            like=f"/edit {question.reference.number} closes:friday",
            buttons=[Button(label, f"{again} {words}") for label, words in CLOSES.items()],
        )
    return _edit(ctx, question, f"closes:{quote(rest)}")


@command("close", topic=Topic.MODERATING, usage="42 [because ...]", examples=("/close 1",))
def close(ctx: ChatContext, arguments: str) -> Reply:
    """Stop taking answers now. Its author can do this too."""
    question, rest = question_in(ctx, "/close", arguments, like="/close 1")
    name = editing.close(ctx, question.reference, reason_in(rest, like="/close 1")).reference
    buttons = [Button("Resolve", f"/resolve {name}"), Button("Change close", f"/closes {name}")]
    return say(f"Closed {name}.", question.text, buttons=buttons, audience=Audience.QUIET)


@command(
    "delete", destroys=True, topic=Topic.ASKING, usage="42 [because ...]", examples=("/delete 2",)
)
def delete(ctx: ChatContext, arguments: str) -> Reply:
    """Remove a question that nobody else has answered."""
    question, rest = question_in(ctx, "/delete", arguments, like="/delete 1")
    editing.delete(ctx, question.reference, reason_in(rest, like="/delete 1"))
    return say(f"Deleted {question.reference}.", question.text, audience=Audience.QUIET)


def _edit(ctx: ChatContext, old: Question, arguments: str) -> Reply:
    name = old.reference
    if linked := extensions.taken(extensions.editing(ctx, old, arguments)):
        return linked
    owner, arguments = _take_owner(ctx, old, arguments)
    if owner:
        reply = (
            _edit(ctx, old, arguments) if arguments else say(title(old), audience=Audience.QUIET)
        )
        editing.hand_over(ctx, name, owner)
        return replace(reply, body=(*reply.body, line(f"{name} has its new owner.")))
    meaning, typed = take_meaning(arguments, f"/edit {name}")
    keys = {key.name for key in find_keys(typed)}
    if keys & {"min", "max"} and "truth" not in keys:
        rights.require_truth_known(ctx, old)  # before the parser compares them with it
    wanted = read_changes(typed, old, ctx.speaker)
    if wanted.get("truth") is not None and (not old.training or ctx.here.is_channel):
        raise DomainError(
            "truth: corrects a training question, in a direct chat. A forecast is resolved.",
            choices=[Choice("Resolve it", f"/resolve {name}")],
        )
    closes = moved_closes(old, str(wanted.get("text", old.text)), ctx.now)
    try:
        done = editing.edit(ctx, name, wanted, meaning, closes)
    except DomainError as error:
        # In front, since what was typed may end in unquoted wording.
        raise with_command(
            error,
            lambda key: f"/edit {name} {key} {space_key(typed)[1] if key[:3] == 'in:' else typed}",
        ) from None
    if isinstance(done, Proposal):
        return review.sent(ctx, done)
    if done.new.id != old.id:
        return edits.asked_anew(ctx, old, done.new)
    return edits.done(ctx, old, done.new, unasked=meaning is None)


def _take_owner(ctx: ChatContext, question: Question, typed: str) -> tuple[Identity | None, str]:
    for key in find_keys(typed, skip_quoted=True):
        # With a space after it, it is likelier to be part of some unquoted wording.
        if key.name == "owner" and (key.start == 0 or not key.spaced):
            space, like = (
                access.space_of(ctx, question),
                f"/edit {question.reference.number} owner:@raj",
            )
            account = (
                ctx.identity
                if key.value.casefold() == "me"
                else account_named(ctx, space, key.value, like=like)
            )
            return account, key.replaced("").strip()
    return None, typed
