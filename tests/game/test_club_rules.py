"""Play under a limit on chows, a minimum, and the hands that rules define."""

from random import Random

import pytest

import spurv
from spurv import Game, Rules
from spurv.game.sampling.ready_hands import ready_hand
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import NO_TILE
from tests.game.staging import dealt, offered, play

KNITTING = "1224689m122468p"


def patterns(game):
    return [line.pattern for line in game.result.details[game.result.winner].lines]


def pass_all(game):
    while game.to_act and "pass" in offered(game, game.to_act[0]):
        game.act(game.to_act[0], "pass")


@pytest.mark.parametrize(("rules", "second"), [("classical", True), ("british", False)])
def test_b2_a_second_chow_is_not_offered(rules, second):
    game = dealt(east="4m 4p ...", south="23m 23p 1z ...", draws="2z 3z 4z", rules=rules)
    play(game, east="discard 4m", south="chow 234m")
    pass_all(game)
    for move in {"south": "1z"}, {"west": "2z"}, {"north": "3z"}:
        play(game, **{seat: f"discard {tile}" for seat, tile in move.items()})
        pass_all(game)
    play(game, east="discard 4p")
    assert ("chow 234p" in offered(game, 1)) == second


def test_b2_three_players_have_no_chow():
    game = dealt(east="4m ...", south="23m ...", rules="british", players=3)
    play(game, east="discard 4m")
    assert "chow 234m" not in offered(game, 1)


def test_a_defined_hand_is_announced_and_claimed():
    game = dealt(
        east="9p 5z ...",
        west=KNITTING,
        rules="british",
        **{"winner.limit_percent.earthly_harmony": 0},
    )
    assert game.view(None).ready[2]
    play(game, east="discard 9p", west="win")
    pass_all(game)
    assert patterns(game) == ["knitting"]


@pytest.mark.parametrize(("minimum", "wins"), [(1, True), (2, False)])
def test_a_win_is_offered_only_if_it_reaches_the_minimum(minimum, wins):
    options = {"minimum_doubles": minimum, "winner.limit_percent.earthly_harmony": 0}
    game = dealt(east="1s ...", west="234m55p888p23678s", **options)  # a double for `dealt_ready`
    play(game, east="discard 1s")
    assert ("win" in offered(game, 2)) == wins


def test_g9_a_kong_claimed_in_play_counts_as_concealed():
    game = dealt(east="8p ...", west="222m333p888p55s67s", loose="8s", rules="german")
    play(game, east="discard 8p", west="kong 8p")
    pass_all(game)
    play(game, west="win")
    assert {"three_concealed_pungs", "wholly_concealed", "exposed_minor_kong"} <= set(
        patterns(game)
    )


@pytest.mark.parametrize(
    ("east", "loose", "twofold"), [("8888p222m 1z", "2m 1z", True), ("8888p2222m", "1z 1z", False)]
)
def test_g10_twofold_fortune_needs_the_loose_tile_to_make_the_kong(east, loose, twofold):
    game = dealt(east=f"{east} 123678s", loose=loose, rules="german")
    for action in "kong 8p", "kong 2m", "win":
        play(game, east=action)
    assert (patterns(game) == ["twofold_fortune"]) == twofold


def test_sampled_ready_hands_keep_to_the_rules_and_include_defined_ones():
    rules, chance, ways = Rules.load("british"), Random(1), set()
    for kinds in [range(34), range(18, 34)] * 5:
        tiles = [kind for kind in kinds for _ in range(4)]
        hand = Hand(counts_of(ready_hand(tiles, (), [], NO_TILE, rules, chance)), (), 0)
        win = spurv.Win(spurv.waits(hand, rules)[0], "discard")
        ways |= {line.pattern for line in spurv.score(hand, win=win, rules=rules).lines}
    assert {"mah_jong", "triple_knitting"} <= ways


def results(rules, bot, hands):
    game = Game(rules.replace(rounds=None, hands=hands), seed=3)
    bots = [spurv.bots.load(bot, seed=player) for player in range(4)]
    while not game.over:
        game.deal()
        while game.to_act:
            game.act(game.to_act[0], bots[game.to_act[0]](game.view(game.to_act[0])))
        yield game.result


@pytest.mark.parametrize(
    ("bot", "hands"), [("steady", 12), pytest.param("expert", 12, marks=pytest.mark.slow)]
)
def test_a_bot_wins_special_hands_under_british(bot, hands):
    played = list(results(Rules.load("british"), bot, hands))
    won = {it.details[it.winner].lines[0].pattern for it in played if it.winner is not None}
    assert won & {"knitting", "triple_knitting", "all_pair_honours"}
    assert all(
        [meld.type for meld in hand.melds].count("chow") <= 1 for it in played for hand in it.hands
    )


@pytest.mark.parametrize(
    "bot", ["steady", "casual", pytest.param("expert", marks=pytest.mark.slow)]
)
def test_a_bot_makes_no_false_call_under_a_minimum(bot):
    played = list(results(Rules.load(minimum_doubles=1, mistakes=True), bot, 4))
    wins = [it.details[it.winner] for it in played if it.winner is not None]
    assert wins and all(it.doubles or it.total >= 250 for it in wins)
    assert all(it.offender is None for it in played)
