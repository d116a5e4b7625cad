"""What holds in every position of seeded games, under every kind of rules."""

import pickle
from collections import Counter
from random import Random

import pytest

import spurv
from spurv import Game, Rules
from spurv.game.actions import ACTIONS
from spurv.game.hosting import can_proceed, paced_game, proceed
from spurv.game.wall import Wall, full_set
from spurv.tiles.counts import counts_of
from spurv.tiles.notation import NAMES

EVERY_KIND = [
    Rules.load(book, players=players, mistakes=mistakes, hands=3)
    for book in ("classical", "national", "xmj")
    for players in (2, 3, 4)
    for mistakes in (False, True)
] + [
    Rules.load("national", sets_to_win=3, mistakes=True, hands=3),
    Rules.load("classical", sets_to_win=3, bonus_tiles=False, limit=None, hands=3),
]
EVERY_KIND += [
    pytest.param(
        Rules.load(book, players=players, mistakes=mistakes, hands=3),
        marks=[] if (players, mistakes) in ((4, True), (3, False)) else pytest.mark.slow,
    )
    for book in ("german", "british")
    for players in (2, 3, 4)
    for mistakes in (False, True)
]
pytestmark = pytest.mark.parametrize("rules", EVERY_KIND, ids=repr)
STEADY = spurv.bots.load("steady")


def clumped_wall(rules, chance):
    """Like tiles lie near each other, so that claims, kongs and wins are common."""
    spread = chance.choice([6, 15, 200])
    shift = chance.randrange(42)
    tiles = sorted(full_set(rules), key=lambda kind: (kind + shift) % 42 + chance.random() * spread)
    return [NAMES[kind] for kind in tiles]


def choose(game, chance):
    """Mostly sound play, with every sort of slip now and then."""
    able = [player for player in range(game.rules.players) if game.view(player).actions]
    if chance.random() < 0.75:
        player = chance.choice(game.to_act)
        return player, STEADY(game.view(player))
    player = chance.choice(able)
    actions = game.view(player).actions
    type = chance.choice(sorted({action.type for action in actions}))
    if type == "accept" and chance.random() < 0.8:
        type = "check"
    return player, chance.choice([action for action in actions if action.type == type])


def positions(rules, seed):
    chance = Random(f"{seed}{rules}")
    game = Game(rules, seed=seed)
    while not game.over:
        game.deal(clumped_wall(rules, chance))
        for _ in range(3000):
            yield game
            if not game.to_act:
                break
            game.act(*choose(game, chance))
        assert game.view(None).result is game.result is not None, "the hand is stuck"


def views(game):
    return [game.view(player).to_json() for player in range(game.rules.players)]


def check_views_against_the_engine(game):
    play, table = game._play, game.view(None)
    wall, seats = play.wall, play.seats
    open_tiles = [tile.kind for pile in table.discards for tile in pile]
    open_tiles += [tile.kind for seat in seats for meld in seat.melds for tile in meld.tiles]
    if table.offer is not None and table.offer.type == "add":
        open_tiles.append(table.offer.tile.kind)
    hidden = [kind for seat in seats for kind in seat.counts.kinds()]
    hidden += wall.tiles[wall.front : len(wall.tiles) - wall.back]
    bonus = [tile.kind for tiles in table.bonus for tile in tiles]
    assert sorted(open_tiles + hidden + bonus) == list(full_set(game.rules))

    assert table.tiles_left == wall.live >= 0
    assert table.held == tuple(seat.counts.size for seat in seats)
    assert (table.offer is None) == (play.window is None)
    assert table.totals == game.totals and sum(game.totals) == 0
    hidden = Counter(hidden)
    for player, seat in enumerate(seats):
        view = game.view(player)
        assert view.hand == seat.hand()
        assert view.unseen == tuple(hidden[kind] - seat.counts.count(kind) for kind in range(34))
        assert len(set(view.actions)) == len(view.actions)
        assert view.actions or player not in game.to_act
        if player not in game.to_act:
            optional = {"draw", "reach"} if game.rules.mistakes else set()
            assert set(map(str, view.actions)) <= optional
        if game.rules.announce_ready and not seat.source and play.window and view.turn == player:
            ready = view.hand.size == 13 and bool(spurv.waits(view.hand, game.rules))
            assert view.ready[player] == ready or table.offer.type in ("add", "robbable")


def check_result_against_the_scorer(game):
    result, table, rules = game.result, game.view(None), game.rules
    assert sum(result.net) == 0
    if result.winner is None:
        return
    for player, hand in enumerate(result.hands):
        win = result.win if player == result.winner else None
        if win or hand.size <= 13:
            claims = [it for it in table.events if (it.type, it.player) == ("claim", player)]
            facts = {
                "claimed_kongs": " ".join(str(it.tile) for it in claims if it.meld.type == "kong"),
                "dealt_ready": win is None and game.view(player).dealt_ready,
            }
            score = spurv.score(hand, table.seats[player], table.round, win, rules, **facts)
            assert score == result.details[player]
    giver = None if result.giver is None else table.seats[result.giver]
    scores = dict(zip(table.seats, result.scores, strict=True))
    liable = None if result.pays_for_all is None else table.seats[result.pays_for_all]
    net = spurv.settle(scores, table.seats[result.winner], giver, rules, pays_for_all=liable)
    assert result.net == tuple(net[seat] for seat in table.seats)


def test_tiles_are_conserved_views_are_true_and_payments_balance(rules):
    for game in positions(rules, seed=1):
        check_views_against_the_engine(game)
        if not game.to_act:
            check_result_against_the_scorer(game)


def some_positions(rules, seed, share):
    chance = Random(seed)
    return (game for game in positions(rules, seed) if chance.random() < share)


@pytest.mark.slow
def test_every_listed_action_is_accepted_and_no_other_and_copies_are_independent(rules):
    for game in some_positions(rules, seed=2, share=0.04):
        before = views(game), game.events, game.to_act
        for player in range(rules.players):
            listed = game.view(player).actions
            for action in ACTIONS:
                if action in listed:
                    twin = game.copy()
                    twin.act(player, str(action))
                    assert twin.events != game.events
                    check_views_against_the_engine(twin)
                else:
                    with pytest.raises(spurv.IllegalAction):
                        game.act(player, action)
        assert (views(game), game.events, game.to_act) == before


def test_a_copy_plays_on_as_the_original_does(rules):
    chance, game = Random(3), Game(rules, seed=3)
    twin = game.copy()
    while not game.over:
        game.deal()
        twin.deal()
        while game.to_act:
            move, twin = choose(game, chance), twin.copy()
            game.act(*move)
            twin.act(*move)
            assert twin.view(0).actions == game.view(0).actions
        assert (twin.events, twin.totals) == (game.events, game.totals)


def with_hidden_tiles_shuffled(game, player, chance):
    twin = game.copy()
    play = twin._play
    wall, others = play.wall, [seat for at, seat in enumerate(play.seats) if at != player]
    end = len(wall.tiles) - wall.back
    pool = [kind for seat in others for kind in seat.counts.kinds()]
    pool += wall.tiles[wall.front : end]
    chance.shuffle(pool)
    pool.sort(key=lambda kind: kind >= 34)
    seats = [seat.copy() for seat in play.seats]
    for seat in seats[:player] + seats[player + 1 :]:
        seat.counts, pool = counts_of(pool[: seat.counts.size]), pool[seat.counts.size :]
        seat.actions, seat.waits, seat.dealt_ready, seat.drawn = (), 0, False, -1
    tiles = wall.tiles[: wall.front] + bytes(pool) + wall.tiles[end:]
    twin._play = play._blank(Wall(tiles, wall.front, wall.back, wall.live), seats, play.history)
    return twin


@pytest.mark.slow
def test_changing_hidden_tiles_changes_no_view(rules):
    chance = Random(4)
    for game in some_positions(rules, seed=4, share=0.1):
        player = chance.randrange(rules.players)
        twin = with_hidden_tiles_shuffled(game, player, chance)
        for who in player, None:
            view, other = game.view(who), twin.view(who)
            assert view.to_json() == other.to_json()
            assert pickle.dumps(view) == pickle.dumps(other)
            assert pickle.loads(pickle.dumps(view)) == view


def test_an_old_view_stays_as_it_was(rules):
    kept = [(game.view(0), game.view(0).to_json()) for game in some_positions(rules, 5, 0.1)]
    assert kept and all(view.to_json() == then for view, then in kept)


def test_a_paced_game_ends_as_an_unpaced_one(rules):
    chance, game, paced = Random(6), Game(rules), paced_game(rules)
    while not game.over:
        wall, dice = clumped_wall(rules, chance), [7] * (1 if rules.name == "national" else 2)
        game.deal(wall, dice)
        paced.deal(wall, dice)
        while game.to_act:
            move = choose(game, chance)
            game.act(*move)
            paced.act(*move)
            if move[1].type == "discard":
                assert paced.view(None).offer is not None
            while can_proceed(paced):
                proceed(paced)
            assert paced.to_act == game.to_act
        assert (paced.events, paced.totals) == (game.events, game.totals)
    assert paced.over
