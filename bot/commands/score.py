"""Seeing how well calibrated one is."""

from collections.abc import Sequence

from bot.declaration import Menu, Topic, command
from bot.messages import Reply
from bot.parsing.filters import read_filters
from bot.parsing.scoring_keys import By, Who, read_by, read_who
from bot.services import arrays, grouping, markets, selection
from bot.services.context import Context
from bot.services.grouping import Group
from bot.services.selection import Selection
from bot.views import comparison, lists
from bot.views import score as view
from bot.views.parts import data_reply
from scoring.answers import Answer
from scoring.report import Report, build_report

MOST_GROUPS_AS_DATA = 60


@command(
    "score",
    topic=Topic.SCORES,
    usage="[words] [key:value ...] [full] [json]",
    examples=(
        "/score",
        "/score kind:continuous last:50",
        "/score tag:launch full",
        "/score by:tag",
        "/score who:team",
        "/score who:ai",
    ),
    menu=Menu.EVERYWHERE,
    slack=("score",),
    writes=False,
    heavy=True,
    secret=True,
)
def score(ctx: Context, arguments: str) -> Reply:
    """See your calibration chart, and what to do about it.

    It covers all your resolved answers, and only you see it. It takes the filters of
    /questions, and last, from and to, which go by the day that you answered. Add full for every
    figure, with what it means.

    by:tag, by:kind and by:month compare groups side by side. who:team scores this channel's
    resolved forecasts as a whole, and by:person compares its people. who:ai scores the AI's
    forecasts on the resolved questions that you may see.
    """
    query = read_filters(
        arguments,
        ctx.speaker,
        "/score",
        dated=True,
        flags=["full", "json"],
        extra=["who", "by", "page"],
    )
    who, by = read_who(arguments, "/score"), read_by(arguments, "/score")
    who = who or (Who.TEAM if by is By.PERSON else Who.ME)
    team = who is Who.TEAM
    retry = "/score" + f" who:{who}" * (who is not Who.ME) + (f" by:{by}" if by else "")
    retry = " ".join([retry, *sorted(query.flags)])
    chosen = selection.of(ctx, who, query.filters, retry)
    # Prices take a read for each question, and only the further figures use them.
    answers = (
        markets.priced(ctx, chosen.given)
        if query.flags
        else [arrays.judged(*each) for each in chosen.given]
    )
    if "json" in query.flags:
        return _as_data(ctx, chosen, answers, by)
    if not answers and chosen.team:
        return view.no_team_score(chosen.team.name, chosen.filters)
    if not answers and who is Who.AI:
        return view.no_ai_score(chosen.filters)
    if not answers:
        return view.nothing_yet(chosen.waiting, chosen.filters)
    name = chosen.name
    if by is None:
        record = build_report(answers, ordinal=True, group=team)
        return view.report(record, name, chosen.filters, full="full" in query.flags, who=who)

    groups, again = grouping.split(ctx, chosen, by), f"{retry} {chosen.filters}".strip()
    page = _page(query.extra.get("page", "1"), len(groups), again)
    shown = groups[(page - 1) * comparison.PAGE : page * comparison.PAGE]
    return comparison.side_by_side(
        [(each.name, _report(each, answers, team=team)) for each in shown],
        by,
        whose=view.whose(name, who),
        subject=name,
        filters=chosen.filters,
        again=again,
        page=page,
        total=len(groups),
    )


def _as_data(ctx: Context, chosen: Selection, answers: Sequence[Answer], by: By | None) -> Reply:
    team = chosen.team is not None
    data = build_report(answers, ordinal=True, group=team).to_json()
    if by is not None:
        groups = grouping.split(ctx, chosen, by)
        data["by"], data["groups_left_out"] = by, len(groups[MOST_GROUPS_AS_DATA:])
        data["groups"] = [
            {"name": each.name, **_report(each, answers, team=team).to_json()}
            for each in groups[:MOST_GROUPS_AS_DATA]
        ]
    return data_reply(ctx.traits, "score.json", data)


def _report(group: Group, answers: Sequence[Answer], *, team: bool) -> Report:
    own = [answers[place] for place in group.places]
    return build_report(own, ordinal=True, group=team and not group.is_person)


def _page(typed: str, groups: int, again: str) -> int:
    # A list's pages are longer, so it is told of as many entries as fill this many of them.
    return lists.page_number(typed, -(-groups // comparison.PAGE) * lists.PAGE, again)
