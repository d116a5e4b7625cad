import pytest

import spurv
from spurv import Hand, Rules, Tile
from spurv.analysis.hints import rank_moves
from spurv.analysis.position import imagined_view
from spurv.text.reasons import word_reason
from spurv.text.words import LANGUAGES, Words
from tests.game.staging import EAST, NORTH, SOUTH, WEST, dealt, let_pass, play


def advice_on(view, action):
    return next(each for each in rank_moves(view) if str(each.action) == action)


def said(view, action):
    reasons = advice_on(view, action).reasons
    for language in LANGUAGES:
        assert all(word_reason(reason, Words(language), view.rules) for reason in reasons)
    return [word_reason(reason, Words(), view.rules) for reason in reasons]


def test_every_move_is_ranked_and_the_first_is_the_experts():
    view = dealt(east="9999m456p23s1157z9p").view(EAST)
    advice = rank_moves(view)
    assert {each.action for each in advice} == set(view.actions)
    assert [each.expected for each in advice] == sorted((e.expected for e in advice), reverse=True)
    assert advice[0].action is spurv.bots.load("expert")(view)


def test_a_view_with_nothing_to_decide_is_refused():
    with pytest.raises(spurv.Error, match="nothing to decide"):
        rank_moves(dealt().view(SOUTH))


def test_hints_do_not_depend_on_what_the_player_cannot_see():
    hand = "23m456789p1235s47z"
    one, other = dealt(east=hand, south="23m55p ..."), dealt(east=hand, draws="1111m")
    assert rank_moves(one.view(EAST)) == rank_moves(other.view(EAST))


@pytest.mark.parametrize("book", ["classical", "national", "xmj"])
@pytest.mark.parametrize("source", ["dealt", "first discard", "discard", "wall", "loose"])
def test_a_win_is_worth_what_it_then_pays(book, source):
    ready, player = "23m456999p11155s", SOUTH
    if source == "dealt":
        game, player = dealt(east=f"1m{ready}", rules=book), EAST
    elif source == "discard":
        game, player = dealt(east="7z ...", north=ready, draws="1m", rules=book), NORTH
        play(game, east="discard 7z", south="discard 1m")
    else:
        draws = {"wall": "1m", "loose": "1f1m"}.get(source, "")
        game = dealt(east="1m7z ...", south=ready, draws=draws, loose="1m", rules=book)
        play(game, east="discard 1m" if source == "first discard" else "discard 7z")
    expected = advice_on(game.view(player), "win").expected
    game.act(player, "win")
    let_pass(game)
    assert expected == game.result.net[player] > 0


def test_reasons_count_the_tiles_that_help():
    view = dealt(east="23m456789p12355s4z").view(EAST)
    assert "you are ready, with 8 tiles left to win on (14m)" in said(view, "discard 4z")
    assert said(view, "discard 1s")[:2] == [
        "leaves you not ready, though you could be",
        "keeps 15 tiles that make you ready",
    ]


def test_of_two_waits_with_as_many_tiles_it_takes_the_one_that_rivals_do_not_keep():
    view = imagined_view(Hand.parse("123789m123789p5s4z"), Rules.load(), seat="S", tiles_left=60)
    assert str(rank_moves(view)[0].action) == "discard 5s"
    assert "less likely to keep these tiles" in said(view, "discard 5s")[1]
    assert not any("less likely" in reason for reason in said(view, "discard 4z"))


def test_a_pung_of_dragons_doubles_only_where_the_rules_say_so():
    for book, doubles in ("classical", True), ("national", False):
        game = dealt(east="7z ...", west="239m4569p1258s77z", rules=book)
        play(game, east="discard 7z")
        reasons = said(game.view(WEST), "pung 7z")
        assert ("the red dragon set doubles the hand" in reasons) == doubles
        assert "the set is worth 4 points" in reasons


def test_a_rich_plan_is_named():
    reasons = said(dealt(east="2299m1188p559s334z").view(EAST), "discard 9s")
    assert any(reason.startswith("aims for seven pairs") for reason in reasons)


def facing_three_bamboo_sets(**options):
    game = dealt(
        east="129s1z ...",
        south="2589m258p456s234z",
        west="112299s45s77z6z5z1z",
        draws="1p9p1m9m1p9p3p",
        **options,
    )
    for bamboo, thrown in ("1s", "1z"), ("2s", "5z"), ("9s", "6z"):
        play(game, east=f"discard {bamboo}", west=f"pung {bamboo}")
        let_pass(game)
        play(game, west=f"discard {thrown}")
        let_pass(game)
        play(game, north=f"discard {game.view(NORTH).drawn}")
        let_pass(game)
    play(game, east=f"discard {game.view(EAST).drawn}")
    let_pass(game)
    return game.view(SOUTH)


def test_a_player_who_shows_three_bamboo_sets_is_feared():
    view = facing_three_bamboo_sets()
    assert "West shows 3 bamboo sets" in said(view, "discard 5s")
    assert advice_on(view, "discard 5s").risk > 2 * advice_on(view, "discard 2z").risk
    assert str(rank_moves(view)[0].action) != "discard 5s"


def test_where_the_giver_pays_alone_a_ready_player_gets_a_safe_tile():
    moves = rank_moves(facing_three_bamboo_sets(rules="national", announce_ready=True))
    assert moves[0].risk < 0.02 and max(move.risk for move in moves) > 0.08


def test_a_dragon_that_another_may_pung_is_named_until_too_few_are_left():
    hand, feeds = Hand.parse("239m4569p12588s17z"), "that another doubles their hand"
    for seen, named in ([], True), ([Tile.parse("7z")] * 2, False):
        reasons = said(imagined_view(hand, Rules.load(), seen=seen), "discard 7z")
        assert any(feeds in reason for reason in reasons) == named


def test_nobody_is_feared_who_would_have_had_to_call_ready():
    assert {each.risk for each in rank_moves(dealt().view(EAST))} == {0}


def test_east_has_more_at_stake():
    hand, rules = Hand.parse("23m456789p12355s9s"), Rules.load()
    east, south = (rank_moves(imagined_view(hand, rules, seat=seat))[0] for seat in "ES")
    assert east.expected > 1.2 * south.expected > 0


def test_tiles_that_are_gone_are_not_waited_for():
    hand = Hand.parse("468m456789p12355s")
    for gone, thrown in ("5m", "discard 4m"), ("7m", "discard 8m"):
        view = imagined_view(hand, Rules.load(), seen=[Tile.parse(gone)] * 4)
        assert str(rank_moves(view)[0].action) == thrown
