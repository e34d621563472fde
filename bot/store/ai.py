"""What the AI has been asked to do, and what it has spent."""

from bot.store.rows import Rows


class AiWork(Rows):
    pass
