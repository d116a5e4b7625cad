"""Clubs, the changes to them, and which sheets are theirs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("start", sa.Text, nullable=False),
        sa.Column("tick", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_index("clubs_changed_at", "clubs", ["changed_at"])
    op.create_table(
        "club_changes",
        sa.Column(
            "club_id",
            sa.String(32),
            sa.ForeignKey("clubs.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("change", sa.Text, nullable=False),
    )
    op.create_index("club_changes_key", "club_changes", ["club_id", "key_hash"], unique=True)
    op.create_table(
        "club_sheets",
        sa.Column("sheet_id", sa.String(32), sa.ForeignKey("sheets.id"), primary_key=True),
        sa.Column(
            "club_id", sa.String(32), sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("tick", sa.Integer, nullable=False),
        sa.Column("result", sa.Text),
    )
    op.create_index("club_sheets_tick", "club_sheets", ["club_id", "tick"])
