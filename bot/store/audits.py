"""The model's answers in a bias audit."""

from bot.store.rows import Rows


class Audits(Rows):
    pass
