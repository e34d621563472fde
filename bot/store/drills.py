"""Drill items, and what people answered."""

from bot.store.rows import Rows


class Drills(Rows):
    pass
