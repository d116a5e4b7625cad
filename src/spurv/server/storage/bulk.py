"""Many rows as one parameter, so that one statement writes them all.

Row by row, the driver would wait for the interpreter's lock after each, behind a busy event loop.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

import sqlalchemy as sa
from pydantic_core import to_json

MOST_AT_ONCE: Final = 500


def given_rows(dialect: str, columns: Iterable[sa.Column[Any]]) -> sa.Subquery:
    """The rows that a statement is given through `as_given`."""
    text = sa.bindparam("rows", type_=sa.Text)
    if dialect == "sqlite":
        row = sa.func.json_each(text).table_valued("value").c.value
        fields = [sa.func.json_extract(row, f"$.{each.name}").label(each.name) for each in columns]
        return sa.select(*fields).subquery()
    typed = [sa.column(each.name, each.type) for each in columns]
    rows = sa.func.json_to_recordset(sa.cast(text, sa.JSON)).table_valued(*typed)
    # Told how few they are, the planner looks each one up instead of reading a whole table.
    return sa.select(rows.render_derived(with_types=True)).limit(sa.bindparam("count")).subquery()


def as_given(rows: Sequence[Mapping[str, object]]) -> dict[str, object]:
    return {"rows": to_json(rows).decode(), "count": len(rows)}


def numbers_by_id(
    connection: sa.Connection, id: sa.Column[str], number: sa.ColumnElement[int], ids: Sequence[str]
) -> dict[str, int]:
    query = sa.select(id, number).where(id.in_(sa.bindparam("ids", expanding=True)))
    found: dict[str, int] = {}
    for first in range(0, len(ids), MOST_AT_ONCE):
        found.update(connection.execute(query, {"ids": ids[first : first + MOST_AT_ONCE]}).all())
    return found
