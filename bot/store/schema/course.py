"""The table of the course."""

import sqlalchemy as sa

from bot.store.schema.columns import Instant, need, numbered, of

lesson_try = numbered(
    "lesson_try",
    of("person", index=True),
    need("lesson", sa.Integer),
    need("marks", sa.JSON),
    sa.Column("finished_at", Instant),
)
