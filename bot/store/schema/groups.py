"""The tables of groups of questions, series and followed markets."""

import sqlalchemy as sa

from bot.store.schema.columns import Id, Instant, by, count, need, numbered, of

question_group = numbered(
    "question_group",
    of("space", index=True),
    sa.Column("condition_id", Id, index=True),
    sa.Column("about_id", Id, index=True),
    need("terms", sa.JSON),
)

series = numbered("series", of("space", index=True), by("author_id"), need("terms", sa.JSON))

# It has no question until the market has been read once.
market = numbered(
    "market",
    of("space", index=True),
    of("question", optional=True, index=True),
    sa.Column("asker_id", Id, sa.ForeignKey("identity.id", ondelete="SET NULL"), index=True),
    need("terms", sa.JSON),
    sa.Column("due_at", Instant, index=True),
    count("attempts"),
    count("turn"),
)
