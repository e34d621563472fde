"""The schema. Every change to it needs a migration in `migrations/versions`."""

import sqlalchemy as sa

from bot.store.schema.columns import (
    Id,
    Instant,
    by,
    count,
    flag,
    later_flag,
    metadata,
    need,
    numbered,
    of,
)

person = numbered(
    "person",
    need("name", sa.Text),
    sa.Column("zone", sa.Text),
    need("settings", sa.JSON),
    flag("is_ai"),  # or any other guest
    need("created_at", Instant),
)

identity = numbered(
    "identity",
    of("person", index=True),
    need("platform", sa.Text),
    need("tenant", sa.Text),
    need("external_id", sa.Text),
    sa.Column("handle", sa.Text),
    later_flag("visitor"),
    flag("has_direct_chat"),
    flag("paused"),
    # The platform's id for the direct chat, where that is not the person's own.
    sa.Column("direct_chat", sa.Text),
    sa.UniqueConstraint("platform", "tenant", "external_id"),
)

# A direct chat has no platform, and its owner's id as its external id.
space = numbered(
    "space",
    need("kind", sa.Text),
    need("name", sa.Text),
    need("platform", sa.Text),
    need("tenant", sa.Text),
    need("external_id", sa.Text),
    # Buttons on old messages still carry the id that the chat had before.
    sa.Column("former_id", sa.Text, index=True),
    by("founder_id"),
    sa.Column("zone", sa.Text),
    need("settings", sa.JSON),
    need("private", sa.Boolean),
    sa.Column("checked_at", Instant),
    flag("paused"),
    sa.Column("last_card_id", Id),
    sa.Column("digested_at", Instant),
    sa.Column("digest_hash", sa.Text),
    sa.Index(None, "platform", "tenant", "last_card_id"),
    sa.UniqueConstraint("platform", "tenant", "external_id"),
)

member = sa.Table(
    "member",
    metadata,
    of("space", primary_key=True),
    of("identity", primary_key=True, index=True),
    flag("present"),
    flag("admin"),
    sa.Column("seen_at", Instant),
    sa.Column("checked_at", Instant),
    flag("warned"),
    later_flag("greeted"),
)

role = sa.Table(
    "role",
    metadata,
    of("space", primary_key=True),
    of("person", primary_key=True, index=True),
    need("granted_at", Instant),
)

counter = sa.Table(
    "counter",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    need("value", sa.BigInteger),
)

question = numbered(
    "question",
    sa.Column("number", sa.Integer, unique=True),
    sa.Column("source_key", sa.Text, unique=True),
    of("space", index=True),
    by("author_id"),
    need("text", sa.Text),
    # Case-folded copies: SQLite folds only ASCII, and PostgreSQL by its locale.
    need("folded_text", sa.Text),
    sa.Column("folded_set", sa.Text),
    need("kind", sa.Text),
    flag("training"),
    sa.Column("unit", sa.Text),
    sa.Column("set_name", sa.Text),
    sa.Column("details", sa.Text),
    sa.Column("source", sa.Text),
    sa.Column("stake", sa.Text),
    need("hide", sa.Text),
    need("zone", sa.Text),
    need("opened_at", Instant),
    sa.Column("closes_at", Instant),
    sa.Column("voided_at", Instant),
    # Follows from the resolutions; kept here so that lists can filter on it.
    sa.Column("resolved_at", Instant),
    count("revision"),
    flag("retired"),
    later_flag("deleted"),
    sa.Column("minimum", sa.Double),
    sa.Column("maximum", sa.Double),
    # When its answers were first shown to all. They stay shown.
    sa.Column("revealed_at", Instant),
    sa.Column("hidden_until", Instant),
    sa.Column("last_reveal_at", Instant),
    need("round_number", sa.Integer, server_default="0"),
    sa.Column("round_started_at", Instant),
    later_flag("asked_as_round"),
    sa.Column("hint", sa.Text),
    sa.Column("explanation", sa.Text),
    # Links, all within one space. What they point to may have been deleted.
    sa.Column("group_id", Id, index=True),
    sa.Column("series_id", Id, index=True),
    sa.Column("indicates_id", Id, index=True),
    later_flag("against"),
    later_flag("depended_on"),
    sa.Index(None, "space_id", "training", "folded_set"),
    # These two spare /train a walk through the bank.
    sa.Index(None, "space_id", "training", "number"),
    sa.Index(None, "number", "voided_at"),
)

# A spell in which a question took no answers, and after which it took them again.
pause = numbered(
    "pause",
    of("question", index=True),
    need("started_at", Instant),
    need("ended_at", Instant),
)

option = sa.Table(
    "option",
    metadata,
    of("question", primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    need("text", sa.Text),
    # Its answers have been shown to all, and stay shown.
    later_flag("revealed"),
)

tag = sa.Table(
    "tag",
    metadata,
    of("question", primary_key=True),
    sa.Column("name", sa.Text, primary_key=True, index=True),
)

answer = numbered(
    "answer",
    of("person"),
    of("question"),
    need("given_at", Instant),
    need("day", sa.Date),
    need("stated", sa.JSON),
    sa.Column("rationale", sa.Text),
    sa.Column("undone_at", Instant),
    # True or null: nulls never clash, so only a training answer is unique.
    sa.Column("training", sa.Boolean),
    # What the person said before /adjust corrected it to `stated`.
    sa.Column("first_said", sa.JSON(none_as_null=True)),
    sa.Column("round_number", sa.Integer),
    later_flag("deferred"),
    sa.Column("blind", sa.Boolean),
    sa.Column("left_on", sa.Date),
    later_flag("helped"),
    sa.UniqueConstraint("person_id", "question_id", "training"),
    sa.Index(None, "question_id", "person_id"),
    sa.Index(None, "person_id", "given_at"),
)

# A look at the crowd, which made that day's answer final, or at a training question's hint.
peek = sa.Table(
    "peek",
    metadata,
    of("question", primary_key=True),
    of("person", primary_key=True, index=True),
    need("day", sa.Date),
)

resolution = numbered(
    "resolution",
    of("question", index=True),
    by("resolver_id"),
    need("known_at", Instant),
    need("entered_at", Instant),
    sa.Column("reversed_at", Instant),
    sa.Column("details", sa.Text),
)

outcome = numbered(
    "outcome",
    of("resolution"),
    sa.Column("option", sa.Integer),
    need("occurred", sa.Boolean),
    sa.Column("value", sa.Double),
    sa.Column("bound", sa.Text),
    sa.UniqueConstraint("resolution_id", "option"),
)

score = sa.Table(
    "score",
    metadata,
    of("question", primary_key=True),
    of("person", primary_key=True, index=True),
    need("revision", sa.Integer),
    need("score", sa.Double),
    need("relative", sa.Double),
    need("days", sa.Integer),
    need("participation", sa.Double),
    sa.Column("runs", sa.JSON),
    # Among the `ranked` people on that question. The AI has none.
    sa.Column("rank", sa.Integer),
    sa.Column("ranked", sa.Integer),
)

# A summary of a question that has too many answers to read while somebody waits.
crowd = sa.Table(
    "crowd",
    metadata,
    of("question", primary_key=True),
    need("revision", sa.Integer),
    need("taken_at", Instant),
    need("summary", sa.JSON),
    need("days", sa.JSON),
)

# What people were last told about a question.
reported = sa.Table(
    "reported",
    metadata,
    of("question", primary_key=True),
    sa.Column("figures", sa.JSON(none_as_null=True)),
    sa.Column("alerted_on", sa.Date),
    sa.Column("nudged_on", sa.Date),
    sa.Column("synced", sa.JSON(none_as_null=True)),
    sa.Column("synced_on", sa.Date),
)

act = numbered(
    "act",
    of("space", index=True),
    sa.Column("question_id", Id, sa.ForeignKey("question.id", ondelete="SET NULL"), index=True),
    by("person_id"),
    need("at", Instant),
    need("what", sa.Text),
    sa.Column("why", sa.Text),
    by("about_id"),
)

# The review queue.
proposal = numbered(
    "proposal",
    of("space"),
    need("number", sa.Integer),
    need("kind", sa.Text),
    of("person", index=True),
    of("question", optional=True, index=True),
    need("content", sa.JSON),
    need("made_at", Instant),
    need("state", sa.Text),
    sa.UniqueConstraint("space_id", "number"),
)

# Two identities on their way to being one person.
link = numbered(
    "link",
    need("code_digest", sa.Text, unique=True),
    of("identity", index=True),
    sa.Column("other_id", Id, sa.ForeignKey("identity.id", ondelete="CASCADE"), index=True),
    sa.Column("confirmed_by", Id),
    need("expires_at", Instant),
)

# A training set that a space has been asked to do. The set may live in the public space.
assignment = numbered(
    "assignment",
    of("space"),
    sa.Column("home_id", Id, sa.ForeignKey("space.id", ondelete="CASCADE"), nullable=False),
    need("set_name", sa.Text),
    need("assigned_at", Instant),
    sa.Column("due_at", Instant),
    sa.UniqueConstraint("space_id", "home_id", "set_name"),
    sa.Index(None, "home_id", "set_name"),
)

# Pressing Start, which lets the space's moderators see one's earlier answers to the set too.
enrolment = sa.Table(
    "enrolment",
    metadata,
    of("assignment", primary_key=True),
    of("person", primary_key=True, index=True),
)

installation = sa.Table(
    "installation",
    metadata,
    sa.Column("platform", sa.Text, primary_key=True),
    sa.Column("tenant", sa.Text, primary_key=True),
    need("sealed", sa.Text),
    need("installed_at", Instant),
)

card = sa.Table(
    "card",
    metadata,
    sa.Column("place", sa.Text, primary_key=True),
    sa.Column("message_id", sa.Text, primary_key=True),
    of("question", index=True),
    later_flag("live"),
    sa.Column("thread", sa.Text),
    sa.Column("edited_at", Instant),
)

conversation = sa.Table(
    "conversation",
    metadata,
    of("identity", primary_key=True),
    of("space", primary_key=True, index=True),
    need("state", sa.JSON),
    need("updated_at", Instant),
)

action = sa.Table(
    "action",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    need("command", sa.Text),
    of("person", optional=True, index=True),
    need("created_at", Instant),
)

receipt = sa.Table(
    "receipt",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    need("received_at", Instant),
)

# A sender's latest commands, so that all processes keep to one rate limit.
rate_window = sa.Table(
    "rate_window",
    metadata,
    sa.Column("who", sa.Text, primary_key=True),
    need("times", sa.JSON),
    need("updated_at", Instant),
)

job = numbered(
    "job",
    need("key", sa.Text, unique=True),
    need("kind", sa.Text),
    need("subject_id", Id),
    need("payload", sa.JSON),
    need("due_at", Instant),
    sa.Column("leased_until", Instant),
    count("attempts"),
    sa.Column("done_at", Instant),
    # Faults of its own. An outage or a kill raises only `attempts`.
    need("failures", sa.Integer, server_default="0"),
    # Set aside, after failing again and again.
    sa.Column("failed_at", Instant),
    sa.Index(None, "done_at", "due_at"),
    sa.Index(None, "kind", "subject_id"),
)

outbox = numbered(
    "outbox",
    sa.Column("key", sa.Text, unique=True),
    need("platform", sa.Text),
    need("place", sa.Text),
    of("space", optional=True, index=True),
    of("identity", optional=True, index=True),
    need("payload", sa.JSON),
    need("state", sa.Text),
    need("created_at", Instant),
    need("due_at", Instant),
    need("expires_at", Instant),
    sa.Column("leased_until", Instant),
    count("attempts"),
    count("parts_sent"),
    sa.Index(None, "state", "due_at"),
    sa.Index(None, "place", "state"),
)

# How a question from a feed resolves, and the reply that resolved it.
feed_question = sa.Table(
    "feed_question",
    metadata,
    of("question", primary_key=True),
    need("feed", sa.Text),
    need("terms", sa.JSON),
    # When to fetch next; null once there is nothing more to do.
    sa.Column("due_at", Instant, index=True),
    count("attempts"),
    sa.Column("reply", sa.Text),
    sa.Column("fetched_at", Instant),
)
