"""Posts each question's shared card, and keeps it up to date."""

from datetime import timedelta

from bot.core import notify
from bot.core.context import UnitOfWork
from bot.core.notify import NOTICE_LASTS
from bot.store.repositories.outbox import Notice, OutboxEntry, chat_ids
from domain.questions import Question
from domain.spaces import Space

CARD = "card"
ADDED = "questions-added"  # one message for a file of them, where a card each would be a flood
REVEALED = "answers-revealed"
EDIT = "card-edit"


def post(work: UnitOfWork, question: Question, space: Space) -> None:
    notice = Notice(CARD, {"question": question.id})
    notify.to_channel(work, space, notice, f"{CARD}:{question.id}:{question.revision}")


EDIT_GAP = timedelta(seconds=3)


def refresh(work: UnitOfWork, question_id: int) -> None:
    """Queue an edit. It is worded when sent, so one that is already waiting covers this too."""
    for card, platform, sending in work.tx.cards.to_refresh(question_id):
        entry = OutboxEntry(
            platform=platform,
            space_id=chat_ids(card.place)[0],
            identity_id=None,
            content=Notice(EDIT, {"question": card.question_id, "message": card.message_id}),
            expires_at=work.now + NOTICE_LASTS,
            replaces=card.message_id,
            edit_only=True,
        )
        last = work.now if sending else card.edited_at
        work.tx.outbox.add(entry, work.now, due_at=last and max(work.now, last + EDIT_GAP))
