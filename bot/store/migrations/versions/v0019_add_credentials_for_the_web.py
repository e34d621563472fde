"""Add credentials for the web."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "credential",
        sa.Column("id", Id, nullable=False),
        sa.Column("identity_id", Id, nullable=False),
        sa.Column("space_id", Id, nullable=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["identity_id"],
            ["identity.id"],
            name=op.f("fk_credential_identity_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["space_id"], ["space.id"], name=op.f("fk_credential_space_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_credential")),
        sa.UniqueConstraint("digest", name=op.f("uq_credential_digest")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "credential", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_credential_identity_id"), ["identity_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_credential_space_id"), ["space_id"], unique=False)

    op.create_table(
        "request_key",
        sa.Column("id", Id, nullable=False),
        sa.Column("identity_id", Id, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["identity_id"],
            ["identity.id"],
            name=op.f("fk_request_key_identity_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_request_key")),
        sa.UniqueConstraint("digest", name=op.f("uq_request_key_digest")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table(
        "request_key", table_kwargs={"sqlite_autoincrement": True}, schema=None
    ) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_request_key_identity_id"), ["identity_id"], unique=False
        )
