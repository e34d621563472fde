"""A hint, a second estimate after a clue, and less of a topic."""

from dataclasses import replace

from bot.chat import current
from bot.chat.arguments import question_in
from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import body, rows, say
from bot.core.bank_loading import entry_of
from bot.features.forecasts.queries import positions
from bot.features.forecasts.views import card
from bot.features.training import actions, runs
from bot.features.training.views import answered, cards
from bot.messages import Bold, Button, Reply, line
from bot.text.answers import read_answer
from domain.errors import DomainError


@command("hint", topic=Topic.ANSWERING, examples=("/hint",), secret=True)
def hint(ctx: ChatContext, arguments: str) -> Reply:
    """Get a first step towards the current training question.

    Your answer is then marked as helped. It earns the same points, and counts like any other.
    """
    question = None if arguments else current.question(ctx)
    if not arguments and not (question and question.training):
        current.keep_step(ctx)
        return say("No training question is waiting.", buttons=[Button("Train", "/train")])
    question = question or question_in(ctx, "/hint", arguments, like="/hint")[0]
    words = actions.take_hint(ctx, question.reference)
    awaiting = positions.of(ctx, question).can_answer
    current.show(ctx, question, awaiting=awaiting)
    buttons = card.answer_buttons(question) if awaiting and not question.kind.continuous else ()
    blocks = body(
        line(Bold(f"Hint for {question.reference}: "), words),
        "Now give your answer. It will be marked as helped." if awaiting else None,
    )
    return Reply(blocks, buttons, question_id=question.id)


@command("clued", secret=True, figures=True)
def clued(ctx: ChatContext, arguments: str) -> list[Reply]:
    """Estimate again after the clue. Only the first answer is stored and scored."""
    question, rest = question_in(ctx, "/clued", arguments, like="/more")
    position, entry = positions.of(ctx, question), entry_of(question)
    if position.held is None or entry is None or entry.clue is None:
        raise DomainError(f"{question.reference} has no clue for you.", example="/more")
    try:
        second = read_answer(rest, question, ctx.speaker).values if rest else None
    except DomainError as error:
        error.example = None
        error.choices = tuple(
            replace(each, command=each.command.replace("/answer", "/clued", 1))
            for each in error.choices
        )
        raise
    return answered.revealed(
        ctx, position, answered.how_it_moved(entry.clue, position.held.values, second)
    )


@command("less", secret=True)
def less(ctx: ChatContext, arguments: str) -> Reply:
    """Skip a question and get less of its topic, or go back to the usual mix."""
    if arguments == "reset":
        ctx.prefer(less=())
        current.keep_step(ctx)
        return say("Every topic is back in the mix.")
    question, _ = question_in(ctx, "/less", arguments, like="/less reset")
    topic = actions.want_less(ctx, question.reference)
    runs.skip(ctx, question)
    never = ctx.person.preferences.less.count(topic) > 1
    news = f"{'No more' if never else 'Fewer'} questions on {topic} from now on."
    reply = card.led_by(cards.next_card(ctx), line(news), line())
    return replace(
        reply, buttons=reply.buttons + rows([Button("Bring all topics back", "/less reset")])
    )
