"""Add the AI teammate."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "ai_call",
        sa.Column("id", Id, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("person_id", Id, nullable=True),
        sa.Column("workspace", sa.Text(), nullable=True),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_ai_call_person_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ai_call")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "ai_call", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_ai_call_day"), ["day"], unique=False)
        batch_op.create_index(batch_op.f("ix_ai_call_person_id"), ["person_id"], unique=False)

    op.create_table(
        "ai_task",
        sa.Column("id", Id, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("identity_id", Id, nullable=True),
        sa.Column("space_id", Id, nullable=True),
        sa.Column("question_id", Id, nullable=True),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("thread", sa.Text(), nullable=True),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["identity_id"],
            ["identity.id"],
            name=op.f("fk_ai_task_identity_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
            name=op.f("fk_ai_task_question_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["space_id"], ["space.id"], name=op.f("fk_ai_task_space_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ai_task")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "ai_task", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_ai_task_due_at"), ["due_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_ai_task_identity_id"), ["identity_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_ai_task_question_id"), ["question_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_ai_task_space_id"), ["space_id"], unique=False)

    op.create_table(
        "ai_opinion",
        sa.Column("id", Id, nullable=False),
        sa.Column("question_id", Id, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("declined", sa.Boolean(), nullable=False),
        sa.Column("confidence", sa.Integer(), nullable=True),
        sa.Column("answer_id", Id, nullable=True),
        sa.Column("raw", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(
            ["answer_id"], ["answer.id"], name=op.f("fk_ai_opinion_answer_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
            name=op.f("fk_ai_opinion_question_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ai_opinion")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "ai_opinion", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_ai_opinion_answer_id"), ["answer_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_ai_opinion_question_id"), ["question_id"], unique=False
        )

    op.create_table(
        "ai_evidence",
        sa.Column("id", Id, nullable=False),
        sa.Column("ai_opinion_id", Id, nullable=False),
        sa.Column("person_id", Id, nullable=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["ai_opinion_id"],
            ["ai_opinion.id"],
            name=op.f("fk_ai_evidence_ai_opinion_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_ai_evidence_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ai_evidence")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "ai_evidence", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_ai_evidence_ai_opinion_id"), ["ai_opinion_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_ai_evidence_person_id"), ["person_id"], unique=False)
