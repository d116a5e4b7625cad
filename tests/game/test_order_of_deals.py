"""The passing of winds and rounds, and the end of a game: C3, C18, C19 and N9."""

import pytest

from spurv import Game, Rules
from tests.game.staging import idle, play, wall_of

READY = "23m456789p55s111z"


def east_wins(game):
    game.deal(wall_of(east=f"{READY}4m", rules=game.rules))
    play(game, east="win")


def west_wins(game):
    game.deal(wall_of(east="4m ...", west=READY, rules=game.rules))
    play(game, east="discard 4m", west="win")


def nobody_wins(game):
    game.deal()
    idle(game)


def new(rules="classical", **options):
    return Game(Rules.load(rules, **options), seed=1)


def seats_after(game, hand):
    hand(game)
    game.deal()
    return "".join(game.view(None).seats)


@pytest.mark.parametrize(
    ("rules", "hand", "seats"),
    [
        ("classical", east_wins, "ESWN"),
        ("classical", west_wins, "NESW"),
        ("classical", nobody_wins, "ESWN"),
        ("national", east_wins, "ESWN"),
        ("national", west_wins, "NESW"),
        ("national", nobody_wins, "NESW"),
    ],
)
def test_c17_c18_n9_who_is_east_next(rules, hand, seats):
    game = new(rules)
    assert seats_after(game, hand) == seats
    assert game.to_act == (seats.index("E"),)


def test_c3_winds_pass_among_the_occupied_seats():
    assert seats_after(new(players=3), west_wins) == "WES"
    assert seats_after(new(players=2), west_wins) == "WE"


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ({}, "EEEESSSSWWWWNNNN"),
        ({"players": 3}, "EEESSSWWWNNN"),
        ({"players": 2}, "EESSWWNN"),
        ({"rounds": 1}, "EEEE"),
        ({"hands": 5}, "EEEES"),
        ({"rounds": 1, "hands": 9}, "EEEE"),
        ({"rounds": 2, "players": 2, "first_round": "N"}, "NNEE"),
    ],
)
def test_c3_c19_the_round_changes_when_the_deal_comes_back(options, rounds):
    game, played = new(**options), ""
    while not game.over:
        west_wins(game)
        played += game.view(None).round
    assert played == rounds


def test_c19_repeats_and_dead_hands_count_as_hands():
    game = new(hands=2)
    east_wins(game)
    assert not game.over
    nobody_wins(game)
    assert game.over and game.view(0).over


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_c19_n9_the_highest_total_wins_and_equals_share_a_place(rules):
    game = new(rules)
    west_wins(game)
    assert game.places == (4, 2, 1, 2)


def test_c19_c22_scores_follow_the_present_seats_and_round():
    game = new(players=2, bonus_tiles=False)
    for _ in range(3):
        west_wins(game)
    game.deal(wall_of(east="4m222z ...", west=READY, rules=game.rules))
    play(game, east="discard 4m", west="win")
    assert (game.result.scores, game.result.net) == ((500, 16), (1000, -1000))


def test_n9_a_game_is_16_deals_of_any_kind():
    game = new("national")
    for hand in [east_wins] * 13 + [nobody_wins, west_wins, east_wins]:
        assert not game.over
        hand(game)
    assert game.over
