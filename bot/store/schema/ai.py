"""The tables of the AI teammate, and of its bias audit."""

import sqlalchemy as sa

from bot.store.schema.columns import Id, Instant, by, count, flag, metadata, need, numbered, of

# One call's tokens: its worst case while it runs, then what it cost.
ai_call = numbered(
    "ai_call",
    need("day", sa.Date, index=True),
    by("person_id"),
    sa.Column("workspace", sa.Text),
    need("tokens", sa.BigInteger),
)

# A random key for each day's hashes. Once it is deleted, they say nothing of anyone.
ai_day_key = sa.Table(
    "ai_day_key", metadata, sa.Column("day", sa.Date, primary_key=True), need("secret", sa.Text)
)

# A keyed hash of each account that a call counts against, so that a share outlives /forgetme.
ai_payer = sa.Table(
    "ai_payer",
    metadata,
    of("ai_call", primary_key=True),
    sa.Column("digest", sa.Text, primary_key=True, index=True),
)

# The workspace of the operator's bot token. It is stored for the processes that do not serve it.
own_workspace = sa.Table(
    "own_workspace",
    metadata,
    sa.Column("platform", sa.Text, primary_key=True),
    need("tenant", sa.Text),
)

# What the AI has still to do. Nobody asked for one that has no identity.
ai_task = numbered(
    "ai_task",
    need("kind", sa.Text),
    of("identity", optional=True, index=True),
    of("space", optional=True, index=True),
    of("question", optional=True, index=True),
    need("words", sa.Text),
    sa.Column("thread", sa.Text),
    need("asked_at", Instant),
    need("due_at", Instant, index=True),
    count("turn"),
    count("attempts"),
)

# What a model made of a question: a forecast or a sweep for outcomes, or its declining either.
ai_opinion = numbered(
    "ai_opinion",
    of("question", index=True),
    need("revision", sa.Integer),
    need("kind", sa.Text),
    need("model", sa.Text),
    need("made_at", Instant),
    flag("declined"),
    # P(IK) for a forecast and P(True) for a sweep, in percent.
    sa.Column("confidence", sa.Integer),
    of("answer", optional=True, index=True),
    # The figures before any correction, which is fitted on these.
    sa.Column("raw", sa.JSON),
)

ai_evidence = numbered(
    "ai_evidence",
    of("ai_opinion", index=True),
    of("person", optional=True, index=True),
    need("label", sa.Text),
    need("origin", sa.Text),
    need("text", sa.Text),
    need("read_at", Instant),
)

audit = numbered(
    "audit",
    need("model", sa.Text),
    need("size", sa.Text),
    # Of the model's name and every request, so that answers to other prompts are never mixed in.
    need("fingerprint", sa.Text),
    # Who is told how it goes. Without one, only `likelier audit` works on it.
    sa.Column("identity_id", Id, sa.ForeignKey("identity.id", ondelete="SET NULL"), index=True),
    need("started_at", Instant),
    sa.Column("due_at", Instant),
    need("calls", sa.Integer),
    count("done"),
    count("unreadable"),
    count("failed"),
    need("tokens", sa.BigInteger),
    count("faults_in_a_row"),
    sa.Column("hitch", sa.Text),
    sa.Column("finished_at", Instant),
    sa.Column("report", sa.JSON),
)

# Kept until the report is made. A call that is done has no `due_at`.
audit_call = numbered(
    "audit_call",
    of("audit"),
    need("number", sa.Integer),
    sa.Column("due_at", Instant),
    count("turn"),
    count("faults"),
    sa.Column("answer", sa.JSON),
    sa.UniqueConstraint("audit_id", "number"),
)


# What a sweep made of one question, or of one option of a multi question, and what came of it.
ai_verdict = numbered(
    "ai_verdict",
    of("question", index=True),
    sa.Column("option", sa.Integer),
    need("model", sa.Text, index=True),
    need("chances", sa.JSON),
    need("kept", sa.JSON),
    flag("gated"),
    sa.Column("decided", sa.Integer),
    sa.Column("open_until", Instant),
)
