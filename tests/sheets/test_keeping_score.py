import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spurv
from spurv.sheets.files.reading import read_sheet
from spurv.sheets.files.writing import to_csv
from spurv.sheets.merging import Clash
from spurv.sheets.tally import games_of
from tests.helpers import ROOT
from tests.sheets.pads import C28, C29, DEAD, NAMES, add, do, false_call, pad_of, totals, undo, won


def codes(errors):
    return [error.code for error in errors]


def test_the_books_example_and_its_correction():
    pad = pad_of(C28)
    assert totals(pad) == (-88, -4, 168, -76)
    do(pad, "write", hand="1", were={"entry3": {"score": 10}}, now={"entry3": {"score": 30}})
    assert totals(pad) == (-128, -24, 168, -16)
    undo(pad)
    assert totals(pad) == (-88, -4, 168, -76)


def test_a_false_mah_jong_balances_and_passes_the_winds_unless_east_called_it():
    assert totals(pad_of(false_call(1))) == (1000, -2000, 500, 500)
    assert pad_of(false_call(1)).draft.before.deal.dealer == 1
    assert pad_of(false_call(0)).draft.before.deal.dealer == 0


def test_a_dead_hand_scores_nothing_and_only_the_national_deal_passes():
    pad = pad_of(C28 | DEAD)
    assert (totals(pad), pad.draft.before.deal.dealer) == ((0, 0, 0, 0), 0)
    assert pad_of(DEAD, rules="national").draft.before.deal.dealer == 1


def test_a_long_hand_scores_nothing_and_a_short_one_keeps_its_score():
    pad = pad_of(won(2, {"score": 18, "size": "long"}, {"score": 28, "size": "short"}, 42, 10))
    assert totals(pad) == totals(pad_of(won(2, 0, 28, 42, 10)))


def test_tiles_are_scored_again_for_their_new_winds():
    pad = pad_of(won(3, 0, 0, 0, C29))
    assert pad.hands[0].scores[3] == 52  # North holds the pung of North
    do(pad, "insert", hand="1", now=C28)
    assert pad.hands[1].scores[3] == 26
    undo(pad)
    assert pad.hands[0].scores[3] == 52


def test_a_harmony_that_a_correction_unseats_is_scored_without_it():
    win = {"tile": "5s", "from": "wall", "heavenly": True}
    pad = pad_of(won(0, {"hand": "123m456p123789s5s", "win": win}, 0, 0, 0))
    assert pad.hands[0].scores[0] == 500
    do(pad, "insert", hand="1", now=C28)
    plain = spurv.score("123m456p123789s5s", "N", "E", spurv.Win("5s", "wall"))
    assert pad.hands[1].scores[0] == plain.total < 500
    assert codes(pad.hands[1].warnings) == ["harmony_lost"]


@pytest.mark.parametrize(
    ("loser", "noticed"),
    [("8m 33p", None), ("88m", "5 of 8m"), ("[333p]", "5 of 3p"), ("2f", "2 of 2f")],
)
def test_a_fifth_copy_across_the_hands_is_noticed(loser, noticed):
    (hand,) = pad_of(won(2, {"hand": loser}, {"hand": "2f"}, C29, 0)).hands
    assert [str(each).partition(" in ")[0] for each in hand.warnings] == [noticed] * bool(noticed)


@pytest.mark.parametrize(
    ("fields", "rules", "code"),
    [
        (won(2, 18, None, 42, 10), "classical", "no_score_yet"),
        (C28 | {"outcome": None}, "classical", "no_outcome"),
        (C28 | {"giver": 2}, "classical", "giver_is_winner"),
        (won(0, {"score": 42, "size": "short"}, 0, 0, 0), "classical", "wrong_size_wins"),
        (won(0, 42, C29, 0, 0), "classical", "loser_with_win"),
        (won(0, {"hand": "777z"}, 0, 0, 0), "classical", "winner_without_win"),
        (won(0, C29), "national", "giver_missing"),
        (won(4, 0, 0, 0, 0), "classical", "no_such_player"),
        (C28 | {"note": "x" * 1001}, "classical", "note_too_long"),
    ],
)
def test_a_hand_that_cannot_be_settled_is_not_saved(fields, rules, code):
    pad = pad_of(rules=rules)
    with pytest.raises(spurv.Error) as refusal:
        add(pad, fields)
    assert (refusal.value.code, pad.hands) == (code, [])


@pytest.mark.parametrize(
    "names", [["A"], list("ABCDE"), ["A", " a "], ["A", "-"], ["A", "B\x1b"], ["A", "B" * 41]]
)
def test_names_are_checked(names):
    with pytest.raises(spurv.Error):
        pad_of(names=names)


def test_a_hand_past_the_end_starts_a_new_game_from_the_first_east():
    pad = pad_of(won(1, 0, 20), won(0, 30, 0), won(0, 40, 0), names=NAMES[:2], rounds=1)
    assert games_of(pad.hands) == [(2, (20, -20), True), (1, (80, -80), False)]
    assert totals(pad) == (100, -100)


def test_two_who_change_one_entry_clash_and_two_entries_do_not():
    pad = pad_of()
    do(pad, "write", hand="1", were={}, now={"entry0": {"score": 18}})
    do(pad, "write", hand="1", were={}, now={"entry1": {"score": 28}})
    do(pad, "write", hand="1", were={}, now={"entry1": {"score": 28}})
    with pytest.raises(Clash):
        do(pad, "write", hand="1", were={}, now={"entry1": {"score": 30}})
    assert pad.draft.scores == (18, 28, None, None)


def test_a_late_change_finds_its_own_hand_or_clashes():
    pad = pad_of(DEAD, C28)
    do(pad, "save", hand="2")
    do(pad, "remove", hand="1", were=DEAD)
    do(pad, "write", hand="2", were={}, now={"note": "late"})
    assert [row.note for row in pad.sheet.rows] == ["late"]
    late = [
        ("write", {"hand": "1", "were": {}, "now": {"note": "gone"}}),
        ("remove", {"hand": "2", "were": C28 | {"note": ""}}),
        ("undo", {"number": pad.steps[0].number}),
        ("save", {"hand": "4"}),
    ]
    for action, change in late:
        with pytest.raises(Clash):
            do(pad, action, **change)


def test_undoing_a_save_opens_the_hand_again():
    pad = pad_of(C28)
    undo(pad)
    assert (pad.hands, pad.draft_id, pad.draft.scores) == ([], "1", (18, 28, 42, 10))


@st.composite
def hands(draw):
    player, kind = draw(st.integers(0, 3)), draw(st.integers(0, 5))
    if kind < 2:
        return [DEAD, false_call(player)][kind]
    tiles = [{"hand": "111z 15f"}, {"hand": "22z [333z]", "size": "short"}, {"size": "long"}]
    entries = [draw(st.integers(0, 600) | st.sampled_from(tiles)) for _ in NAMES]
    entries[player] = draw(st.integers(0, 600) | st.just(C29))
    return won(player, *entries, giver=(player + draw(st.integers(1, 3))) % 4)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([{"rounds": 1}, {"rules": "national", "hands": 3}, {"rules": "xmj"}]),
    st.lists(
        st.tuples(
            st.sampled_from(["add", "add", "correct", "insert", "remove", "undo"]),
            st.integers(0, 100),
            hands(),
        ),
        min_size=8,
        max_size=25,
    ),
)
def test_any_series_of_corrections_is_the_final_hands_entered_afresh(rules, series):
    pad, final, earlier = pad_of(**rules), [], []
    blank = pad.draft.row.to_json()
    for action, place, fields in series:
        if action == "undo":
            if earlier:
                undo(pad)
                final = earlier.pop()
            continue
        before, at = list(final), place % max(1, len(final))
        if action == "add" or not final:
            do(pad, "write", hand=pad.draft_id, were=pad.draft.row.to_json(), now=blank | fields)
            do(pad, "save", hand=pad.draft_id)
            final.append(fields)
        elif action == "correct":
            do(pad, "write", hand=pad.ids[at], were=final[at], now=blank | fields)
            final[at] = fields
        elif action == "insert":
            do(pad, "insert", hand=pad.ids[at], now=fields)
            final.insert(at, fields)
        else:
            do(pad, "remove", hand=pad.ids[at], were=final[at])
            del final[at]
        earlier += [before] * (before != final)
        assert sum(totals(pad)) == 0

    def facts(hands):
        return [
            (hand.row.without_leftovers(), hand.scores, hand.debts, hand.after.totals)
            for hand in hands
        ]

    afresh = pad_of(*final, **rules)
    assert facts(pad.hands) == facts(afresh.hands) == facts(read_sheet(to_csv(pad.sheet)).hands)
    assert games_of(pad.hands) == games_of(afresh.hands)


@pytest.mark.parametrize(
    "rules",
    [
        spurv.Rules.load("national", hands=6),
        *(spurv.Rules.load(players=n, hands=6) for n in (2, 3, 4)),
    ],
    ids=["national", "two", "three", "four"],
)
def test_a_sheet_of_the_tiles_of_a_game_has_that_games_totals(rules):
    game, bot = spurv.Game(rules, seed=3), spurv.bots.load("steady", seed=3)
    pad = pad_of(names=NAMES[: rules.players], rules=rules.name, hands=6)
    while not game.over:
        game.deal()
        while game.to_act:
            game.act(game.to_act[0], bot(game.view(game.to_act[0])))
        result = game.result
        entries = [{"hand": str(hand)} for hand in result.hands]
        if result.winner is None:
            add(pad, DEAD)
        else:
            entries[result.winner]["win"] = result.win.to_json()
            add(pad, won(result.winner, *entries, giver=result.giver))
    assert games_of(pad.hands) == [(6, game.totals, True)]
    assert any(game.totals)
    assert not any(hand.warnings for hand in pad.hands)


def test_a_row_of_net_amounts_counts_and_moves_the_winds_only_by_its_outcome():
    penalty = {"net": [-30, 10, 10, 10]}
    pad = pad_of(penalty, rules="national")
    assert (totals(pad), pad.draft.before.deal.dealer) == ((-30, 10, 10, 10), 0)
    add(pad, penalty | won(1))
    assert (totals(pad), pad.draft.before.deal.dealer) == ((-60, 20, 20, 20), 1)
    with pytest.raises(spurv.Error, match="add up to 1"):
        add(pad, {"net": [1, 0, 0, 0]})


def test_a_whole_hand_is_not_saved_until_the_source_of_its_winning_tile_is_told():
    pad = pad_of(rules="national")
    for action in "fill", "add":
        with pytest.raises(spurv.Error, match="where the winning tile came from"):
            do(pad, action, hand="1", were={}, now=won(1, None, 22), save=True)
    do(pad, "fill", hand="1", were={}, now=won(1, None, 22, drawn=True), save=True)
    tiles = {"hand": "23m55p789s [999p] [6666z] 2f", "win": {"tile": "4m", "from": "wall"}}
    do(pad, "fill", hand="2", were={}, now=won(1, None, tiles), save=True)
    assert [hand.net for hand in pad.hands] == [(-22, 66, -22, -22)] * 2


def test_all_that_is_undone_can_be_redone_until_something_else_changes():
    pad = pad_of(C28, DEAD)
    do(pad, "correct", hand="1", were=C28, now=false_call(1))
    do(pad, "add", now=C28)
    do(pad, "remove", hand="2", were=DEAD)
    before = pad.sheet, pad.ids.copy(), pad.draft_id
    while pad.steps:
        undo(pad)
    assert pad.sheet.rows == ()
    while pad.undone:
        do(pad, "redo", number=pad.undone[-1].number)
    assert (pad.sheet, pad.ids, pad.draft_id) == before

    pad = pad_of(C28)
    undo(pad)
    number = pad.undone[-1].number
    do(pad, "fill", hand="1", were=C28, now=C28 | {"note": "typed since"})
    with pytest.raises(Clash):
        do(pad, "redo", number=number)


def test_in_new_seats_everybody_keeps_their_scores_and_a_late_change_its_player():
    pad = pad_of(won(2, 18, 28, 42, 10, giver=0))
    do(pad, "reseat", old_seating=[0, 1, 2, 3], seating=[1, 2, 3, 0])
    do(pad, "write", hand="1", were={"entry3": {"score": 10}}, now={"entry3": {"score": 30}})
    right = pad_of(won(1, 28, 42, 30, 18, giver=3), names=(*NAMES[1:], NAMES[0]))
    assert (pad.sheet, totals(pad)) == (right.sheet, totals(right))
    with pytest.raises(spurv.Error, match="one seat"):
        do(pad, "reseat", old_seating=[1, 2, 3, 0], seating=[0, 0, 1, 2])


@pytest.mark.parametrize(
    ("version", "standing"),
    [
        (1, {"Åsa": -128, "Two": -24, "Three": 168, "Four": -16}),
        (2, {"Three": 262, "Four": -100, "One": -116, "Two": -46}),
    ],
)
def test_stored_changes_give_the_same_sheet(version, standing):
    pad = pad_of()
    for line in (ROOT / f"tests/samples/sheet-changes-v{version}.jsonl").read_text().splitlines():
        do(pad, **json.loads(line))
    assert list(zip(pad.sheet.names, totals(pad), strict=True)) == list(standing.items())


def test_pictures_of_flowers_are_numbered_as_the_sheets_rulebook_does():
    pad = pad_of(won(0, 20, {"hand": "🀣🀧"}, 0, 0), rules="xmj")
    assert pad.hands[0].scores[1] == 16
