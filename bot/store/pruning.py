"""Removes rows that have done their job."""

from bot.store.rows import Rows


class Pruning(Rows):
    pass
