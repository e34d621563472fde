"""Add ranks, crowds and indexes for a large database."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("score", sa.Column("rank", sa.Integer(), nullable=True))
    op.add_column("score", sa.Column("ranked", sa.Integer(), nullable=True))
    op.create_table(
        "crowd",
        sa.Column("question_id", Id, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("taken_at", sa.DateTime(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("days", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["question_id"], ["question.id"], name=op.f("fk_crowd_question_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("question_id", name=op.f("pk_crowd")),
    )
    op.create_index(
        "ix_space_platform_tenant_last_card_id", "space", ["platform", "tenant", "last_card_id"]
    )
    op.create_index(
        "ix_question_space_id_training_number", "question", ["space_id", "training", "number"]
    )
    op.create_index("ix_question_number_voided_at", "question", ["number", "voided_at"])
