"""What training adds to answering."""

from collections.abc import Iterator, Sequence

from bot.chat.context import Viewer
from bot.core import hooks
from bot.core.bank_loading import entry_of
from bot.core.context import Actor
from bot.features.forecasts.actions.answering import Recorded
from bot.features.forecasts.views import extensions
from bot.features.training import internal
from bot.features.training.queries import sets
from bot.features.training.views import answered
from bot.messages import Block, Button, Reply, line
from domain.questions import Question


@hooks.before_answer.connect
def join_assignments(actor: Actor, question: Question) -> None:
    """The card has said who will see the answer."""
    for assigned in internal.binding(actor, question) if question.training else ():
        actor.tx.assignments.enrol(assigned.id, actor.person.id)


@extensions.training_notes.connect
def progress_and_watchers(viewer: Viewer, question: Question) -> Iterator[Block]:
    run = viewer.conversation.practice
    opener = question.reference.bank and run is not None and not run.filters
    if not opener and (progress := sets.progress_in(viewer, question)):
        yield line(
            f"{progress.name}: {min(progress.answered + 1, progress.total)} of {progress.total}"
        )
    if watching := sets.watchers(viewer, question):
        yield line(
            f"The moderators of {' and '.join(each.name for each in watching)} see your answer."
        )


@extensions.training_answered.connect
def confirmation(
    viewer: Viewer, done: Recorded, notes: Sequence[str], more: Sequence[Button]
) -> list[Reply]:
    entry = entry_of(done.position.question)
    # In a channel, a second estimate could not be typed in private.
    if entry and entry.clue and not viewer.here.is_channel:
        return [answered.clue(viewer, done.position, entry.clue, notes)]
    return answered.revealed(viewer, done.position, notes, more)
