"""Score sheets, and the changes to them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sheets",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("start", sa.Text, nullable=False),
    )
    op.create_index("sheets_changed_at", "sheets", ["changed_at"])
    op.create_table(
        "sheet_changes",
        sa.Column(
            "sheet_id",
            sa.String(32),
            sa.ForeignKey("sheets.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("change", sa.Text, nullable=False),
    )
    op.create_index("sheet_changes_key", "sheet_changes", ["sheet_id", "key_hash"], unique=True)
