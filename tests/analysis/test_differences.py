from collections import Counter
from itertools import count, islice
from random import Random

import pytest

import spurv
from spurv import Hand, Rules
from spurv.analysis.hints import rank_moves
from spurv.analysis.outcomes import noise
from spurv.analysis.position import imagined_view
from spurv.present.advice import advice_for
from spurv.text.reasons import word_difference
from spurv.text.words import LANGUAGES, Words
from tests.analysis.claims import difference_holds, moves_of, reason_holds
from tests.bots.test_expert import offered_a_cheap_win
from tests.game.staging import EAST, WEST, dealt, play


def hints_from_self_play(book, share):
    chance, bot = Random(book), spurv.bots.load("steady")
    for seed in count():
        game = spurv.Game(Rules.load(book, first_round="ESWN"[seed % 4]), f"hints/{seed}")
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            advice = rank_moves(view) if chance.random() < share else None
            if advice:
                yield view, advice
            game.act(view.player, advice[0].action if advice else bot(view))


@pytest.mark.parametrize("book", ["classical", "national"])
@pytest.mark.parametrize(
    ("hints", "share"), [(15, 0.15), pytest.param(1000, 0.6, marks=pytest.mark.slow)]
)
def test_all_that_a_hint_says_is_true(book, hints, share):
    told, chance = Counter(), Random(0)
    for view, advice in islice(hints_from_self_play(book, share), hints):
        moves, best = moves_of(view), advice[0]
        told[best.difference.code] += 1
        assert best.difference.values.get("other", str(best.action)) == str(advice[:2][-1].action)
        for each in best, chance.choice(advice):  # a review may set any move beside the best
            said = each.difference.to_json()
            pair = moves[str(best.action)], moves[said.get("other", said["move"])]
            assert difference_holds(said, *pair, noise(view, best.expected)), (view, said)
            for language in LANGUAGES:
                assert word_difference(each.difference, Words(language), view.rules).endswith(".")
            for reason in each.reasons:
                said = reason.to_json()
                assert reason_holds(said, moves[str(each.action)], moves), (view, each.action, said)
        for each in advice:
            assert sum(part.points for part in each.outcomes) == pytest.approx(each.expected)
            assert sum(part.chance for part in each.outcomes) == pytest.approx(1)
    print(book, told.most_common())
    assert len(told) > 2 and told["worth_more"] <= hints / 100
    assert hints < 100 or told["as_good"] < hints / 2


def sentence(hand, book="classical", **position):
    view = imagined_view(Hand.parse(hand), Rules.load(book), **position)
    return advice_for(view, Words())["moves"][0]["difference"]


def test_tiles_are_left_for_the_page_to_draw():
    assert sentence("23m456789p12355s4z").startswith(
        "Discarding [4z] leaves you ready, waiting for [14m], and discarding ["
    )


def test_two_winds_that_are_alike_are_as_good():
    assert sentence("23m456789p1255s34z", "national").endswith("are about as good.")


def test_a_hand_that_is_ready_on_a_chow_does_not_aim_for_a_hand_without_chows():
    for hand in "111m999p2256s4z [777z]", "22m888p56s4z [777z] [111m]":
        best = rank_moves(imagined_view(Hand.parse(hand), Rules.load(), seat="S"))[0]
        codes = [reason.code for reason in best.reasons]
        assert "ready" in codes and "aims_for" not in codes


def test_what_is_lost_by_giving_the_winning_tile_is_among_the_figures():
    view = imagined_view(Hand.parse("23m456789p12355s4z"), Rules.load("national"), ready=["S"])
    outcomes = {part.ending: part for part in rank_moves(view)[-1].outcomes}
    assert outcomes["give"].points < 0 < outcomes["win"].points


def test_a_hint_names_the_tiles_that_a_move_takes_from_the_hand():
    game = dealt(east="7z ...", west="239m4569p1258s77z")
    assert all(len(move["uses"]) == 1 for move in advice_for(game.view(EAST), Words())["moves"])
    play(game, east="discard 7z")
    uses = {move["action"]: move["uses"] for move in advice_for(game.view(WEST), Words())["moves"]}
    assert uses == {"pung 7z": ["7z", "7z"], "pass": []}


def reasons_of(hand, action, rules=None):
    moves = rank_moves(imagined_view(Hand.parse(hand), rules or Rules.load()))
    move = next(each for each in moves if str(each.action) == action)
    return {reason.code: reason.values for reason in move.reasons}


def test_no_count_rests_on_a_copy_that_lies_in_the_players_own_melds():
    """A 9s would leave 79s, and all four 8s are in the kong."""
    said = reasons_of("99m1115p44478s [888s]", "kong 8s")
    assert said["makes_ready"] == {"count": 2 + 19 + 11, "tiles": "9m34567p567s"}
    said = reasons_of("123m456p99m79s1z [8888s]", "discard 1z")
    assert "makes_ready" in said and "ready" not in said


def test_a_ready_hand_is_told_its_richest_rare_hand_at_the_scorers_value():
    said = reasons_of("19m19p19s1234567z5m", "discard 5m")
    assert said["waits_for_special"] == {"special": "thirteen_wonders", "score": 500}
    said = reasons_of("555z666z77z123m99p4s", "discard 4s", Rules.load(limit=10_000))
    richest = spurv.score(
        "555z666z77z123m99p",
        seat="E",
        round="E",
        win=spurv.Win(spurv.Tile.parse("7z"), "discard"),
        rules=Rules.load(limit=10_000),
    )
    assert said["waits_for_special"] == {"special": "three_great_masters", "score": richest.total}


def test_no_plan_is_said_to_score_above_the_limit():
    assert reasons_of("123m111555z22m66z9p", "discard 9p")["aims_for"]["score"] == 500


def test_thirteen_wonders_have_no_use_for_a_pung_that_doubles():
    said = reasons_of("1569m19p19s123455z", "discard 5z")
    assert said["aims_for"]["patterns"] == ("thirteen_wonders",) and "gives_up_double" not in said


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_bracket_in_a_clubs_name_is_not_taken_for_tiles(language):
    club = Rules.from_toml("""
        [special.run]
        name = "Run [5z] {plan}"
        tiles = "123456789a, pung of honours, pair of honours"
        melds = "any"
        limit_percent = 100
    """)
    view = imagined_view(Hand.parse("123456789m111z5z9p"), club)
    said = " ".join(advice_for(view, Words(language))["moves"][0]["reasons"])
    assert "Run [[5z] {plan}" in said and "([5z])" in said


def test_a_hint_names_a_move_that_is_better_for_the_place():
    totals = -20, 60, -20, -20
    assert advice_for(offered_a_cheap_win(75, totals, 8), Words())["place"] is None
    assert advice_for(offered_a_cheap_win(75, totals, 16), Words())["place"] == {
        "action": "win",
        "sentence": "For your place in the game, Mah-Jong is best.",
    }
