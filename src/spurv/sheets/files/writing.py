"""Writes a sheet as CSV or xlsx: the plain columns first, then what a round trip needs."""

from __future__ import annotations

from spurv.sheets.files.cells import TILES_OF, stamp_text, tiles_text
from spurv.sheets.files.csv_files import write_csv
from spurv.sheets.files.grid import Worksheet
from spurv.sheets.files.penalty_cells import PENALTIES, penalties_text
from spurv.sheets.sheet import Sheet
from spurv.sheets.tally import tally


def to_csv(sheet: Sheet, separator: str = ",") -> bytes:
    return write_csv(_table(sheet), separator)


def to_xlsx(sheet: Sheet) -> bytes:
    from spurv.sheets.files.xlsx_files import write_xlsx  # slow to import

    return write_xlsx(_table(sheet))


def _table(sheet: Sheet) -> Worksheet:
    def name(player: int | None) -> str | None:
        return None if player is None else sheet.names[player]

    tiles = [TILES_OF + each for each in sheet.names]
    penalised = any(penalties_text(row, sheet.names) for row in sheet.rows)
    ours = [*tiles, *([PENALTIES] if penalised else []), stamp_text(sheet.rules)]
    table: Worksheet = [["hand", "winner", *sheet.names, "giver", "false", "note", *ours]]
    for hand in tally(sheet):
        row = hand.row
        pairs = zip(row.entries, hand.scores, strict=True)
        scores = [counted if entry.score is None else entry.score for entry, counted in pairs]
        table.append(
            [
                hand.before.number,
                name(row.winner) or ("-" if row.outcome else None),
                *(row.net or scores),
                name(row.giver),
                name(row.offender),
                row.note or None,
                *(tiles_text(entry) or None for entry in row.entries),
                *([penalties_text(row, sheet.names) or None] if penalised else []),
                None,
            ]
        )
    return table
