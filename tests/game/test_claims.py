"""Turns, claims and kongs: C9-C15, and N5, which borrows them."""

import pickle
from functools import partial

import pytest

import spurv
from tests.game import staging
from tests.game.staging import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    idle,
    let_pass,
    offered,
    play,
    turn_of,
)

WINS_BY_CHOW = "23m456789p12355s"
WINS_BY_PUNG = "44567m234p67899s"
WINS_BY_PAIR = "4m111p222s333444z"


@pytest.fixture(params=["classical", "national"], ids=["classical", "n5"])
def dealt(request):
    return partial(staging.dealt, rules=request.param)


def melds(game, player):
    return " ".join(map(str, game.view(None).melds[player]))


def test_c10_an_unclaimed_discard_is_dead(dealt):
    game = dealt(east="4m ...", west="44m ...", draws="7z")
    play(game, east="discard 4m", west="pass")
    assert game.to_act == (SOUTH,)
    with pytest.raises(spurv.IllegalAction):
        play(game, west="pung 4m")
    assert [str(tile) for tile in game.view(WEST).discards[EAST]] == ["4m"]


def test_c10_the_winner_shows_all_tiles(dealt):
    game = dealt(east="4m ...", south=WINS_BY_CHOW)
    play(game, east="discard 4m", south="win")
    assert str(game.view(None).result.hands[SOUTH]) == "234m456789p12355s"


def test_c11_a_pung_is_exposed_draws_nothing_and_skips_the_players_between(dealt):
    game = dealt(east="4m ...", west="44m7z ...")
    left = game.view(None).tiles_left
    play(game, east="discard 4m", west="pung 4m")
    assert (melds(game, WEST), game.view(None).tiles_left) == ("[444m]", left)
    assert game.view(None).discards[EAST] == ()
    play(game, west="discard 7z")
    assert game.to_act == (NORTH,)


def test_c11_a_claimed_kong_draws_a_loose_tile(dealt):
    game = dealt(east="4m ...", north="444m ...", loose="9p")
    play(game, east="discard 4m")
    assert offered(game, NORTH) == ["kong 4m", "pung 4m", "pass"]
    play(game, north="kong 4m")
    assert (melds(game, NORTH), str(game.view(NORTH).drawn)) == ("[4444m]", "9p")


def test_c11_only_the_next_player_may_chow(dealt):
    game = dealt(east="4m ...", south="2356m ...", west="23m ...", north="56m ...")
    play(game, east="discard 4m")
    assert game.to_act == (SOUTH,)
    assert offered(game, SOUTH) == ["chow 234m", "chow 345m", "chow 456m", "pass"]


@pytest.mark.parametrize(("tile", "held"), [("1p", "89m"), ("9m", "12p"), ("3z", "12z")])
def test_c9_a_chow_keeps_to_one_suit(dealt, tile, held):
    game = dealt(east=f"{tile} ...", south=f"{held} 258s 567z 258p 25m")
    play(game, east=f"discard {tile}")
    assert game.view(None).offer is None


def test_c11_an_exposed_pung_cannot_claim_a_fourth(dealt):
    game = dealt(east="1z ...", west="11z7z ...", north="1z ...")
    play(game, east="discard 1z", west="pung 1z")
    play(game, west="discard 7z", north="discard 1z")
    assert offered(game, WEST) == []


@pytest.mark.parametrize("hand", [WINS_BY_CHOW, WINS_BY_PUNG, WINS_BY_PAIR])
def test_c12_anyone_may_claim_to_win_with_a_chow_a_pung_or_the_pair(dealt, hand):
    game = dealt(east="4m ...", north=hand)
    play(game, east="discard 4m", north="win")
    assert (game.result.winner, game.result.giver) == (NORTH, EAST)


def test_c12_a_declined_win_bars_no_later_one(dealt):
    game = dealt(east="4m ...", north=WINS_BY_CHOW, draws="4m")
    play(game, east="discard 4m", north="pass", south="discard 4m")
    play(game, north="win")
    assert game.result.winner == NORTH


def test_c12_who_chows_instead_of_winning_must_discard_and_may_throw_that_kind(dealt):
    game = dealt(east="4m ...", south="23456m789p12355s")
    play(game, east="discard 4m", south="chow 234m")
    assert all(action.startswith("discard") for action in offered(game, SOUTH))
    assert "discard 4m" in offered(game, SOUTH)


@pytest.mark.parametrize("claim", ["pung 4m", "kong 4m"])
def test_c13_a_pung_or_kong_beats_a_chow(dealt, claim):
    game = dealt(east="4m ...", south="23m ...", west="444m ...")
    play(game, east="discard 4m", south="chow 234m", west=claim)
    assert (game.to_act, melds(game, SOUTH)) == ((WEST,), "")


def test_c13_mah_jong_on_a_pair_beats_a_pung(dealt):
    game = dealt(east="4m ...", south="44m ...", north=WINS_BY_PAIR)
    play(game, east="discard 4m", south="pung 4m", north="win")
    assert game.result.winner == NORTH


def test_c13_fault_8_a_claim_ranks_as_what_was_called(dealt):
    game = dealt(east="4m ...", south=WINS_BY_CHOW, west=WINS_BY_PUNG)
    play(game, east="discard 4m", south="chow 234m", west="pung 4m")
    assert (game.to_act, game.result) == ((WEST,), None)


@pytest.mark.parametrize(
    ("south", "west", "tiebreak", "winner"),
    [
        (WINS_BY_CHOW, WINS_BY_PUNG, "use", WEST),
        (WINS_BY_CHOW, WINS_BY_PUNG, "turn", SOUTH),
        (WINS_BY_PAIR, WINS_BY_CHOW, "use", WEST),
        (WINS_BY_PAIR, WINS_BY_CHOW, "turn", SOUTH),
        (WINS_BY_CHOW, "56m111p222s33344z", "use", SOUTH),
    ],
)
def test_c13_fault_8_rival_wins_rank_by_use_and_then_by_turn(dealt, south, west, tiebreak, winner):
    game = dealt(east="4m ...", south=south, west=west, win_tiebreak=tiebreak)
    play(game, east="discard 4m", west="win", south="win")
    assert game.result.winner == winner


def test_c13_a_special_hand_ranks_as_a_pair():
    game = staging.dealt(east="4m ...", south="4m1133p2244s1122z", west=WINS_BY_CHOW)
    play(game, east="discard 4m", south="win", west="win")
    assert game.result.winner == WEST


def test_c13_the_highest_use_ranks_a_rival_and_does_not_bind_the_scoring():
    game = staging.dealt(
        east="7z ...", west="45m111p222s33344z", north="12333m456p55789s", draws="3m"
    )
    play(game, east="discard 7z", south="discard 3m", west="win", north="win")
    assert (game.result.winner, game.result.details[NORTH].points) == (NORTH, 24)


def test_c13_nearness_counts_from_the_giver(dealt):
    game = dealt(east="7z ...", south=WINS_BY_CHOW, north="56m111p222s33344z", draws="6z 4m")
    play(game, east="discard 7z", south="discard 6z", west="discard 4m")
    assert game.to_act == (NORTH, SOUTH)
    play(game, south="win", north="win")
    assert game.result.winner == NORTH


def test_c13_claims_stay_hidden_until_all_have_answered(dealt):
    game = dealt(east="4m ...", south="23m ...", west=WINS_BY_PUNG)
    play(game, east="discard 4m")
    before = [game.view(player).to_json() for player in (EAST, SOUTH, NORTH, None)]
    play(game, west="win")
    assert [game.view(player).to_json() for player in (EAST, SOUTH, NORTH, None)] == before


@pytest.mark.parametrize("mistakes", [False, True])
def test_c13_a_view_does_not_tell_who_else_could_claim(dealt, mistakes):
    seen = []
    for west in "44m ...", "19m ...":
        hands = {"east": "147m258p369s12345z", "south": "23m147p258s12567z", "west": west}
        game = dealt(**hands, mistakes=mistakes)
        play(game, east="discard 4m")
        seen.append([pickle.dumps(game.view(player)) for player in (EAST, SOUTH, None)])
    assert seen[0] == seen[1]


def test_c13_fault_13_a_wrong_claim_is_refused_and_the_others_stand(dealt):
    game = dealt(east="4m ...", south="23m ...", west="44m ...")
    play(game, east="discard 4m", west="pung 4m")
    with pytest.raises(spurv.IllegalAction, match="cannot chow 456m"):
        play(game, south="chow 456m")
    play(game, south="pass")
    assert melds(game, WEST) == "[444m]"


def test_c14_c15_four_alike_may_be_declared_on_a_later_turn(dealt):
    game = dealt(east="7z ...", south="1111m ...", loose="9p")
    idle(game, turn_of(SOUTH))
    play(game, south=f"discard {game.view(SOUTH).drawn}")
    idle(game, turn_of(SOUTH))
    play(game, south="kong 1m")
    assert (melds(game, SOUTH), str(game.view(SOUTH).drawn)) == ("(1111m)", "9p")


def about_to_add(dealt, pung="5p", **hands):
    """West has punged, and holds the fourth tile on their next turn."""
    game = dealt(east=f"{pung} ...", west=f"{pung * 3} ...", **hands)
    play(game, east=f"discard {pung}", west=f"pung {pung}")
    let_pass(game)
    spare = next(tile for tile in game.view(WEST).hand.concealed if str(tile) != pung)
    play(game, west=f"discard {spare}")
    idle(game, turn_of(WEST))
    return game


def test_c15_a_fourth_tile_makes_an_exposed_kong_when_nobody_robs_it(dealt):
    game = about_to_add(dealt, south="123789m46p23488s", loose="9p")
    play(game, west="kong 5p")
    assert offered(game, SOUTH) == ["win", "pass"]
    assert not any(event.type == "loose" for event in game.events)
    play(game, south="pass")
    assert (melds(game, WEST), str(game.view(WEST).drawn)) == ("[5555p]", "9p")


def test_c15_an_added_tile_cannot_be_claimed_for_a_chow(dealt):
    game = about_to_add(dealt, north="46p ...")
    play(game, west="kong 5p")
    assert (game.to_act, melds(game, WEST)) == ((WEST,), "[5555p]")


def test_c15_fault_9_a_robbed_kong_stays_a_pung_and_draws_nothing():
    game = about_to_add(staging.dealt, south="123789m46p23488s")
    play(game, west="kong 5p", south="win")
    result = game.result
    assert (result.giver, result.win.source, melds(game, WEST)) == (WEST, "robbed", "[555p]")
    assert result.details[SOUTH].points == 42
    assert [line.points for line in result.details[WEST].lines if line.tiles[0].suit == "p"] == [2]
    assert not any(event.type == "loose" for event in game.events)


def test_n8_only_the_robbed_player_pays():
    game = about_to_add(staging.dealt, south="111789m46p23488s", rules="national")
    play(game, west="kong 5p", south="win")
    assert game.result.net == (0, 2, -2, 0)


def test_c15_fault_10_thirteen_wonders_robs_an_added_kong():
    game = about_to_add(staging.dealt, "7z", south="19m19p19s1234566z")
    play(game, west="kong 7z", south="win")
    assert game.result.scores[SOUTH] == 500


def test_c15_fault_10_a_concealed_kong_cannot_be_robbed():
    game = staging.dealt(east="7777z ...", south="19m19p19s1234566z")
    play(game, east="kong 7z")
    assert (game.to_act, offered(game, SOUTH)) == ((EAST,), [])


@pytest.mark.parametrize("claim", ["pung 4m", "chow 234m"])
def test_c15_no_kong_straight_after_a_chow_or_pung(dealt, claim):
    game = dealt(east="4m ...", south="23444m1111p ...")
    play(game, east="discard 4m", south=claim)
    assert all(action.startswith("discard") for action in offered(game, SOUTH))


def test_c15_a_kong_may_follow_the_loose_tile_of_a_claimed_kong(dealt):
    game = dealt(east="4m ...", west="444m1111p ...")
    play(game, east="discard 4m", west="kong 4m")
    assert "kong 1p" in offered(game, WEST)


def test_c15_fault_12_a_kong_on_the_opening_turn_is_no_heavenly_harmony():
    game = staging.dealt(east="1111m234567p5789s", loose="5s")
    play(game, east="kong 1m")
    play(game, east="win")
    assert game.result.scores[EAST] == 132
