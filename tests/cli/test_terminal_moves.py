"""What a player types, and what it is taken to mean."""

import pytest

import spurv
from spurv.cli.terminal.moves import default_action, read_move
from spurv.text.words import Words

EAST, SOUTH = "1111m4m3p59s133677z", "2344456m789p55z2s"


def dealt(**options):
    """A game of two without bonus tiles, in which East may declare a kong or feed South a 4m."""
    east, south = (list(spurv.Hand.parse(hand).concealed) for hand in (EAST, SOUTH))
    wall = [tile for at in (0, 4, 8) for tile in east[at : at + 4] + south[at : at + 4]]
    wall += [east[12], south[12], east[13]]
    rest = [f"{n}{suit}" for suit in "mpsz" for n in range(1, 8 if suit == "z" else 10)] * 4
    for tile in wall:
        rest.remove(str(tile))
    game = spurv.Game(spurv.Rules.load(players=2, bonus_tiles=False, **options))
    game.deal([*wall, *rest])
    return game


def meant(typed, view, language="en"):
    return str(read_move(typed, view, Words(language)))


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        (
            ["3p", "3P", "3 p", "p3", "d3p", "d 3p", "discard 3p", "three of circles", "🀛"],
            "discard 3p",
        ),
        (["c", "7z", "red", "Red dragon", "discard C"], "discard 7z"),
        (["w", "west"], "discard 3z"),
        (["1", "1)", "k", "kong", "kan", "kong 1m", "1111m"], "kong 1m"),
        (["9p", "discard 9p"], "You have no 9p to discard."),
        (["win", "pass", "?!", "[", "\x1b[A"], "You cannot do that now. Type ? for help."),
        (["5"], '5 in "5" has no suit: put m, p, s, z or f straight after it'),
    ],
)
def test_on_a_turn(spellings, meaning):
    view = dealt().view(0)
    assert {meant(typed, view) for typed in spellings} == {meaning}


@pytest.mark.parametrize(
    ("spellings", "meaning"),
    [
        (["pung", "pong", "pon", "pu", "pung 4m", "444m"], "pung 4m"),
        (["k", "4444m"], "kong 4m"),
        (["chow 234m", "c234m", "chi 23m", "chow 234", "234m", "tshao 2m"], "chow 234m"),
        (["pass", "pa", "n", "no", "skip"], "pass"),
        (["chow", "p", "44m", "yes"], "That fits more than one choice: type its number."),
    ],
)
def test_on_a_discard(spellings, meaning):
    game = dealt()
    game.act(0, "discard 4m")
    assert {meant(typed, game.view(1)) for typed in spellings} == {meaning}


def test_moves_are_understood_in_the_language_of_the_game():
    view = dealt().view(0)
    assert meant("poista punainen", view, "fi") == meant("kast rød", view, "nb") == "discard 7z"


def test_neither_enter_nor_a_tile_that_is_not_held_makes_a_mistake():
    game = dealt(mistakes=True)
    game.act(0, "discard 3p")
    assert str(default_action(game.view(1), wins=False)) == "pass"
    game.act(1, "pass")
    assert str(default_action(game.view(1), wins=False)) == "draw"
    game.act(1, "draw")
    assert meant("e", game.view(1)) == "You have no E to discard."
    assert meant("w", game.view(1)) == "You have no W to discard."
    assert meant("end", game.view(1)) == "end"
