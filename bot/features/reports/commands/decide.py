"""Weighing a decision that hangs on a question."""

from bot.chat import corrections
from bot.chat.arguments import ask_for, question_in
from bot.chat.command import InWorker, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import title
from bot.features.forecasts.views import extensions
from bot.features.reports.grammar import payoffs, thresholds
from bot.features.reports.queries import deciding
from bot.features.reports.views import decide as view
from bot.messages import Audience, Reply
from domain.characters import listed, shorten
from domain.errors import DomainError

EXAMPLE = "/decide 1 Drill: 900, -700 | Pass: 0, 0"


@command(
    "decide",
    topic=Topic.SCORES,
    usage="42 NAME: PAYOFF, PAYOFF | NAME: ...",
    examples=(EXAMPLE, "/decide 2 Bid: 50k, -10k, 0", "/decide 3 over 1000 | Hire: 9, -7"),
    writes=False,
    heavy=True,
    asks_first=True,
    secret=True,
)
def decide(ctx: ChatContext, arguments: str) -> Reply | InWorker:
    """See which choice pays best, and whether your bias would flip it.

    Name each choice, and give its payoff for each of the question's options: yes first, then no.
    One choice alone is set against doing nothing.

    For a number or a date, start with the line that matters, such as over 1000 or by 31 March.
    Then give two payoffs: for that side, and for the other.

    You get what each choice pays on average by your answer, your corrected answer and the
    crowd's, and the probability at which the best choice changes. On a conditional question it
    compares the branches.
    """
    question, rest = question_in(ctx, "/decide", arguments, like=EXAMPLE)
    start, sides, threshold = f"/decide {question.reference}", question, None
    like = (thresholds if question.kind.continuous else payoffs).example(question)
    branches = extensions.taken(extensions.branches(ctx, question)) or ()
    if branches and not rest:
        ask = (
            "What would each outcome be worth? Give one row of payoffs, or one for each branch "
            "in order."
        )
        ask += " Start with the line that matters." * question.kind.continuous
        lines = view.branch_figures(ctx, branches)
        raise ask_for(ctx, start, title(question), *lines, ask, like=like, audience=Audience.SENDER)
    if question.kind.continuous and not rest:
        ask = "What is the line that matters, and what could you do? Give each choice two payoffs."
        raise ask_for(ctx, start, ask, like=like, audience=Audience.SENDER)
    if question.kind.continuous:
        threshold, sides, words, rest = thresholds.split(rest, question, ctx.speaker)
        start = f"{start} {words} |"
    if not rest:
        options = listed((shorten(each) for each in sides.options), "and")
        ask = f"What could you do? Name each choice, and give its payoffs for {options}."
        raise ask_for(ctx, start, ask, like=like, audience=Audience.SENDER)
    try:
        actions = payoffs.read_actions(rest, sides, ctx.speaker, start)
    except DomainError as error:
        error.example = like
        raise
    if not ctx.in_worker:
        return InWorker()
    if branches:
        compared = [(label, deciding.beliefs(ctx, each, threshold)) for label, each in branches]
        return view.compared(
            question, sides, compared, payoffs.for_branches(actions, len(branches), rest, like)
        )
    held = deciding.beliefs(ctx, question, threshold)
    if held.correction:
        corrections.offer_correction(ctx, *held.correction, question.id)
    return view.weighed(ctx, question, sides, actions, held)
