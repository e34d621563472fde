"""Add the verdicts of sweeps."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "ai_verdict",
        sa.Column("id", Id, nullable=False),
        sa.Column("question_id", Id, nullable=False),
        sa.Column("option", sa.Integer(), nullable=True),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("chances", sa.JSON(), nullable=False),
        sa.Column("kept", sa.JSON(), nullable=False),
        sa.Column("gated", sa.Boolean(), nullable=False),
        sa.Column("decided", sa.Integer(), nullable=True),
        sa.Column("open_until", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
            name=op.f("fk_ai_verdict_question_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ai_verdict")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "ai_verdict", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_ai_verdict_model"), ["model"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_ai_verdict_question_id"), ["question_id"], unique=False
        )
