"""Files that read without a fault, and yet would give another total than their keeper's."""

from datetime import datetime

import pytest

from spurv.sheets.files.report import report
from spurv.text.words import Words
from tests.sheets.test_file_layouts import (
    GIVEN_TOTALS,
    NAMES,
    NETS,
    ONE,
    RUNNING,
    THREE,
    TOTALS,
    TWO,
    account_of,
    rows,
    totals,
    warnings,
)
from tests.sheets.test_sheet_files import workbook


def questions(text):
    return [question.code for question in account_of(text).questions]


def dated(*dates):
    lines = map(",".join, zip(dates, [ONE, TWO, THREE], strict=True))
    return "\n".join([f"Date,winner,{NAMES}", *lines]).encode()


@pytest.mark.parametrize("labels", ["Hand 1 2 3", "Date 9.1.2026 9.1.2026 9.1.2026"])
def test_sums_among_net_results_are_not_paid_again_whatever_they_are_called(labels):
    title, one, two, three = labels.split()
    text = rows(f"{title},{NAMES}", [one, two, "At tea", three], [*NETS[:2], RUNNING[1], NETS[2]])
    assert (totals(text), warnings(text)) == (TOTALS, ["read_as_net", "taken_for_totals"])


@pytest.mark.parametrize(("role", "amounts"), [("net", NETS), ("running", RUNNING)])
def test_money_under_the_hands_is_asked_about(role, amounts):
    text = rows(f"Hand,{NAMES}", ["1", "2", "3", "Euros"], [*amounts, "31,-37,-3,9"])
    columns = [f"B={role}"]
    assert [each.code for each in account_of(text, columns=columns).questions] == [
        "payment_or_totals"
    ]
    assert totals(text, columns=columns, rows=["5=ignore"]) == TOTALS


def test_a_keepers_own_payments_for_a_hand_are_not_added_to_ours():
    text = f"Hand,winner,{NAMES}/1,{ONE}/1,,{NETS[0]}/2,{TWO}/2,,480,-270,-122,-88/3,{THREE}"
    assert questions(text) == ["payment_or_totals"]
    assert totals(text, rows=["5=ignore"]) == TOTALS


@pytest.mark.parametrize(
    "dates",
    [
        ("20:40", "20:20", "9:55"),
        ("1:10 PM", "12:40 PM", "11:50 AM"),
        ("2026-01-09 20:40", "2026-01-09 20:20", "2026-01-02 21:00"),
        ("2.2.2026", "30.1.2026", "30.1.2026"),
        ("2/2/26", "1/30/26", "1/30/26"),
    ],
)
def test_hands_with_the_newest_first_are_asked_about(dates):
    assert questions(dated(*dates)) == ["newest_first"]
    assert report(account_of(dated(*dates)), Words("en"))["columns"][0]["asked"]
    assert totals(dated(*dates), columns=["A=note"]) == totals(dated(*dates[::-1])) == TOTALS


def test_a_workbooks_own_times_tell_the_order_too():
    hands = [[datetime(2026, 1, 9, hour), *ONE.split(",")] for hour in (21, 20, 19)]
    assert questions(workbook(["Time", "winner", *NAMES.split(",")], *hands)) == ["newest_first"]


@pytest.mark.parametrize("dates", [("23:30", "23:50", "0:10"), ("9.1.2026", "", "9.1.2026")])
def test_one_evening_raises_no_doubt(dates):
    assert (totals(dated(*dates)), warnings(dated(*dates))) == (TOTALS, [])


def test_a_game_that_goes_on_over_two_evenings_is_said_to():
    assert warnings(dated("2.1.2026", "2.1.2026", "9.1.2026")) == ["game_goes_on"]


def test_columns_by_wind_are_said_to_be_people_once_the_winds_have_moved():
    header = "winner,East,South,West,North"
    assert warnings(f"{header}/East,42,10,18,28/West,18,28,42,10") == []
    assert warnings(f"{header}/West,18,28,42,10/East,42,10,18,28") == ["named_by_winds"]


@pytest.mark.parametrize("word", ["all", "kaikki", "alle"])
def test_everybody_pays_a_drawn_tile(word):
    text = f"winner,payer,points/Cai,Anna,12/Anna,Ben,6/Ben,{word},4/Dan,{word},2"
    assert totals(text, "national") == GIVEN_TOTALS
