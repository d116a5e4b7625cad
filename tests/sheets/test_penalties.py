"""Score sheets under `german`, `british` and the options that they bring."""

import pytest

from spurv import Error, Rules
from spurv.present.appraisal import appraise
from spurv.present.sheet_views import latest_view, view_to_keep
from spurv.sheets.excerpt import Excerpt
from spurv.sheets.files.reading import read_sheet
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet
from spurv.text.words import Words

NAMES = "Anna", "Ben; Jr", "Cai > Dan", "Dan"
ENGLISH = Words("en")
KONG_HAND = {"hand": "222m333p55s67s [8888p]", "win": {"tile": "8s", "from": "wall"}}
TWOFOLD = {
    "hand": "123777s1z [8888p] (2222m)",
    "win": {"tile": "1z", "from": "loose", "twofold": True},
}


def won(player, score=40, **more):
    entries = {f"entry{each}": {"score": score if each == player else 0} for each in range(4)}
    return {"outcome": {"kind": "won", "player": player}, **entries, **more}


def false(player, *fellows):
    return {"outcome": {"kind": "false", "player": player}, "fellow_offenders": list(fellows)}


def misnamed(by, to, claim):
    return {"outcome": {"kind": "dead"}, "misnamed": [{"by": by, "to": to, "claim": claim}]}


def pad_of(rules, *hands):
    pad = Pad(Sheet.start(NAMES, rules if isinstance(rules, Rules) else Rules.load(rules)))
    for fields in hands:
        change = {"action": "add", "now": fields}
        pad.check(change)
        pad.apply(change)
    return pad


GIVER_DOUBLE = Rules.load(discard_paid_by="giver_double")
HANDS = [
    ("german", won(1, pays_for_all=2), (0, 160, -160, 0), 1),
    ("british", won(0, pays_for_all=3, entry1=None), (240, 0, 0, -240), 0),
    (GIVER_DOUBLE, won(1, giver=2), (-80, 200, -80, -40), 1),
    ("german", false(2), (300, 300, -900, 300), 0),
    ("german", false(2, 0), (-300, 300, -300, 300), 1),
    ("german", false(1, 2, 3), (300, -100, -100, -100), 0),
    ("british", false(2), (1000, 500, -2000, 500), 1),
    ("german", misnamed(0, 1, "chow"), (-50, 50, 0, 0), 0),
    ("german", misnamed(2, 1, "pung"), (0, 100, -100, 0), 0),
    ("british", misnamed(2, 0, "pung") | won(1), (-30, 160, -90, -40), 1),
]


@pytest.mark.parametrize(("rules", "hand", "net", "dealer"), HANDS)
def test_what_a_hand_costs_and_who_deals_next(rules, hand, net, dealer):
    pad = pad_of(rules, hand)
    assert (pad.hands[0].net, pad.draft.before.deal.dealer) == (net, dealer)


@pytest.mark.parametrize(("book", "ninth", "dealer"), [("german", 500, 1), ("british", 40, 0)])
def test_g4_easts_ninth_win_also_with_no_signal(book, ninth, dealer):
    pad = pad_of(book, *[won(0)] * 4, {"outcome": {"kind": "dead"}}, *[won(0)] * 4)
    for each in Excerpt(view_to_keep(pad, 2, ENGLISH)), pad:
        each.apply({"action": "add", "now": won(0)})
        assert [hand.scores[0] for hand in each.hands[-2:]] == [40, ninth]
        assert each.draft.before.deal.dealer == dealer


def test_g9_a_kong_that_nobody_has_spoken_of_is_warned_about():
    said = [{}, {"claimed_kongs": ""}, {"claimed_kongs": "8p"}]
    hands = [pad_of("german", won(1, entry1=KONG_HAND | each)).hands[0] for each in said]
    assert [len(hand.warnings) for hand in hands] == [1, 0, 0]
    assert hands[2].scores[1] == 4 * hands[1].scores[1] == 4 * hands[0].scores[1]


def test_b3_a_losers_original_call_doubles():
    entries = [{"hand": "111m", "dealt_ready": called} for called in (False, True)]
    assert [pad_of("british", won(1, entry2=it)).hands[0].scores[2] for it in entries] == [8, 16]


@pytest.mark.parametrize(
    ("rules", "hand", "code"),
    [
        ("classical", won(1, pays_for_all=2), "nobody_pays_for_all"),
        ("classical", false(1, 2), "one_false_caller"),
        ("classical", misnamed(1, 2, "chow"), "misnaming_is_free"),
        ("german", misnamed(1, 1, "chow"), "misnamed_to_self"),
        ("german", won(1, pays_for_all=1), "winner_pays_for_all"),
        ("british", won(1, entry1=KONG_HAND, pays_for_all=2), "only_giver_pays_for_all"),
        (GIVER_DOUBLE, won(1), "source_not_given"),
    ],
)
def test_what_the_rules_lack_or_need_is_refused(rules, hand, code):
    with pytest.raises(Error) as refusal:
        pad_of(rules, hand)
    assert refusal.value.code == code


@pytest.mark.parametrize("book", ["classical", "national"])
def test_the_first_books_ask_nothing_new(book):
    assert "penalties" not in latest_view(pad_of(book), 1, ENGLISH)
    fields = {"rules": book, "hand": TWOFOLD["hand"], "tile": "1z"}
    asked = appraise(fields | {"source": "loose"}, ENGLISH)["questions"]
    assert not {"twofold", "claimed_kongs"} & {question["name"] for question in asked}


def test_the_scorer_asks_for_twofold_and_claimed_kongs():
    fields = {"rules": "german", "seat": "S", "round": "E"}
    kongs = fields | {"hand": KONG_HAND["hand"], "tile": "8s", "source": "wall"}
    assert appraise(kongs, ENGLISH)["assumed"] == ["claimed_kongs"]
    assert appraise(kongs | {"claimed_kongs": ""}, ENGLISH)["assumed"] == []
    loose = fields | {"hand": TWOFOLD["hand"], "tile": "1z", "source": "loose"}
    assert "twofold" in [question["name"] for question in appraise(loose, ENGLISH)["questions"]]
    assert appraise(loose | {"twofold": True}, ENGLISH)["score"]["score"] == 500


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
@pytest.mark.parametrize("rules", ["german", "british", GIVER_DOUBLE], ids=str)
def test_a_file_brings_it_all_back(rules, write):
    tiles = [
        won(1, entry1=KONG_HAND | {"claimed_kongs": "8p"}),
        won(1, entry1=KONG_HAND | {"claimed_kongs": ""}),
        won(3, entry3=TWOFOLD),
        won(1, giver=0, entry2={"hand": "111m", "dealt_ready": True, "size": "short"}),
    ]
    run = [won(0, drawn=True)] * 9
    sheet = pad_of(rules, *run, *[hand for book, hand, *_ in HANDS if book == rules], *tiles).sheet
    assert read_sheet(write(sheet)).sheet == sheet == Sheet.from_json(sheet.to_json())


def test_a_penalty_that_cannot_be_read_is_refused_with_its_place():
    data = to_csv(pad_of("german", won(1, pays_for_all=3)).sheet)
    with pytest.raises(Error, match="cannot read") as refusal:
        read_sheet(data.replace(b"all: Dan", b"all: Eve"))
    assert refusal.value.place


def test_new_seats_take_the_penalties_along():
    pad = pad_of(
        "german", won(1, pays_for_all=2) | {"misnamed": misnamed(3, 1, "chow")["misnamed"]}
    )
    pad.apply({"action": "reseat", "seating": [0, 3, 1, 2]})
    assert latest_view(pad, 1, ENGLISH)["totals"] == (0, 210, -160, -50)
