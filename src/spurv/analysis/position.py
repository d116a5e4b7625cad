"""Sets a typed hand at a table, so that its moves can be weighed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from spurv.errors import Error
from spurv.game import events
from spurv.game.actions import PASS, WIN, Action
from spurv.game.deals import Deal
from spurv.game.events import Event
from spurv.game.public_state import History
from spurv.game.seat import Seat
from spurv.game.view import View
from spurv.game.wall import full_set
from spurv.rules.rules import Rules
from spurv.scoring.scorer import score_winner
from spurv.scoring.win import DISCARD, WALL, Win
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE, Hand, bonus_mask, concealed_counts
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, has, kinds_in, mask_of
from spurv.tiles.meld import PUNG, with_melds
from spurv.tiles.tile import TILES, Tile
from spurv.tiles.winds import WIND_LETTERS, occupied_winds, read_seat, read_wind


def imagined_view(
    hand: Hand,
    rules: Rules,
    *,
    seat: str = "E",
    round: str = "E",
    tiles_left: int | None = None,
    seen: Sequence[Tile] = (),
    ready: Sequence[str] = (),
    drawn: Tile | None = None,
    offer: Tile | None = None,
    giver: str | None = None,
) -> View:
    """The view of 14 tiles on their turn, or of 13, to which the `giver` may discard an `offer`.

    The others show no melds, the `seen` tiles are old discards, and the seats that are `ready`
    have only just said so. The wall is by default as it would be early in a hand.
    """

    def player_at(wind: str) -> int:
        return occupied_winds(rules.players).index(read_seat(wind, rules.players))

    me = player_at(seat)
    thrower = (me - 1) % rules.players if giver is None else player_at(giver)
    waiting = [player_at(wind) for wind in ready]
    if me in (thrower, *waiting):
        raise Error("own_seat", seat=WIND_LETTERS[read_wind(seat)])
    seen = [tile for tile in seen if tile.kind < FIRST_BONUS]
    _check_tiles(hand, rules, [*seen, *([] if offer is None else [offer])], drawn, offer)

    full_wall = len(full_set(rules)) - rules.ruin - HAND_SIZE * rules.players - 1
    if tiles_left is None:
        tiles_left = max(4, full_wall - max(len(seen), rules.players * (1 + 2 * len(hand.melds))))
    if not 0 <= tiles_left <= full_wall:
        raise Error("bad_tiles_left", count=tiles_left, most=full_wall)

    told = [Event(events.DEAL, 0), *_laying(hand, me, thrower)]
    told += [Event(events.DISCARD, me, tile) for tile in seen]
    told += [Event(events.DRAW, at % rules.players) for at in range(full_wall - tiles_left)]
    told += [Event(events.READY, player) for player in waiting]
    told.append(Event(events.TURN, me) if offer is None else Event(events.DISCARD, thrower, offer))

    actions: tuple[Action, ...] = ()
    if hand.size > HAND_SIZE:
        drawn = drawn or _likely_drawn(hand, rules)
        actions = _turn(hand, drawn, tiles_left, rules)
    elif offer is not None:
        actions = _answers(hand, offer, tiles_left, (thrower + 1) % rules.players == me, rules)
    if WIN in actions and not _is_enough(hand, drawn, offer, seat, round, rules):
        actions = actions[1:]
    deal = Deal(
        rules.replace(first_round=WIND_LETTERS[read_wind(round)]), 1, 0, (0,) * rules.players
    )
    kind = NO_TILE if drawn is None else drawn.kind
    return View(
        deal, History(rules.players, told), me, concealed_counts(hand), kind, False, actions
    )


def _check_tiles(
    hand: Hand, rules: Rules, others: Sequence[Tile], drawn: Tile | None, offer: Tile | None
) -> None:
    if bonus_mask(hand) and not rules.bonus_tiles:
        raise Error("no_bonus_tiles", tile=hand.bonus[0])
    if offer is not None and hand.size != HAND_SIZE:
        raise Error("offer_size", hand=hand, count=hand.size)
    if drawn is not None and hand.size != HAND_SIZE + 1:
        raise Error("drawn_size", hand=hand, count=hand.size)
    if drawn is not None and drawn not in hand.concealed:
        raise Error("tile_not_held", tile=drawn, hand=hand)
    if offer is not None and offer.kind >= FIRST_BONUS:
        raise Error("bonus_tile_offered", tile=offer)
    own = with_melds(concealed_counts(hand), hand.melds)
    for tile, copies in Counter(others).items():
        if copies + own.count(tile.kind) > 4:
            raise Error("too_many_seen", tile=tile, count=copies + own.count(tile.kind))


def _laying(hand: Hand, me: int, thrower: int) -> list[Event]:
    told = [Event(events.BONUS, me, tile) for tile in hand.bonus]
    for meld in hand.melds:
        if not meld.concealed:
            told.append(Event(events.DISCARD, thrower, meld.tiles[0]))
        told.append(Event(events.KONG if meld.concealed else events.CLAIM, me, meld.tiles[0], meld))
    return told


def _wins_on(hand: Hand, tile: Tile, rules: Rules) -> bool:
    return has(wait_mask(concealed_counts(hand), hand.melds, rules), tile.kind)


def _is_enough(
    hand: Hand, drawn: Tile | None, offer: Tile | None, seat: str, round: str, rules: Rules
) -> bool:
    waiting, win = (hand.minus(drawn), Win(drawn, WALL)) if drawn else (hand, Win(offer, DISCARD))
    return score_winner(waiting, win, read_wind(seat), read_wind(round), rules) is not None


def _likely_drawn(hand: Hand, rules: Rules) -> Tile:
    """A tile that completes the hand, if any does."""
    tiles = [TILES[kind] for kind in kinds_in(concealed_counts(hand).ones)]
    return max(tiles, key=lambda tile: _wins_on(hand.minus(tile), tile, rules))


def _seat_with(hand: Hand) -> Seat:
    seat = Seat()
    seat.counts, seat.melds = concealed_counts(hand), hand.melds
    seat.pungs = mask_of([meld.tiles[0].kind for meld in hand.melds if meld.type == PUNG])
    return seat


def _turn(hand: Hand, drawn: Tile, tiles_left: int, rules: Rules) -> tuple[Action, ...]:
    seat = _seat_with(hand)
    win = (WIN,) if _wins_on(hand.minus(drawn), drawn, rules) else ()
    return (*win, *(seat.kongs() if tiles_left else ()), *seat.discards())


def _answers(
    hand: Hand, offer: Tile, tiles_left: int, next_in_turn: bool, rules: Rules
) -> tuple[Action, ...]:
    win = (WIN,) if _wins_on(hand, offer, rules) else ()
    return (
        *win,
        *(_seat_with(hand).claims(offer.kind, next_in_turn, rules) if tiles_left else ()),
        PASS,
    )
