"""Which questions can change a hand's score."""

import random
from itertools import product

import pytest

import spurv
from spurv import Hand, Rules, Win
from spurv.analysis.questions import Situation, ask, scored_waits, ways_to_win, winning_tile_matters
from spurv.scoring.win import FLAGS, SOURCES
from spurv.tiles.tile import Tile

CLASSICAL, NATIONAL, XMJ = map(Rules.load, ("classical", "national", "xmj"))
MELDED, CONCEALED = "789s3456p [888m] [444z]", "12333m456p55789s"


def asked(hand, tile=None, rules=CLASSICAL, known=(), may_win=False, **answers):
    tile = tile and Tile.parse(tile)
    _, questions = ask(
        Hand.parse(hand), tile, Situation(**answers), rules, known=known, may_win=may_win
    )
    return dict(questions)


def test_winds_are_asked_only_of_a_hand_that_they_can_change():
    assert asked("[888m] 777z 1f") == {}
    assert asked("[444z]")["seat"] == {"E": 4, "S": 4, "W": 4, "N": 8}
    assert list(asked("26f")) == ["seat"]
    assert list(asked("[444z]", known=["seat"])) == ["round"]


def test_a_source_is_offered_only_if_the_tile_can_have_come_from_it():
    open_wait = "45p11789s [888m] [444z]"
    assert asked(open_wait, "3p")["source"] == {"discard": 26, "wall": 28, "robbed": 36}
    assert asked(MELDED, "6p")["source"] == {"discard": 26, "wall": 28}
    assert asked(f"{MELDED} 1f", "6p")["source"] == {"discard": 30, "wall": 32, "loose": 42}


def test_the_last_tile_is_asked_about_where_the_rulebook_pays_for_it():
    assert "last" not in asked(MELDED, "3p", source="discard")
    assert "last" in asked(MELDED, "3p", source="wall")
    assert "last" in asked(MELDED, "3p", XMJ, source="discard")


def test_the_seat_is_asked_of_a_hand_that_could_be_a_harmony():
    assert list(asked(CONCEALED, "3m")) == ["seat", "source", "dealt_ready"]
    assert "earthly" in asked(CONCEALED, "3m", seat="S")
    assert "heavenly" in asked(CONCEALED, "3m", source="wall")


def test_nothing_is_asked_of_a_limit_hand_or_in_the_simple_game():
    assert asked("19m19p19s1234566z", "7z") == {}
    assert asked(MELDED, "3p", NATIONAL) == {}


def test_a_question_that_counts_only_with_a_later_one_is_asked():
    rules = NATIONAL.replace(**{"winner.doubles.last_wall_tile": 1})
    assert list(asked(MELDED, "3p", rules)) == ["source"]
    assert list(asked(MELDED, "3p", rules, source="wall")) == ["source", "last"]


def test_an_empty_seat_is_not_offered():
    assert list(asked("[333z]", rules=CLASSICAL.replace(players=2))["seat"]) == ["E", "W"]


def test_a_contradiction_gives_way_to_the_earlier_answer():
    given = Situation("S", "W", "wall", heavenly=True, last=True)
    settled, _ = ask(Hand.parse(CONCEALED), Tile.parse("3m"), given, CLASSICAL)
    assert settled == Situation("S", "W", "wall", last=True)


def test_a_tile_that_does_not_win_is_refused():
    with pytest.raises(spurv.Error, match="waits for 3p, 6p"):
        asked(MELDED, "1m")


def test_each_wait_is_scored_as_a_discard_and_from_the_wall():
    waits = scored_waits(Hand.parse(MELDED), Situation("N", "E"), CLASSICAL)
    assert [(str(tile), *totals) for tile, *totals in waits] == [("3p", 52, 56), ("6p", 52, 56)]


def test_winds_are_asked_for_the_sake_of_a_wait():
    lone_north = "123456789m4z [888p]"
    assert asked(lone_north) == {}
    assert list(asked(lone_north, may_win=True)) == ["seat", "round"]


def test_the_winning_tile_may_lie_in_a_set_that_was_laid_down_but_not_in_a_kong():
    ways = ways_to_win(Hand.parse("55z [123m] [888p] [1111s] (2222s)"), CLASSICAL)
    assert [str(tile) for _, tile in ways] == ["5z", "1m", "2m", "3m", "8p"]
    assert str(ways[-1][0]) == "88p55z [123m] [1111s] (2222s)"


def test_the_winning_tile_is_asked_only_if_it_matters():
    whole = Hand.parse(f"{MELDED} 3p")
    assert winning_tile_matters(ways_to_win(whole, CLASSICAL), CLASSICAL)
    assert not winning_tile_matters(ways_to_win(whole, NATIONAL), NATIONAL)


def every_true_story(hand, tile, rules):
    for seat, round, source, *flags in product("ESWN", "ESWN", SOURCES, *[(False, True)] * 4):
        flags = dict(zip(FLAGS, flags, strict=True))
        try:
            total = spurv.score(hand, seat, round, Win(tile, source, **flags), rules).total
        except spurv.Error:
            continue
        yield Situation(seat, round, source, **flags)._asdict(), total


@pytest.mark.parametrize(
    "rules",
    [
        CLASSICAL,
        XMJ,
        CLASSICAL.replace(limit=40, players=3),
        NATIONAL.replace(**{"winner.points.last_discard": 6, "winner.doubles.earthly_harmony": 2}),
    ],
    ids=["classical", "xmj", "low limit", "national with extras"],
)
@pytest.mark.parametrize(
    ("hand", "tile"),
    [(CONCEALED, "3m"), (f"{MELDED} 48f", "3p"), ("46p22z [555z] [123m] (9999s)", "5p")],
)
def test_true_answers_to_what_is_asked_always_give_the_true_score(hand, tile, rules):
    hand, tile = Hand.parse(hand), Tile.parse(tile)
    for truth, total in random.Random(1).sample(list(every_true_story(hand, tile, rules)), 6):
        situation, questions = ask(hand, tile, Situation(), rules)
        for name in Situation._fields:
            offered = dict(questions).get(name, {})
            if truth[name] in offered and truth[name] != getattr(situation, name):
                answered = situation._replace(**{name: truth[name]})
                situation, questions = ask(hand, tile, answered, rules)
                assert situation.score(hand, tile, rules).total == offered[truth[name]]
        assert situation.score(hand, tile, rules).total == total, truth
