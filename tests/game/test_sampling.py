"""A sampled game agrees with all that the player has seen, and with nothing more."""

import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest

import spurv
from spurv import Game, Hand, Rules, sample_game
from spurv.game.hosting import paced_game
from spurv.game.sampling.ready_hands import ready_hand
from tests.game.staging import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    dealt,
    idle,
    offered,
    play,
    turn_of,
    wall_of,
)
from tests.game.test_properties import (
    EVERY_KIND,
    STEADY,
    check_views_against_the_engine,
    choose,
    positions,
)

READY = "123456789m46p88s"


def is_ready(hand, rules):
    return hand.size == 13 and bool(spurv.waits(hand, rules))


def check_sample(game, player, seed):
    """The sample shows the same view, holds every tile once, and is in the game's own state."""
    view = game.view(player)
    sample = sample_game(pickle.loads(pickle.dumps(view)), seed)
    assert sample.view(player).to_json() == view.to_json()
    assert (sample.totals, sample.over) == (game.totals, game.over)
    assert bool(sample.to_act) == bool(game.to_act)
    assert (player in sample.to_act) == (player in game.to_act)
    assert view.offer is not None or sample.to_act == game.to_act
    check_views_against_the_engine(sample)
    if view.result is None:
        assert open_state(sample) == open_state(game)
    for other in range(game.rules.players):
        guess, truth = sample.view(other), game.view(other)
        assert guess.hand.size == truth.hand.size
        if game.rules.announce_ready and view.result is None and view.turn != other:
            assert is_ready(guess.hand, game.rules) == is_ready(truth.hand, game.rules)
    return sample


def open_state(game):
    play, window = game._play, game._play.window
    return (
        [
            (
                s.source,
                s.caught,
                s.pungs,
                s.discarded,
                s.barred,
                s.source in ("wall", "loose") and s.last,
            )
            for s in play.seats
        ],
        window and (window.giver, window.kind, window.source, window.first_discard),
        [getattr(play, name, None) for name in ("opening", "early", "interrupted", "caller")],
    )


def finish(game, chance, *, whole=False):
    while game.to_act or (whole and not game.over):
        if not game.to_act:
            game.deal()
        game.act(*choose(game, chance))
    check_views_against_the_engine(game)


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_KIND, ids=repr)
def test_any_view_is_sampled_as_it_stands_and_can_be_played_on(rules):
    chance, seen = Random(1), Counter()
    for seed, game in enumerate(positions(rules, seed=7)):
        table = game.view(None)
        moment = table.events[-1].type, table.offer and table.offer.type
        seen[moment] += 1
        if seen[moment] <= 2 or chance.random() < 0.03:
            samples = [check_sample(game, player, seed) for player in (*range(rules.players), None)]
            if seen[moment] == 1 and chance.random() < 0.3:
                finish(chance.choice(samples), chance)


def test_the_later_hands_are_dealt_from_the_seed_but_not_as_the_real_game_deals_them():
    game = Game(Rules.load("national", hands=2), seed=1)
    game.deal()
    ends = []
    for each in sample_game(game.view(0), 1), sample_game(game.view(0), 1), game:
        finish(each, Random(1), whole=True)
        ends.append(each.events)
    assert ends[0] == ends[1] and ends[0][1].type == "wall" and ends[0][1] != ends[2][1]


def test_a_view_before_the_first_deal_gives_a_new_game():
    view = Game("xmj").view(2)
    sample = sample_game(view)
    assert sample.view(2) == view
    sample.deal()
    assert sample.to_act == (EAST,)


def test_the_real_hidden_tiles_and_later_moves_make_no_difference():
    own = "123456789m123p19s"
    one, other = dealt(east=own, south="777z ..."), dealt(east=own, west="666z ...")
    view = one.view(EAST)
    idle(one)
    hands = [sample_game(each, 1).view(SOUTH).hand for each in (view, other.view(EAST))]
    assert hands[0] == hands[1] and sample_game(view).view(EAST) == view


def hands_of(view, player, count):
    return [sample_game(view, seed).view(player).hand for seed in range(count)]


@pytest.mark.slow
def test_each_unseen_tile_is_as_likely_in_a_hand_as_any_other():
    view = dealt().view(EAST)
    hands = hands_of(view, WEST, 500)
    found = Counter(tile.kind for hand in hands for tile in hand.concealed)
    expected = [len(hands) * 13 * count / sum(view.unseen) for count in view.unseen]
    assert sum((found[kind] - n) ** 2 / n for kind, n in enumerate(expected) if n) < 64  # 99.9%
    assert len(set(hands)) == len(hands)
    assert sample_game(view).view(WEST).hand != sample_game(view).view(WEST).hand


@pytest.mark.slow
def test_a_bonus_tile_is_drawn_as_often_as_its_share_of_the_wall():
    view, drew = dealt(east="7z ...", rules="national").view(EAST), 0
    for seed in range(400):
        sample = sample_game(view, seed)
        sample.act(EAST, "discard 7z")
        while sample.view(None).offer:
            sample.act(sample.to_act[0], "pass")
        drew += bool(sample.view(SOUTH).hand.bonus)
    assert 18 < drew < 55  # 400 * 8 / 91 is 35


def test_one_who_sits_on_a_stone_gets_ready_hands_of_many_forms():
    hands = hands_of(dealt(south=READY).view(EAST), SOUTH, 200)
    assert all(spurv.waits(hand) for hand in hands) and len(set(hands)) == len(hands)
    assert {len(spurv.waits(hand)) for hand in hands} >= {1, 2, 3}
    assert 10 < sum(len(set(hand.concealed)) == 7 for hand in hands) < 70  # mostly seven pairs


def three_pungs():
    game = dealt(east="1z ...", south="2z ...", west="112233z567z1p5p9p1s", north="3z ...")
    for giver, tile, spare in (EAST, "1z", "5z"), (NORTH, "3z", "6z"), (SOUTH, "2z", "7z"):
        idle(game, turn_of(giver))
        game.act(giver, f"discard {tile}")
        game.act(WEST, f"pung {tile}")
        game.act(WEST, f"discard {spare}")
    return game


@pytest.mark.slow
def test_ready_hands_come_as_often_as_a_shuffle_deals_them():
    melds = Hand.parse("[111z] [222z] [333z]").melds
    tiles = Hand.parse("1112233345566m777z").concealed
    ready = Counter()
    for four in combinations(tiles, 4):
        ready[four] += bool(spurv.waits(f"{' '.join(map(str, four))} [111z] [222z] [333z]"))
    kinds, chance, count = [tile.kind for tile in tiles], Random(1), 2000
    found = Counter(
        tuple(ready_hand(kinds, melds, [], -1, Rules.load(), chance)) for _ in range(count)
    )
    expected = {
        tuple(tile.kind for tile in four): count * ways / ready.total()
        for four, ways in (+ready).items()
    }
    assert set(found) <= set(expected)
    assert sum((found[hand] - n) ** 2 / n for hand, n in expected.items()) < 1.7 * len(expected)


def test_one_who_is_silent_gets_no_ready_hand_however_few_their_tiles():
    game = three_pungs()
    hands = hands_of(game.view(EAST), WEST, 150)
    assert {len(hand.concealed) for hand in hands} == {4}
    assert not any(spurv.waits(hand) for hand in hands)


def test_a_ready_player_who_claims_was_ready_before_it():
    game = dealt(east="8s ...", west=READY)
    play(game, east="discard 8s", west="pung 8s")
    while game.view(None).offer:
        game.act(game.to_act[0], "pass")
    for hand in hands_of(game.view(NORTH), WEST, 10):
        assert spurv.waits(" ".join(map(str, hand.concealed)) + " 88s")


def test_all_can_be_ready_when_hardly_a_tile_is_left_to_choose_from():
    hands = {"south": "123456789m1122z", "west": "123456789p3344z", "north": "123456789s5566z"}
    game = dealt(**hands, rules="national", announce_ready=True)
    idle(game, lambda view: view.tiles_left < 3 and not view.offer)
    assert game.view(EAST).ready[1:] == (True, True, True)
    check_sample(game, EAST, 1)


def test_an_earlier_answer_is_not_known():
    game = dealt(east="4m ...", south="23m ...", west="44m ...")
    play(game, east="discard 4m", south="chow 234m")
    for seed in range(20):
        sample = sample_game(game.view(WEST), seed)
        while sample.view(None).offer:
            sample.act(sample.to_act[0], "pass")
        assert not any(sample.view(None).melds)


@pytest.mark.parametrize("rules", ["classical", "national"])
def test_a_kong_that_waits_to_be_robbed_has_somebody_to_rob_it(rules):
    game = dealt(east="5p ...", south=READY, west="55p7z ...", draws="1z2z3z5p", rules=rules)
    play(game, east="discard 5p", south="pass", west="pung 5p")
    play(game, west="discard 7z")
    idle(game, lambda view: "kong 5p" in map(str, view.actions))
    play(game, west="kong 5p")
    for seed in range(10):
        sample = check_sample(game, WEST, seed)
        assert offered(sample, sample.to_act[0]) == ["win", "pass"]
    sample = check_sample(game, SOUTH, 1)
    for player in sample.to_act:
        sample.act(player, "win" if player == SOUTH else "pass")
    assert (sample.result.winner, sample.result.win.source) == (SOUTH, "robbed")


def test_a_hosts_pause_after_a_tile_that_nobody_can_claim_ends_with_a_pass():
    game = paced_game(Rules.load())
    game.deal(wall_of(east="7777z ..."))
    game.act(EAST, "discard 7z")
    sample = sample_game(game.view(EAST), 1)
    assert sample.view(EAST) == game.view(EAST)
    play(sample, south="pass")
    assert sample.view(SOUTH).drawn is not None


def test_a_tile_drawn_too_early_stays_the_next_of_the_wall():
    game = dealt(east="7z ...", draws="5p", mistakes=True)
    play(game, east="discard 7z", south="draw")
    sample = check_sample(game, SOUTH, 1)
    play(sample, south="keep")
    assert str(sample.view(SOUTH).drawn) == "5p"


def test_a_sample_can_be_copied_and_pickled():
    sample = sample_game(dealt(south=READY).view(EAST), 1)
    twins = [sample.copy(), pickle.loads(pickle.dumps(sample)), sample]
    for twin in twins:
        finish(twin, Random(1))
    assert twins[0].result == twins[1].result == twins[2].result


def test_a_sampled_hand_is_refused_by_a_record_which_stays_as_it_was():
    record = spurv.Record()
    with pytest.raises(spurv.Error, match="a sampled hand cannot be recorded"):
        record.add(sample_game(dealt().view(EAST)))
    assert str(record) == str(spurv.Record())


def test_a_replays_view_is_sampled_truly_or_refused():
    game, record, outcomes = Game(seed=2), spurv.Record(), Counter()
    game.deal()
    while game.to_act:
        game.act(game.to_act[0], STEADY(game.view(game.to_act[0])))
    record.add(game)
    for _, views in record.steps():
        try:
            outcomes[sample_game(views[SOUTH], 1).view(SOUTH) == views[SOUTH]] += 1
        except spurv.Error as error:
            outcomes[error.code] += 1
    assert set(outcomes) == {True, "view_not_live"}


@pytest.mark.parametrize(
    ("view", "seed", "code"),
    [(Game(), 1, "not_a_view"), ({}, 1, "not_a_view"), (Game().view(0), 1.5, "bad_seed")],
)
def test_what_is_no_view_or_no_seed_is_refused(view, seed, code):
    with pytest.raises(spurv.Error) as refusal:
        sample_game(view, seed)
    assert refusal.value.code == code
