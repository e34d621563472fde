"""What a team believes."""

from dataclasses import replace
from itertools import chain

from bot.chat import lists
from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import body, data_reply, rows
from bot.features.forecasts.queries.status import standings
from bot.features.forecasts.question_json import as_json
from bot.features.forecasts.views import extensions
from bot.features.forecasts.views import status as view
from bot.messages import Audience, Bold, Command, Reply, line
from bot.text.filters import read_filters, write_filters
from domain.errors import DomainError
from domain.filters import Status
from domain.hiding import Sight
from scoring.wording import counted

STATES = {
    "open": Status.AVAILABLE,
    **{each.value: each for each in (Status.CLOSED, Status.RESOLVED, Status.VOID, Status.ALL)},
}


@command(
    "status",
    topic=Topic.SCORES,
    usage="[words] [key:value ...] [post] [json]",
    examples=("/status", "/status tag:launch json"),
    menu=Menu.CHANNEL,
    writes=False,
    heavy=True,
    secret=True,
)
def status(ctx: ChatContext, arguments: str) -> Reply:
    """See what the team expects, with the week's biggest moves first.

    It takes the filters of /questions, and closed, resolved, void or all. You see what hiding lets
    you see. With post, the channel gets it, with only the figures that are open to all.
    """
    flags = ["post", "json", *STATES]
    query = read_filters(
        arguments, ctx.speaker, "/status", dated=False, flags=flags, extra=["page"]
    )
    named = [STATES[each] for each in query.flags & STATES.keys()]
    if len({*named, query.filters.status} - {None}) > 1:
        raise DomainError("Give one status, or all.", example="/status all")
    filters = replace(query.filters, status=query.filters.status or [*named, Status.AVAILABLE][0])
    posted = "post" in query.flags
    found = standings(ctx, filters, posted=posted)
    audience = Audience.EVERYONE if posted else Audience.SENDER
    if "json" in query.flags:
        data = [as_json(each, ctx.now) for each in found]
        return replace(data_reply(ctx.traits, "status.json", data), audience=audience)
    typed = write_filters(query.filters if not named else filters, ctx.speaker)
    number = lists.page_number(query.extra.get("page"), len(found), "/status")
    shown = found[(number - 1) * lists.PAGE : number * lists.PAGE]
    noun = "open question" if filters.status is Status.AVAILABLE else "question"
    heading = counted(len(found), noun) + (f" ({typed})" if typed else "")
    where = f", page {number} of {lists.pages(len(found))}" if len(found) > lists.PAGE else ""
    hidden = posted and any(each.sight is not Sight.OPEN for each in shown)
    again = " ".join(filter(None, ("/status", typed, "post" * posted)))
    return Reply(
        body(
            line(Bold(heading), f", biggest move first{where}:" if found else "."),
            *view.entries(ctx, ctx.speaker, shown),
            *chain(*extensions.after_status(ctx, ctx.speaker, found if number == 1 else ())),
            line("A moderator can open hidden answers to all: ", Command("/reveal NUMBER"))
            if hidden
            else None,
        ),
        rows(lists.show_buttons([each.question for each in shown]))
        + rows(lists.pager(again, number, len(found))),
        page=f"/s/{shown[0].question.space_id}"
        if len({each.question.space_id for each in found}) == 1
        else None,
        chart=view.chart(found) if "page" not in query.extra else None,
        audience=audience,
    )
