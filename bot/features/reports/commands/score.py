"""Seeing how well calibrated one is."""

from dataclasses import replace

from bot.chat import lists
from bot.chat.command import Menu, Topic, command
from bot.chat.context import ChatContext
from bot.chat.parts import data_reply
from bot.features.reports.grammar.scoring_keys import read_by, read_who
from bot.features.reports.queries import grouping, selection
from bot.features.reports.queries.grouping import Group
from bot.features.reports.queries.selection import Selection
from bot.features.reports.views import score as view
from bot.messages import Reply
from bot.text.filters import read_filters, write_filters
from domain.filters import By, Who
from scoring.assessments import Assessments
from scoring.report import Report, build_report

GROUPS_AS_DATA = 60  # to a page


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
def score(ctx: ChatContext, arguments: str) -> Reply:
    """See how often you were right, and what to do about it.

    It covers all your resolved answers, and only you see it. It takes the filters of
    /questions, and last, from and to, which go by the day that you answered. Add full for the
    statistician's chart and every figure, with what it means.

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
    # Only the further figures use prices.
    chosen = selection.of(ctx, who, query.filters, priced=bool(query.flags))
    filters = write_filters(chosen.filters, ctx.speaker)
    answers, again = chosen.record.answers, f"{retry} {filters}".strip()
    if "json" in query.flags:
        return _as_data(ctx, chosen, by, query.extra.get("page"), again)
    if not answers and chosen.team:
        return view.no_team_score(chosen.team.name, filters)
    if not answers and who is Who.AI:
        return view.no_ai_score(filters)
    if not answers:
        return view.nothing_yet(chosen.waiting, filters)
    name = chosen.name
    if by is None:
        record = build_report(answers, ordinal=True, group=team)
        reply = view.report(record, name, filters, full="full" in query.flags, who=who)
        return replace(reply, page="/me" if who is Who.ME else None)

    groups = grouping.split(ctx, chosen, by)
    page = lists.page_number(query.extra.get("page"), len(groups), again, view.PAGE)
    shown = groups[(page - 1) * view.PAGE : page * view.PAGE]
    return view.side_by_side(
        [(each.name, _report(each, answers, team=team)) for each in shown],
        by,
        whose=view.whose(name, who),
        subject=name,
        filters=filters,
        again=again,
        page=page,
        total=len(groups),
    )


def _as_data(
    ctx: ChatContext, chosen: Selection, by: By | None, typed: str | None, again: str
) -> Reply:
    answers, team = chosen.record.answers, chosen.team is not None
    data = build_report(answers, ordinal=True, group=team).to_json()
    if by is not None:
        groups = grouping.split(ctx, chosen, by)
        page = lists.page_number(typed, len(groups), again, GROUPS_AS_DATA)
        shown = groups[(page - 1) * GROUPS_AS_DATA : page * GROUPS_AS_DATA]
        data["by"], data["groups_left_out"] = by, len(groups) - len(shown)
        data["page"], data["pages"] = page, lists.pages(len(groups), GROUPS_AS_DATA)
        data["groups"] = [
            {"name": each.name, **_report(each, answers, team=team).to_json()} for each in shown
        ]
    return data_reply(ctx.traits, "score.json", data)


def _report(group: Group, answers: Assessments, *, team: bool) -> Report:
    own = answers.take(group.places)
    return build_report(own, ordinal=True, group=team and not group.is_person)
