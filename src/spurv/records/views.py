"""Reads a view from JSON. Its events are spelt as a record's, but for the tiles that they hide."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from spurv.errors import Error
from spurv.game import events
from spurv.game.actions import DISCARD, Action
from spurv.game.deals import Deal
from spurv.game.events import NOBODY, Event
from spurv.game.original_call import BY_CALL
from spurv.game.public_state import History, PublicState
from spurv.game.result import Result
from spurv.game.view import View, public_state
from spurv.records.entries import event_of, field, items, player_in, result_of
from spurv.records.replay import LONGEST_HAND
from spurv.rules.rules import Rules
from spurv.tiles.counts import NO_TILES
from spurv.tiles.hand import MOST_MELDS, Hand, concealed_counts
from spurv.tiles.kinds import NO_TILE
from spurv.tiles.meld import KONG, PUNG, meld_of
from spurv.tiles.tile import Tile

Fields = dict[str, Any]

_ONLY_THE_HOSTS: Final = "continue"
"""A host asks for this between hands. It is no action of the game."""


def read_view(fields: object) -> View:
    if not isinstance(fields, dict):
        raise Error("view_not_object", given=type(fields).__name__)
    if "rules" not in fields and {"code", "message"} <= fields.keys():
        raise Error("view_is_refusal", reason=fields["message"])
    with _reading("rules"):
        rules = Rules.from_json(field(fields, "rules", dict))
    result = None
    if fields.get("result") is not None:
        with _reading("result"):
            result = result_of(field(fields, "result", dict), rules)
    deal = _deal(fields, rules, result)
    view = _view(fields, deal, _history(fields, deal, result))
    _check_tiles(view)
    # The other fields follow from those that were read. A host has its own word on `over`.
    for name, value in view.to_json().items():
        if name not in ("rules", "events", "actions", "over"):
            _compare(fields, name, value, name)
    return view


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Names the field in a refusal that does not name it already."""
    try:
        yield
    except Error as error:
        raise error if error.values.get("field") == name else error.at(field=name) from None


def _deal(fields: Fields, rules: Rules, result: Result | None) -> Deal:
    totals = items(fields, "totals", int, rules.players)
    if result is not None:
        totals = [total - net for total, net in zip(totals, result.net, strict=True)]
    number = _at_least(1, fields, "hand_number")
    with _reading("deal"):
        standing = field(fields, "deal", dict)
        passes, east_wins = _at_least(0, standing, "passes"), _at_least(0, standing, "east_wins")
    return Deal(rules, number, passes, tuple(totals), east_wins)


def _at_least(least: int, fields: Fields, name: str) -> int:
    if (number := field(fields, name, int)) < least:
        raise Error("bad_field", field=name)
    return number


def _history(fields: Fields, deal: Deal, result: Result | None) -> History:
    if len(field(fields, "events", list)) > LONGEST_HAND:
        raise Error("bad_field", field="events")
    entries = items(fields, "events", dict)
    if "event_count" in fields:
        count = field(fields, "event_count", int) - (result is not None)
        if len(entries) < count:
            raise Error("view_lacks_events", given=len(entries), count=count).at(field="events")
    told, state = [], PublicState(deal.rules.players)
    for at, entry in enumerate(entries):
        with _reading(f"events[{at}]"):
            event = _public_event(entry, deal.rules)
            if not _can_follow(state, event, deal):
                raise Error("event_out_of_place", event=event.type)
        state.follow(event)
        told.append(event)
    if result is not None:
        if not told:
            raise Error("event_out_of_place", event=events.END).at(field="result")
        told.append(Event(events.END, NOBODY, result=result))
    return History(deal.rules.players, told)


def _public_event(entry: Fields, rules: Rules) -> Event:
    type = field(entry, "event", str)
    if type in events.FACE_DOWN:
        return Event(type, player_in(entry, "player", rules))
    if type in (*events.PRIVATE, events.END):
        raise Error("event_out_of_place", event=type)
    return event_of(entry, rules)


def _can_follow(state: PublicState, event: Event, deal: Deal) -> bool:
    """Whether the event can be drawn on the table as it stands."""
    if event.type == events.DEAL or not state.followed:
        return (event.type, event.player, state.followed) == (events.DEAL, deal.dealer, 0)
    melds, offer = state.melds[event.player], state.offer
    offered = offer.type if offer is not None and offer.tile is event.tile else None
    if event.type == events.CLAIM:
        return offered in (events.DISCARD, events.STRAY) and len(melds) < MOST_MELDS
    if event.meld is not None:
        return len(melds) < MOST_MELDS if event.meld.concealed else offered == events.ADD
    if event.type == events.ADD:
        return any(meld.type == PUNG and event.tile in meld.tiles for meld in melds)
    if event.type == events.ROBBABLE:
        return bool(melds) and melds[-1].concealed and event.tile in melds[-1].tiles
    return True


def _view(fields: Fields, deal: Deal, history: History) -> View:
    with _reading("actions"):
        texts = items(fields, "actions", str)
        actions = () if texts == [_ONLY_THE_HOSTS] else tuple(map(Action.parse, texts))
    player, counts, drawn = NOBODY, NO_TILES, NO_TILE
    if fields.get("player") is not None:
        with _reading("player"):
            player = player_in(fields, "player", deal.rules)
        with _reading("hand"):
            counts = concealed_counts(Hand.parse(field(fields, "hand", str)))
        if fields.get("drawn") is not None:
            with _reading("drawn"):
                drawn = Tile.parse(field(fields, "drawn", str)).kind
    return View(deal, history, player, counts, drawn, field(fields, "dealt_ready", bool), actions)


def _check_tiles(view: View) -> None:
    """Refuses tiles that no set has, and actions that the player has not the tiles for."""
    public, held = public_state(view), view.hand.concealed
    early = public.early == view.player
    faults = {
        "events": min(public.held) < 0 or max(public.shown) > 4 or view.tiles_left < 0,
        "hand": min(view.unseen) < 0
        # A replay's views have no actions, and may lie in the middle of a move.
        or (bool(view.actions) and view.player != NOBODY and len(held) != view.held[view.player]),
        "drawn": view.drawn is not None and view.drawn not in held and not early,
        "actions": len(set(view.actions)) < len(view.actions)
        or not all(_is_possible(action, view, held) for action in view.actions),
    }
    for name, at_fault in faults.items():
        if at_fault:
            raise Error("view_impossible").at(field=name)


def _is_possible(action: Action, view: View, held: tuple[Tile, ...]) -> bool:
    if view.player == NOBODY or view.turn is None:
        return False
    if action.tile is None:
        return _has_its_moment(action, view)
    if action.type == DISCARD or view.offer is None:
        return action.type in (DISCARD, KONG) and action.tile in (*held, view.drawn)
    meld, offered = meld_of(action.type, action.tile.kind, False), view.offer.tile
    return offered in meld.tiles and Counter(meld.tiles) <= Counter([*held, offered])


def _has_its_moment(action: Action, view: View) -> bool:
    public, rules = public_state(view), view.rules
    return {
        "win": True,
        "pass": public.offer is not None,
        "declare": public.offer is None and rules.dealt_ready_by == BY_CALL,
        "end": public.offer is None and rules.mistakes,
        "keep": public.early == view.player,
        "accept": public.caller != NOBODY,
        "check": public.caller != NOBODY,
    }.get(action.type, rules.mistakes)


def _compare(holder: Any, key: str | int, expected: object, path: str) -> None:
    """A host adds fields of its own at every level, so only those of a view are compared."""
    if isinstance(holder, dict) and key not in holder:
        raise Error("bad_field", field=path)
    found = holder[key]
    if found == expected:
        return
    if isinstance(found, dict) and isinstance(expected, dict):
        for name, value in expected.items():
            _compare(found, name, value, f"{path}.{name}")
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for at, value in enumerate(expected):
            _compare(found, at, value, f"{path}[{at}]")
    else:
        raise Error("view_disagrees", found=found, expected=expected).at(field=path)
