import csv
import io

import openpyxl

from spurv.present.clubs import files
from spurv.present.clubs.evenings import evening_view
from spurv.present.clubs.history import member_view, records_view
from spurv.text.words import Words
from tests.clubs.organising import Organiser, refusal
from tests.sheets.pads import C28, C29, DEAD, do, won


def ranked_by(organiser, **ranking):
    organiser.do("edit_season", season=organiser.club.season().id, ranking=ranking)
    return organiser.standings(ranking.get("by", "total"))


def test_by_total_by_mean_and_with_a_minimum_of_games():
    organiser = Organiser()
    organiser.played([1, 2, 3], (20, -10, -10), (20, -10, -10))
    organiser.played([4, 2, 3], (30, -30, 0))
    assert ranked_by(organiser)[:2] == [(1, "Aino", 40), (2, "Dag", 30)]
    assert ranked_by(organiser, by="mean")[:2] == [(1, "Dag", 30), (2, "Aino", 20)]
    assert ranked_by(organiser, least_games=2) == [
        (1, "Cleo", -20),
        (2, "Bjørn", -50),
        (None, "Aino", 40),
        (None, "Dag", 30),
    ]


def test_equal_totals_share_the_points_of_their_places_and_three_have_a_middle_one():
    organiser = Organiser()
    organiser.played([1, 2, 3, 4], (5, 5, 5, -15))
    organiser.played([5, 6, 7], (9, 0, -9))
    assert ranked_by(organiser, by="points") == [
        (1, "Eeva", 4),
        *((2, name, 7 / 3) for name in ("Aino", "Bjørn", "Cleo")),
        (5, "Finn", 1.5),
        (6, "Dag", 0),
        (6, "Gro", 0),
    ]
    assert ranked_by(organiser, by="points", tie_breaks=["total"])[5:] == [
        (6, "Gro", 0),
        (7, "Dag", 0),
    ]
    assert refusal(ranked_by, organiser, points=[0, 1, 2, 4]) == "bad_place_points"


def test_each_game_on_a_sheet_has_its_own_places():
    organiser = Organiser(hands=1)
    sheet = organiser.played([1, 2, 3, 4])
    for fields in C28, won(0, 20, 0, 2, 4):
        organiser.enter(sheet, fields)
    assert member_view(organiser.club, 1, None)["places"] == [1, 0, 0, 1]


def test_a_table_that_has_entered_nothing_is_not_yet_in_and_no_game():
    organiser = Organiser()
    sheet = organiser.played([1, 2, 3, 4])
    do(organiser.pads[sheet], "write", hand="1", were={}, now=C28)
    organiser.report(sheet)
    (table,) = evening_view(organiser.club, 1, False, 0)["rounds"][0]["tables"]
    assert (table["hands"], table["players"][0]["total"], organiser.standings()) == (0, None, [])
    assert refusal(organiser.close, sheet) == "nothing_to_close"


def test_scores_stay_with_their_members_through_new_seats_and_new_names():
    organiser = Organiser()
    pad = organiser.pads[sheet := organiser.played([1, 2, 3, 4])]
    organiser.enter(sheet, C28)
    do(pad, "reseat", old_seating=[0, 1, 2, 3], seating=[2, 3, 0, 1])
    do(pad, "rename", old_names=pad.names, names=pad.names[::-1])
    organiser.report(sheet)
    assert organiser.standings() == [
        (1, "Cleo", 252),
        (2, "Bjørn", -56),
        (3, "Aino", -86),
        (4, "Dag", -110),
    ]
    assert organiser.standings("wins")[0] == (1, "Cleo", 1)


def test_a_closed_sheet_counts_as_it_was_and_says_when_it_has_changed():
    organiser = Organiser()
    sheet = organiser.played([1, 2, 3], (2, -1, -1))
    organiser.close(sheet)
    organiser.enter(sheet, {"net": [10, -5, -5]})
    (table,) = evening_view(organiser.club, 1, False, 0)["rounds"][0]["tables"]
    assert table["since_closing"] == {"hands": 2, "totals": (12, -6, -6)}
    assert organiser.standings()[0] == (1, "Aino", 2)
    organiser.close(sheet)
    assert organiser.standings()[0] == (1, "Aino", 12)
    organiser.undo()
    assert organiser.standings()[0] == (1, "Aino", 2)
    organiser.do("reopen", sheet=sheet)
    assert organiser.standings()[0] == (1, "Aino", 12)


def test_a_new_season_starts_from_nothing_and_an_evening_can_be_moved_to_it():
    organiser = Organiser()
    organiser.played([1, 2, 3], (2, -1, -1))
    first = organiser.standings()
    organiser.do("start_season", name="Spring")
    assert (organiser.standings(), organiser.standings(season=1)) == ([], first)
    organiser.do("edit_evening", evening=1, season=2)
    assert (organiser.standings(), organiser.standings(season=1)) == (first, [])


def test_a_penalty_needs_a_reason_and_comes_off_the_total_or_the_points():
    organiser = Organiser()
    organiser.played([1, 2, 3], (20, 0, -20))
    penalty = {"evening": 1, "member": 1, "total": 25, "points": 1}
    assert refusal(organiser.do, "penalise", **penalty, reason=" ") == "club_text_missing"
    organiser.do("penalise", **penalty, reason="Late")
    assert organiser.standings()[1] == (2, "Aino", -5)
    assert organiser.standings("points")[1] == (2, "Aino", 3)
    organiser.do("lift_penalty", penalty=1)
    assert organiser.standings()[0] == (1, "Aino", 20)


def test_the_records_have_the_best_hands_tiles_and_the_chart_a_point_an_evening():
    organiser = Organiser()
    sheet = organiser.played([1, 2, 3, 4])
    for fields in won(1, 0, 22, 0, 0), DEAD, won(3, 0, 0, 0, C29):
        organiser.enter(sheet, fields)
    organiser.played([4, 5, 6], (1000, -400, -600))
    view = records_view(organiser.club, None, None)
    assert [(each["name"], each["number"], each["tiles"]) for each in view["best_hands"]] == [
        ("Dag", 3, "3456p789s [888m] [444z] 3p"),
        ("Bjørn", 1, ""),
    ]
    assert view["best_games"][0]["total"] == 1000
    first, second = (row[0] for row in view["chart"]["after_each_evening"])
    assert (view["chart"]["names"][0], second - first) == ("Dag", 1000)


def test_a_members_chart_has_merged_results_and_penalties_and_skips_empty_evenings():
    organiser = Organiser()
    organiser.played([1, 2, 3], (20, 0, -20))
    organiser.by_hand(organiser.evening(), [1, 2, 3])
    organiser.played([4, 5, 6], (7, 0, -7))
    organiser.played([7, 8, 9], (1, 0, -1))
    organiser.do("penalise", evening=organiser.evening(), member=4, total=5, reason="Late")
    organiser.played([1, 2, 3], (99, 0, -99), evening=organiser.evening(in_season=False))
    organiser.do("merge", member=4, into=1)
    view = member_view(organiser.club, 1, None)
    assert view["chart"]["after_each_evening"] == [[20], [27], [27], [22]]
    assert [each["total"] for each in view["sheets"]] == [99, 7, 20]


def test_exports_hold_numbers_as_numbers_and_never_a_formula():
    organiser = Organiser()
    organiser.do("edit_member", member=1, name="=1+1")
    organiser.played([1, 2, 3], (-5, 5, 0), (0, 0, 0), evening=organiser.evening(name="@x"))
    organiser.do("penalise", evening=1, member=2, total=1, reason="+cmd")
    parts = files.season_parts(organiser.club, None, None, Words())

    def as_csv(part, delimiter="comma"):
        text = files.as_csv(parts[part], delimiter).decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text), delimiter="," if delimiter == "comma" else ";"))

    assert as_csv("standings")[3][:4] == ["3", "'=1+1", "-5", "-2.5"]
    assert as_csv("standings", "semicolon")[3][3] == "-2,5"
    assert (as_csv("results")[1][1], as_csv("penalties")[1][4]) == ("'@x", "'+cmd")
    book = openpyxl.load_workbook(io.BytesIO(files.as_xlsx(parts, "en")))
    assert book.sheetnames == ["Standings", "Results", "Penalties"]
    assert [cell.value for cell in book["Standings"][4]][:4] == [3, "=1+1", -5, -2.5]
    assert "f" not in {cell.data_type for tab in book for row in tab for cell in row}
