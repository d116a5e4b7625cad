"""The first hand and the drill."""

import pytest

from spurv import Hand, Rules, Tile, waits
from spurv.teaching.drill import drill_hand
from spurv.teaching.first_hand import LEARNER, STEPS, view_at

VIEWS = {step.name: at for at, step in enumerate(STEPS)}


def test_every_move_that_the_coach_asks_for_is_legal():
    moves = [(at, step.move) for at, step in enumerate(STEPS) if step.move]
    assert {move.type for _, move in moves} == {"discard", "pung", "chow", "win"}
    for at, move in moves:
        assert move in view_at(at).actions


def test_the_table_is_as_the_coach_says():
    def at(name):
        return view_at(VIEWS[name])

    def offer(name):
        return at(name).seats[at(name).offer.player], str(at(name).offer.tile)

    assert (at("dealt").seat, at("dealt").hand) == ("S", Hand.parse("1234569m5p8s3477z"))
    assert str(at("draw").drawn) == "7s"
    assert [offer("pung"), offer("chow"), offer("win")[1]] == [("W", "7z"), ("E", "6s"), "5p"]
    assert sum(at("after_chow").discards, ()).count(Tile.parse("3z")) == 2
    assert at("ready").ready[LEARNER] and waits(at("ready").hand) == (Tile.parse("5p"),)
    result = at("score").result
    assert (result.winner, result.scores, result.net[LEARNER]) == (LEARNER, (4, 52, 2, 8), 208)
    assert [line.pattern for line in result.details[LEARNER].lines if line.doubles] == [
        "dragon_set"
    ]
    assert not any(at("score").bonus)


@pytest.mark.slow
def test_the_drill_deals_varied_hands_of_winners_and_losers():
    rules = Rules.load()
    hands = [drill_hand(rules, seed) for seed in range(30)]
    assert {hand.win is None for hand in hands} == {True, False}
    assert {hand.seat for hand in hands} == {hand.round for hand in hands} == set("ESWN")
    assert len({hand.score(rules).total for hand in hands}) >= 15
    assert sum(hand.score(rules).doubles > 0 for hand in hands) >= 8
    assert all(hand.hand.size == 13 for hand in hands)


def test_a_seed_gives_the_same_hand_again():
    hand = drill_hand(Rules.load(), 7)
    drill_hand.cache_clear()
    assert drill_hand(Rules.load(), 7) == hand != drill_hand(Rules.load(), 8)


@pytest.mark.parametrize(
    "rules",
    [
        Rules.load("national"),
        Rules.load("national", sets_to_win=3),
        Rules.load("xmj", players=3),
        Rules.load(players=2, mistakes=True, bonus_tiles=False, limit=None, ruin=32, hands=1),
    ],
    ids=repr,
)
def test_the_drill_keeps_to_the_chosen_rules(rules):
    for seed in range(6):
        hand = drill_hand(rules, seed)
        hand.score(rules)  # refuses an empty seat, a bonus tile that is not in play, or no win
        assert hand.win is not None or rules.losers_score
