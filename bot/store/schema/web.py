"""The tables of the web view and the API."""

import sqlalchemy as sa

from bot.store.schema.columns import Instant, flag, need, numbered, of

credential = numbered(
    "credential",
    of("identity", index=True),
    of("space", optional=True, index=True),
    need("kind", sa.Text),
    need("digest", sa.Text, unique=True),
    flag("read_only"),
    need("details", sa.JSON),
    need("created_at", Instant),
    sa.Column("expires_at", Instant),
)

# What a request with an Idempotency-Key came to, so that its repeat gets the same reply.
request_key = numbered(
    "request_key",
    of("identity", index=True),
    need("digest", sa.Text, unique=True),
    need("fingerprint", sa.Text),
    need("result", sa.JSON),
    need("created_at", Instant),
)
