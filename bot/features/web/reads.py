"""What the API and MCP give back, as plain data."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import UTC
from typing import Any

from bot.core import access, roles
from bot.core.context import Actor
from bot.features.files import queries as files
from bot.features.files.formats.writing import as_file
from bot.features.forecasts import arrays
from bot.features.forecasts.queries import listing, positions, status
from bot.features.forecasts.question_json import as_json, forecast
from bot.features.reports.queries import boards, selection
from bot.features.web.done import Done
from bot.messages import File
from bot.text.filters import read_filters
from bot.text.keys import in_quotes, quote
from domain.display.speaker import Speaker
from domain.errors import DomainError
from domain.filters import Filters, Status, Who
from domain.questions import Reference
from domain.spaces import Space, SpaceKind
from scoring.report import build_report

Json = dict[str, Any]


def speaker_of(actor: Actor) -> Speaker:
    return Speaker(actor.now, actor.zone)


def space_of(actor: Actor, name: str | int) -> Space:
    """By its id, or by a name that `in:` takes."""
    try:
        if isinstance(name, str) and not re.fullmatch("[0-9]{1,15}", name):
            return access.space_named(actor, name)
        return access.require_space(actor, int(name))
    except DomainError as error:
        error.field = "space"
        raise


def filters_of(actor: Actor, given: Mapping[str, Any], *, dated: bool) -> Filters:
    """`given` has the chat's filters by name, with `q` for its words and `space` for `in:`."""
    keys = {name: value for name, value in given.items() if value not in (None, "")}
    space = keys.pop("space", None) or keys.pop("in", None) or actor.only_space
    words = [in_quotes(each) for each in keys.pop("q", "").split()]
    pairs = [f"{name}:{quote(str(value))}" for name, value in keys.items()]
    found = read_filters(" ".join(words + pairs), speaker_of(actor), "", dated=dated).filters
    if space is None:
        return found
    return replace(
        found, space=space if space == boards.WORKSPACE else access.handle(space_of(actor, space))
    )


def me(actor: Actor) -> Json:
    return {
        "id": actor.person.id,
        "name": actor.person.name,
        "account": actor.identity.setting,
        "timezone": actor.zone.key,
    }


def spaces(actor: Actor) -> Json:
    return {
        "spaces": [
            {
                "id": each.id,
                "name": "private" if each.kind is SpaceKind.DIRECT else each.name,
                "kind": each.kind.value,
                "moderator": roles.moderates(actor, each),
            }
            for each in access.spaces_of(actor)
        ]
    }


def questions(
    actor: Actor, given: Mapping[str, Any], after: int, limit: int, *, mine: bool = False
) -> Json:
    """Oldest first, so that a question asked meanwhile shifts no page."""
    filters = filters_of(actor, given, dated=False)
    ids = listing.matching(actor, replace(filters, status=filters.status or Status.AVAILABLE))
    if filters.last:
        ids = ids[-filters.last :]
    ids = [each for each in ids if each > after]
    found = listing.load(actor, ids if mine else ids[: limit + 1])
    found = [each for each in found if not mine or each.author_id == actor.person.id]
    return {
        "questions": [as_json(status.of(actor, each), actor.now) for each in found[:limit]],
        "next": str(found[limit - 1].id) if len(found) > limit else None,
    }


def question(actor: Actor, number: int) -> Json:
    return as_json(status.of(actor, access.require(actor, Reference(number))), actor.now)


def result(actor: Actor, done: Done) -> Json:
    if done.review is not None:
        return {"review": done.review}
    return question(actor, done.numbers[0]) | (
        {"numbers": list(done.numbers)} if len(done.numbers) > 1 else {}
    )


def history(actor: Actor, number: int) -> Json:
    found = access.require(actor, Reference(number))
    return {
        "answers": [
            {
                "name": each.name,
                "mine": each.answer.person_id == actor.person.id,
                "guest": each.is_guest,
                "at": f"{each.answer.given_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
                "forecast": forecast(found, each.answer.values),
                "rationale": each.answer.rationale,
            }
            for each in positions.history(actor, found)
        ],
        "crowd": [
            {
                "day": str(each.day),
                "forecasters": each.people,
                "forecast": forecast(found, arrays.as_values(found, each.figures)),
            }
            for each in positions.crowd_days(actor, found)
        ],
    }


def score(actor: Actor, given: Mapping[str, Any], who: Who = Who.ME) -> Json:
    chosen = selection.of(actor, who, filters_of(actor, given, dated=True), priced=True)
    return build_report(
        chosen.record.answers, ordinal=True, group=chosen.team is not None
    ).to_json()


def leaderboard(actor: Actor, given: Mapping[str, Any], *, blind: bool = False) -> list[Json]:
    found = boards.board(actor, filters_of(actor, given, dated=True), blind=blind)
    names = boards.names(actor, found, found.standings)
    return [{**asdict(each), "forecaster": names[each.forecaster]} for each in found.standings]


def export(actor: Actor, given: Mapping[str, Any], who: Who | None = None) -> File:
    filters = filters_of(actor, given, dated=True)
    return as_file(files.export(actor, filters, who).questions, filters)[0]
