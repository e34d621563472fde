"""Groups, series and markets."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "question_group",
        sa.Column("id", Id, nullable=False),
        sa.Column("space_id", Id, nullable=False),
        sa.Column("condition_id", Id, nullable=True),
        sa.Column("about_id", Id, nullable=True),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["space_id"], ["space.id"], name=op.f("fk_question_group_space_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_question_group")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "question_group", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_question_group_about_id"), ["about_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_question_group_condition_id"), ["condition_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_question_group_space_id"), ["space_id"], unique=False)

    op.create_table(
        "series",
        sa.Column("id", Id, nullable=False),
        sa.Column("space_id", Id, nullable=False),
        sa.Column("author_id", Id, nullable=True),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["author_id"], ["person.id"], name=op.f("fk_series_author_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["space_id"], ["space.id"], name=op.f("fk_series_space_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "series", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_series_author_id"), ["author_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_series_space_id"), ["space_id"], unique=False)

    op.create_table(
        "market",
        sa.Column("id", Id, nullable=False),
        sa.Column("space_id", Id, nullable=False),
        sa.Column("question_id", Id, nullable=True),
        sa.Column("asker_id", Id, nullable=True),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["asker_id"], ["identity.id"], name=op.f("fk_market_asker_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["question_id"], ["question.id"], name=op.f("fk_market_question_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["space_id"], ["space.id"], name=op.f("fk_market_space_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_market")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "market", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(batch_op.f("ix_market_asker_id"), ["asker_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_market_due_at"), ["due_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_market_question_id"), ["question_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_market_space_id"), ["space_id"], unique=False)

    with op.batch_alter_table(
        "question", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.add_column(sa.Column("group_id", Id, nullable=True))
        batch_op.add_column(sa.Column("series_id", Id, nullable=True))
        batch_op.add_column(sa.Column("indicates_id", Id, nullable=True))
        batch_op.add_column(
            sa.Column("against", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.add_column(
            sa.Column("depended_on", sa.Boolean(), server_default=sa.false(), nullable=False)
        )
        batch_op.create_index(batch_op.f("ix_question_group_id"), ["group_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_question_indicates_id"), ["indicates_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_question_series_id"), ["series_id"], unique=False)

    with op.batch_alter_table("reported", schema=None) as batch_op:
        batch_op.add_column(sa.Column("synced", sa.JSON(none_as_null=True), nullable=True))
        batch_op.add_column(sa.Column("synced_on", sa.Date(), nullable=True))
