"""Hands to practise scoring on. Bots play them out, so they are hands that really happen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final

from spurv import bots
from spurv.errors import Error
from spurv.game.game import Game
from spurv.rules.rules import Rules
from spurv.teaching.examples import FinishedHand
from spurv.tiles.meld import KONG
from spurv.tiles.winds import WIND_LETTERS

_SHARE_OF_LOSERS: Final = 0.35
_HANDS_TO_CHOOSE_FROM: Final = 6
_MOST_DEALS: Final = 40


@lru_cache(maxsize=256)
def drill_hand(rules: Rules, seed: int) -> FinishedHand:
    """The same hand for the same rules and seed."""
    chance = Random(f"drill/{seed}")
    lost = rules.losers_score and chance.random() < _SHARE_OF_LOSERS
    # Most real hands score next to nothing, so aim at a number of lines and take the nearest.
    wanted = chance.randint(2, 8)
    hands = (hand for hand in _played(rules, chance) if (hand.win is None) == lost)
    played = list(islice(hands, _HANDS_TO_CHOOSE_FROM * (rules.players - 1 if lost else 1)))
    if not played:
        raise Error("drill_no_win", count=_MOST_DEALS)
    return min(played, key=lambda hand: abs(len(hand.score(rules).lines) - wanted))


def _played(rules: Rules, chance: Random) -> Iterator[FinishedHand]:
    """Every player's hand, from one won deal after another."""
    bot = bots.load("steady")
    for _ in range(_MOST_DEALS):
        round = chance.choice(WIND_LETTERS)
        game = Game(rules.replace(mistakes=False, first_round=round), chance.getrandbits(64))
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            game.act(player, bot(game.view(player)))
        result, seats = game.result, game.view(None).seats
        if result is None or result.win is None:
            continue
        for player, hand in enumerate(result.hands):
            win = result.win if player == result.winner else None
            finished = FinishedHand(
                hand.minus(win.tile) if win else hand, win, seats[player], round
            )
            if _shows_all(finished, result.scores[player], rules):
                yield finished


def _shows_all(finished: FinishedHand, total: int, rules: Rules) -> bool:
    """The drill does not tell how a kong came about, or of a loser's original call."""
    has_open_kong = any(meld.type == KONG and not meld.concealed for meld in finished.hand.melds)
    if rules.claimed_kong_concealed and has_open_kong:
        return False
    return finished.score(rules).total == total
