"""Seeing whether one is getting better."""

from dataclasses import replace
from functools import partial

from bot.chat.command import Topic, command
from bot.chat.context import ChatContext
from bot.features.reports.grammar.scoring_keys import read_who
from bot.features.reports.queries import selection
from bot.features.reports.views import trend as view
from bot.messages import Reply
from bot.text.filters import read_filters, write_filters
from domain.filters import Who
from scoring import tallies
from scoring.trend import periods


@command(
    "trend",
    topic=Topic.SCORES,
    usage="[words] [key:value ...] [full]",
    examples=("/trend", "/trend kind:continuous last:200", "/trend who:team"),
    writes=False,
    heavy=True,
    secret=True,
)
def trend(ctx: ChatContext, arguments: str) -> Reply:
    """See whether you are getting better.

    Your resolved questions are cut into up to eight periods, in the order that you answered
    them. It takes the filters of /score, and who:team or who:ai. Add full for every metric.
    """
    query = read_filters(
        arguments, ctx.speaker, "/trend", dated=True, extra=["who"], flags=["full"]
    )
    filters = query.filters
    who = read_who(arguments, "/trend") or Who.ME
    chosen = selection.of(ctx, who, filters)
    record, written = chosen.record, write_filters(filters, ctx.speaker)
    if not (found := periods(record.answers)):
        return view.too_short(record.answers.questions, written)
    ends = {0, -1, found[0].start, *(each.end for each in found)}
    days = {place: record.time(place).astimezone(ctx.zone).date() for place in ends}
    word = view.over_time if query.flags else partial(view.in_short, tallies.halves(record.answers))
    reply = word(found, days, name=chosen.name, who=who, filters=written)
    return replace(reply, page="/me" if who is Who.ME else None)
