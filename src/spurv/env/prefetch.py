"""Brings tables back into the processor's cache, several at a time.

Between two steps a table's many small objects are pushed out of it. Playing on would wait for each
in turn, which takes longer than the play itself. In a short loop the processor waits for many at
once. Nothing here changes anything, and the sums that it returns only make the reading happen.
"""

from __future__ import annotations

from spurv.game.game import Game
from spurv.game.public_state import PublicState
from spurv.mypyc_support import i64


def fetch_games(games: list[Game]) -> i64:
    read: i64 = 0
    plays = [play for game in games if (play := game._play) is not None]
    for play in plays:
        read += len(play.log) + len(play.history.events) + len(play.seats)
        read += play.wall.live + play.deal.dealer
    for play in plays:
        read += play.log[-1].player + play.history.events[-1].player + len(play.deal.totals)
        read += play.wall.tiles[play.wall.front - 1]
    for seat in [seat for play in plays for seat in play.seats]:
        read += seat.counts.size + seat.counts.z + len(seat.melds)
        read += seat.actions[-1]._index if seat.actions else seat.waits
    return read


def fetch_states(states: list[PublicState]) -> i64:
    read: i64 = 0
    for state in states:
        read += len(state.melds) + len(state.bonus) + len(state.held) + len(state.ready)
        read += len(state.discards) + len(state.shown) + state.caller
    for state in states:
        read += state.held[0] + state.ready[0] + state.shown[0] + state.shown[16] + state.shown[-1]
    for state in states:
        for player, melds in enumerate(state.melds):
            read += len(melds) + state.bonus[player]
    for state in states:
        for at in range(0, len(state.discards), 8):
            read += state.discards[at].player
    return read
