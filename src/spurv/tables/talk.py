"""Set phrases. Only a phrase's name travels, and each reader's page words it."""

from __future__ import annotations

from typing import Final

from spurv.errors import Error
from spurv.tables.setup import Remark
from spurv.tables.table import Table

PHRASES: Final = ("good_luck", "well_played", "thanks", "oops", "one_moment", "good_game")

_MOST_IN_A_ROW: Final = 3
_SECONDS: Final = 30


def say(table: Table, token: str | None, phrase: str, now: float) -> None:
    player = table.seat_of(token)
    if phrase not in PHRASES:
        raise Error("unknown_choice_at_table", name=phrase, choices=PHRASES)
    recent = [remark for remark in table.remarks if abs(now - remark.at) < _SECONDS]
    if sum(remark.player == player for remark in recent) >= _MOST_IN_A_ROW:
        raise Error("too_many_phrases", limit=_MOST_IN_A_ROW, seconds=_SECONDS)
    table.remarks, table.changed = [*recent, Remark(player, phrase, now, table.number + 1)], True


def said_since(table: Table, change: int) -> list[Remark]:
    return [remark for remark in table.remarks if remark.change > change]
