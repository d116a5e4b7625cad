"""Positions from the bots' own play in which one move is clearly the best."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from spurv import bots
from spurv.analysis.hints import Advice, rank_moves
from spurv.analysis.outcomes import noise
from spurv.errors import Error
from spurv.game.actions import DISCARD, WIN, Action
from spurv.game.game import Game
from spurv.game.view import View
from spurv.rules.rules import Rules
from spurv.shapes.shanten import shanten
from spurv.tiles.winds import WIND_LETTERS

_MOST_JUDGED = 80
"""So that a request stays short on a phone. One who gets no puzzle tries another seed."""
_SHARE_OF_TURNS = (0.8, 0.6, 0.2)
"""By shanten. Far from ready, few moves are clearly best."""
_SHARE_OF_CLAIMS = 0.2
"""Claims are clear more often than discards, and a guess at one is right half the time."""
_HARD_TO_SEE = ("comes_readily", "wins_more_often", "loses_less", "worth_more")


def right_answers(view: View, moves: Sequence[Advice]) -> list[Advice]:
    """The moves that a review would not call mistakes."""
    best = moves[0].expected
    return [move for move in moves if round(best - move.expected, 1) <= noise(view, best)]


def find_puzzle(rules: Rules, seed: int) -> tuple[Game, int]:
    """A game of one hand, stopped at a player's decision. The same for the same rules and seed."""
    for game, view in islice(_decisions(rules, Random(f"puzzle/{seed}")), _MOST_JUDGED):
        best, *as_good = right_answers(view, rank_moves(view))
        thoughtless = _throws_the_drawn(best.action, view)
        if not as_good and not thoughtless and best.difference.code not in _HARD_TO_SEE:
            return game, view.player
    raise Error("no_puzzle")


def _decisions(rules: Rules, chance: Random) -> Iterator[tuple[Game, View]]:
    """Those that are worth judging."""
    bot = bots.load("steady")
    while True:
        one_hand = rules.replace(mistakes=False, hands=1, first_round=chance.choice(WIND_LETTERS))
        game = Game(one_hand, chance.getrandbits(64))
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            action = Action.parse(bot(view))
            if chance.random() < _share_judged(view, action):
                yield game, view
            game.act(view.player, action)


def _share_judged(view: View, played: Action) -> float:
    if len(view.actions) == 1 or WIN in view.actions or _throws_the_drawn(played, view):
        return 0
    if view.offer is not None:
        return _SHARE_OF_CLAIMS
    return _SHARE_OF_TURNS[min(2, max(0, shanten(view.hand, view.rules)))]


def _throws_the_drawn(action: Action, view: View) -> bool:
    return action.type == DISCARD and action.tile is view.drawn
