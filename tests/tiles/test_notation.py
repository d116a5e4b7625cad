import copy
import pickle

import pytest

import spurv
from spurv import Action, Hand, Tile


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("789s3456p [888m] (4444z) 2f", "3456p789s [888m] (4444z) 2f"),
        ("3m1m2m", "123m"),
        ("123M 55P", "123m55p"),
        (" 1m, 2m,\t3m\r\n", "123m"),
        ("1, 2, 3m", "123m"),
        ("🀇🀈🀉 🀙 🀐 🀀🀁🀂🀃 🀆🀅🀄\ufe0f", "123m1p1s1234567z"),
        ("E S W N P F C", "1234567z"),
        ("123sSS", "123s22z"),
        ("1pP 1fF", "1p56z 1f"),
        ("[ccc] (EEEE) [3m 1m 2m]", "[777z] (1111z) [123m]"),
        ("\ufeff１２３ｍ", "123m"),
        ("三筒 東 中", "3p17z"),
        ("一二三萬 456万 七条八條9索 伍饼五餅５筒子", "123456m555p789s"),
        ("东风、南風 西北 白板 發財发 [红中紅中中] 幺鸡", "1s1234566z [777z]"),
        ("梅竹 春冬", "1258f"),
        ("ww [eee] WE", "1333z [111z]"),
        ("(wwww)", "(3333z)"),
        ("", ""),
    ],
)
def test_what_people_type_is_read_and_printed_one_way(typed, printed):
    assert str(Hand.parse(typed)) == printed
    assert Hand.parse(printed) == Hand.parse(typed)


def test_c1_pictures_of_flowers_and_seasons_have_their_numbers():
    plum, bamboo, chrysanthemum, orchid = "🀢🀤🀥🀣"
    pictures = [plum, bamboo, chrysanthemum, orchid, *"🀦🀧🀨🀩"]
    assert [str(Tile.parse(picture)) for picture in pictures] == [f"{n}f" for n in range(1, 9)]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("44555555m123p678s", "6 of 5m"),
        ("55m [555m]", "5 of 5m"),
        ("8z", "8z"),
        ("0m", "0m"),
        ("9f", "9f"),
        *[(other, f"{other} in") for other in ("WeWeWe", "wswsws", "wwww", "WwWw", "fe", "DrDr")],
        *[(other, "as in 3s") for other in ("B3", "1D", "S1S2S3fe", "F1 2m", "m123", "123m Ws")],
        ("①②③456s", "①"),
        ("一二三456p", "一"),
        ("1四萬", "1 in"),
        ("3東", "3 in"),
        ("777h", "777h"),
        ("11f", "1f stands more than once"),
        ("123 456p", "123 in"),
        ("[123z]", "123z"),
        ("[89m1p]", "89m1p"),
        ("[11m]", "11m"),
        ("[123f]", "123f"),
        ("[]", "no meld"),
        ("(111m)", "no concealed kong"),
        ("[111m", "lacks a closing"),
        ("111m]", "out of place"),
        ("[111m] [222m] [333m] [444m] [555m]", "5 melds"),
        ("1m\x1b", r"\x1b"),
        pytest.param("1m" * 10_000, "too long", id="long"),
    ],
)
def test_faults_5_and_20_the_impossible_is_refused_by_name(typed, named):
    with pytest.raises(spurv.NotationError) as refusal:
        Hand.parse(typed)
    assert named in str(refusal.value)


@pytest.mark.parametrize("orchid_and_summer", ["🀣🀧", "蘭夏", "兰 6f"])
def test_a_flower_has_the_number_that_the_rulebook_gives_it(orchid_and_summer):
    assert spurv.score(orchid_and_summer, "S", rules="xmj").total == 16
    assert spurv.score(orchid_and_summer, "S", rules="classical").total == 8


def test_a_hand_has_its_parts_and_gives_new_hands():
    hand = Hand.parse("3p1m (4444z) 2f")
    assert [*map(str, hand.concealed + hand.melds + hand.bonus)] == ["1m", "3p", "(4444z)", "2f"]
    assert (hand.size, str(hand.plus("2m").minus("3p"))) == (5, "12m (4444z) 2f")
    assert str(hand) == "1m3p (4444z) 2f"
    for impossible in lambda: hand.plus("4z"), lambda: hand.minus("4z"):
        with pytest.raises(spurv.Error, match="4z"):
            impossible()


def test_the_order_of_melds_makes_no_other_hand():
    assert len({Hand.parse("[111m] [222p]"), Hand.parse("[222p] [111m]")}) == 1
    assert Hand.parse("[1111m]") != Hand.parse("(1111m)")


def test_there_is_one_of_each_tile_meld_and_action():
    for one in Tile.parse("E"), Hand.parse("[123m]").melds[0], Action.parse("Chow 5p 4p 3p"):
        assert pickle.loads(pickle.dumps(one)) is copy.deepcopy(one) is one
    assert Action.parse("kong WWWW") is Action.parse("kong 3z")


@pytest.mark.parametrize("typed", ["", "discard", "discard 1f", "chow 135p", "pung 12m", "win 1m"])
def test_a_malformed_action_is_no_action(typed):
    with pytest.raises(spurv.NotationError):
        Action.parse(typed)
