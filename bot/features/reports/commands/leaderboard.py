"""Ranking a space's forecasters."""

from dataclasses import replace
from functools import partial

from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.features.reports.queries import boards
from bot.features.reports.views import board
from bot.messages import Reply
from bot.text.filters import read_filters, write_filters
from domain.errors import DomainError


@command(
    "leaderboard",
    topic=Topic.SCORES,
    usage="[key:value ...] [blind] [post] [json]",
    examples=(
        "/leaderboard",
        "/leaderboard tag:launch from:2027-01-01 post",
        "/leaderboard in:workspace",
    ),
    menu=Menu.CHANNEL,
    writes=False,
    heavy=True,
)
def leaderboard(ctx: ChatContext, arguments: str) -> Reply:
    """See who forecasts best here.

    People are ranked by how far they beat each day's median score, summed over resolved
    questions with two or more forecasters. Days before your first answer earn nothing, so a late
    guess cannot win. Copying the crowd can, so add blind to hold each person to their last answer
    from before they could see others.

    It takes the filters of /score, with from and to by resolution date, so a tag makes a
    tournament. in:workspace covers a Slack workspace's public channels. Add post to show everyone.
    """
    query = read_filters(
        arguments,
        ctx.speaker,
        "/leaderboard",
        dated=True,
        flags=["post", "json", "blind"],
        extra=["page"],
    )
    filters, post = query.filters, "post" in query.flags
    blind = "blind" in query.flags
    found = boards.board(ctx, filters, blind=blind)
    standings = found.standings
    if post and (ctx.looked_elsewhere or not ctx.here.is_channel):
        raise DomainError("A space's board is posted from that space.", example="/leaderboard post")
    names = partial(boards.names, ctx, found, shared=post or ctx.in_group)
    if "json" in query.flags:
        return board.as_json(ctx, standings, names)
    written = f"{'blind' * blind} {write_filters(filters, ctx.speaker)}".strip()
    page = query.extra.get("page")
    reply = board.table(
        ctx,
        standings,
        names,
        where=found.name,
        questions=found.questions,
        filters=written,
        page=page,
        post=post,
        crowd=found.crowd,
        blind=blind,
    )
    return replace(
        reply, page=f"/s/{found.spaces[0].id}/leaderboard" if len(found.spaces) == 1 else None
    )
