"""Hands to practise scoring on. Bots play them out, so they are hands that really happen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final

from spurv import bots
from spurv.game.game import Game
from spurv.rules.rules import Rules
from spurv.teaching.examples import FinishedHand
from spurv.tiles.winds import WIND_LETTERS

_SHARE_OF_LOSERS: Final = 0.35
_HANDS_TO_CHOOSE_FROM: Final = 6


@lru_cache(maxsize=256)
def drill_hand(rules: Rules, seed: int) -> FinishedHand:
    """The same hand for the same rules and seed."""
    chance = Random(f"drill/{seed}")
    lost = rules.losers_score and chance.random() < _SHARE_OF_LOSERS
    # Most real hands score next to nothing, so aim at a number of lines and take the nearest.
    wanted = chance.randint(2, 8)
    hands = (hand for hand in _played(rules, chance) if (hand.win is None) == lost)
    return min(
        islice(hands, _HANDS_TO_CHOOSE_FROM * (rules.players - 1 if lost else 1)),
        key=lambda hand: abs(len(hand.score(rules).lines) - wanted),
    )


def _played(rules: Rules, chance: Random) -> Iterator[FinishedHand]:
    """Every player's hand, from one won deal after another."""
    bot = bots.load("steady")
    while True:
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
            if player == result.winner:
                yield FinishedHand(hand.minus(result.win.tile), result.win, seats[player], round)
            else:
                yield FinishedHand(hand, None, seats[player], round)
