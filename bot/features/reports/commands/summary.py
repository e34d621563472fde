"""A team's record, to forward."""

from dataclasses import replace

from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.features.reports.queries import summaries
from bot.features.reports.views import summary as view
from bot.messages import Reply
from bot.text.filters import read_filters, write_filters
from domain.errors import DomainError


@command(
    "summary",
    topic=Topic.SCORES,
    usage="[key:value ...] [post]",
    examples=("/summary", "/summary tag:launch from:2027-01-01 post"),
    writes=False,
    heavy=True,
)
def summary(ctx: ChatContext, arguments: str) -> Reply:
    """See how the team's forecasts turned out, with a one-page PDF to forward.

    It gives the biggest surprises, which way the team leans, who has forecast best, and each
    resolved question. It takes the filters of /leaderboard. Add post to show everyone.
    """
    query = read_filters(
        arguments, ctx.speaker, "/summary", dated=True, flags=["post"], extra=["page"]
    )
    found, post = summaries.of(ctx, query.filters), "post" in query.flags
    if post and (ctx.looked_elsewhere or not ctx.here.is_channel):
        raise DomainError("A summary is posted from its own channel.", example="/summary post")
    typed = write_filters(query.filters, ctx.speaker)
    reply = view.reply(ctx, found, typed, query.extra.get("page"), post=post)
    return replace(reply, page=f"/s/{found.space.id}/summary")
