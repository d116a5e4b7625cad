"""What a player's hand is worth, as far as their view tells."""

from __future__ import annotations

from spurv.game import events
from spurv.game.ending import claimed_kongs
from spurv.game.original_call import AT_THE_DEAL
from spurv.game.view import View
from spurv.scoring.scorer import counted_score, score_winner
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import DISCARD, LOOSE, ROBBED, WALL, Win
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import NO_TILE, kinds_in
from spurv.tiles.tile import TILES


def winning_score(view: View) -> int | None:
    """Of a win on the tile just offered or drawn. None if it does not win, or scores too little."""
    hand, offer, history = view.hand, view.offer, view._history.events[: view._length]
    last, ready = view.tiles_left == 0, view._dealt_ready
    if offer is not None:
        source = ROBBED if offer.type in events.FROM_A_KONG else DISCARD
        discards = [event for event in history if event.type == events.DISCARD]
        as_dealt = ready or (view.rules.dealt_ready_by != AT_THE_DEAL and not hand._melds)
        earthly = as_dealt and len(discards) == 1 and offer.type == events.DISCARD and not last
        ways = [(hand, Win(offer.tile, source, last, ready, False, earthly))]
    elif view._drawn == NO_TILE:
        tiles = [TILES[kind] for kind in kinds_in(hand._counts.ones)]
        ways = [(hand.minus(tile), Win(tile, WALL, heavenly=True)) for tile in tiles]
    else:
        draws = [event.type for event in history if event.type in (events.DRAW, events.LOOSE)]
        source = LOOSE if draws and draws[-1] == events.LOOSE else WALL
        tile = TILES[view._drawn]
        ways = [(hand.minus(tile), Win(tile, source, last, ready))]
    deal, claimed = view._deal, claimed_kongs(history, view.rules)[view._player]
    seat = deal.seat_of(view._player)
    scores = [score_winner(it, win, seat, deal.round, view.rules, claimed) for it, win in ways]
    return max([score.total for score in scores if score is not None], default=None)


def wins_enough(view: View, hand: Hand, kind: int, source: str) -> bool:
    """Whether a hand that the player could keep would reach the minimum on this tile."""
    deal, win = view._deal, Win(TILES[kind], source)
    return score_winner(hand, win, deal.seat_of(view._player), deal.round, view.rules) is not None


def holds_minimum(view: View, hand: Hand) -> bool:
    """Whether its sets and bonus tiles already reach the minimum, however it goes out."""
    deal, rules = view._deal, view.rules
    scored = counted_score(hand, deal.seat_of(view._player), deal.round, rules)
    points = scored.points + tariff_of(rules).worth("winner.points.mah_jong")
    return (
        scored.doubles >= rules.minimum_doubles and points << scored.doubles >= rules.minimum_points
    )
