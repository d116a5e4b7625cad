"""Prepared walls on xmj's real server, with one of our clients in each seat."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from spurv import Rules
from spurv.game.wall import full_set
from spurv.tiles.notation import read_kinds
from spurv.xmj.client import Client
from spurv.xmj.link import Link
from spurv.xmj.protocol import CODES

WONDERS = "19m19p19s1234566z"


def wall_of(hands, draws):
    """Hands that are not given get far-flung tiles that are left over."""
    given = [list(read_kinds(hand)) if hand else [] for hand in hands]
    drawn = list(read_kinds(draws))
    rest = Counter(full_set(Rules.load("xmj"))) - Counter(sum(given, drawn))
    for player, hand in enumerate(given):
        spare = [kind for kind in range(player, 7 * 34, 5) if kind % 34 not in drawn]
        while len(hand) < 13 + (player == 0):
            if rest[kind := spare.pop() % 34]:
                hand.append(kind)
                rest[kind] -= 1
    dealt = [kind for at in (0, 4, 8) for hand in given for kind in hand[at : at + 4]]
    dealt += [hand[12] for hand in given] + given[0][13:]
    return " ".join(CODES[kind] for kind in [*dealt, *drawn, *sorted(rest.elements())])


def scripted(*moves):
    """Plays these moves in order as they become legal, and else passes or throws what it drew."""
    moves = list(moves)

    def bot(view):
        if moves and moves[0] in map(str, view.actions):
            return moves.pop(0)
        return f"discard {view.drawn}" if view.drawn else view.actions[-1]

    return bot


@pytest.fixture
def play(table_with, tmp_path):
    def play(draws="", **seats):
        seats = [seats.get(wind, ("",)) for wind in ("east", "south", "west", "north")]
        wall = wall_of([hand for hand, *_ in seats], draws)
        # A wall file keeps xmj from shuffling, but only the message gives it its first wall.
        (tmp_path / "wall").write_text(wall)
        (tmp_path / "options").write_text(f"Wall {wall}\n")
        options = "--wallfile", tmp_path / "wall", "--option-file", tmp_path / "options"
        with table_with(*options) as table, ExitStack() as stack:
            games = []
            for player, (_, *moves) in enumerate(seats):
                link = stack.enter_context(closing(Link(table.address, 60)))
                games.append(Client(link, scripted(*moves), "scripted", f"P{player}").play())
                table.wait_for("ConnectReply", player + 1)
            with ThreadPoolExecutor(4) as pool:
                [outcome] = set(pool.map(next, games))
            return outcome, table.log.read_text()

    return play


def test_thirteen_wonders_on_a_discard(play):
    outcome, _ = play(east=("7z", "discard 7z"), west=(WONDERS, "win"))
    assert (outcome.winner, outcome.scores[2]) == (2, 1000)


def test_thirteen_wonders_from_the_wall(play):
    outcome, log = play("7z", south=(WONDERS, "win"))
    assert (outcome.winner, outcome.scores[1]) == (1, 1000)
    assert "Thirteen Unique Wonders" in log


def test_east_wins_with_the_dealt_tiles_after_replacing_a_flower(play):
    outcome, log = play("5s", east=("123456789m234p5s 1f", "win"))
    assert outcome.net[0] == 6000
    assert "Heaven's Blessing" in log


def test_the_winning_tile_goes_into_the_set_that_scores_most(play):
    outcome, log = play("3m", west=("1233m456p234789s", "win"))
    assert "PlayerPairs 3 3C" in log
    assert outcome.winner == 2


def test_a_loser_lays_out_all_that_scores(play):
    outcome, _ = play(
        "3m", east=("111m555z6677z258p9s", "discard 9s"), west=("1233m456p234678s", "win")
    )
    assert outcome.scores[0] == (8 + 8 + 2 + 2) * 2


def test_a_denied_chow_leaves_the_hand_as_it_was(play):
    outcome, log = play(
        east=("4m", "discard 4m"),
        south=("23m456789p12355s", "chow 234m", "win"),
        west=("44m1m", "pung 4m", "discard 1m"),
    )
    assert "ClaimDenied 2" in log
    assert outcome.winner == 1


def test_a_kong_is_robbed(play):
    outcome, log = play(
        east=("5p", "discard 5p"),
        west=("555p1z", "pung 5p", "discard 1z", "kong 5p"),
        north=("123789m46p23499s", "pass", "win"),
    )
    assert "PlayerRobsKong 4 5D" in log
    assert outcome.winner == 3


def test_a_wash_out_pays_nothing(play):
    outcome, _ = play()
    assert (outcome.winner, outcome.net) == (None, (0, 0, 0, 0))
