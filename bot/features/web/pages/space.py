"""A space's pages: its board, leaderboard, summary and review queue."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.forecasts import arrays
from bot.features.forecasts.actions import reviewing
from bot.features.forecasts.internal.alerts import FEWEST
from bot.features.forecasts.queries import listing, reviews, status
from bot.features.forecasts.queries.status import Standing
from bot.features.forecasts.question_json import state
from bot.features.forecasts.views import review
from bot.features.forecasts.views.status import belief
from bot.features.reports.queries import boards, summaries
from bot.features.reports.views import board as board_words
from bot.features.reports.views import summary as summary_words
from bot.features.web import queries, reads
from bot.features.web.done import Done
from bot.features.web.pages import plots
from bot.features.web.pages.frame import Page, framed, viewer_of
from bot.messages import line
from bot.text.asking import read_ask
from bot.text.filters import read_filters, write_filters
from bot.text.suggestions import suggested_answer, write_keys
from domain.characters import storable
from domain.credentials import Credential
from domain.display.dates import show_day
from domain.display.speaker import Speaker
from domain.display.values import show_outcomes, show_plainly
from domain.filters import Filters, Status, Type
from domain.people import Guest
from domain.proposals import ProposalKind
from domain.questions import closing_soonest
from domain.spaces import Space

PAGE = 200
SORTS: dict[str, Callable[[Standing], Any]] = {
    "move": lambda each: -round(each.move, 2),
    "close": lambda _: 0,  # as they come
    "new": lambda each: -each.question.id,
    "answers": lambda each: -each.forecasters,
}


def plain(actor: Actor, space_id: int | None = None) -> Page:
    return framed(actor, None if space_id is None else access.require_space(actor, space_id))


def board(actor: Actor, space_id: int, typed: str, shown: str, sort: str, page: int) -> Page:
    """`typed` is a search, with any of the chat's filters."""
    space, speaker = access.require_space(actor, space_id), reads.speaker_of(actor)
    filters = _filters(actor, space, typed, dated=False)
    filters = replace(
        filters, type=filters.type or Type.FORECAST, status=filters.status or Status(shown)
    )
    ids = listing.matching(actor, filters)[::-1]
    questions = closing_soonest(listing.load(actor, ids[(page - 1) * PAGE : page * PAGE]))
    found = sorted((status.of(actor, each, by_day=True) for each in questions), key=SORTS[sort])
    rows = [
        {
            "number": each.question.reference.number,
            "text": each.question.text,
            "tags": each.question.tags,
            "belief": line(*belief(speaker, each, show_plainly)),
            "mine": each.mine and show_plainly(each.mine, each.question, speaker),
            "forecasters": each.forecasters,
            "state": state(each.question, actor.now),
            "outcome": each.question.resolved
            and show_outcomes(each.question.outcomes, each.question),
            "closes": (at := each.question.closes_at)
            and show_day(each.question.day(at - timedelta(seconds=1))),
            "spark": _spark(each),
        }
        for each in found
    ]
    return framed(actor, space, rows=rows, total=len(ids), more=len(ids) > page * PAGE)


def leaderboard(actor: Actor, space_id: int, typed: str, *, blind: bool) -> Page:
    space = access.require_space(actor, space_id)
    found = boards.board(actor, _filters(actor, space, typed, dated=True), blind=blind)
    shown = [
        each
        for at, each in enumerate(found.standings)
        if at < PAGE or each.forecaster == actor.person.id
    ]
    names = boards.names(actor, found, shown)
    rows = [(names[each.forecaster], each) for each in shown]
    notes = [board_words.GUEST_NOTE.format(each) for each in Guest if each in names.values()]
    return framed(
        actor, space, rows=rows, crowd=found.crowd, questions=found.questions, notes=notes
    )


def summary(actor: Actor, space_id: int, typed: str) -> Page:
    space = access.require_space(actor, space_id)
    shares = queries.shares(actor, space.id) if roles.moderates(actor, space) else []
    found = summaries.of(actor, _filters(actor, space, typed, dated=True))
    links = [
        (each.id, show_day(each.expires_at.astimezone(actor.zone).date()), each.details)
        for each in shares
        if each.expires_at
    ]
    return framed(actor, space, shares=links, **_summary(actor, found, names=True))


def pinned_filters(actor: Actor, space_id: int, typed: str) -> str:
    """So that "from:monday" goes on meaning the day that it meant."""
    filters = _filters(actor, access.require_space(actor, space_id), typed, dated=True)
    return write_filters(replace(filters, space=None), reads.speaker_of(actor))


def shared_summary(actor: Actor, link: Credential) -> Page:
    """It is read as whoever shared it, and only while they still could."""
    space = access.require_space(actor, link.space_id or 0)
    roles.require_moderator(actor, space, "share its summary")
    # These go by the asker's own answers.
    filters = replace(_filters(actor, space, link.details["filters"], dated=True), status=None)
    return _summary(actor, summaries.of(actor, filters, fewest=FEWEST), names=link.details["names"])


def queue(actor: Actor, space_id: int) -> Page:
    space, viewer = access.require_space(actor, space_id), viewer_of(actor)
    waiting = reviews.pending(actor, access.handle(space))[:PAGE]
    return framed(
        actor, space, reviews=[(each, review.for_moderator(viewer, each).body) for each in waiting]
    )


def decide(actor: Actor, proposal_id: int, verdict: str, why: str) -> Done:
    """`verdict` is approve, void or reject."""
    found, reason = reviews.require(actor, proposal_id), storable(why).strip() or None
    kind = found.proposal.kind
    if verdict == "reject":
        reviewing.reject(actor, proposal_id, reason)
    elif kind is ProposalKind.RESOLUTION:
        reviewing.approve_resolution(actor, proposal_id)
    elif kind is ProposalKind.REWORDING:
        reviewing.approve_rewording(actor, proposal_id)
    elif kind is ProposalKind.QUESTION:
        content, speaker = (
            found.proposal.content,
            Speaker(actor.now, found.sender_zone or actor.zone),
        )
        draft = read_ask(write_keys(content.keys), speaker)
        reviewing.approve_question(
            actor, proposal_id, draft, suggested_answer(content.own_answer, draft, speaker)
        )
    else:
        reviewing.approve_note(actor, proposal_id, reason, void=verdict == "void")
    return Done()


def _filters(actor: Actor, space: Space, typed: str, *, dated: bool) -> Filters:
    filters = read_filters(typed, reads.speaker_of(actor), "", dated=dated).filters
    return replace(filters, space=access.handle(space))


def _spark(standing: Standing) -> list[plots.Place]:
    """The crowd's middle figure, on an axis of its own unless it is a probability."""
    question = standing.question
    option = plots.followed(question, standing.crowd)
    figures = [
        (each.day.toordinal(), found[1])
        for each in standing.days
        if (found := plots.points(arrays.as_values(question, each.figures), option))
    ]
    if len(figures) < 2:
        return []
    (first, _), (last, _), heights = figures[0], figures[-1], [value for _, value in figures]
    low, high = (min(heights), max(heights)) if question.kind.continuous else (0, 1)
    return [
        ((day - first) / (last - first), (value - low) / (high - low) if high > low else 0.5)
        for day, value in figures
    ]


def _summary(actor: Actor, found: summaries.Summary, *, names: bool) -> Page:
    sections = [
        each for each in summary_words.sections(found) if names or each[0] != summary_words.BEST
    ]
    return {
        "heading": f"How {found.space.name} has forecast",
        "today": show_day(actor.now.astimezone(actor.zone).date()),
        "sections": sections,
        "key": summary_words.KEY,
        "results": [
            (each.question.reference.number, each.question.text, summary_words.cells(each))
            for each in found.results
        ],
    }
