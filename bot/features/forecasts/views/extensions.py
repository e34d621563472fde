"""Where higher features add to what is said about answering."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.chat.command import Replies
from bot.chat.context import ChatContext, Viewer
from bot.core.context import UnitOfWork
from bot.core.hooks import Hook
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.queries.status import Standing
from bot.messages import Block, Button, Reply
from domain.display.speaker import Speaker
from domain.questions import Question

# Lines for the card of a training question that is still to be answered.
training_notes = Hook[[Viewer, Question], Iterable[Block]]()
# The replies to a training answer, given notes on how it was read.
training_answered = Hook[[Viewer, Recorded, Sequence[str], Sequence[Button]], list[Reply]]()
# Replies to follow any answer's confirmation.
answered = Hook[[Viewer], list[Reply]]()


# A higher feature may take a whole command over: it returns None to leave it be.
asking = Hook[[ChatContext, str], Replies | None]()
editing = Hook[[ChatContext, Question, str], Reply | None]()
# The question is the current one, or None where the arguments may name several.
answering = Hook[[ChatContext, Question | None, str], Replies | None]()
# A card that a question shares with others.
group_card = Hook[[UnitOfWork, Question], Reply | None]()
# Lines on how it is linked, which all who can see the question may read.
link_notes = Hook[[UnitOfWork, Question], Iterable[Block]]()
# The same for news of its outcome. For an outcome that has to wait, it is the whole news.
outcome_notes = Hook[[UnitOfWork, Question], Iterable[Block]]()
# More for one person, after their answer and in /show. A chart replaces the usual one.
after_answer = Hook[[Viewer, Question], Reply | None]()
shown = Hook[[Viewer, Question], Reply | None]()
# Buttons for the author of a new question.
asked = Hook[[Viewer, Question], list[Button]]()
# The branches of its conditional, each with its label.
branches = Hook[[UnitOfWork, Question], Sequence[tuple[str, Question]] | None]()
# Lines to follow a list of what a team believes.
after_status = Hook[[UnitOfWork, Speaker, Sequence[Standing]], Iterable[Block]]()

T = TypeVar("T")


def taken(results: Iterable[T | None]) -> T | None:
    return next((each for each in results if each is not None), None)


def extended(reply: Reply, more: Iterable[Reply | None]) -> Reply:
    for each in filter(None, more):
        reply = replace(
            reply,
            body=reply.body + each.body,
            buttons=reply.buttons + each.buttons,
            chart=each.chart or reply.chart,
        )
    return reply
