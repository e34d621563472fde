"""Seeing whether one is getting better."""

from bot.declaration import Topic, command
from bot.messages import Reply
from bot.parsing.filters import read_filters
from bot.parsing.scoring_keys import Who, read_who
from bot.services import arrays, selection
from bot.services.context import Context
from bot.views import trend as view
from scoring.trend import periods


@command(
    "trend",
    topic=Topic.SCORES,
    usage="[words] [key:value ...]",
    examples=("/trend", "/trend kind:continuous last:200", "/trend who:team"),
    writes=False,
    heavy=True,
    secret=True,
)
def trend(ctx: Context, arguments: str) -> Reply:
    """See every metric over time, and how much of a change may be luck.

    Your resolved questions are cut into up to eight periods, in the order that you answered
    them. It takes the filters of /score, and who:team or who:ai.
    """
    filters = read_filters(arguments, ctx.speaker, "/trend", dated=True, extra=["who"]).filters
    who = read_who(arguments, "/trend") or Who.ME
    chosen = selection.of(ctx, who, filters, "/trend" + f" who:{who}" * (who is not Who.ME))
    found = periods([arrays.judged(*each) for each in chosen.given])
    if not found:
        return view.too_short(
            len({answer.question_id for _, answer in chosen.given}), chosen.filters
        )
    days = [answer.given_at.astimezone(ctx.zone).date() for _, answer in chosen.given]
    return view.over_time(found, days, name=chosen.name, who=who, filters=chosen.filters)
