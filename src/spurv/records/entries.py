"""The lines of a record, to and from events. `docs/records.md` describes the format."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar

from spurv.errors import Error
from spurv.game import events
from spurv.game.actions import Action
from spurv.game.deals import Deal
from spurv.game.dice import read_dice
from spurv.game.events import NOBODY, Event
from spurv.game.result import Result
from spurv.game.wall import read_wall
from spurv.rules.rules import Rules
from spurv.scoring.lines import Line, Score
from spurv.scoring.win import Win
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import FIRST_BONUS
from spurv.tiles.meld import KONG, PAIR, Meld, read_meld
from spurv.tiles.notation import read_kinds
from spurv.tiles.tile import TILES, Tile
from spurv.tiles.winds import WIND_LETTERS

RecordLine = dict[str, Any]
T = TypeVar("T")

_WITH_TILE: Final = (
    *events.FACE_DOWN,
    *(events.BONUS, events.DISCARD, events.ADD, events.ROBBABLE, events.STRAY),
)
_WITH_MELD: Final = (events.CLAIM, events.KONG)
_BARE: Final = (
    *(events.READY, events.UNREADY, events.TURN, events.PUT_BACK, events.REACH),
    *(events.SHORT, events.LONG, events.CALL, events.CAUGHT),
    *(events.ORIGINAL_CALL, events.BARRED, events.LIABLE),
)
_LARGEST_NUMBER: Final = 2**512


def entry_of(event: Event, deal: Deal) -> RecordLine:
    entry = event.to_json()
    if event.type == events.DEAL:
        entry |= {"hand": deal.number, "round": WIND_LETTERS[deal.round]}
    elif event.type in events.PRIVATE or event.type in events.FACE_DOWN:
        entry["seen_by"] = [] if event.player == NOBODY else [event.player]
    return entry


def event_of(entry: RecordLine, rules: Rules) -> Event:
    if "format" in entry and "event" not in entry:
        raise Error("second_record")
    type = field(entry, "event", str)
    if type == events.WALL:
        return Event(type, NOBODY, tiles=read_wall(field(entry, "tiles", str), rules))
    if type == events.END:
        return Event(type, NOBODY, result=result_of(entry, rules))
    if type not in (events.DEAL, events.DEALT, events.CHOICE, *_WITH_TILE, *_WITH_MELD, *_BARE):
        raise Error("unknown_event", event=type)
    player = player_in(entry, "player", rules)
    if type == events.DEAL:
        return Event(type, player, dice=read_dice(field(entry, "dice", list), rules))
    if type == events.DEALT:
        return Event(type, player, tiles=bytes(read_kinds(field(entry, "tiles", str))))
    if type == events.CHOICE:
        return Event(type, player, action=Action.parse(field(entry, "action", str)))
    tile = None if type in _BARE else Tile.parse(field(entry, "tile", str))
    meld = read_meld(field(entry, "meld", str)) if type in _WITH_MELD else None
    if tile is not None and not _can_show(type, tile):
        raise Error("bad_field", field="tile")
    if meld is not None and not (tile in meld.tiles and _can_lay(type, meld)):
        raise Error("bad_field", field="meld")
    return Event(type, player, tile, meld)


def _can_show(type: str, tile: Tile) -> bool:
    if type in (*events.FACE_DOWN, events.STRAY):
        return True
    return (tile.kind >= FIRST_BONUS) == (type == events.BONUS)


def _can_lay(type: str, meld: Meld) -> bool:
    return meld.type == KONG if type == events.KONG else meld.type != PAIR and not meld.concealed


def field(entry: RecordLine, name: str, wanted: type[T]) -> T:
    value = entry.get(name)
    if type(value) is not wanted or (isinstance(value, int) and abs(value) > _LARGEST_NUMBER):
        raise Error("bad_field", field=name)
    if isinstance(value, str) and not value.isascii() and writable(value) != value:
        raise Error("bad_field", field=name)
    return value


def writable(text: str) -> str:
    """JSON and a command line can give half a character, which no encoding can write."""
    return text.encode(errors="replace").decode()


def items(entry: RecordLine, name: str, wanted: type[T], length: int | None = None) -> list[T]:
    values = [field({name: value}, name, wanted) for value in field(entry, name, list)]
    if length is not None and len(values) != length:
        raise Error("bad_field", field=name)
    return values


def player_in(entry: RecordLine, name: str, rules: Rules) -> int:
    player = field(entry, name, int)
    if not 0 <= player < rules.players:
        raise Error("no_such_player", player=player, last=rules.players - 1)
    return player


def result_of(entry: RecordLine, rules: Rules) -> Result:
    def optional(name: str, read: Callable[[], T]) -> T | None:
        return None if entry.get(name) is None else read()

    def player(name: str) -> int | None:
        return optional(name, lambda: player_in(entry, name, rules))

    win = optional("win", lambda: Win.from_json(entry["win"]))
    if (win is None) != (player("winner") is None):
        raise Error("bad_field", field="win")
    claimed = win is not None and not win.self_drawn
    if claimed != (player("giver") is not None) or (
        claimed and player("giver") == player("winner")
    ):
        raise Error("bad_field", field="giver")
    if win is not None and player("offender") is not None:
        raise Error("bad_field", field="offender")
    liable = player("pays_for_all")
    if liable is not None and player("winner") in (None, liable):
        raise Error("bad_field", field="pays_for_all")
    fellows = optional("fellow_offenders", lambda: items(entry, "fellow_offenders", int)) or []
    others = set() if player("offender") is None else {*range(rules.players)} - {player("offender")}
    if len(others.intersection(fellows)) != len(fellows):
        raise Error("bad_field", field="fellow_offenders")
    net = tuple(items(entry, "net", int, rules.players))
    if sum(net) != 0:
        raise Error("unbalanced_net")
    return Result(
        player("winner"),
        player("giver"),
        player("offender"),
        win,
        tuple(Hand.parse(hand) for hand in items(entry, "hands", str, rules.players)),
        tuple(_score(score, rules) for score in items(entry, "details", dict, rules.players)),
        net,
        liable,
        tuple(fellows),
    )


def _score(entry: RecordLine, rules: Rules) -> Score:
    lines = tuple(
        Line(
            field(line, "pattern", str),
            tuple(TILES[kind] for kind in read_kinds(field(line, "tiles", str))),
            field(line, "points", int),
            field(line, "doubles", int),
            field(line, "rule", str),
        )
        for line in items(entry, "lines", dict)
    )
    if any(line.doubles < 0 for line in lines) or sum(line.doubles for line in lines) > 2000:
        raise Error("bad_field", field="doubles")
    groups = tuple(read_meld(group) for group in items(entry, "groups", str))
    return Score(lines, groups, rules.limit, rules.rounding)
