"""Finding questions to answer."""

from dataclasses import replace

from bot.chat import current, lists
from bot.chat.arguments import question_in
from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import say
from bot.features.drills import drill_chat
from bot.features.forecasts import walks
from bot.features.forecasts.queries import listing, positions, status
from bot.features.forecasts.views import card
from bot.features.training import runs
from bot.features.training.views import cards as practice_view
from bot.messages import Audience, Button, Reply, line
from bot.text.filters import read_filters, write_filters
from domain.errors import DomainError
from domain.filters import Filters, Status, Type
from domain.questions import Question, closing_soonest


@command(
    "questions",
    topic=Topic.ANSWERING,
    usage="[words] [key:value ...] [mine]",
    examples=("/questions", "/questions beta status:all", "/questions tag:launch kind:number"),
    menu=Menu.EVERYWHERE,
)
def questions(ctx: ChatContext, arguments: str) -> Reply:
    """List the open questions.

    Narrow the list with words from the text, and with type (training, forecast, all), kind, tag,
    set, stake, in and status (available, unavailable, unanswered, closed, resolved, void, all).
    Add mine for those that you own, and sort:close or sort:move to order them.
    """
    query = read_filters(
        arguments, ctx.speaker, "/questions", dated=False, flags=["mine"], extra=["page", "sort"]
    )
    filters = replace(
        query.filters,
        type=query.filters.type or Type.FORECAST,
        status=query.filters.status or Status.AVAILABLE,
    )
    order, mine = query.extra.get("sort", "").casefold(), "mine" in query.flags
    found = _arranged(ctx, filters, order, mine=mine)
    typed = [write_filters(filters, ctx.speaker), "mine" * mine, order and f"sort:{order}"]
    number = lists.page_number(query.extra.get("page"), len(found), "/questions")
    start = (number - 1) * lists.PAGE
    ctx.remember(practice=None)
    walks.start_walk(ctx, found, start - 1, filtered=query.filters != Filters() or mine)
    shown = listing.load(ctx, found[start : start + lists.PAGE])
    # Where the whole group will read the list, it says nothing about one person.
    alone = not ctx.in_group
    answered = {each.id for each in shown if alone and positions.of(ctx, each).held}
    reply = lists.page(
        ctx,
        shown,
        answered,
        count=len(found),
        number=number,
        filters=" ".join(filter(None, typed)),
        turned="page" in query.extra,
    )
    # The order would tell others of moves that are hidden from them.
    return replace(reply, audience=Audience.SENDER) if order == "move" else reply


@command("next", topic=Topic.ANSWERING, examples=("/next",), menu=Menu.EVERYWHERE, secret=True)
def next_question(ctx: ChatContext, arguments: str) -> Reply:
    """Show the next question of your last list, or one that you have not answered."""
    _require_none(arguments, "/next")
    training = ctx.conversation.practice or not walks.is_walking(ctx)
    shown = current.question(ctx) if training and not ctx.pressed else None
    if shown and shown.training:
        if positions.of(ctx, shown).can_answer:
            runs.skip(ctx, shown)
        return practice_view.next_card(ctx)
    return _onward(ctx)


@command("prev", topic=Topic.ANSWERING, examples=("/prev",), secret=True)
def previous_question(ctx: ChatContext, arguments: str) -> Reply:
    """Go back one question in your list."""
    _require_none(arguments, "/prev")
    if question := walks.step(ctx, -1):
        return _on_the_walk(ctx, question)
    return say("There is no earlier question in your list.", buttons=[Button("Next", "/next")])


@command("skip", topic=Topic.ANSWERING, examples=("/skip",), secret=True)
def skip(ctx: ChatContext, arguments: str) -> Reply:
    """Leave the current question out of your list, and show the next."""
    if arguments:
        skipped: Question | None = question_in(ctx, "/skip", arguments, like="/skip")[0]
    else:
        skipped = current.question(ctx)
        if skipped is None and not ctx.pressed:
            drill_chat.require_none_asked(ctx, "A drill item cannot be skipped. A guess will do.")
    if skipped and skipped.training and (ctx.conversation.practice or not walks.is_walking(ctx)):
        runs.skip(ctx, skipped)
        return card.led_by(practice_view.next_card(ctx), line(f"Skipped {skipped.reference}."))
    if not walks.is_walking(ctx):
        walks.start_walk(ctx, listing.unanswered(ctx))
    if skipped is None:
        return _onward(ctx)
    walks.skip(ctx, skipped.id)
    ctx.remember(current=None)
    return card.led_by(_onward(ctx), line(f"Skipped {skipped.reference}."))


def _arranged(ctx: ChatContext, filters: Filters, order: str, *, mine: bool) -> list[int]:
    if order not in ("", "close", "closes", "move"):
        raise DomainError("sort: takes close or move.", example="/questions sort:close")
    if not (order or mine):
        return listing.matching(ctx, filters, bank=filters.type is not Type.FORECAST)
    if order == "move":
        found = [each.question for each in status.standings(ctx, filters)]
    else:
        found = listing.load(ctx, listing.matching(ctx, filters))
        found = closing_soonest(found) if order else found
    return [each.id for each in found if not mine or each.author_id == ctx.person.id]


def _onward(ctx: ChatContext) -> Reply:
    walking = walks.is_walking(ctx)
    if not walking:
        ctx.remember(walk=None)
    if question := walks.step(ctx, 1) or walks.extend_walk(ctx):
        return _on_the_walk(ctx, question)
    walks.end_walk(ctx)
    return say(
        "That is the end of your list." if walking else "No open question awaits your answer.",
        buttons=[Button("Train", "/train"), Button("All open questions", "/questions")],
    )


def _on_the_walk(ctx: ChatContext, question: Question) -> Reply:
    current.show(ctx, question, awaiting=positions.of(ctx, question).can_answer)
    walk = ctx.conversation.walk
    earlier = walk and set(walk.question_ids[: walk.position]) - set(walk.skipped)
    back = [Button("Previous", "/prev")] if earlier else []
    onward = [Button("Skip", f"/skip {question.reference}"), Button("Next", "/next")]
    return card.personal(ctx, question, [*back, *onward])


def _require_none(arguments: str, name: str) -> None:
    if arguments:
        raise DomainError(
            f"{name} walks your last list and takes nothing more. To narrow the list, filter it.",
            example="/questions tag:launch",
        )
