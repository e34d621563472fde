"""Asking a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bot.chat import corrections, current
from bot.chat.arguments import ask_for, question_in
from bot.chat.command import Menu, Replies, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import refusal, say, title
from bot.core import access
from bot.features.forecasts import bare_replies
from bot.features.forecasts.actions import answering, asking, reviewing
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.queries import rights
from bot.features.forecasts.views import answers, card, doubts, extensions, forms, reveal, review
from bot.messages import Audience, Button, Reply, line
from bot.text.answers import read_answer
from bot.text.asking import read_ask
from bot.text.suggestions import keys_of
from domain.characters import shorten
from domain.drafts import Draft
from domain.errors import AmbiguousError, DomainError
from domain.questions import Question
from domain.spaces import SpaceKind

EXAMPLE = "/ask Will the beta ship by Friday? 70%"
MOST_SPACES = 20


@command(
    "ask",
    topic=Topic.ASKING,
    aliases=("forecast", "predict"),
    usage="Will it happen? [| option | option] [key:value ...] [70%]",
    examples=(
        EXAMPLE,
        "/ask 70% I finish the thesis by June",
        "/ask Who wins the bid? | Acme | Globex | Neither kind:choice closes:friday",
        "/ask How many sign-ups next month? unit:people tag:growth hide:close",
    ),
    menu=Menu.EVERYWHERE,
    slack=("ask",),
)
def ask(ctx: ChatContext, arguments: str) -> Replies:
    """Ask a question, or record a prediction.

    I work out its kind and its close from the wording. A probability before or after it is your
    own answer, and a #word after it is a tag. /forecast and /predict do the same, and in a direct
    chat a prediction needs no command.

    Keys: closes, kind (yesno, choice, ordered, multi, number, date), unit, min, max, tag, set,
    details, source, stake (value, cost), hide (answered, close, no, 3d, friday) and in (public, or
    a channel's name). In a direct chat, truth makes a training question, which can have a hint and
    an explanation. Quote a value that has spaces.

    To link questions: if:#7 asks it for each outcome of #7, and for:#1 or against:#1 makes it a
    sign for #1. levels and dates fill in {level} and {date}, and every:week repeats it. The
    address of a Manifold market copies that question. history:"120 131 128" has the Baseline, a
    statistical model, forecast a number beside you.
    """
    if not arguments and ctx.incoming.can_open_form:
        access.require_postable(ctx, ctx.here)
        return forms.asking()
    if not arguments:
        raise ask_for(ctx, "/ask", "What is your question?", like=EXAMPLE)
    if linked := extensions.taken(extensions.asking(ctx, arguments)):
        return linked
    draft = read_ask(arguments, ctx.speaker)
    asked = open_one(ctx, arguments, draft, once=ctx.pressed)
    return asked if isinstance(asked, Reply) else shown(ctx, asked, draft.notes)


@dataclass(frozen=True)
class Asked:
    question: Question
    recorded: Recorded | None = None  # its author's own answer
    doubt: Reply | None = None  # or the question back about it


def open_one(ctx: ChatContext, arguments: str, draft: Draft, *, once: bool) -> Asked | Reply:
    """The reply is that of a question which has gone to review."""
    ctx.typed_an_answer |= draft.own_answer is not None or draft.truth is not None
    if draft.truth is not None:
        doubts.require_direct_for_truth(ctx)
    space = access.space_named(ctx, draft.space or "here")
    if rights.needs_review(ctx, space):
        keys = keys_of(arguments, draft, ctx.speaker)
        return review.sent(ctx, reviewing.suggest(ctx, space.id, keys, draft.own_answer))
    question = asking.ask(ctx, space.id, draft, post=space.id != ctx.here.id, once=once)
    return with_own_answer(ctx, question, draft.own_answer)


def with_own_answer(ctx: ChatContext, question: Question, typed: str | None) -> Asked:
    """The question is asked either way, and a doubtful answer is confirmed afterwards."""
    if typed is None:
        return Asked(question)
    reading = read_answer(typed, question, ctx.speaker)
    try:
        doubts.confirm_answer(ctx, question, reading, typed)
    except AmbiguousError as doubt:
        return Asked(question, doubt=refusal(doubt, Audience.SENDER))
    first_said = corrections.use_correction(ctx, question, reading.values)
    recorded = answering.give_answer(
        ctx, question.reference, reading.values, reading.rationale, first_said
    )
    return Asked(question, recorded)


def shown(ctx: ChatContext, asked: Asked, notes: Sequence[str] = ()) -> list[Reply]:
    """One message, or in a channel one for everyone and one for the author alone."""
    question, recorded = asked.question, asked.recorded
    doubt = [asked.doubt] if asked.doubt else []
    if ctx.here.is_channel and question.space_id == ctx.here.id:
        current.show_to_channel(ctx, question)
        aside = [say(*notes, audience=Audience.QUIET)] if notes else []
        private = answers.confirmation(ctx, recorded, notes) if recorded else aside
        offers = [*chain(*extensions.asked(ctx, question))]
        more = [
            say(f"{question.reference} has a condition.", buttons=offers, audience=Audience.QUIET)
        ]
        return [card.shared(ctx, question), *private, *doubt, *(more if offers else [])]
    buttons = card.author_buttons(ctx, question)
    if ctx.person.known_zone is None and question.closes_at is not None:
        buttons.append(Button("Set my time zone", "/timezone"))
    if recorded:
        show_unless_waiting(ctx, question)
        return [card.led_by(card.answered(ctx, recorded, buttons), *map(line, notes))]
    current.show(ctx, question, awaiting=not question.training)
    return [card.led_by(card.personal(ctx, question, buttons), *map(line, notes)), *doubt]


def show_unless_waiting(ctx: ChatContext, answered: Question) -> None:
    """A training question or a drill item that was waiting still takes the next value."""
    waiting = bare_replies.awaited(ctx)
    if not current.keep_step(ctx) and not (waiting and waiting.training):
        current.show(ctx, answered, awaiting=False)


@command("share", writes=False, secret=True)
def share(ctx: ChatContext, arguments: str) -> Reply:
    """Offer the spaces that a private question could move to."""
    question, _ = question_in(ctx, "/share", arguments, like="/edit 1 in:team")
    spaces = [
        space
        for space in access.spaces_of(ctx)
        if space.id != question.space_id and space.kind is not SpaceKind.DIRECT
        if not rights.needs_review(ctx, space)
    ]
    if not spaces:
        return say("I know of no channel or group of yours yet. Add me to one, and use me there.")
    buttons = [
        Button(shorten(space.name), f"/edit {question.reference} in:{access.handle(space)}")
        for space in spaces[:MOST_SPACES]
    ]
    return say(title(question), "Where should it go? Its members will see it.", buttons=buttons)


@command("truth", writes=False, secret=True)
def check_truth(ctx: ChatContext, arguments: str) -> Reply:
    """Show a training question's author how its truth was read."""
    question, _ = question_in(ctx, "/truth", arguments, like="/show 1")
    if not question.training or question.author_id != ctx.person.id:
        raise DomainError("Only the author of a training question can check its truth.")
    correct = Button("Correct it", f"/resolve {question.reference}")
    return say(title(question), *reveal.truth(ctx, question), buttons=[correct])


@command("repost", secret=True)
def repost(ctx: ChatContext, arguments: str) -> Reply:
    """Try again to post a question's card in its channel."""
    name = question_in(ctx, "/repost", arguments, like="/repost 1")[0].reference
    return say(f"Posting {name} in {asking.repost(ctx, name).name}.")
