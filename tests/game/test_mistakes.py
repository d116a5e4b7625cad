"""The five mistakes, C30-C34."""

from functools import partial

import pytest

import spurv
from tests.game import staging
from tests.game.staging import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    holds,
    idle,
    let_pass,
    offered,
    play,
    turn_of,
)

READY = "23m456789p12355s"
dealt = partial(staging.dealt, mistakes=True)


def table(game):
    return game.view(None)


def discards(game, player):
    return [str(tile) for tile in table(game).discards[player]]


def souths_turn(**tiles):
    """East has thrown a red dragon that nobody wanted, and South has yet to draw."""
    game = dealt(east=f"7z {tiles.pop('east', '')}", **tiles)
    play(game, east="discard 7z")
    let_pass(game)
    return game


@pytest.mark.parametrize("rules", ["classical", "national"])
@pytest.mark.parametrize("mistake", ["draw", "reach", "end", "win"])
def test_c30_to_c34_mistakes_are_refused_unless_allowed(rules, mistake):
    game = staging.dealt(rules=rules)
    for player in range(4):
        with pytest.raises(spurv.IllegalAction):
            game.act(player, mistake)


def test_c30_an_early_tile_goes_back_and_the_claim_stands():
    game = dealt(east="4m ...", west="44m7z ...", draws="9p")
    play(game, east="discard 4m", south="draw")
    assert str(game.view(SOUTH).drawn) == "9p"
    play(game, west="pung 4m", north="pass")
    assert (game.view(SOUTH).drawn, table(game).held[SOUTH]) == (None, 13)
    play(game, west="discard 7z")
    idle(game, turn_of(NORTH))
    assert str(game.view(NORTH).drawn) == "9p"


@pytest.mark.parametrize("use", ["keep", "discard 9p"])
def test_c30_once_the_tile_is_kept_or_thrown_the_discard_is_dead(use):
    game = dealt(east="4m ...", west="44m ...", draws="9p")
    play(game, east="discard 4m", south="draw")
    play(game, south=use)
    assert "pung 4m" not in offered(game, WEST)
    assert (discards(game, EAST), table(game).tiles_left) == (["4m"], 76)
    assert discards(game, SOUTH) == ([] if use == "keep" else ["9p"])


def test_c30_a_claim_made_before_the_tile_is_kept_stands():
    game = dealt(east="4m ...", west="44m ...", draws="9p")
    play(game, east="discard 4m", south="draw", west="pung 4m")
    play(game, south="keep", north="pass")
    assert (game.to_act, table(game).tiles_left) == ((WEST,), 77)


@pytest.mark.parametrize(
    ("south", "tile", "later"), [(READY, "4m", "win"), ("111m ...", "1m", "kong 1m")]
)
def test_c30_an_early_tile_allows_no_win_or_kong_until_it_is_the_normal_draw(south, tile, later):
    game = dealt(east="7z ...", south=south, draws=tile)
    play(game, east="discard 7z", south="draw")
    assert later not in offered(game, SOUTH)
    play(game, west="pass", north="pass")
    assert later in offered(game, SOUTH)
    assert (str(game.view(SOUTH).drawn), table(game).tiles_left) == (tile, 76)


def test_c30_an_early_bonus_tile_is_not_laid_out_until_it_is_kept():
    game = dealt(east="7z ...", draws="1f")
    play(game, east="discard 7z", south="draw")
    assert table(game).bonus[SOUTH] == ()
    play(game, south="keep")
    assert [str(tile) for tile in table(game).bonus[SOUTH]] == ["1f"]


def test_c31_an_unseen_tile_goes_back():
    game = souths_turn(draws="9p")
    play(game, north="reach", south="draw")
    assert str(game.view(SOUTH).drawn) == "9p"


def test_c31_a_seen_tile_is_discarded_and_play_goes_on_where_it_was():
    game = souths_turn(draws="9p 1s")
    play(game, north="draw")
    let_pass(game)
    assert (discards(game, NORTH), game.to_act, table(game).held[NORTH]) == (["9p"], (SOUTH,), 13)
    play(game, south="draw")
    assert str(game.view(SOUTH).drawn) == "1s"


def test_c31_it_is_claimed_as_the_offenders_discard():
    game = souths_turn(south="23m ...", north="23m ...", east=READY, draws="4m")
    play(game, west="draw")
    assert "chow 234m" in offered(game, NORTH) and "chow 234m" not in offered(game, SOUTH)
    play(game, east="win", north="pass", south="pass")
    play(game, south="accept")
    assert (game.result.winner, game.result.giver) == (EAST, WEST)


def test_c31_claims_on_an_open_discard_are_settled_first():
    game = dealt(east="4m ...", west="44m ...", draws="9p")
    play(game, east="discard 4m", north="draw")
    assert str(table(game).offer.tile) == "4m"
    play(game, west="pung 4m", south="pass")
    assert (len(table(game).melds[WEST]), str(table(game).offer.tile)) == (1, "9p")
    let_pass(game)
    assert game.to_act == (WEST,)


def test_c31_a_bonus_tile_so_drawn_lies_dead():
    game = souths_turn(draws="1f")
    play(game, north="draw")
    assert (discards(game, NORTH), table(game).bonus) == (["1f"], ((),) * 4)
    assert (game.to_act, table(game).offer, table(game).tiles_left) == ((SOUTH,), None, 76)


def test_c31_c17_the_last_live_tile_can_be_claimed_only_to_win():
    game = dealt(west="44m ...", last="4m")
    idle(game, lambda view: view.tiles_left == 1 and view.offer is None and view.drawn is None)
    play(game, north="draw")
    assert offered(game, WEST) == ["win", "pass"]
    let_pass(game)
    assert (game.to_act, game.result.ended_by) == ((), None)


def test_c31_it_is_never_easts_first_discard():
    game = dealt(west=READY, draws="4m")
    play(game, south="draw", west="win", north="pass")
    play(game, north="accept")
    assert game.result.scores[WEST] == (20 + 10) * 2


def test_c31_an_interrupted_player_keeps_their_tile_and_does_not_draw_again():
    game = souths_turn(north="44m6z ...", draws="9p 4m")
    play(game, south="draw", west="draw", north="pung 4m", east="pass")
    play(game, north="discard 6z")
    idle(game, lambda view: view.player == SOUTH and view.offer is None)
    assert game.view(SOUTH).hand.size == 14
    assert "draw" not in offered(game, SOUTH) and "discard 9p" in offered(game, SOUTH)


def west_wins(game):
    idle(game, turn_of(WEST))
    play(game, west="win", north="accept")
    return game.result


def test_c32_a_short_hand_keeps_its_score():
    game = souths_turn(south="555z1z ...", west=READY, draws="4m")
    play(game, south="discard 1z")
    result = west_wins(game)
    assert (result.hands[SOUTH].size, result.scores) == (12, (0, 16, 128, 0))
    assert result.net[SOUTH] == -128 + 32 + 16


def test_c33_a_long_hand_scores_nothing_and_settles_as_usual():
    game = souths_turn(south="555z ...", west=READY, north="222m ...", draws="9m 4m")
    play(game, south="draw")
    play(game, south="end")
    result = west_wins(game)
    assert (result.hands[SOUTH].size, result.scores) == (14, (0, 0, 128, 4))
    assert result.net[SOUTH] == -128 - 4


def test_c32_a_short_hand_is_not_made_up_and_cannot_be_ready_or_win():
    game = souths_turn(south=READY, draws="1z2z3z 5s")
    play(game, south="discard 5s")
    assert not table(game).ready[SOUTH]
    idle(game, lambda view: view.player == SOUTH and view.offer is None)
    play(game, south="draw")
    assert "end" not in offered(game, SOUTH)
    play(game, south="win", west="check")
    assert game.result is None


def test_c33_a_long_hand_sheds_nothing_and_cannot_be_ready_or_win():
    game = souths_turn(south=READY, draws="6z 4m")
    play(game, south="draw")
    play(game, south="end", west="draw")
    assert not table(game).ready[SOUTH]
    play(game, west="discard 4m", south="win", north="pass", east="pass")
    play(game, west="check")
    assert game.result is None
    idle(game, lambda view: view.player == SOUTH and view.offer is None)
    assert offered(game, SOUTH) == ["draw"]


@pytest.mark.parametrize(("thrown", "may"), [(10, True), (11, False)])
def test_c33_a_claim_that_leaves_nothing_to_discard_is_refused(thrown, may):
    game = dealt(east="1m ...", west="11m ...", players=2)
    for _ in range(thrown):
        idle(game, lambda view: view.player == 1 and view.offer is None)
        play(game, west=f"discard {game.view(1).hand.concealed[-1]}")
    idle(game, turn_of(EAST))
    play(game, east="discard 1m")
    assert ("pung 1m" in offered(game, 1)) == may


def test_c34_a_false_mah_jong_pays_the_limit_to_each_and_the_winds_pass():
    game = souths_turn(west="555z ...")
    play(game, south="draw")
    play(game, south="win", west="accept")
    result = game.result
    assert (result.winner, result.offender, result.scores) == (None, SOUTH, (0, 0, 0, 0))
    assert result.net == (1000, -2000, 500, 500)
    game.deal()
    assert table(game).dealer == SOUTH


def test_c34_east_pays_double_and_stays_east():
    game = dealt(limit=100)
    play(game, east="win", south="accept")
    assert game.result.net == (-600, 200, 200, 200)
    game.deal()
    assert table(game).dealer == EAST


@pytest.mark.parametrize("answer", ["accept", "check"])
def test_c34_the_next_opponent_is_asked_the_same_of_a_true_call(answer):
    game = dealt(east=f"{READY}4m")
    play(game, east="win")
    assert (game.to_act, offered(game, SOUTH)) == ((SOUTH,), ["accept", "check"])
    play(game, south=answer)
    assert game.result.winner == EAST


def test_c34_a_caught_self_drawer_can_only_discard():
    game = dealt(east="1111m ...")
    play(game, east="win", south="check")
    assert game.to_act == (EAST,)
    assert all(action.startswith("discard") for action in offered(game, EAST))


def test_c34_after_a_caught_call_the_discard_goes_to_the_next_best_claim():
    game = dealt(east="4m ...", south="23m ...", west="44m ...")
    play(game, east="discard 4m", south="chow 234m", west="pung 4m", north="win")
    play(game, east="check")
    assert (game.to_act, holds(game, WEST, "4m"), game.totals) == ((WEST,), 0, (0, 0, 0, 0))


def test_c34_after_a_caught_call_a_kong_completes():
    game = dealt(east="5p ...", west="555p7z ...")
    play(game, east="discard 5p", west="pung 5p", south="pass", north="pass")
    play(game, west="discard 7z")
    idle(game, lambda view: view.player == WEST and view.drawn is not None)
    play(game, west="kong 5p", north="win", east="pass", south="pass")
    play(game, east="check")
    assert (game.to_act, str(table(game).melds[WEST][0])) == ((WEST,), "[5555p]")


def test_c34_a_true_rival_stands_and_the_false_call_lapses():
    game = dealt(east="4m ...", west="4m111p222s333444z")
    play(game, east="discard 4m", south="win", west="win", north="pass")
    play(game, north="accept")
    assert (game.result.winner, game.result.offender) == (WEST, None)


def test_c26_c31_easts_own_first_discard_is_still_the_first():
    game = dealt(east="4m ...", west=READY, north="66z7z ...", draws="6z")
    play(game, south="draw", west="pass", north="pung 6z")
    play(game, north="discard 7z")
    let_pass(game)
    play(game, east="discard 4m", west="win", south="pass", north="pass")
    play(game, north="accept")
    assert game.result.scores[WEST] == 500


def test_c31_c33_an_interrupted_players_fourteenth_tile_makes_no_long_hand():
    game = souths_turn(south="555z ...", west=READY, draws="9m 4m")
    play(game, south="draw", north="draw", west="win", east="pass")
    play(game, north="accept")
    assert (game.result.hands[SOUTH].size, game.result.scores[SOUTH]) == (14, 16)


def test_c33_a_long_hand_is_offered_no_fifth_meld():
    game = dealt(east="1234m5z ...", west="11223344m555z ...", players=2)
    for tile in "1m", "2m", "3m", "4m":
        play(game, east=f"discard {tile}", west=f"pung {tile}")
        play(game, west="end", east="draw")
    play(game, east="discard 5z")
    assert offered(game, 1) == ["win", "pass", "draw"]
