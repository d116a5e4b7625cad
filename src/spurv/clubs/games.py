"""A game that was played on line, as a sheet."""

from __future__ import annotations

from dataclasses import replace

from spurv.game.result import Result
from spurv.records.record import Record
from spurv.sheets.rows import DEAD, FALSE, WON, Outcome, PlayerScore, Row
from spurv.sheets.sheet import Sheet, checked_names
from spurv.sheets.tally import Position, Reckoning, position_after, reckon
from spurv.text.namesakes import told_apart


def sheet_of_game(record: Record) -> Sheet:
    sheet = Sheet(checked_names(told_apart(record.names)), record.rules)
    hands: list[Reckoning] = []
    for result in record.results:
        hands.append(_as_it_was_paid(result, position_after(hands, sheet), sheet))
    return replace(sheet, rows=tuple(hand.row for hand in hands))


def _as_it_was_paid(result: Result, before: Position, sheet: Sheet) -> Reckoning:
    """With the winner's tiles, or else typed scores, or else only what each won or lost."""
    kind = WON if result.winner is not None else DEAD if result.offender is None else FALSE
    bare = replace(Row.blank(len(sheet.names)), outcome=Outcome(kind, result.ended_by))
    rows = [replace(bare, fellow_offenders=result.fellow_offenders)]
    if result.winner is not None:
        typed = [PlayerScore(score) for score in result.scores]
        shown = list(typed)
        shown[result.winner] = PlayerScore(hand=result.hands[result.winner], win=result.win)
        won = replace(bare, giver=result.giver, pays_for_all=result.pays_for_all)
        rows = [replace(won, entries=tuple(entries)) for entries in (shown, typed)]
    for row in rows:
        hand = reckon(row, before, sheet.names)
        if not hand.faults and hand.net == result.net:
            return hand
    return reckon(replace(bare, net=result.net), before, sheet.names)
