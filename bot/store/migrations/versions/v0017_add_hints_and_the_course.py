"""Add hints and the course."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lesson_try",
        sa.Column("id", Id, nullable=False),
        sa.Column("person_id", Id, nullable=False),
        sa.Column("lesson", sa.Integer(), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["person_id"], ["person.id"], name=op.f("fk_lesson_try_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lesson_try")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "lesson_try", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_lesson_try_person_id"), ["person_id"], unique=False)

    with op.batch_alter_table(
        "answer", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.add_column(
            sa.Column("helped", sa.Boolean(), server_default=sa.false(), nullable=False)
        )

    with op.batch_alter_table(
        "question", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.add_column(sa.Column("hint", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("explanation", sa.Text(), nullable=True))
