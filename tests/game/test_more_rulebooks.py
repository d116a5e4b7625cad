"""How `german` and `british` are played: the ruin, the original call, East's run, false calls."""

from random import Random

import pytest

import spurv
from spurv import Game, Record, Rules, Tile, sample_game
from spurv.present.scene import open_scene, own_scene
from spurv.text.words import Words
from tests.game.staging import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    dealt,
    idle,
    let_pass,
    offered,
    play,
    turn_of,
    wall_of,
)
from tests.game.test_properties import check_views_against_the_engine, choose
from tests.game.test_sampling import check_sample

READY = "123456789m46p88s"
WONDERS = "99m19p19s1234567z"


def patterns(game, player):
    return [line.pattern for line in game.result.details[player].lines]


def told(game):
    return [event.type for event in game.view(None).events]


def check_record(game):
    record = Record(game.rules)
    record.add(game)
    again = Record.parse(str(record))
    assert again.verify().events == game.events
    *_, (_, views) = again.steps()
    for player, view in enumerate(views):
        live = game.view(player)
        assert (view.hand, view.melds, view.unseen) == (live.hand, live.melds, live.unseen)
        assert (view.result, view.tiles_left) == (live.result, live.tiles_left)


@pytest.mark.parametrize(
    ("rules", "winner"), [("classical", WEST), ("german", SOUTH), ("british", SOUTH)]
)
def test_the_nearest_rival_winner_wins(rules, winner):
    game = dealt(east="5p", south="111222333m46p88s", west="777888999m55p99s", rules=rules)
    play(game, east="discard 5p", south="win", west="win")
    assert game.result.winner == winner


@pytest.mark.parametrize("book", ["german", "british"])
def test_the_orchid_is_the_second_flower(book):
    assert Words("en").tile(Tile.parse("2f"), Rules.load(book)) == "orchid"


def ruin_in_picture(game):
    marks = "".join(open_scene(game.view(None))["wall"]["sides"].values())
    live = marks.count("1") + 2 * marks.count("2")
    assert live == game.view(None).tiles_left
    return marks.count("r") + marks.count("l")


@pytest.mark.parametrize(("rules", "left", "stacks"), [("german", 75, 6), ("british", 77, 5)])
def test_g1_b1_a_kong_leaves_the_live_wall_as_it_is(rules, left, stacks):
    game = dealt(east="2222m3333m", loose="1z 2z", rules=rules)
    assert (game.view(None).tiles_left, ruin_in_picture(game)) == (left, stacks + 1)
    play(game, east="kong 2m")
    play(game, east="kong 3m")
    assert (game.view(None).tiles_left, ruin_in_picture(game)) == (left, stacks)


@pytest.mark.parametrize(("rules", "drawn"), [("german", "1z"), ("british", "2z")])
def test_g1_a_bonus_tile_is_replaced_from_the_live_wall(rules, drawn):
    game = dealt(draws="1f 1z", loose="2z", rules=rules)
    idle(game, turn_of(SOUTH))
    assert str(game.view(SOUTH).drawn) == drawn


@pytest.mark.parametrize(
    ("rules", "goes_on"), [("british", True), ("german", False), ("classical", False)]
)
def test_b1_the_last_live_tile_is_replaced_if_it_is_a_bonus_tile(rules, goes_on):
    game = dealt(last="1f", loose="7z", rules=rules, ruin=16)
    idle(game, lambda view: view.tiles_left == 0)
    assert (game.result is None) == goes_on


def test_b1_the_hand_is_dead_when_the_box_is_empty():
    game = dealt(east="2222m3333m4444m", loose="1z 2z", rules="british", ruin=2, bonus_tiles=False)
    for kong in "2m", "3m", "4m":
        assert game.result is None
        play(game, east=f"kong {kong}")
    assert game.result.winner is None and game.view(None).tiles_left > 70
    check_record(game)


def test_a_box_that_the_deal_could_empty_is_refused():
    with pytest.raises(spurv.Error, match="needs 8 tiles"):
        Rules.load("british", ruin=6)


def test_b4_a_dead_hand_is_dealt_again_with_no_goulash():
    game = dealt(rules="british")
    idle(game)
    game.deal(wall_of(east="4m", south="23m", rules=game.rules))
    assert game.view(None).dealer == EAST
    play(game, east="discard 4m")
    assert "chow 234m" in offered(game, SOUTH)


def test_g2_readiness_is_not_announced():
    assert not any(dealt(west=READY, rules="german").view(None).ready)


def test_g2_thirteen_wonders_rob_a_concealed_kong():
    game = dealt(east="1111m", south="23m456p789s11122p", west=WONDERS, rules="german")
    play(game, east="kong 1m")
    assert game.to_act == (WEST,)
    check_sample(game, WEST, 1)
    declined = game.copy()
    play(game, west="win")
    assert (game.result.giver, game.result.win.source, game.result.scores[WEST]) == (
        EAST,
        "robbed",
        500,
    )
    assert not game.result.hands[EAST].melds and "concealed_terminal_pung" in patterns(game, EAST)
    play(declined, west="pass")
    assert declined.to_act == (EAST,) and declined.view(EAST).hand.melds[0].concealed
    for each in game, declined:
        check_views_against_the_engine(each)
        check_record(each)


@pytest.mark.parametrize("rules", ["classical", "british"])
def test_g2_no_other_book_allows_that(rules):
    game = dealt(east="1111m", west=WONDERS, rules=rules)
    play(game, east="kong 1m")
    assert game.to_act == (EAST,)


def south_calls(draws="1z 2z 3z 4z 5p", **options):
    game = dealt(south=READY, draws=draws, rules="german", **options)
    idle(game, turn_of(SOUTH))
    play(game, south="declare")
    return game


def until_south_draws_again(game):
    play(game, south="discard 1z")
    idle(game, turn_of(SOUTH))


def test_g3_the_call_goes_with_a_discard_that_leaves_the_hand_ready():
    game = south_calls()
    assert offered(game, SOUTH) == ["discard 1z"] and "original_call" not in told(game)
    until_south_draws_again(game)
    assert "original_call" in told(game) and "declare" not in offered(game, SOUTH)
    play(game, south="win")
    assert "dealt_ready" in patterns(game, SOUTH)
    check_record(game)


def test_g3_a_hand_that_made_no_call_earns_nothing():
    game = dealt(south=READY, draws="1z 2z 3z 4z 5p", rules="german")
    assert "declare" not in offered(game, EAST)
    idle(game, turn_of(SOUTH))
    until_south_draws_again(game)
    play(game, south="win")
    assert not game.result.win.dealt_ready


def test_g3_a_player_with_a_meld_cannot_call():
    game = dealt(east="8s", south="123456789m4p88s1z", rules="german")
    play(game, east="discard 8s", south="pung 8s")
    assert "declare" not in offered(game, SOUTH)


def test_g3_another_discard_bars_the_caller():
    game = south_calls("1z 2z 3z 4z 7p 2z 3z 4z 5p")
    until_south_draws_again(game)
    assert own_scene(game.view(SOUTH))["warnings"]["discard 4p"] == "barring"
    assert "discard 7p" not in own_scene(game.view(SOUTH))["warnings"]
    play(game, south="discard 4p")
    idle(game, turn_of(SOUTH))
    assert "barred" in told(game) and "win" not in offered(game, SOUTH)
    check_record(game)


def test_g3_a_meld_bars_the_caller():
    game = south_calls("1z 8s 2z 3z 4z 4p")
    play(game, south="discard 1z")
    idle(game, lambda view: view.player == SOUTH)
    assert spurv.bots.load("steady")(game.view(SOUTH)).type == "pass"
    play(game, south="pung 8s")
    play(game, south="discard 6p")
    idle(game, turn_of(SOUTH))
    assert game.view(SOUTH).hand.concealed.count(Tile.parse("4p")) == 2
    assert "win" not in offered(game, SOUTH) and "barred" in told(game)


@pytest.mark.parametrize("mistakes", [False, True])
@pytest.mark.parametrize("name", ["steady", "casual", "expert"])
def test_g3_a_bot_keeps_its_call(name, mistakes):
    game = south_calls("1z 8s 2z 3z 7p 2z 3z 4z 5p", mistakes=mistakes)
    bot = spurv.bots.load(name, seed=1)
    while game.to_act:
        idle(game, lambda view: view.player == SOUTH or "check" in offered(game, view.player))
        player = game.to_act[0]
        game.act(player, bot(game.view(player)))
    assert game.result.winner == SOUTH and game.result.win.dealt_ready


@pytest.mark.parametrize("name", ["steady", "expert"])
def test_g3_a_bot_makes_the_call(name):
    game = dealt(east=f"{READY} 1z", rules="german")
    assert spurv.bots.load(name)(game.view(EAST)).type == "declare"


@pytest.mark.parametrize("book", ["german", "british"])
def test_earthly_harmony_needs_no_call(book):
    game = dealt(east="5p", west="111222333m46p88s", rules=book)
    play(game, east="discard 5p", west="win")
    let_pass(game)
    assert patterns(game, WEST) == ["earthly_harmony"]


def test_b3_the_original_call_is_judged_after_the_first_discard_for_losers_too():
    game = dealt(
        south="111222333m4p88s1z", west="777888999m79p99s", draws="6p 2z 3z 4z 5p", rules="british"
    )
    idle(game, turn_of(SOUTH))
    assert game.view(None).ready[WEST] and not game.view(WEST).dealt_ready
    until_south_draws_again(game)
    play(game, south="win")
    assert {"original_call", "dealt_ready"} <= set(patterns(game, SOUTH))
    assert "original_call" in patterns(game, WEST) and "original_call" not in patterns(game, NORTH)


def test_b3_a_change_loses_the_call_and_bars_nothing():
    game = dealt(south="111222333m46p88s", draws="1z 2z 3z 4z 7p 2z 3z 4z 8p", rules="british")
    idle(game, turn_of(SOUTH))
    until_south_draws_again(game)
    play(game, south="discard 4p")
    idle(game, turn_of(SOUTH))
    play(game, south="win")
    assert not game.result.win.dealt_ready


def east_wins(game):
    game.deal(wall_of(east="111222333m46p8s12z", draws="3z 4z 5z 8s 3z 4z 5z 5p", rules=game.rules))
    for tile in "1z", "2z":
        play(game, east=f"discard {tile}")
        idle(game, turn_of(EAST))
    play(game, east="win")


@pytest.mark.parametrize(("book", "ends"), [("german", True), ("british", False)])
def test_g4_b9_easts_ninth_win_scores_the_limit_and_passes_the_deal(book, ends):
    game, record = Game(book, seed=1), Record(book)
    for win in range(1, 10):
        if win == 5:  # a dead hand does not break the run
            game.deal(wall_of(rules=game.rules))
            idle(game)
            record.add(game)
        east_wins(game)
        record.add(game)
        assert (game.result.scores[EAST] == 500) == (ends and win == 9)
    assert Record.parse(str(record)).verify().totals == game.totals
    for each in game, sample_game(game.view(SOUTH)):
        each.deal()
        assert each.view(None).dealer == (SOUTH if ends else EAST)


def falsely_called(book, *callers):
    game = dealt(rules=book, mistakes=True)
    if callers == (EAST,):
        game.act(EAST, "win")
    else:
        game.act(EAST, game.view(EAST).actions[1])
        for player in game.to_act:
            game.act(player, "win" if player in callers else "pass")
    game.act(game.to_act[0], "accept")
    check_record(game)
    net = game.result.net
    game.deal()
    return net, game.view(None).dealer


@pytest.mark.parametrize(
    ("book", "callers", "net", "dealer"),
    [
        ("german", (EAST,), (-900, 300, 300, 300), SOUTH),
        ("german", (WEST,), (300, 300, -900, 300), EAST),
        ("german", (SOUTH, WEST), (300, -300, -300, 300), EAST),
        ("british", (EAST,), (-3000, 1000, 1000, 1000), EAST),
        ("british", (SOUTH, WEST), (1000, -2000, 500, 500), SOUTH),
    ],
)
def test_g11_b10_a_false_call(book, callers, net, dealer):
    assert falsely_called(book, *callers) == (net, dealer)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_views_samples_and_records_stay_true_around_calls_and_robbable_kongs(seed):
    chance, book = Random(seed), "british" if seed % 3 == 2 else "german"
    hands = {"east": "1111m234567p88s34s", "south": "234567m22z46s555p", "west": WONDERS}
    game = dealt(**hands, rules=book, mistakes=seed % 2 == 1)
    for _ in range(60):
        if not game.to_act:
            break
        check_views_against_the_engine(game)
        sample = check_sample(game, chance.randrange(4), seed)
        for player in range(4):
            if book == "german" and "original_call" in told(game) and game.view(player).dealt_ready:
                assert sample.view(player).dealt_ready or game.view(None).turn == player
        game.act(*choose(game, chance))
    check_record(game)
