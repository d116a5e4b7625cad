"""Sheets in the layouts that people keep. The samples are model-made; `/` ends a row."""

import json
from random import Random

import pytest

import spurv
from spurv.sheets.files.account import Choices
from spurv.sheets.files.reading import examine, read_sheet
from spurv.sheets.files.report import report
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.text.words import LANGUAGES, Words
from tests.helpers import ROOT, spurv_command
from tests.sheets.test_sheet_files import workbook

NAMES = "Anna,Ben,Cai,Dan"
ONE, TWO, THREE = "Cai,18,28,42,10", "Anna,120,4,8,16", "Dan,2,0,12,64"
PLAIN = f"winner,{NAMES}/{ONE}/{TWO}/{THREE}"
NETS = ["-88,-4,168,-76", "480,-272,-120,-88", "-82,-90,-84,256"]
RUNNING = ["-88,-4,168,-76", "392,-276,48,-164", "310,-366,-36,92"]
WINNERS = ["Cai", "Anna", "Dan"]
TOTALS = [310, -366, -36, 92]
CAI_FIRST = [258, -338, -102, 182]
GIVEN = "Cai,,,12,,Anna/Anna,6,,,,Ben/Ben,,4,,,/Dan,,,,2,"
GIVEN_TOTALS = [-12, 4, 6, 2]


def account_of(text, rules="classical", columns=(), rows=(), **more):
    data = text.replace("/", "\n").encode() if isinstance(text, str) else text
    return examine(data, spurv.Rules.load(rules), Choices.parse(columns, rows, **more))


def totals(text, *arguments, **choices):
    """By the alphabet, whoever is East."""
    account = account_of(text, *arguments, **choices)
    assert list(map(str, account.questions)) == []
    pairs = zip(account.names, account.hands[-1].after.totals, strict=True)
    return [total for _, total in sorted(pairs)]


def warnings(text, *arguments):
    return [warning.code for warning in account_of(text, *arguments).warnings]


def rows(header, *columns):
    return "/".join([header, *map(",".join, zip(*columns, strict=True))])


def beside(title, *cells):
    return rows(f"winner,{NAMES},{title}", [ONE, TWO, THREE], cells)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        # Rows of sums
        f"{PLAIN}/Total,{RUNNING[2]}",
        f"{PLAIN}/Yhteensä,140,32,62,90/Tulos,{RUNNING[2]}",
        f"{PLAIN}/Summer,2310,1634,1964,2092",
        f"Total,{RUNNING[2]}/{PLAIN}",
        f"winner,{NAMES}/Total,{RUNNING[2]}/{ONE}/{TWO}/{THREE}",
        f"winner,{NAMES}/Start,2000,2000,2000,2000/{ONE}/{TWO}/{THREE}",
        f"winner,{NAMES}/{ONE}/,{NETS[0]}/{TWO}/,{NETS[1]}/,{RUNNING[1]}/{THREE}",
        f"voittaja,{NAMES}/{ONE}/maksut,{NETS[0]}/{TWO}/maksut,{NETS[1]}/saldo,{RUNNING[1]}/{THREE}",
        # Columns of sums
        beside("Anna total,Ben total,Cai total,Dan total", *RUNNING),
        beside("Annan saldo,Benin saldo,Cain saldo,Danin saldo", *RUNNING),
        beside("Sum Anna,Sum Ben,Sum Cai,Sum Dan", *RUNNING),
        beside(NAMES, *NETS),
        rows(f"winner,{NAMES},{NAMES}", WINNERS, NETS, ["18,28,42,10", "120,4,8,16", "2,0,12,64"]),
        ",Scores,,,,Totals/" + beside(NAMES, *RUNNING),
        beside("Poeng", "42", "120", "64"),
        beside("Worth", "42", "120", "64"),
        # Titles
        PLAIN.replace(NAMES, "Anna score,Ben score,Cai score,Dan score"),
        PLAIN.replace(NAMES, "Points (Anna),Points (Ben),Points (Cai),Points (Dan)"),
        PLAIN.replace(NAMES, "Anna (E),Ben (S),Cai (W),Dan (N)"),
        PLAIN.replace(NAMES, f"{NAMES}/,pisteet,pisteet,pisteet,pisteet"),
        f",{NAMES}/vinner,poeng,poeng,poeng,poeng/{ONE}/{TWO}/{THREE}",
        "winner,Anna,,Ben,,Cai,,Dan,/,pts,dbl,pts,dbl,pts,dbl,pts,dbl"
        "/Cai,18,,14,1,42,0,10,/Anna,30,2,4,,4,1,8,1/Dan,2,,0,,6,1,32,1",
        ",Anna,,,Ben,,,Cai,,,Dan/voittaja" + ",pisteet,tuplat,yht." * 4 + "/Cai,18,0,18,14,1,28,"
        "42,0,42,10,0,10/Anna,30,2,120,4,0,4,4,1,8,8,1,16/Dan,2,0,2,0,0,0,6,1,12,32,1,64",
        "vinner,Anna,,Ben,,Cai,,Dan,/" + ",poeng,sum" * 4 + "/Cai,18,-88,28,-4,42,168,10,-76"
        "/Anna,120,392,4,-276,8,48,16,-164/Dan,2,310,0,-366,12,-36,64,92",
        f"winner,East,South,West,North/,{NAMES}/{ONE}/{TWO}/{THREE}",
        "winner,Anna,sum,Ben,sum,Cai,sum,Dan,sum/Cai,18,-88,28,-4,42,168,10,-76"
        "/Anna,120,392,4,-276,8,48,16,-164/Dan,2,310,0,-366,12,-36,64,92",
        f"winner,{NAMES}/{ONE}/{TWO}/Carried forward,{RUNNING[1]}/{THREE}",
        beside("Game", "1", "2", "3"),
        beside("Winner score", "42", "120", "64"),
        # East, as the rules have it
        beside("Dealer", "Anna", "Ben", "Cai"),
        beside("Itä", "A", "B", "C"),
        beside("dealer", "1", "2", "3"),
        beside("Had the dice", "Anna", "Ben", "Cai"),
        beside("Lost it", "Anna", "", "Ben"),
    ],
)
def test_layouts_that_leave_no_doubt(text):
    assert (totals(text), warnings(text)) == (TOTALS, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (rows(NAMES, NETS), "read_as_net"),
        (rows(f"{NAMES}/-,-,-,-", NETS), "read_as_net"),
        (rows(f"{NAMES}/kr,kr,kr,kr", NETS), "read_as_net"),
        (rows(NAMES, ["88-,4-,168,76-", "４８０,－２７２,-120,-88", NETS[2]]), "read_as_net"),
        (rows(f"Date,{NAMES}", ["9.1.2026"] * 3, NETS) + f"/,{RUNNING[2]}", "read_as_net"),
        (rows(f"Lap,{NAMES},Sum", "123", NETS, "000") + f"/Sum,{RUNNING[2]},0", "read_as_net"),
        (rows(f"vinner,{NAMES},Bord", WINNERS, NETS, "777"), "read_as_net"),
        (rows(NAMES, NETS).replace(",", ";").replace("-", "−"), "read_as_net"),
        (rows(NAMES, [*NETS, RUNNING[2]]), "read_as_net taken_for_totals"),
        (rows(f"voittaja,{NAMES}", WINNERS, RUNNING), "read_as_running"),
        (rows("Anna total,Ben total,Cai total,Dan total", RUNNING), "read_as_running"),
        (rows(f"#,{NAMES}", "123", RUNNING) + f"/Total,{RUNNING[2]}", "read_as_running"),
        (
            f"winner,{NAMES}/Cai,1912,1996,2168,1924/Anna,2392,1724,2048,1836"
            "/Dan,2310,1634,1964,2092",
            "read_as_running",
        ),
        (
            f"{NAMES}/500,500,500,500/412,496,668,424/892,224,548,336/810,134,464,592",
            "read_as_running",
        ),
        (f"winner,{NAMES}/{ONE}/Anna,{NETS[1]}/{THREE}", "read_as_payment"),
        (f"{PLAIN}/Total,310,-366,-30,86", "totals_disagree"),
        (beside("Anna total", "-88", "390", "308"), "check_disagrees"),
        (beside("Score", "42", "120", "46"), "points_disagree"),
        (f"{PLAIN}/-,tea,,,", "cell_not_read"),
        (f"{PLAIN}{',' * 100}far", "too_wide"),
        (
            "spiller,1,2,3/Anna,18,120,2/Ben,28,4,0/Cai,42,8,12/Dan,10,16,64/vinner,Cai,Anna,Dan",
            "players_in_rows",
        ),
        (
            "Friday/,Jako 1,Jako 2,Jako 3,Yht./Voittaja,Cai,Anna,Dan,/Anna,18,120,2,140"
            "/Ben,28,4,0,32/Cai,42,8,12,62/Dan,10,16,64,90",
            "players_in_rows cell_not_read",
        ),
        (
            "winner,Cai,Anna,Dan/Anna,18,120,2/Ben,28,4,0/Cai,42,8,12/Dan,10,16,64",
            "players_in_rows",
        ),
        (
            "Name,Hand 1,Hand 2,Hand 3,Total/Anna,-88,480,-82,310/Ben,-4,-272,-90,-366"
            "/Cai,168,-120,-84,-36/Dan,-76,-88,256,92",
            "players_in_rows read_as_net",
        ),
    ],
)
def test_layouts_that_are_read_with_a_word_on_how(text, warning):
    assert (totals(text), warnings(text)) == (TOTALS, warning.split())


@pytest.mark.parametrize(
    "text",
    [
        beside("dealer", "Cai", "Cai", "Dan"),
        beside("Øst", "Cai", "", "Dan"),
        beside("Jakaja", "", "", "Dan").replace("/Cai,18,28,42,10,", "/Cai,18,28,42,10,c"),
        f"First East: Cai/{PLAIN}",
        f"Itä,Cai/{PLAIN}",
        PLAIN.replace(NAMES, f"{NAMES}/,West,North,East,South"),
        PLAIN.replace(NAMES, f"{NAMES}/,Länsi,Pohjoinen,Itä,Etelä"),
        f",Vest,Nord,Øst,Sør/{PLAIN}",
        PLAIN.replace(NAMES, "Anna,Ben,Cai (East),Dan"),
        "winner,Anna,,Ben,,Cai,,Dan,/" + ",wind,score" * 4 + "/Cai,W,18,N,28,E,42,S,10"
        "/Anna,W,120,N,4,E,8,S,16/Dan,S,2,W,0,N,12,E,64",
        "dealer,winner,Dan,Ben,Cai,Anna/Cai,Cai,10,28,42,18/Cai,Anna,16,4,8,120/Dan,Dan,64,0,12,2",
    ],
)
def test_the_file_says_who_is_the_first_east(text):
    assert (totals(text), warnings(text)) == (CAI_FIRST, ["seated_otherwise"])


@pytest.mark.parametrize(
    "row",
    [
        "2,,-300,100,100,100,",
        ",,-300,100,100,100,false mahjong by Anna",
        ",Sakko,-300,100,100,100,",
        "Straff,,-300,100,100,100,",
        "2,-,-300,100,100,100,",
        ",Correction,(300),100,100,100,",
    ],
)
def test_a_penalty_is_paid_as_written_and_east_stays(row):
    text = f"hand,winner,{NAMES},note/1,{ONE}/{row}/3,{TWO}"
    assert (totals(text), warnings(text)) == ([92, -176, 148, -64], ["read_as_payment"])


@pytest.mark.parametrize(
    "name", ["Summer", "Summer Lee", "Total", "Score", "East", "Dealer", "Sum"]
)
def test_a_last_player_with_a_name_like_a_title_is_never_dropped(name):
    assert sorted(totals(PLAIN.replace("Dan", name))) == sorted(TOTALS)
    assert sorted(totals(rows(f"Anna,Ben,Cai,{name}", NETS))) == sorted(TOTALS)
    never_wins = account_of(f"winner,Anna,Ben,Cai,{name}/{ONE}/{TWO}")
    assert name in never_wins.names or never_wins.questions[0].code == "player_or_not"


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Score,Anna,Ben,Cai/Cai,42,18,28,42/Anna,64,64,4,8",
        "Voittaja,Anna,Ben,Cai,Pisteet/Cai,18,28,42,42/Anna,64,4,8,64",
        "Vinner,Anna,Ben,Cai,Summer/Cai,18,28,42,88/Anna,64,4,8,76/Summer,82,32,50,164",
        "winner,Anna,Ben,Cai,Together/Cai,18,28,42,88/Anna,64,4,8,76",
        "winner,Anna,Ben,Cai,Worth/Cai,18,28,42,42/Anna,64,4,8,64",
    ],
)
def test_three_players_and_a_column_that_follows_from_theirs(text):
    assert totals(text) == [88, -158, 70]


@pytest.mark.parametrize(
    "text",
    [
        f"winner,{NAMES},thrown by/{GIVEN}",
        f"voittaja,{NAMES},heitti/{GIVEN}muurista",
        "Runde,Vinner,Kastet av,Poeng/1,Cai,Anna,12/2,Anna,Ben,6/3,Ben,selv,4/4,Dan,-,2/Sum,,,24",
        "Winner,From,Fu/Cai,Anna,12/Anna,Ben,6/Ben,wall,4/-,,/Dan,self-draw,2",
        f"winner,{NAMES}/Cai,-12,0,12,0/Anna,6,-6,,/Ben,-4,12,-4,-4/Dan,-2,-2,-2,6",
    ],
)
def test_national_sheets(text):
    assert totals(text, "national") == GIVEN_TOTALS


def test_players_who_are_called_by_their_winds_sit_so():
    assert account_of("winner,West,North,East,South/West,42,10,18,28").names[0] == "East"


def test_the_rules_that_a_file_does_not_fit_are_doubted():
    assert warnings(PLAIN, "national") == ["all_self_drawn", "losers_not_counted"]


@pytest.mark.parametrize(
    ("text", "rules", "code", "answer", "right"),
    [
        (f"winner,{NAMES},oops/{GIVEN}", "national", "names_in_column", "F=giver", GIVEN_TOTALS),
        (beside("Boss", "Cai", "Cai", "Dan"), "", "names_in_column", "boss=dealer", CAI_FIRST),
        (beside("Boss", "Cai", "Cai", "Dan"), "", "names_in_column", "F=note", TOTALS),
        (beside("East", "Cai", "Dan", "Anna"), "", "dealer_disagrees", "F=first-east", CAI_FIRST),
        (beside("Peli", "1", "1", "2"), "", "new_game", "F=note", TOTALS),
        (
            f"nr,winner,{NAMES}/1,{ONE}/2,{TWO}/Spill 2/3,{THREE}",
            "",
            "new_game",
            "4=ignore",
            TOTALS,
        ),
        (
            "Winner,Oops,Points/Cai,Anna,12/Anna,Ben,6/Ben,,4/Dan,,2",
            *("national", "names_in_column", "B=giver", GIVEN_TOTALS),
        ),
        (beside("Bonus", "", "50", ""), "", "adjustment_column", "F=ignore", TOTALS),
        (beside("Teas", "1", "5", "2"), "", "too_many_columns", "F=note", TOTALS),
        (PLAIN.replace("winner", "Champ"), "", "no_winner_column", "A=winner", TOTALS),
        (rows(NAMES, RUNNING), "", "net_or_running", "A=running", TOTALS),
        (f"{PLAIN}/,-30,10,10,10", "", "payment_or_totals", "5=ignore", TOTALS),
        (f"{PLAIN}/,-30,10,10,10", "", "payment_or_totals", "5=payment", [280, -356, -26, 102]),
        (rows(NAMES, [*NETS, "5,-4,0,0"]), "", "net_unbalanced", "5=ignore", TOTALS),
        (f"Cai,1,2,3,9/{PLAIN}", "", "above_header", "1=ignore", TOTALS),
        (
            beside("note", "", "", "") + "/-,,,,,falsk mahjong",
            "",
            "false_in_words",
            "5=hand",
            TOTALS,
        ),
        (
            beside("false", "", "", "") + "/-,-30,10,10,10,Anna",
            *("", "penalty_disagrees", "5=payment", [280, -356, -26, 102]),
        ),
        (
            beside("Who", "", "", "") + "/-,,,,,Anna",
            *("", "names_in_column", "F=false", [-1690, 134, 464, 1092]),
        ),
    ],
)
def test_what_could_change_a_total_is_asked_and_can_be_answered(text, rules, code, answer, right):
    account = account_of(text, rules or "classical")
    assert [question.code for question in account.questions] == [code]
    assert all(report(account, Words(each))["totals"] is None for each in LANGUAGES)
    choice = {"rows" if answer[0].isdigit() else "columns": [answer]}
    assert totals(text, rules or "classical", **choice) == right


@pytest.mark.parametrize(
    ("text", "rules", "code"),
    [
        ("Winner,From,Points/Cai,Anna,12/Anna,Ben,6/Ben,Dan,4", "classical", "losers_missing"),
        ("Winner,From,Points/Cai,Anna,12/Anna,,6/Ben,,4", "national", "players_unnamed"),
        ("Winner,From,Points/A,B,2/C,D,6/E,,4", "national", "too_many_names"),
        (f"winner,{NAMES}/{ONE}/false mahjong,,,,/{TWO}", "classical", "false_in_words"),
        (f"winner,{NAMES},how/Cai,,,12,,off Anna", "national", "names_in_column"),
        (f"winner,{NAMES},how/Cai,,,12,,B", "national", "names_in_column"),
        (f"winner,{NAMES},notat/Cai,,,12,,fra Anna", "national", "names_in_column"),
        ("Winner,From,Points,Doubles/A,B,2,1/C,D,6,0", "national", "doubles_or_not"),
        ("winner,A,,B,/,score,doubles,score,doubles/A,40,1,4,0", "classical", "doubles_or_not"),
        ("winner,A,,B,/,points,extra,points,extra/A,20,4,4,8", "classical", "player_or_not"),
        ("winner,A,B,C,Limit/C,18,28,42,500", "classical", "player_or_not"),
        ("A,B,C/-88,-4,168/480,-272,-120", "classical", "net_unbalanced"),
        ("A,B,C,D,E/-4,1,1,1,1/1,-4,1,1,1", "classical", "too_many_columns"),
        (beside("Round", "3", "2", "1"), "classical", "hands_out_of_order"),
    ],
)
def test_what_the_file_must_be_mended_for(text, rules, code):
    assert account_of(text, rules).questions[0].code == code


def test_one_of_several_tabs_is_chosen_and_the_others_are_listed():
    plain, net = (
        [row.split(",") for row in each.split("/")] for each in (PLAIN, rows(NAMES, NETS))
    )
    book = workbook(May=plain[:2], June=plain, About=[["Our club"]])
    assert account_of(book).questions[0].values == {"tabs": ("May", "June")}
    assert totals(book, tab="june") == TOTALS
    assert account_of(book, tab="June").warnings[0].values == {"tabs": ("May", "About")}
    assert totals(workbook(Fees=[["Name", "Fee", "Year"], ["Anna", 20, 2026]], May=net)) == TOTALS


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
def test_payments_survive_a_round_trip(write):
    text = f"hand,winner,{NAMES},false/1,{ONE}/2,,-3,1,1,1/3,-,3,-1,-1,-1/4,Anna,{NETS[1]}"
    sheet = account_of(f"{text}/5,-,-6,2,2,2,Anna", rows=["6=payment"]).sheet
    assert [row.net is None for row in sheet.rows] == [True, False, False, False, False]
    assert read_sheet(write(sheet)).sheet == sheet


@pytest.mark.slow
def test_every_row_and_column_with_text_is_accounted_for():
    """Whatever is strewn over a sheet."""
    random = Random(1)
    litter = ["", "7", "-7", "Total", "Cai", "East", "note", "-", "points", "x", "false", "1,5"]
    for _ in range(600):
        text = random.choice([PLAIN, rows(NAMES, NETS), beside(NAMES, *RUNNING)])
        table = [row.split(",") for row in text.split("/")]
        for _ in range(random.randint(1, 4)):
            if random.random() < 0.3:
                table.insert(random.randint(0, len(table)), random.choices(litter, k=5))
            row = random.choice(table)
            at = random.randint(0, len(row))
            row[at : at + 1] = [random.choice(litter)]
        try:
            account = account_of("/".join(map(";".join, table)), players_in="columns")
        except spurv.Error as error:
            assert error.code == "no_header"
            continue
        told = report(account, Words(random.choice(list(LANGUAGES))))
        assert [row["label"] for row in told["rows"]] == [
            str(number) for number, row in enumerate(table, 1) if any(row)
        ]
        filled = {chr(65 + at) for row in account.grid.body for at, t in enumerate(row.texts) if t}
        assert filled <= {column["label"] for column in told["columns"]}


CASES = {
    "player-called-summer": {"Anna": 218, "Ben": -442, "Cai": -252, "Summer": 476},
    "dealer-column": {"Anna": 258, "Ben": -338, "Cai": -102, "Dan": 182},
    "mac-excel": {"Päivi": -2088, "Yrjö": 996, "Aino": 668, "Eero": 424},
    "ends-in-a-letter": {"Ann": -88, "Ben": -4, "Cai": 168, "Dee": -76},
    "net-results": {"Ann": -148, "Ben": 176, "Cai": 108, "Dee": -136},
    "thrown-by": {"Anna": -12, "Ben": 4, "Cai": 6, "Dan": 2},
    "winner-and-points": {"Ann": 6, "Dee": 6, "Ben": 0, "Cai": -12},
    "two-row-header": {"Anna": 392, "Ben": -276, "Cai": 48, "Dan": -164},
    "penalty-row": {"Anna": 92, "Ben": -176, "Cai": 148, "Dan": -64},
    "players-in-rows": {"Anna": 310, "Ben": -366, "Cai": -36, "Dan": 92},
    "three-and-a-score-column": {"Anna": 88, "Ben": -158, "Cai": 70},
}


@pytest.mark.parametrize("name", CASES)
def test_the_collected_sheets(name):
    path = ROOT.parent / "shared/cases/sheets" / f"{name}.csv"
    if not path.exists():
        pytest.skip("the collected sheets are absent")
    rules = "national" if name in ("thrown-by", "winner-and-points") else "classical"
    account = read_sheet(path.read_bytes(), spurv.Rules.load(rules))
    assert dict(zip(account.names, account.hands[-1].after.totals, strict=True)) == CASES[name]


@pytest.mark.slow
def test_the_command_refuses_with_the_fix_and_then_prints_the_account(tmp_path):
    path = tmp_path / "evening.csv"
    path.write_text(f"Friday/winner,{NAMES},oops/{GIVEN}".replace("/", "\n"))
    refused = spurv_command("sheet", path, "--rules", "national")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "column F (oops): this column names players" in refused.stderr
    assert "--column F=ROLE" in refused.stderr
    answered = "sheet", path, "--rules", "national", "--column", "F=giver"
    lines = [" ".join(line.split()) for line in spurv_command(*answered).stdout.splitlines()]
    assert "Column F oops Who gave the tile" in lines
    assert "Row 1 Not read: Friday" in lines
    assert "Row 3 Cai won from Anna -12 0 +12 0" in lines
    told = json.loads(spurv_command(*answered, "--json").stdout)["sheets"][0]["account"]
    assert told["totals"] == GIVEN_TOTALS
