"""What a host or a recorder needs of a game, and its players do not.

A host paces its games, so that a pause follows every discard whether or not it can be claimed.
"""

from __future__ import annotations

from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.events import Event
from spurv.game.game import Game
from spurv.rules.rules import Rules


def paced_game(rules: Rules) -> Game:
    """A game whose claim windows stay open until `proceed`."""
    game = Game(rules)
    set_paced(game, True)
    return game


def set_paced(game: Game, paced: bool) -> None:
    game._paced = paced
    if game._play is not None:
        game._play.paced = paced


def resume_at(game: Game, deal: Deal) -> None:
    """Lets a new game skip the hands before this deal."""
    game._next = deal


def next_deal(game: Game) -> Deal:
    return game._next


def present_deal(game: Game) -> Deal:
    """Of the present or the last hand. Before any, the one to come."""
    return game._next if game._play is None else game._play.deal


def event_log(game: Game) -> list[Event]:
    """`game.events` without the copying, so nobody may change it."""
    return [] if game._play is None else game._play.log


def has_dealt(game: Game) -> bool:
    return game._play is not None


def in_mid_hand(game: Game) -> bool:
    return game._play is not None and game._play.result is None


def claim_window(game: Game) -> Window | None:
    return None if game._play is None else game._play.window


def can_proceed(game: Game) -> bool:
    """A paced game has an open window, and every answer to it."""
    play = game._play
    return play is not None and play.window is not None and not play.to_act


def proceed(game: Game) -> None:
    play = game._play
    assert play is not None and play.window is not None and not play.to_act
    play.close_window(play.window)
    play.settle_down()
    if play.result is not None:
        game._conclude(play.result)
