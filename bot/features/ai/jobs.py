"""Telling whoever asked what the AI made of a question, as far as hiding then allows."""

from bot.chat.context import Viewer
from bot.chat.notices import Details, for_person
from bot.core import access
from bot.features.ai import queries
from bot.features.ai.internal import gating, results
from bot.features.ai.views import teammate
from bot.messages import Reply


@for_person(results.FORECAST)
def forecast(viewer: Viewer, details: Details) -> Reply | None:
    question = access.find(viewer, details["question"])
    made = queries.forecast(viewer, question, details["opinion"]) if question else None
    if question is None or made is None:
        return None
    return teammate.forecast(viewer, question, made, details["notes"])


@for_person(results.SWEPT)
def swept(viewer: Viewer, details: Details) -> Reply | None:
    question = access.find(viewer, details["question"])
    if question is None:
        return None
    proposals = [found for each in details["reviews"] if (found := viewer.tx.proposals.get(each))]
    return teammate.swept(
        viewer,
        question,
        proposals,
        details["notes"],
        read=details["read"],
        unsure=details.get("unsure", False),
    )


@for_person(gating.HELP)
def needs_help(viewer: Viewer, details: Details) -> Reply | None:
    question = access.find(viewer, details["question"])
    if question is None or question.resolved or question.voided:
        return None
    return teammate.cannot_tell(question, details["unsure"])
