"""Writes on a sheet as the server does: check, then apply."""

from spurv import Rules
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet

NAMES = ("One", "Two", "Three", "Four")
DEAD = {"outcome": {"kind": "dead"}}
C29 = {"hand": "789s3456p [888m] [444z]", "win": {"tile": "3p", "from": "discard"}}


def won(winner, *entries, **more):
    """Each entry is a score, or an entry's fields."""
    fields = [{"score": entry} if isinstance(entry, int) else entry for entry in entries]
    numbered = {f"entry{player}": entry for player, entry in enumerate(fields)}
    return {"outcome": {"kind": "won", "player": winner}, **numbered, **more}


def false_call(player):
    return {"outcome": {"kind": "false", "player": player}}


C28 = won(2, 18, 28, 42, 10)


def do(pad, action, **change):
    pad.check({"action": action, **change})
    pad.apply({"action": action, **change})


def add(pad, fields):
    do(pad, "write", hand=pad.draft_id, were={}, now=fields)
    do(pad, "save", hand=pad.draft_id)


def undo(pad):
    do(pad, "undo", number=pad.steps[-1].number)


def pad_of(*hands, names=NAMES, rules="classical", **options):
    pad = Pad(Sheet.start(names, Rules.load(rules, **options)))
    for fields in hands:
        add(pad, fields)
    return pad


def totals(pad):
    return pad.draft.before.totals
