"""All that a club needs to know of a sheet, so that standings never have to read its hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spurv.game.deals import places_of
from spurv.sheets.pad import Pad
from spurv.sheets.tally import Reckoning, games_of
from spurv.tiles.hand import HAND_SIZE


class Placing(NamedTuple):
    players: int
    place: int
    shared_by: int


class BestHand(NamedTuple):
    score: int
    number: int
    tiles: str
    """Empty if the score was typed."""


class Share(NamedTuple):
    """One player's part of a sheet."""

    total: int
    wins: int
    placings: tuple[tuple[Placing, int], ...]
    """Each with the number of games that ended so."""
    best_game: int
    best_hand: BestHand | None


@dataclass(frozen=True, slots=True)
class Result:
    """By the sheet's player numbers. A game that is not finished counts as it stands."""

    hands: int
    games: int
    shares: tuple[Share, ...]
    names: tuple[str, ...] = field(compare=False)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(share.total for share in self.shares)

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("hands", "games", "shares", "names")}

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> Result:
        shares = (
            Share(
                total,
                wins,
                tuple((Placing(*placing), times) for placing, times in placings),
                best_game,
                best_hand and BestHand(*best_hand),
            )
            for total, wins, placings, best_game, best_hand in fields["shares"]
        )
        return Result(fields["hands"], fields["games"], tuple(shares), tuple(fields["names"]))


def result_of(pad: Pad) -> Result:
    hands = pad.hands
    games = [game.totals for game in games_of(hands)]

    def share(seat: int) -> Share:
        won = [hand for hand in hands if hand.row.winner == seat]
        placings = Counter(
            Placing(len(game), places_of(game)[seat], game.count(game[seat])) for game in games
        )
        return Share(
            sum(game[seat] for game in games),
            len(won),
            tuple(sorted(placings.items())),
            max((game[seat] for game in games), default=0),
            _best_hand(won, seat),
        )

    shares = (share(pad.seating.index(player)) for player in range(len(pad.names)))
    return Result(len(hands), len(games), tuple(shares), pad.names)


def _best_hand(won: list[Reckoning], seat: int) -> BestHand | None:
    best = max(won, key=lambda hand: hand.scores[seat] or 0, default=None)
    if best is None or not (score := best.scores[seat]):
        return None
    hand, win = best.row.entries[seat].hand, best.row.entries[seat].win
    if hand is None or win is None:
        return BestHand(score, best.before.number, "")
    tiles = f"{hand} {win.tile}" if hand.size == HAND_SIZE else str(hand)
    return BestHand(score, best.before.number, tiles)
