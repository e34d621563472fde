"""Putting the AI to work."""

from bot.chat.arguments import ask_for, question_in, space_key
from bot.chat.command import Replies, Topic, command, run_as_typed
from bot.chat.context import ChatContext
from bot.chat.parts import example, say
from bot.core import access
from bot.features.ai import actions, queries
from bot.features.ai.commands import audit
from bot.features.ai.errors import NotAllowedError
from bot.features.ai.model import drafting
from bot.features.ai.views import teammate
from bot.features.forecasts.views import forms
from bot.messages import Button, Command, Form, Reply, line
from bot.text.lines import split_command
from bot.text.suggestions import read_keys
from domain import limits
from domain.ai import Task, TaskKind
from domain.errors import DomainError, Forbidden
from domain.questions import Kind, Question, Reference
from domain.spaces import AiUse

DRAFT = "/draft our launch next quarter"
FORECAST = "/ai forecast 1"
RESOLVE = "/ai resolve 1 The release notes of 26 February say that the beta has shipped."


@command(
    "draft",
    topic=Topic.ASKING,
    usage="TOPIC [kind:choice] [in:space]",
    examples=(DRAFT, "/draft who wins the bid kind:choice"),
)
def draft(ctx: ChatContext, arguments: str) -> Reply:
    """Have the AI draft a question, for you to edit and confirm.

    It proposes the wording, how it will be judged, a close and any options. It picks the kind,
    unless you give one. The question is for this chat, or the space that in: names.
    With for:#1 or against:#1 in place of a topic, it proposes an early sign for that question.
    """
    if ctx.policy.ai_model is None:
        return teammate.off()
    if why := queries.refusal(ctx):
        raise Forbidden(why)
    name, topic = space_key(arguments)
    if link := drafting.SIGN.fullmatch(topic):
        big = access.require(ctx, Reference(int(link["number"])))
        if big.kind is not Kind.YESNO or big.training:
            raise DomainError(
                f"for: and against: link yes/no forecasts, and {big.reference} is not one."
            )
        words = drafting.bound_for(
            access.space_of(ctx, big), drafting.sign_topic(link["way"].lower(), big)
        )
        return _give(ctx, TaskKind.DRAFT, None, words, f"/draft {topic}")
    if not drafting.split_kind(topic, ctx.speaker)[1].strip():
        raise ask_for(ctx, f"/draft {arguments}".strip(), "What is the topic?", like=DRAFT)
    limits.require_length("A topic", arguments, limits.DETAILS, example=DRAFT)
    if name:
        topic = drafting.bound_for(access.space_named(ctx, name), topic)
    return _give(ctx, TaskKind.DRAFT, None, topic, f"/draft {topic}")


@command(
    "ai",
    topic=Topic.ASKING,
    usage="forecast 42 [evidence] | resolve 42 [evidence] | audit",
    examples=(FORECAST, RESOLVE, "/ai audit"),
)
def ask_ai(ctx: ChatContext, arguments: str) -> Replies:
    """Have the AI forecast a question, propose its outcome, or take the bias drills.

    It reads the question, the page given as its source, and any evidence that you paste. It
    never sees anyone's answers, and declines when it has too little to go on.

    Its forecast is hidden and scored like anyone's, and is no part of the crowd's figure. Only a
    moderator's evidence counts in it: on anyone else's it gives an unscored one, to them alone. An
    outcome that it proposes waits for a moderator, with quotes from the evidence.

    A moderator must first allow it, with /settings ai:on. With ai:auto it answers every new
    question.

    /ai audit shows the model's last bias audit. An admin of the installation can start one, with
    small, medium or full, and is shown its cost first. It also takes stop and json.
    """
    if ctx.policy.ai_model is None:
        return teammate.off()
    verb, rest, *_ = [*arguments.split(maxsplit=1), "", ""]
    verb = verb.casefold()
    if not verb:
        return _status(ctx)
    if verb == "audit":
        return audit.command(ctx, rest)
    if verb == TaskKind.DRAFT:
        return run_as_typed(ctx, f"/draft {rest}")
    if verb not in (TaskKind.FORECAST, TaskKind.RESOLVE):
        raise DomainError(
            "Say what the AI should do: forecast, resolve or audit.", example=FORECAST
        )
    kind = TaskKind(verb)
    like = FORECAST if kind is TaskKind.FORECAST else RESOLVE
    question, words = question_in(ctx, f"/ai {kind}", rest, like=like)
    return _give(ctx, kind, question, words, f"/ai {kind} {question.reference} {words}".strip())


@command("allow_ai", secret=True)
def allow(ctx: ChatContext, arguments: str) -> Replies:
    """Allow the AI in a space, and carry on with what it was asked."""
    name, _, then = arguments.partition(" ")
    typed = split_command(then)
    if typed.name not in ("ai", "draft", "ai_read"):
        raise DomainError("Allow the AI in a space's settings.", example="/settings ai:on")
    space = access.space_named(ctx, name)
    if space.settings.ai is AiUse.OFF:
        run_as_typed(ctx, f"/settings in:{access.handle(space)} ai:on")
    return run_as_typed(ctx, then)


@command("ai_read", secret=True)
def read_line(ctx: ChatContext, arguments: str) -> Reply:
    """Have the AI offer a reading of a line that I could not read."""
    if ctx.policy.ai_model is None:
        return teammate.off()
    return _give(ctx, TaskKind.READ, None, arguments, f"/ai_read {arguments}")


@command("still_open")
def still_open(ctx: ChatContext, arguments: str) -> Reply:
    """Tell the AI that what it was unsure of is not settled yet."""
    question, _ = question_in(ctx, "/still_open", arguments, like="/show 1")
    actions.say_still_open(ctx, question.reference)
    return say(f"Noted: {question.reference} is still open.")


@command("redraft")
def redraft(ctx: ChatContext, arguments: str) -> Form:
    """Open the form for asking, filled in with a draft."""
    return forms.asking(**read_keys(arguments, "/ask"))


def _give(
    ctx: ChatContext, kind: TaskKind, question: Question | None, words: str, typed: str
) -> Reply:
    try:
        given = actions.request(ctx, kind, question.reference if question else None, words)
    except NotAllowedError as error:
        return teammate.not_allowed(ctx, error, typed)
    if isinstance(given, Task):
        return teammate.started(ctx, given, question)
    assert question is not None
    made = queries.forecast(ctx, question, given.id)
    assert made is not None
    return teammate.forecast(
        ctx, question, made, ["It forecasts again tomorrow, or on new evidence."]
    )


def _status(ctx: ChatContext) -> Reply:
    left, cap = queries.tokens_left(ctx), ctx.policy.ai_daily_tokens
    return say(
        f"The AI is {ctx.policy.ai_model}. It has {left:,} of today's {cap:,} tokens left.",
        queries.refusal(ctx),
        teammate.record(queries.sweep_record(ctx)),
        line(f"Here it is set to {ctx.here.settings.ai}. To change that: ", Command("/settings")),
        *(example(each) for each in (DRAFT, FORECAST, RESOLVE)),
        buttons=[Button("Its calibration", "/score who:ai"), Button("Help", "/help ai")],
    )
