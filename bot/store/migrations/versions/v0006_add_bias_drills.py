"""Add bias drills."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "drill_strength",
        sa.Column("person_id", Id, nullable=False),
        sa.Column("bias", sa.Text(), nullable=False),
        sa.Column("strength", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["person_id"],
            ["person.id"],
            name=op.f("fk_drill_strength_person_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("person_id", "bias", name=op.f("pk_drill_strength")),
    )
    op.create_table(
        "drill_ask",
        sa.Column("id", Id, nullable=False),
        sa.Column("person_id", Id, nullable=False),
        sa.Column("question_id", Id, nullable=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("bias", sa.Text(), nullable=False),
        sa.Column("item", sa.JSON(), nullable=False),
        sa.Column("rewording", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("repeat", sa.Boolean(), nullable=False),
        sa.Column("second_twin", sa.Boolean(), nullable=False),
        sa.Column("asks_sureness", sa.Boolean(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("stated", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=True),
        sa.Column("answered_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_drill_ask_person_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["question_id"],
            ["question.id"],
            name=op.f("fk_drill_ask_question_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_drill_ask")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "drill_ask", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_drill_ask_person_id_stage"), ["person_id", "stage"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_drill_ask_question_id"), ["question_id"], unique=False)
