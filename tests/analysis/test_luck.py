"""What `--less-luck` takes out of a net."""

from collections import Counter

import pytest

from spurv import Game, Rules
from spurv.analysis.arena.luck import Luck
from spurv.analysis.arena.match import play_arena
from spurv.tiles.kinds import FIRST_BONUS
from spurv.tiles.notation import NAMES
from tests.game.staging import SOUTH, WEST, let_pass, play, wall_of

FIRST_DRAW = 53


def luck_by_tile(book, **hands):
    """For each tile that South could draw first: its copies in the wall, and everybody's luck."""
    rules = Rules.load(book)
    wall = wall_of(east="7z ...", **hands, rules=rules)
    left, found = Counter(wall[FIRST_DRAW:]), {}
    for tile in filter(left.get, NAMES[:FIRST_BONUS]):
        changed, game, luck = list(wall), Game(rules, seed=0), Luck(4)
        changed[wall.index(tile, FIRST_DRAW)], changed[FIRST_DRAW] = wall[FIRST_DRAW], tile
        game.deal(changed)
        luck.watch(game)
        play(game, east="discard 7z")
        let_pass(game)
        luck.watch(game)
        found[tile] = left[tile], luck.net
    return found


@pytest.mark.parametrize("book", ["classical", "national"])
def test_luck_is_nothing_in_the_mean_over_every_tile_that_could_come(book):
    found = luck_by_tile(book, south="23m999p11155s666z", west="123p234p345s44z89m")
    for player in range(4):
        assert sum(n * luck[player] for n, luck in found.values()) == pytest.approx(0, abs=1e-6)
    assert found["4m"][1][SOUTH] > 0
    assert found["7m"][1][WEST] > found["4m"][1][WEST], "West waits for the 7m"


def test_the_arena_takes_it_from_the_nets_alone():
    def figures(less_luck):
        bots, rules = ["steady"] * 3 + ["casual"], Rules.load()
        *_, last = play_arena(bots, 2, 1, rules, less_luck=less_luck)
        return [each.net.amount for each in last], [(each.wins, each.score) for each in last]

    (nets, rest), (calmer, same) = figures(False), figures(True)
    assert nets != calmer and rest == same
    assert sum(calmer) == pytest.approx(0, abs=4)
