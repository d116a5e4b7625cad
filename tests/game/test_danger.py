"""Dangerous discards (G5, B9), and the giver who pays double."""

import pytest

import spurv
from spurv import Rules
from spurv.present.scene import open_scene, own_scene
from tests.game.staging import EAST, NORTH, SOUTH, WEST, dealt, idle, let_pass, play, turn_of
from tests.game.test_more_rulebooks import check_record
from tests.game.test_sampling import check_sample


def warned(game, player):
    warnings = own_scene(game.view(player))["warnings"]
    return " ".join(action[-2:] for action, why in warnings.items() if why == "dangerous")


def south_pungs(pungs, east, rest="", rules="german", **options):
    """South pungs each tile from East, and it is East's turn again."""
    spare = ["4m", "5m", "6m"][: len(pungs.split())]
    game = dealt(
        east=f"{pungs} {east}",
        south=f"{pungs} {pungs} {' '.join(spare)} {rest}",
        rules=rules,
        **options,
    )
    for tile, thrown in zip(pungs.split(), spare, strict=True):
        play(game, east=f"discard {tile}", south=f"pung {tile}")
        let_pass(game)
        play(game, south=f"discard {thrown}")
        idle(game, turn_of(EAST))
    return game


HAND = "1m 9p 5p 4s 5s 4z 6z 7z"
SAFE_DRAWS = "2m 2m 2m 3m 3m 3m 7m 7m 7m"


@pytest.mark.parametrize(
    ("pungs", "dangerous"),
    [
        ("2p 3p 7p", "5p 9p"),
        ("2p 3p", ""),
        ("2p 3p 7s", ""),
        ("2s 3s 6z", "4s 6z"),
        ("2s 3s 8s", "4s 5s 6z"),
        ("9m 1p 1s", "1m 9p"),
        ("1z 2z 5z", "4z 6z 7z"),
        ("5z 6z", "7z"),
    ],
)
@pytest.mark.parametrize("rules", ["german", "british"])
def test_what_is_dangerous(pungs, dangerous, rules):
    found = warned(south_pungs(pungs, HAND, rules=rules, draws=SAFE_DRAWS), EAST).split()
    assert " ".join(tile for tile in found if tile in HAND) == dangerous


def test_nothing_is_dangerous_under_classical():
    assert not warned(south_pungs("2p 3p 7p", HAND, rules="classical"), EAST)


def test_a_players_own_melds_make_nothing_dangerous():
    game = south_pungs("2p 3p 7p", HAND, "5p 9p")
    play(game, east="discard 1m")
    idle(game, turn_of(SOUTH))
    assert not warned(game, SOUTH)


@pytest.mark.parametrize(
    ("rules", "left", "dangerous"),
    [("german", 6, False), ("german", 5, True), ("british", 5, False)],
)
def test_a_fresh_kind_is_dangerous_near_the_walls_end(rules, left, dangerous):
    game = dealt(east="4444m", south="4444p", west="4444s", north="4444z", rules=rules)
    game.act(EAST, next(it for it in game.view(EAST).actions[::-1] if it.type == "discard"))
    idle(game, lambda view: view.tiles_left == left and view.offer is None)
    player = game.to_act[0]
    view = game.view(player)
    fresh = {str(tile) for tile in {*view.hand.concealed}.difference(*view.discards)}
    assert 0 < len(fresh) < len({*view.hand.concealed})
    assert set(warned(game, player).split()) == (fresh if dangerous else set())


@pytest.mark.parametrize("rules", ["german", "british", Rules.load(pays_for_all="winning_discard")])
def test_a_dangerous_winning_discard_pays_for_all(rules):
    game = south_pungs("2p 3p 7p", HAND, "55p 11z", rules=rules, draws=SAFE_DRAWS)
    play(game, east="discard 5p", south="win")
    due = 4 * game.result.scores[SOUTH]
    assert (game.result.pays_for_all, game.result.net) == (EAST, (-due, due, 0, 0))
    shown = open_scene(game.view(None))["result"]
    assert (shown["debts"], shown["doubled"]) == ([(EAST, SOUTH, due)], None)
    check_record(game)


@pytest.mark.parametrize(
    ("rules", "claim", "payer"),
    [("german", "pung", EAST), ("british", "pung", None), ("german", "kong", None)],
)
def test_g5_a_claimer_who_wins_later_is_paid_by_the_discarder(rules, claim, payer):
    draws = f"{SAFE_DRAWS} 8m 8m 8m 1z"
    game = south_pungs("2p 3p 7p", HAND, "555p 1z", rules=rules, draws=draws, loose="2z")
    play(game, east="discard 5p", south=f"{claim} 5p")
    play(game, south="discard 5p" if claim == "pung" else "discard 2z")
    idle(game, turn_of(SOUTH))
    sample = check_sample(game, SOUTH, 1)
    for each in game, sample:
        play(each, south="win")
        assert each.result.pays_for_all == payer
    check_record(game)


def test_g5_the_latest_dangerous_discard_counts():
    game = south_pungs("2p 3p 7p", HAND, "55p 1p 1z", draws=f"{SAFE_DRAWS} 1p")
    play(game, east="discard 5p", south="pung 5p")
    assert open_scene(game.view(None))["players"][EAST]["liable_to"] == [SOUTH]
    play(game, south="discard 1z")
    idle(game, turn_of(WEST))
    play(game, west="discard 1p", south="win")
    assert game.result.pays_for_all == WEST


@pytest.mark.parametrize("claims", [False, True])
def test_one_who_holds_only_dangerous_tiles_is_excused_unless_they_claimed(claims):
    draws = f"{SAFE_DRAWS} 8m 8m 9p"
    north = "111p 444p 5p 666p 888p"
    game = south_pungs("2p 3p 7p", "1m 1p 4s 5s 4z 6z 7z", "55p 11z", north=north, draws=draws)
    if claims:
        play(game, east="discard 1p", north="pung 1p")
    else:
        play(game, east="discard 1m")
        idle(game, turn_of(NORTH))
    assert bool(warned(game, NORTH)) == claims
    play(game, north="discard 5p", south="win")
    assert game.result.pays_for_all == (NORTH if claims else None)


SCORES = {"E": 18, "S": 28, "W": 42, "N": 10}


def test_east_is_paid_six_times_the_score():
    net = spurv.settle({"E": 40}, "E", rules="german", pays_for_all="N")
    assert net == {"E": 240, "S": 0, "W": 0, "N": -240}


@pytest.mark.parametrize(("giver", "more"), [("E", 84), ("S", 42), (None, 0)])
def test_the_giver_pays_the_winner_double(giver, more):
    expected = spurv.settle(SCORES, "W")
    expected["W"] += more
    expected[giver or "E"] -= more
    assert spurv.settle(SCORES, "W", giver, Rules.load(discard_paid_by="giver_double")) == expected


@pytest.mark.parametrize(
    ("rules", "payer", "code"),
    [
        ("classical", "S", "nobody_pays_for_all"),
        ("german", "W", "winner_pays_for_all"),
        ("british", "N", "only_giver_pays_for_all"),
    ],
)
def test_who_cannot_pay_for_all_is_refused(rules, payer, code):
    with pytest.raises(spurv.Error) as refusal:
        spurv.settle(SCORES, "W", "S", rules, pays_for_all=payer)
    assert refusal.value.code == code
