"""A club's own hands: writing them, scoring them, and carrying them about."""

import pickle
import re

import pytest

import spurv
from spurv import Hand, Rules, Win
from spurv.analysis.near_misses import near_misses
from spurv.rules.link import borrowed_hands, link_of_rules, rules_from_link
from spurv.sheets.files.cells import rules_in, stamp_text
from spurv.text.words import Words
from tests.helpers import ROOT

BOOKLET = re.search("```toml\n(.*?)```", (ROOT / "docs/special-hands.md").read_text(), re.DOTALL)[1]
CLUB = Rules.from_toml(BOOKLET)


def scored(hand, tile=None, rules=CLUB):
    score = spurv.score(hand, "S", "S", tile and Win(tile, "discard"), rules)
    return score.total, score.lines[-1].pattern


def test_seven_pairs_from_two_suits():
    assert scored("114477m225588p9m", "9m") == (500, "Seven pairs from two suits")
    assert scored("114477m225588p9m") == (200, "Seven pairs from two suits")
    assert scored("114477m225588p9s", "9s") == (250, "seven_pairs_claimed")


def test_seven_pairs_of_one_suit_in_a_row():
    assert scored("3344556677889s", "9s") == (500, "Seven pairs in a row")
    assert scored("1133445566779s", "9s")[0] == 250


def test_a_run_with_a_pung_and_a_pair_of_honours():
    assert scored("12378p55z [456p] [4444z]", "9p") == (250, "Run, pung and pair")
    assert scored("12378p55s [456p] [444z]", "9p")[0] == 24


def test_a_pung_of_one_number_in_each_suit_is_one_double():
    assert scored("444m444p23s99m [444s]", "1s") == (60, "A pung in each suit")
    assert scored("444m555p23s99m [444s]", "1s")[0] == 30


def test_a_hand_wins_with_the_chows_that_it_is_written_with():
    few = CLUB.replace(most_chows=1)
    assert scored("12345678p55z444z", "9p", few)[0] == 250
    assert spurv.waits("12345678p55s444z", few) == ()


def test_a_near_miss_names_the_tile_that_was_lacking():
    misses = near_misses(Hand.parse("12345667p55z444z"), "S", "S", Win("8p", "wall"), CLUB)
    assert [str(it.tiles[0]) for it in misses if it.pattern == "Run, pung and pair"] == ["9p"]


def test_a_name_stays_whole_wherever_rules_go():
    name = 'Åse\'s “Big”, =1+1 <b>[red] {0} # 100% "x"'
    rules = CLUB.replace(**{"special.three_alike.name": name})
    assert rules_from_link(link_of_rules(rules)) == rules_in(stamp_text(rules)) == rules
    assert Rules.from_json(rules.to_json()) == pickle.loads(pickle.dumps(rules)) == rules
    assert Rules.from_toml(rules.to_toml()) == rules
    assert Words("fi").pattern(scored("444m444p23s99m [444s]", "1s", rules)[1]) == name


def test_a_rulebooks_hand_can_be_changed_or_taken_away():
    knitting = "1224689m122468p"
    halved = Rules.load("british", **{"special.knitting.limit_percent": 25})
    assert scored(knitting, "9p", halved) == (250, "knitting")
    gone = Rules.from_toml('extends = "british"\n[special.knitting]\ntiles = "none"')
    assert spurv.waits(knitting, gone) == () and rules_from_link(link_of_rules(gone)) == gone


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('tiles = "123456789a ESWN"', "special_size"),
        ('tiles = "11111a 234a 567a 999a"', "special_fifth_copy"),
        ('tiles = "4 pungs of dragons, pair"', "special_impossible"),
        ('tiles = "chow of honours, 3 pungs, pair"', "special_impossible"),
        ('tiles = "4 kongs, pair"', "special_kong_without_melds"),
        ('tiles = "14 tiles"', "special_too_broad"),
        (
            f'tiles = "{"111a in any number, " * 2}{"111b in any number, " * 2}EE"',
            "special_too_many_layouts",
        ),
        (
            'tiles = "7 different tiles of majors, 7 different tiles of majors"',
            "special_too_tangled",
        ),
        ('tiles = "7 pears"', "special_unreadable"),
        ('tiles = "7 pairs of fruit"', "special_unknown_sort"),
        ('tiles = "7 x EE in any number"', "special_no_numbers"),
        ("tiles = 14", "not_a_text"),
        ('name = "\\u001b[2J"', "not_a_text"),
        ("fishing = 40", "special_field"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(line, code):
    with pytest.raises(spurv.Error) as refusal:
        Rules.from_toml(f'limit = 1000\n[special.ours]\nmelds = "none"\n{line}\n')
    assert refusal.value.code == code and str(refusal.value).startswith("line 4: ")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[special.ours]\ndoubles = 1", "special_lacks_tiles"),
        ('[special.ours]\ntiles = "7 pairs"', "special_lacks_melds"),
    ],
)
def test_what_is_left_out_is_asked_for(text, code):
    with pytest.raises(spurv.Error) as refusal:
        Rules.from_toml(text)
    assert refusal.value.code == code and refusal.value.place == {"line": 1}


@pytest.mark.parametrize(
    ("count", "tiles", "code"),
    [(201, "1123456789a ESWN", "too_many_specials"), (6, "7 pairs", "specials_too_broad")],
)
def test_a_booklet_has_limits(count, tiles, code):
    hands = {f"hand_{number}": {"tiles": tiles, "melds": "none"} for number in range(count)}
    with pytest.raises(spurv.Error) as refusal:
        Rules.load("national", special=hands)
    assert refusal.value.code == code


def test_a_spare_comma_in_the_tiles_is_passed_over():
    fields = {"tiles": "123456789a,, EEE, PP,", "melds": "any", "limit_percent": 50}
    rules = Rules.load(special={"run": fields})
    assert scored("123456789p111z5z", "5z", rules) == (250, "run")


@pytest.mark.parametrize("book", ["classical", "national", "xmj", "german", "british"])
def test_every_changed_british_hand_stands_under_another_book(book):
    keys = {name.split(".")[1] for name in Rules.load("british").settings if "special." in name}
    for change in {"limit_percent": 60}, {"fishing_percent": 0}, {"tiles": "none"}:
        rules = Rules.load("british", special=dict.fromkeys(keys, change))
        link = link_of_rules(rules).replace("british", book, 1)
        moved = rules_from_link(f"{link},{borrowed_hands(rules, book)}")
        if "limit_percent" in change:
            share = (moved.limit or 500) * 60 // 100
            assert scored("1245789m124578s", "9s", moved) == (share, "knitting")
