"""Working through the review queue."""

from bot.chat import lists
from bot.chat.arguments import ask_for, reason_in, space_key
from bot.chat.command import Replies, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import say, title
from bot.core import access
from bot.features.forecasts.actions import reviewing
from bot.features.forecasts.queries import reviews
from bot.features.forecasts.views import edits, resolutions, review
from bot.messages import Audience, Button, Reply
from bot.text.asking import read_ask
from bot.text.compact import outcome_words
from bot.text.filters import read_filters
from bot.text.lines import whole_number
from bot.text.resolving import read_resolution
from bot.text.suggestions import read_keys, suggested_answer, write_keys
from domain import rulings
from domain.display.speaker import Speaker
from domain.errors import AmbiguousError, Assent, Choice, DomainError
from domain.filters import Filters
from domain.proposals import Proposal, ProposalKind
from domain.questions import Question
from domain.resolutions import Ruling

SHOWN = 5


@command("review", topic=Topic.MODERATING, usage="[in:space]", examples=("/review",), secret=True)
def show_queue(ctx: ChatContext, arguments: str) -> Replies:
    """See the resolutions, questions, reports and feedback that await a moderator.

    In a channel it shows that channel's; in a direct chat, those of every space that you moderate.
    """
    name, rest = space_key(arguments)
    query = read_filters(rest, ctx.speaker, "/review", dated=False, extra=["page"])
    if query.filters != Filters():
        raise DomainError("/review takes only in: and page:.", example="/review in:public")
    waiting = reviews.pending(ctx, name)
    if not waiting:
        return say("Nothing awaits your review.")
    again = "/review" if name is None else f"/review in:{access.SPACE_MARK}{waiting[0].space_id}"
    page = lists.page_number(query.extra.get("page"), len(waiting), again, SHOWN)
    # Resolutions first: scores wait on them.
    waiting.sort(key=lambda each: each.kind is not ProposalKind.RESOLUTION)
    replies = [
        review.for_moderator(ctx, each) for each in waiting[(page - 1) * SHOWN : page * SHOWN]
    ]
    if (left := len(waiting) - page * SHOWN) > 0:
        replies.append(
            say(f"…and {left:,} more.", buttons=[Button("Next page", f"{again} page:{page + 1}")])
        )
    return replies


@command(
    "approve",
    topic=Topic.MODERATING,
    usage="3 [key:value ...]",
    examples=("/approve 1", "/approve 2 closes:friday tag:launch"),
    secret=True,
)
def approve(ctx: ChatContext, arguments: str) -> Reply:
    """Accept something in the review queue.

    A question takes any key of /ask, and text. A resolution takes known. A report takes void, or
    noted once it is dealt with. Reviews are numbered in each space; add in: to say which.
    """
    proposal, rest, again = _take(ctx, "/approve", arguments)
    if proposal.kind is ProposalKind.QUESTION:
        question = _open(ctx, proposal, rest, again)
        details = Button("Details", f"/show {question.reference}")
        return say(f"Approved review {proposal.number}.", title(question), buttons=[details])
    about = access.find(ctx, proposal.question_id) if proposal.question_id else None
    if proposal.kind is ProposalKind.RESOLUTION and about:
        return _resolve(ctx, proposal, about, rest)
    if proposal.kind is ProposalKind.REWORDING and about:
        if rest:
            raise DomainError(
                "A rewording is approved as it is. You can edit the new question afterwards.",
                example=f"/approve {proposal.number}",
            )
        return edits.asked_anew(ctx, about, reviewing.approve_rewording(ctx, proposal.id))
    word, _, others = rest.partition(" ")
    if about and word not in ("void", "noted") and not about.training:
        choices = [
            Choice("Void it", f"{again} void {rest}", Assent.YES),
            Choice("Dealt with", f"{again} noted {rest}", Assent.NO),
        ]
        raise AmbiguousError(f"Should {about.reference} be voided?", choices=choices)
    about = None if word == "noted" else about
    why = reason_in(others if word in ("void", "noted") else rest, like=again)
    reviewing.approve_note(ctx, proposal.id, why, void=about is not None)
    return say(
        f"Approved review {proposal.number}." + (f" {about.reference} is void." if about else "")
    )


@command("amend", secret=True)
def amend(ctx: ChatContext, arguments: str) -> Reply:
    """Ask for changes to a suggested question, and then approve it."""
    proposal, _, again = _take(ctx, "/approve", arguments)
    like = f'/approve {proposal.number} text:"Will it ship?" closes:friday'
    prompt = "Send your changes as key:value, and I will open the question."
    raise ask_for(ctx, again, prompt, like=like, audience=Audience.SENDER)


@command(
    "reject",
    topic=Topic.MODERATING,
    usage="3 [reason]",
    examples=("/reject 1 the launch is not public yet",),
    secret=True,
)
def reject(ctx: ChatContext, arguments: str) -> Reply:
    """Turn down something in the review queue. Its sender is told why."""
    proposal, rest, again = _take(ctx, "/reject", arguments)
    reviewing.reject(ctx, proposal.id, reason_in(rest, like=again))
    told = "" if proposal.content.asker_id == ctx.person.id else " Its sender is told."
    return say(f"Rejected review {proposal.number}.{told}")


def _take(ctx: ChatContext, name: str, arguments: str) -> tuple[Proposal, str, str]:
    """Return the proposal, the rest of the arguments, and the command that names it for sure."""
    like = f"{name} 1"
    if not arguments:
        raise ask_for(
            ctx,
            name,
            "Which review? Send its number.",
            like=like,
            buttons=[Button("Show the queue", "/review")],
        )
    space_name, others = space_key(arguments)
    number, _, rest = others.partition(" ")
    if (wanted := whole_number(number, 9)) is None:
        raise DomainError("Start with the review's number, which /review shows.", example=like)
    proposal = reviews.numbered(ctx, wanted, space_name)
    return proposal, rest.strip(), f"{name} {number} in:{access.SPACE_MARK}{proposal.space_id}"


def _open(ctx: ChatContext, proposal: Proposal, changes: str, again: str) -> Question:
    speaker = Speaker(ctx.now, reviews.require(ctx, proposal.id).sender_zone or ctx.zone)
    keys = proposal.content.keys | (read_keys(changes, again) if changes else {})
    try:
        draft = read_ask(write_keys(keys), speaker)
    except DomainError as error:
        # Its buttons would ask in the moderator's own name, so they approve instead.
        error.choices = tuple(
            Choice(each.label, again + each.command.removeprefix("/ask")) for each in error.choices
        )
        error.example = f"/approve {proposal.number} kind:yesno closes:friday"
        raise
    # Their figure was for their own wording, and may not fit the kind that was chosen.
    same = all(
        keys.get(name) == proposal.content.keys.get(name) for name in ("text", "truth", "options")
    )
    own_answer = suggested_answer(proposal.content.own_answer, draft, speaker) if same else None
    return reviewing.approve_question(ctx, proposal.id, draft, own_answer)


def _resolve(ctx: ChatContext, proposal: Proposal, question: Question, changes: str) -> Reply:
    ruling = Ruling(proposal.content.outcomes)
    if changes and proposal.content.shape == rulings.shape(question):
        words = outcome_words(ruling.outcomes, question, ctx.speaker)
        ruling = read_resolution(f"{words} {changes}", question, ctx.speaker)
    question, corrected = reviewing.approve_resolution(
        ctx, proposal.id, ruling.known_at, ruling.details
    )
    return resolutions.done(ctx, question, corrected=corrected)
