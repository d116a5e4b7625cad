import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spurv
from spurv.sheets.files.reading import read_sheet
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.sheet import Sheet
from spurv.sheets.tally import tally
from tests.helpers import ROOT, spurv_command
from tests.sheets.pads import C28, C29, DEAD, NAMES, false_call, pad_of, won

SAMPLES = ROOT / "tests" / "samples"
HEADER = "winner,One,Two,Three,Four"
CLEAN = f"{HEADER}\nThree,18,28,42,10\n-,,,,\n"
NET = {"One": -88, "Two": -4, "Three": 168, "Four": -76}


def totals(data, rules="classical", **options):
    data = data.encode() if isinstance(data, str) else data
    account = read_sheet(data, spurv.Rules.load(rules, **options))
    return dict(zip(account.names, account.hands[-1].after.totals, strict=True))


def refusal(data, rules="classical", **options):
    with pytest.raises(spurv.Error) as refused:
        totals(data, rules, **options)
    return refused.value


def workbook(*rows, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, content in (tabs or {"Sheet": rows}).items():
        tab = book.create_sheet(title)
        for row in content:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def repacked(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "sep=;\r\n" + CLEAN.replace(",", ";").replace("42", "42,0").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "Friday, the winner; buys\n\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n"),
        ' WINNER: , One ,Two\xa0, "Three",Four,,\n tHREE , 18.00 ,+28,"42,0",\'10,,\n – ,0,-,,',
        "Jako;Voittaja;One;Two;Three;Four;Antaja;Väärä;Huom.\n1;Three;18;28;42;10;One;;hyvä",
        "Hånd;Vinner;One;Two;Three;Four;Giver;Falsk;Merknad\n1.;Three;18;28;42;10;-;nei;\n2;død",
        "hand,winner,One,Two,Three,Four,FALSE\n1,Three,18,28,42,10\n2,,,,,\n3,,,,,",
        "One,Two,Three,Four,winner\n18,28,42,10,Three",
        f"{HEADER},Weather,Snacks\nThree,18,28,42,10,rain,",
        f"{HEADER},note,Extra notes,date\nThree,18,28,42,10,12,14,20260102",
        f"{HEADER},One total,Two total\nThree,18,28,42,10,-88,-4",
        f"Lap,{HEADER}\n7,Three,18,28,42,10",
        "winner,One,Two,Mood,Three,Four\nThree,18,28,fine,42,10",
        f"{HEADER}\n,East,South,West,North\nThree,18,28,42,10\n{HEADER}\n-",
        f"{HEADER},note\nThree,18,28,42,10,well, well\n,,,,,a break",
        CLEAN + "Total,-88,-4,168,-76",
        CLEAN + "Yhteensä:,18,28,42,10\nKept by One with thanks",
        CLEAN + "\n,18,28,42,10",
        CLEAN + ",−88,−4,168,−76",
        CLEAN + ",=SUM(B2:B3),=SUM(C2:C3),=SUM(D2:D3),=SUM(E2:E3)",
        f"hand,{HEADER},sum\n1,Three,18,28,42,10,98\nGrand total,,1,2,3,4,10",
    ],
)
def test_a_spreadsheets_habits_change_nothing(text):
    assert totals(text) == NET


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "cp1252", "mac-roman", "utf-16", "utf-16-le", "utf-16-be"]
)
def test_encodings(encoding):
    assert totals(CLEAN.replace("Three", "Päivi Sjöö").encode(encoding))["Päivi Sjöö"] == 168


@pytest.mark.parametrize(
    ("text", "code", "row", "column"),
    [
        (f"{HEADER}\nThree,18,28.5,42,10", "score_not_whole", 2, "C (Two)"),
        (f'{HEADER}\nThree,18,28,"1,000",10', "ambiguous_number", 2, "D (Three)"),
        (f"{HEADER}\nThree,-88,-4,168,-70", "negative_score", 2, "B (One)"),
        (f"Title\n\n{HEADER}\nThree,18,28,42,ten", "not_a_score", 4, "E (Four)"),
        (f"{HEADER}\nThree,18,28,42,1o\nOne,2,2,2,2o", "not_a_score", 2, "E (Four)"),
        (f"{HEADER}\nThree,about 18,28,42,10", "not_a_score", 2, "B (One)"),
        (f"{HEADER}\nThree,18,28,42,", "no_score_yet", 2, "E (Four)"),
        (f"{HEADER}\nThree,18,28,42,0,10", "too_many_cells", 2, "F"),
        (f"{HEADER}\nThre,18,28,42,10", "unknown_player", 2, "A (winner)"),
        (f"{HEADER}\n-,18,28,42,10", "dead_with_score", 2, "B (One)"),
        (f"{HEADER},note\nThree,18,28,42,10\n,2,4,6,30,good result", "no_winner", 3, "A (winner)"),
        (f"{HEADER},giver\nThree,18,28,42,10,Three", "giver_is_winner", 2, "F (giver)"),
        (f"{HEADER},false\nThree,18,28,42,10,Two", "winner_and_false", 2, "F (false)"),
        (f"{HEADER},Five\nThree,18,28,42,10,4", "too_many_columns", 1, "F (Five)"),
        ("winner,One,Two,one\nTwo,1,2,3", "repeated_name", 1, "D (one)"),
        ("winner,One,Two,Three,\nTwo,2,4,6,8", "player_or_not", 1, "E"),
        ("winner,One,Two,Three,Note\nTwo,2,4,6,8", "player_or_not", 1, "E (Note)"),
        (f"hand,{HEADER}\n2,One,2,2,2,2\n1,Two,2,2,2,2", "hands_out_of_order", 3, "A (hand)"),
        (f"{HEADER},tiles of One\nThree,18,28,42,10,777z", "tiles_disagree", 2, "B (One)"),
        (f"{HEADER},tiles of One\nThree,,28,42,10,8z", "no_such_tile", 2, "F (tiles of One)"),
        (f"{HEADER},tiles of Uno\nThree,8,28,42,10,777z", "tiles_of_nobody", 1, "F (tiles of Uno)"),
        (f"{HEADER},spurv 2 classical\n-", "newer_version", 1, "F (spurv 2 classical)"),
        (f'{HEADER},note\nOne,2,2,2,2,"oh\nTwo,2,2,2,2,', "unclosed_quote", 2, None),
        (f"{HEADER},spurv ² xmj\n-", "newer_version", 1, "F (spurv ² xmj)"),
        ("", "no_header", None, None),
        ("One,Two,Three\n1,2,3", "no_winner_column", None, None),
    ],
)
def test_what_is_ambiguous_is_refused_at_its_cell(text, code, row, column):
    error = refusal(text)
    assert (error.code, error.place.get("row"), error.place.get("column")) == (code, row, column)


def test_a_file_cannot_name_a_file_of_rules():
    assert refusal(f"{HEADER},spurv 1 pyproject\n-").code == "unknown_rulebook"


def test_a_column_of_numbers_is_a_note_once_four_have_won():
    rows = [f"{name},20,20,20,20" for name in NAMES]
    noted = "\n".join([f"{HEADER},Biscuits", *(f"{row},3" for row in rows)])
    assert totals(noted) == totals("\n".join([HEADER, *rows]))


@pytest.mark.parametrize("name", ["Note", "Hand", "Winner", "Giver", "False", "Total", "Vinner"])
def test_a_player_may_be_called_like_a_header(name):
    assert list(totals(CLEAN.replace("Three", name)).values()) == list(NET.values())
    assert list(totals(CLEAN.replace("Two", name)).values()) == list(NET.values())


def test_two_and_three_players():
    assert totals("winner,A,B\nB,10,30") == {"A": -60, "B": 60}
    three = "winner,A,B,C,Weather,round\nB,10,30,4,wet and cold,1"
    assert totals(three) == {"A": -48, "B": 90, "C": -42}
    assert totals("winner,A,B,C,note\nB,10,30,4,12", players=3) == totals(three)
    assert refusal(CLEAN, players=3).code == "too_many_columns"


def test_national_losers_may_be_empty_and_only_the_giver_pays():
    text = f"hand,{HEADER},giver\n1,Two,,12,,,One\n2,Two,,4,,,\n3,One,0,,,,"
    assert totals(text, "national") == {"One": -16, "Two": 24, "Three": -4, "Four": -4}
    assert refusal(text.replace("2,Two,,4", "2,,,"), "national").code == "dead_or_unused"


def test_the_numbers_may_start_again_with_a_new_game():
    text = "hand,winner,A,B\n1,B,0,20\n2,A,30,0\n1,A,40,0"
    assert totals(text, rounds=1) == {"A": 100, "B": -100}


def test_a_workbook_may_hold_text_numbers_formulas_and_other_tabs():
    rows = [
        ["Friday"],
        [],
        [None, *HEADER.split(","), False],
        [None, "Three", "18", 28.0, "=6*7", 10],
    ]
    data = workbook(About=[["Our club"]], Scores=[*rows, [None, None, *["=SUM(C4:C4)"] * 4]])
    error = refusal(data)
    assert (error.code, error.place) == ("formula_without_value", {"row": 4, "column": "E (Three)"})
    assert totals(repacked(data, b"<f>6*7</f><v />", b"<f>6*7</f><v>42</v>")) == NET
    assert refusal(workbook(May=rows, June=rows)).code == "several_tabs"
    assert refusal(workbook(HEADER.split(","), ["One", 1.125, 0, 0, 0])).code == "score_not_whole"


def test_input_past_a_limit_is_refused():
    small = workbook(HEADER.split(","))
    unpacked = {b" " * 30_000_000: "unpacks_too_large", b"<row/>" * 1_000_000: "too_many_elements"}
    for filling, code in unpacked.items():
        data = repacked(small, b"</sheetData>", filling + b"</sheetData>")
        assert (len(data) < 100_000, refusal(data).code) == (True, code)
    far = repacked(small, b"</sheetData>", b'<row r="2000000000"/></sheetData>')
    assert refusal(far).code == "too_many_rows"
    assert refusal(CLEAN + " " * 5_000_000).code == "file_too_large"
    assert refusal(HEADER + "\n-" * 20_001).code == "too_many_hands"
    assert refusal(small[:-50]).code == "not_a_workbook"


def evening():
    last = C29 | {"win": {"tile": "6p", "from": "wall", "last": True}}
    hands = [
        C28 | {"giver": 0, "note": '=1+1, said "Åsa";\nthen tea'},
        DEAD,
        false_call(2),
        won(3, {"score": 8, "size": "long"}, {"hand": "(1111z) 26f", "size": "short"}, 1200, last),
    ]
    house = {"limit": 1000, "winner.doubles.no_chows": 2, "first_round": "S"}
    return pad_of(*hands, names=["Åsa", "=Ben", "Note", "007"], **house).sheet


@pytest.mark.parametrize("name", ["sheet-v1.csv", "sheet-v1.xlsx"])
def test_the_files_of_version_1_still_read(name):
    assert (
        read_sheet((SAMPLES / name).read_bytes(), spurv.Rules.load("national")).sheet == evening()
    )


def test_the_stored_form_of_version_1_still_reads():
    assert Sheet.from_json(json.loads((SAMPLES / "sheet-v1.json").read_bytes())) == evening()


def with_semicolons(sheet):
    return to_csv(sheet, ";")


@pytest.mark.parametrize("write", [to_csv, with_semicolons, to_xlsx])
def test_a_round_trip_loses_nothing(write):
    for sheet in evening(), pad_of(rules="national").sheet, pad_of(names="AB", limit="none").sheet:
        assert read_sheet(write(sheet)).sheet == sheet


AWKWARD = [
    *("winner", "hand", "giver", "false", "note", "Total", "dead", "no", "0", "1", "1.0", "#"),
    *("=A1", "'=x", "-x", "@x", "a,b", 'a"b', "a;b;c", "_x0041_", "tiles of note", "spurv 1 xmj"),
    *("East", "S", "Summer", "dealer", "score", "points", "a total", "a", "a (E)", "false call"),
]


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=5), min_size=2, max_size=4),
    st.sampled_from(AWKWARD) | st.text(max_size=20),
    st.sampled_from(["classical", "national"]),
    st.sampled_from([to_csv, with_semicolons, to_xlsx]),
    st.integers(0, 3),
)
def test_any_names_and_notes_survive_a_round_trip(names, note, rules, write, count):
    hands = [won(1, *[8] * len(names), giver=0, note=note), false_call(0), DEAD][:count]
    try:
        sheet = pad_of(*hands, names=names, rules=rules).sheet
    except spurv.Error:
        assume(False)
    assert read_sheet(write(sheet)).sheet == sheet


def test_an_export_is_the_plain_sheet_to_a_simple_reader():
    sheet = pad_of(won(3, 18, {"score": 8, "size": "long"}, {"hand": "777z"}, C29), DEAD).sheet
    rows = list(csv.DictReader(io.StringIO(to_csv(sheet).decode())))
    plain = [",".join(row[title] for title in HEADER.split(",")) for row in rows]
    assert plain == ["Four,18,0,16,52", "-,,,,"]
    assert tuple(totals("\n".join([HEADER, *plain])).values()) == tally(sheet)[-1].after.totals


def test_an_exported_name_is_never_a_formula():
    cells = [cell for row in csv.reader(io.StringIO(to_csv(evening()).decode())) for cell in row]
    assert "'=Ben" in cells
    assert not any(cell.startswith("=") for cell in cells)
    tab = openpyxl.load_workbook(io.BytesIO(to_xlsx(evening()))).active
    assert (tab["D1"].value, tab["D1"].data_type) == ("=Ben", "s")


@pytest.mark.slow
def test_the_command_totals_one_sheet_or_several(tmp_path):
    one, two = tmp_path / "one.csv", tmp_path / "two.xlsx"
    one.write_text(CLEAN)
    two.write_bytes(to_xlsx(pad_of(won(0, 400, 0), names=["ONE", "Five"]).sheet))
    assert "1.  Three    +168" in spurv_command("sheet", one).stdout
    done = spurv_command("sheet", one, two, "--set", "limit=20", "--json")
    result = json.loads(done.stdout)
    assert result["totals"] == {"One": 772, "Two": -6, "Three": 80, "Four": -46, "Five": -800}
    first = {"name": "One", "place": 1, "total": 772, "sheets": 2, "hands": 3, "wins": 1}
    assert result["standings"][0] == first
    assert "two.xlsx: this file carries its own rules" in done.stderr


def test_the_command_names_the_file_the_row_and_the_column(tmp_path):
    (path := tmp_path / "bad.csv").write_text(CLEAN.replace("28", "2x"))
    done = spurv_command("sheet", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'bad.csv, row 2, column C (Two): "2x" is not a score' in done.stderr
