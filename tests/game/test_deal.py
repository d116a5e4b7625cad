"""Seats, the wall, the deal and bonus tiles: C1-C8 and N1-N4."""

from collections import Counter
from random import Random

import pytest

import spurv
from spurv import Game, Hand, Rules
from spurv.game.dice import break_in_wall, draw_seats, stacks_a_side
from spurv.rules.books import book_named
from spurv.tiles.notation import NAMES
from tests.game.staging import EAST, SOUTH, WEST, dealt, holds, idle, let_pass, offered, play

CLASSICAL, NATIONAL = Rules.load("classical"), Rules.load("national")
PLAYING = {f"{n}{suit}": 4 for suit in "mps" for n in range(1, 10)}
PLAYING |= {f"{n}z": 4 for n in range(1, 8)}
IN_ORDER = [name for name, copies in PLAYING.items() for _ in range(copies)]


def seeded(rules="classical", seed=1, **options):
    game = Game(Rules.load(rules, **options), seed=seed)
    game.deal()
    return game


def wall(game):
    return [NAMES[kind] for event in game.events if event.type == "wall" for kind in event.tiles]


def drawn(game, how):
    return [(event.player, str(event.tile)) for event in game.events if event.type == how]


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_c1_n1_a_set_has_144_tiles(rules):
    assert Counter(wall(seeded(rules))) == PLAYING | {f"{n}f": 1 for n in range(1, 9)}


def test_c1_without_bonus_tiles_there_are_136_in_17_stacks_a_side():
    game = seeded(bonus_tiles=False)
    assert Counter(wall(game)) == PLAYING
    assert (stacks_a_side(game.rules), stacks_a_side(CLASSICAL)) == (17, 18)


def test_c1_n1_the_rulebooks_number_the_flowers_differently():
    assert book_named("classical").flowers == ("plum", "bamboo", "chrysanthemum", "orchid")
    assert book_named("national").flowers == ("plum", "orchid", "chrysanthemum", "bamboo")


def test_c2_wind_discs_can_give_any_seating():
    seatings = [draw_seats(CLASSICAL, Random(seed)) for seed in range(300)]
    assert len({seating.people for seating in seatings}) == 24
    assert not any(seating.throws for seating in seatings)


@pytest.mark.parametrize("rules", ["classical", "national"])
@pytest.mark.parametrize(("players", "seats"), [(4, "ESWN"), (3, "ESW"), (2, "EW")])
def test_c2_c3_c10_n2_east_begins_and_play_goes_round_the_occupied_seats(rules, players, seats):
    game = dealt(rules=rules, players=players)
    idle(game)
    view = game.view(None)
    order = "".join(view.seats[player] for player, _ in drawn(game, "discard"))
    assert order.startswith(seats * 3)


@pytest.mark.parametrize(("players", "left"), [(4, 77), (3, 90), (2, 103)])
def test_c3_c5_all_four_walls_are_used_but_for_a_ruin_of_14(players, left):
    game = dealt(players=players)
    assert game.view(None).tiles_left == left
    idle(game)
    assert len(drawn(game, "draw")) == left


def test_c3_of_two_players_west_is_next_and_may_chow():
    game = dealt(east="4m ...", west="23m ...", players=2)
    play(game, east="discard 4m")
    assert "chow 234m" in offered(game, 1)


@pytest.mark.parametrize(
    ("dice", "options", "side", "stack"),
    [
        (((3, 5), (1, 2)), {}, "N", 11),
        (((2, 3), (1, 1)), {}, "E", 7),
        (((1, 1), (1, 1)), {}, "S", 4),
        (((6, 5), (3, 4)), {}, "W", 18),
        (((6, 5), (4, 4)), {}, "S", 1),
        (((4, 5), (6, 6)), {}, "N", 3),
        (((6, 5), (3, 4)), {"bonus_tiles": False}, "S", 1),
        (((3, 5), (1, 2)), {"players": 2}, "N", 11),
    ],
)
def test_c4_two_throws_break_the_wall(dice, options, side, stack):
    assert break_in_wall(dice, CLASSICAL.replace(**options)) == ("ESWN".index(side), stack)


def test_c4_the_dice_only_say_where_a_given_wall_lies():
    games = [Game(CLASSICAL.replace(bonus_tiles=False)) for _ in range(2)]
    games[0].deal(IN_ORDER, dice=[(3, 5), (1, 2)])
    games[1].deal(IN_ORDER, dice=[6, 6, 1, 1])
    assert [game.view(0).dice for game in games] == [((3, 5), (1, 2)), ((6, 6), (1, 1))]
    assert games[0].view(0).hand == games[1].view(0).hand


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_c6_n3_four_at_a_time_three_times_then_one_each_and_one_more(rules):
    game = Game(Rules.load(rules, bonus_tiles=False))
    row = IN_ORDER[:48] + ["1z", "2z", "3z", "4z", "5z"]
    game.deal(row + list((Counter(IN_ORDER) - Counter(row)).elements()))
    hands = ["111155559999m15z", "22226666m1111p2z", "33337777m2222p3z", "44448888m3333p4z"]
    assert [game.view(player).hand for player in range(4)] == [Hand.parse(h) for h in hands]


def test_c7_replacements_come_from_the_back_and_each_shortens_the_live_wall():
    game = dealt(east="1111m2222p ...", loose="1f 7z 6z")
    play(game, east="kong 1m")
    play(game, east="kong 2p")
    assert drawn(game, "loose") == [(EAST, "1f"), (EAST, "7z"), (EAST, "6z")]
    assert game.view(None).tiles_left == 77 - 3
    idle(game)
    assert len(drawn(game, "draw")) == 77 - 3


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_c8_n4_east_replaces_first_new_bonus_tiles_included(rules):
    game = dealt(east="1f ...", south="2f ...", west="3f ...", loose="5f 1m 2m 3m", rules=rules)
    assert drawn(game, "loose") == [(EAST, "5f"), (EAST, "1m"), (SOUTH, "2m"), (WEST, "3m")]
    view = game.view(None)
    assert [" ".join(map(str, tiles)) for tiles in view.bonus] == ["1f 5f", "2f", "3f", ""]
    assert view.held == (14, 13, 13, 13)


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_c8_n4_a_drawn_bonus_tile_is_laid_out_and_replaced_at_once(rules):
    game = dealt(east="7z ...", draws="6f", loose="9p", rules=rules)
    play(game, east="discard 7z")
    view = game.view(SOUTH)
    assert (str(view.hand.bonus[0]), str(view.drawn), view.hand.size) == ("6f", "9p", 14)


def test_xmj_replaces_a_bonus_tile_from_the_live_wall():
    game = dealt(east="7z ...", draws="6f 1p", loose="9p", rules="xmj")
    play(game, east="discard 7z")
    assert str(game.view(SOUTH).drawn) == "1p"


def test_n2_the_highest_throw_is_east_ties_throw_again_and_chairs_are_kept():
    seatings = [draw_seats(NATIONAL, Random(seed)) for seed in range(100)]
    assert any(len(seating.throws) > 1 for seating in seatings)
    for seating in seatings:
        still_in = [0, 1, 2, 3]
        for throws in seating.throws:
            assert [person for person in range(4) if throws[person]] == still_in
            highest = max(sum(throws[person]) for person in still_in)
            still_in = [person for person in still_in if sum(throws[person]) == highest]
        (east,) = still_in
        assert seating.people == tuple((east + step) % 4 for step in range(4))


def test_n3_one_throw_numbers_a_stack_of_easts_wall_and_the_first_is_the_winning_one():
    assert break_in_wall(((4, 6),), NATIONAL) == (EAST, 10)
    seating = draw_seats(NATIONAL, Random(1))
    assert seating.dice == (seating.throws[-1][seating.people[0]],)
    assert len(seeded("national").view(None).dice) == 1


def test_n4_there_is_no_dead_wall_and_an_empty_one_pays_nothing():
    game = dealt(rules="national")
    idle(game)
    assert len(drawn(game, "draw") + drawn(game, "loose")) == 144 - 53
    assert (game.result.winner, game.result.net) == (None, (0, 0, 0, 0))


def test_n4_a_kong_draws_from_the_far_end():
    game = dealt(east="4m ...", west="444m ...", loose="9p", rules="national")
    play(game, east="discard 4m", west="kong 4m")
    let_pass(game)
    assert str(game.view(WEST).drawn) == "9p"
    assert holds(game, WEST, "4m") == 0


def test_a_seed_gives_the_same_walls_and_no_seed_does_not():
    assert wall(seeded(seed=1)) == wall(seeded(seed=1)) != wall(seeded(seed=2))
    assert wall(seeded(seed=None)) != wall(seeded(seed=None))


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"wall": IN_ORDER[1:]}, "wall_size"),
        ({"wall": IN_ORDER[1:] + ["9s"]}, "wall_tiles"),
        ({"wall": IN_ORDER[1:] + ["1f"]}, "wall_tiles"),
        ({"wall": IN_ORDER[1:] + ["8z"]}, "no_such_tile"),
        ({"dice": [(3, 7), (1, 2)]}, "bad_dice"),
        ({"dice": [(3, 5)]}, "bad_dice"),
    ],
)
def test_a_wrong_wall_or_throw_is_refused_and_deals_nothing(given, code):
    game = Game(CLASSICAL.replace(bonus_tiles=False))
    with pytest.raises(spurv.Error) as refusal:
        game.deal(**given)
    assert (refusal.value.code, game.to_act, game.events) == (code, (), ())


def test_there_is_no_deal_in_mid_hand_or_after_the_game():
    game = dealt(hands=1)
    with pytest.raises(spurv.Error, match="still in play"):
        game.deal()
    idle(game)
    with pytest.raises(spurv.Error, match="over"):
        game.deal()
