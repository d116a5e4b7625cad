"""Every SQL table. Each change to them needs a file in `migrations/versions`."""

from __future__ import annotations

from typing import Any, Final

import sqlalchemy as sa

metadata: Final = sa.MetaData()

tables: Final = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("setup", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double),
    sa.Index("tables_changed_at", "changed_at"),
    sa.Index("tables_due_at", "due_at"),
)
table_events: Final = sa.Table(
    "table_events",
    metadata,
    sa.Column(
        "table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("hand", sa.Integer, nullable=False),
    sa.Column("lines", sa.Text, nullable=False),
    sa.Column("player", sa.Integer),
    sa.Column("decision", sa.Integer),
    sa.Column("action", sa.Text),
)


def document_tables(kind: str, *more: sa.Column[Any]) -> tuple[sa.Table, sa.Table]:
    """For a `ChangeLog`: how each document of a kind started, and the changes since."""
    heads = sa.Table(
        f"{kind}s",
        metadata,
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("start", sa.Text, nullable=False),
        *more,
        sa.Index(f"{kind}s_changed_at", "changed_at"),
    )
    changes = sa.Table(
        f"{kind}_changes",
        metadata,
        sa.Column(f"{kind}_id", sa.ForeignKey(heads.c.id, ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("key_hash", sa.String(64), nullable=False),
        sa.Column("change", sa.Text, nullable=False),
        sa.Index(f"{kind}_changes_key", f"{kind}_id", "key_hash", unique=True),
    )
    return heads, changes


sheets, sheet_changes = document_tables("sheet")
clubs, club_changes = document_tables(
    "club", sa.Column("tick", sa.Integer, nullable=False, server_default="0")
)
club_sheets: Final = sa.Table(
    "club_sheets",
    metadata,
    sa.Column("sheet_id", sa.ForeignKey(sheets.c.id), primary_key=True),
    sa.Column("club_id", sa.ForeignKey(clubs.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("tick", sa.Integer, nullable=False),
    sa.Column("result", sa.Text),
    sa.Index("club_sheets_tick", "club_id", "tick"),
)
