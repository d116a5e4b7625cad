"""Being ready, the end of the wall, and the circumstances of a win."""

import pytest

from tests.game.staging import (
    EAST,
    SOUTH,
    WEST,
    dealt,
    idle,
    let_pass,
    offered,
    play,
    turn_of,
)

READY = "23m456789p12355s"


def patterns(game):
    return {line.pattern for line in game.result.details[game.result.winner].lines}


def ready(game, player):
    return game.view(None).ready[player]


def with_tiles_left(count):
    return lambda view: view.tiles_left == count and view.offer is None


def test_c9_special_hands_win_but_n6_has_none():
    for hand, tile in ("1133m1133p1133s7z", "7z"), ("19m19p19s1234566z", "7z"):
        for rules, actions in ("classical", ["win", "pass"]), ("national", []):
            game = dealt(east=f"{tile} ...", west=hand, rules=rules)
            play(game, east=f"discard {tile}")
            assert offered(game, WEST) == actions


def test_c16_ready_is_announced_after_the_deal_and_for_east_after_the_discard():
    game = dealt(east="56m111p222s333447z", south=READY)
    assert game.view(WEST).ready == (False, True, False, False)
    play(game, east="discard 7z")
    assert game.view(WEST).ready == (True, True, False, False)


def test_c16_the_call_locks_nothing_and_is_withdrawn():
    game = dealt(south=READY, draws="7z")
    idle(game, turn_of(SOUTH))
    play(game, south="discard 2m")
    assert not ready(game, SOUTH)


def test_c16_fault_3_waiting_for_a_fifth_copy_is_not_ready():
    assert not ready(dealt(south="123456789m1111p"), SOUTH)


def test_c16_a_kong_that_makes_a_hand_ready_is_announced_with_the_discard():
    game = dealt(south="123456789m1111p", draws="6z", loose="7z")
    idle(game, turn_of(SOUTH))
    play(game, south="kong 1p")
    assert not ready(game, SOUTH)
    play(game, south="discard 7z")
    assert ready(game, SOUTH)


@pytest.mark.parametrize("options", [{"announce_ready": False}, {"rules": "national"}])
def test_c16_n5_the_call_can_be_left_out(options):
    game = dealt(south=READY, **options)
    assert not ready(game, SOUTH)


def test_c17_a_dead_hand_scores_nothing():
    game = dealt(south="555666z ...")
    idle(game)
    assert (game.result.winner, game.result.scores, game.totals) == (None, (0,) * 4, (0,) * 4)


@pytest.mark.parametrize("options", [{}, {"rules": "national", "bonus_tiles": False}])
def test_c17_n4_the_last_discard_can_be_claimed_only_to_win(options):
    hands = {"east": "44m ...", "west": READY, "north": "56m ..."}
    if options:  # the last of 83 draws is North's
        hands = {"east": "56m ...", "south": "44m ...", "west": READY}
    game = dealt(**hands, last="4m", **options)
    idle(game, with_tiles_left(0))
    game.act(game.to_act[0], "discard 4m")
    assert (game.to_act, offered(game, WEST)) == ((WEST,), ["win", "pass"])
    play(game, west="win")
    assert "last_wall_tile" not in patterns(game)


def test_c17_no_kong_once_the_live_wall_is_empty():
    game = dealt(south="1111m ...")
    idle(game, with_tiles_left(0))
    assert game.to_act == (SOUTH,)
    assert "kong 1m" not in offered(game, SOUTH)


def test_c17_a_bonus_tile_that_cannot_be_replaced_ends_the_hand():
    game = dealt(last="1f")
    idle(game)
    assert [event.type for event in game.events[-3:]] == ["draw", "bonus", "end"]
    assert game.result.winner is None


def one_live_tile(loose):
    game = dealt(east="1234567m222p333s7z", last="2p 9s", loose=loose)
    play(game, east="discard 7z")
    idle(game, with_tiles_left(1))
    play(game, east="kong 2p")
    return game


def test_c17_fault_11_no_second_kong_on_the_last_loose_tile():
    assert all(action.startswith("discard") for action in offered(one_live_tile("3s"), EAST))


def test_c17_fault_11_a_flower_as_the_last_loose_tile_is_a_dead_hand():
    game = one_live_tile("1f")
    assert (game.to_act, game.result.winner) == ((), None)


def test_c21_c23_the_last_loose_tile_is_not_the_last_of_the_wall():
    game = one_live_tile("7m")
    play(game, east="win")
    assert {"loose_tile", "drawn_from_wall"} <= patterns(game)
    assert "last_wall_tile" not in patterns(game)


@pytest.mark.parametrize(("last", "left"), [("4m", 0), ("4m 1z2z3z4z", 4)])
def test_c23_only_the_last_tile_of_the_wall_doubles(last, left):
    game = dealt(south=READY, last=last)
    idle(game, with_tiles_left(left))
    play(game, south="win")
    assert ("last_wall_tile" in patterns(game)) == (left == 0)


def test_c21_c23_a_bonus_tile_brings_a_loose_tile_and_keeps_ready_from_the_deal():
    game = dealt(south=READY, draws="1f", loose="4m")
    idle(game, turn_of(SOUTH))
    play(game, south="win")
    assert game.result.scores[SOUTH] == (20 + 2 + 10 + 10 + 4) * 2 * 2


@pytest.mark.parametrize(
    ("drawn", "thrown", "kept"), [("7z", "7z", True), ("5s", "5s", True), ("5m", "2m", False)]
)
def test_c23_ready_from_the_deal_is_lost_by_throwing_another_kind(drawn, thrown, kept):
    game = dealt(south=READY, draws=f"{drawn} 4m")
    idle(game, turn_of(SOUTH))
    play(game, south=f"discard {thrown}")
    idle(game, turn_of(WEST))
    play(game, west="discard 4m", south="win")
    let_pass(game)
    assert ("dealt_ready" in patterns(game)) == kept


def test_c23_ready_from_the_deal_is_judged_after_bonus_tiles_are_replaced():
    assert dealt(south="2m456789p12355s1f", loose="3m").view(SOUTH).dealt_ready


def test_c23_becoming_ready_later_is_not_ready_from_the_deal():
    game = dealt(south="2m456789p12355s7z", draws="3m")
    idle(game, turn_of(SOUTH))
    play(game, south="discard 7z")
    assert ready(game, SOUTH) and not game.view(SOUTH).dealt_ready


def test_c23_east_is_judged_after_the_first_discard_unless_a_kong_came_first():
    game = dealt(east=f"{READY}7z")
    play(game, east="discard 7z")
    assert game.view(EAST).dealt_ready
    game = dealt(east="1111m234567p5789s", loose="7z")
    play(game, east="kong 1m")
    play(game, east="discard 7z")
    assert ready(game, EAST) and not game.view(EAST).dealt_ready


@pytest.mark.parametrize(("claim", "thrown"), [("pung 1z", "1z"), ("kong 1z", "7z")])
def test_c23_ready_from_the_deal_is_lost_by_a_claim(claim, thrown):
    game = dealt(east="1z ...", west="23m456789p55s111z", loose="7z")
    play(game, east="discard 1z", west=claim)
    play(game, west=f"discard {thrown}")
    assert ready(game, WEST) and not game.view(WEST).dealt_ready


@pytest.mark.parametrize(("east", "loose"), [(f"{READY}4m", ""), (f"{READY}1f", "4m")])
def test_c26_heavenly_harmony_also_after_a_bonus_tile(east, loose):
    game = dealt(east=east, loose=loose)
    play(game, east="win")
    assert (patterns(game), game.result.net) == ({"heavenly_harmony"}, (3000, -1000, -1000, -1000))


def test_c26_earthly_harmony_is_on_easts_first_discard_only():
    game = dealt(east="4m ...", west=READY, draws="1z2z3z4m")
    later = game.copy()
    play(game, east="discard 4m", west="win")
    assert (patterns(game), game.result.scores[WEST]) == ({"earthly_harmony"}, 500)
    play(later, east="discard 4m", west="pass")
    idle(later, turn_of(EAST))
    play(later, east="discard 4m", west="win")
    assert later.result.scores[WEST] == (20 + 10) * 2


def test_c20_c27_every_hand_is_scored_and_paid():
    game = dealt(east="222m7z ...", south="555z ...", west=READY, draws="4m")
    play(game, east="discard 7z", south="discard 4m", west="win")
    assert game.result.scores == (4, 16, 60, 0)
    assert game.totals == game.result.net == (-120 - 24 + 8, -60 + 24 + 16, 240, -60 - 8 - 16)


def test_n6_with_three_sets_any_of_the_dealt_tiles_may_be_the_winning_one():
    hand = "111m456p789s55z 9m1p7z"
    assert "win" not in offered(dealt(east=hand, rules="national"), EAST)
    game = dealt(east=hand, rules="national", sets_to_win=3)
    play(game, east="win")
    assert game.result.scores[EAST] == 2


def test_n7_n8_all_pay_for_a_dealt_or_drawn_tile_and_only_the_giver_for_a_discard():
    game = dealt(east="234m456789p55s111z", south="555z ...", rules="national")
    play(game, east="win")
    assert (game.result.scores, game.result.net) == ((4, 0, 0, 0), (12, -4, -4, -4))
    game = dealt(east="4m ...", west="23m456789p55s111z", rules="national")
    play(game, east="discard 4m", west="win")
    assert game.result.net == (-4, 0, 4, 0)
