"""A leaderboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict

from bot.chat import lists
from bot.chat.context import Viewer
from bot.chat.parts import body, data_reply, rows, say
from bot.messages import Audience, Bold, Button, Manner, Reply, Table, line
from domain.characters import shorten
from domain.people import Guest
from scoring.leaderboard import Standing
from scoring.wording import counted, figure, percent

HEADER = ("#", "Name", "Rel", "Score", "Qs", "Days")
NAME_WIDTH = 9
LEGEND = (
    "Rel is your score less each day's median, summed over questions: below 0 beats the crowd. "
    "Score is the mean, from 0 (best) to 2. Days is the share on which you held a forecast."
)
CROWD_NOTE = "(Crowd) is what copying the crowd's figure each day would have scored."
BLIND_NOTE = "Only answers from before a person could see others' count here."
GUEST_NOTE = "{} is scored against the people's median, and never moves it."
Standings = Sequence[Standing[int]]
Naming = Callable[[Standings], Mapping[int, str]]


def as_json(viewer: Viewer, standings: Standings, naming: Naming) -> Reply:
    named = naming(standings)
    records = [{**asdict(each), "forecaster": named[each.forecaster]} for each in standings]
    return data_reply(viewer.traits, "leaderboard.json", records)


def table(
    viewer: Viewer,
    standings: Standings,
    naming: Naming,
    *,
    where: str,
    questions: int,
    filters: str,
    page: str | None,
    post: bool,
    crowd: Standing[int] | None,
    blind: bool,
) -> Reply:
    heading = line(
        Bold(f"Leaderboard of {where}"),
        f" ({filters})" if filters else "",
        f": {counted(questions, 'question')}.",
    )
    if not standings:
        why = "It counts resolved questions that two or more people forecast."
        why = f"{why} {BLIND_NOTE}" if blind else why
        return say(
            heading, why, buttons=[Button("Open questions", "/questions")], audience=Audience.QUIET
        )
    again = f"/leaderboard {filters}".strip()
    number = lists.page_number(page, len(standings), again)
    shown = list(standings[(number - 1) * lists.PAGE : number * lists.PAGE])
    alone = not post and not viewer.in_group
    shown += [
        each
        for each in standings
        if alone and each.forecaster == viewer.person.id and each not in shown
    ]
    # A posted board is everyone's, so nobody's press may turn its page.
    buttons = [Button("See it all", again)] if post and len(standings) > lists.PAGE else []
    buttons += [] if post else lists.pager(again, number, len(standings))
    buttons += (
        [Button("Post it", f"{again} post")]
        if alone and viewer.here.is_channel and not viewer.looked_elsewhere
        else []
    )
    buttons += [] if blind or post else [Button("Blind answers only", f"{again} blind")]
    named = naming(shown)
    cells = [_row(each, named) for each in shown]
    cells += [("", *_row(crowd, {crowd.forecaster: "(Crowd)"})[1:])] if crowd else []
    notes = CROWD_NOTE if crowd else None, BLIND_NOTE if blind else None
    guests = [GUEST_NOTE.format(each) for each in Guest if each in named.values()]
    return Reply(
        body(heading, Table(HEADER, tuple(cells)), LEGEND, *notes, *guests),
        rows(buttons),
        audience=Audience.EVERYONE if post else Audience.QUIET,
        manner=Manner.REPLACE if page and not post else Manner.NEW,
    )


def _row(standing: Standing[int], named: Mapping[int, str]) -> tuple[str, ...]:
    return (
        str(standing.rank),
        shorten(named[standing.forecaster], NAME_WIDTH),
        figure(standing.relative, 2, signed=True),
        figure(standing.score, 2),
        str(standing.questions),
        percent(standing.participation),
    )
