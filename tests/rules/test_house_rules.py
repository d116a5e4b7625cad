import pytest

import spurv
from spurv import Rules, Win
from spurv.rules.books import BOOKS
from spurv.rules.house import write_toml
from spurv.rules.options import SETTINGS
from spurv.rules.rules import cite

HOUSE = """\
# Thursdays
extends = "classical"
limit = 1000
bouquet = "eight"

[points]
bonus_tile = 2

[winner.doubles]
all_chows = 1
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **options):
        (tmp_path / "house.toml").write_bytes(text.encode(encoding))
        return Rules.load(tmp_path / "house.toml", **options)

    return load


def test_the_defaults_are_the_books():
    rules = Rules.load()
    assert (rules.players, rules.rounds, rules.hands, rules.limit) == (4, 4, None, 500)
    assert (rules.win_tiebreak, rules.bouquet, rules.mistakes) == ("use", "four", False)
    national = Rules.load("national")
    assert (national.players, national.hands, national.sets_to_win) == (4, 16, 4)


def test_a_file_changes_options_and_values_and_keeps_the_rest(load):
    score = spurv.score("23m456789p12355s 1f", "S", "E", Win("4m", "discard"), load(HOUSE))
    assert score.total == (20 + 10 + 2) * 2
    assert (score.lines[-1].pattern, score.lines[-1].rule) == ("all_chows", "house")
    assert (load(HOUSE).limit, load(HOUSE, limit=2).limit, Rules.load().limit) == (1000, 2, 500)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
def test_a_file_reads_the_same_however_it_was_saved(load, encoding, ending):
    typed = HOUSE.replace("Thursdays", "Lørdag").replace('"eight"', "“eight”")
    assert load(typed.replace("\n", ending), encoding) == load(HOUSE)


@pytest.mark.parametrize("book", BOOKS)
def test_printed_rules_read_back_the_same(load, book):
    rules = Rules.load(book, hands=3, limit=None, **{"doubles.chow": 1, "points.bonus_tile": 0})
    assert load(rules.to_toml()) == Rules.from_json(rules.to_json()) == rules != Rules.load(book)


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("limit = ", 1, "bad_toml"),
        ("limit = 2\n\nlimit = 4", 3, "bad_toml"),
        ("\nbouquet = eight\nlimit = 2", 2, "bad_toml"),
        ('\nextends = "riichi"', 2, "unknown_rulebook"),
        ("limit = 2\nlimt = 4", 2, "misspelt_option"),
        ("\n\njokers = 8", 3, "unknown_option"),
        ("\n[scoring]\nx = 1", 2, "unknown_option"),
        ("[points]\nchow = 1\nlimit = 2", 3, "misspelt_option"),
        ("[points]\nmah_jong = 2", 2, "misspelt_option"),
        ("# limit = 3\nlimit = 501", 2, "not_an_even_number"),
        ("limit = 0", 1, "not_an_even_number"),
        ('limit = "500"', 1, "not_an_even_number"),
        ("limit = 500.0", 1, "not_an_even_number"),
        ("limit = 1999-01-01", 1, "not_an_even_number"),
        ("players = 5", 1, "not_a_choice"),
        ("mistakes = 1", 1, "not_a_choice"),
        ("rounds = true", 1, "not_a_number"),
        ("[points]\nchow = 1\n[doubles]\nchow = -1", 4, "not_a_number"),
        ("\nwinner.doubles.no_chows = 99", 2, "not_a_number"),
        ("\npoints = { chow = -1 }", 2, "not_a_number"),
        ("\n[winner]\ndoubles = { no_chows = -1 }", 3, "not_a_number"),
        ("version = 2", 1, "newer_version"),
        ("jokers = 8\nversion = 2", 2, "newer_version"),
        ('version = "one"', 1, "bad_version"),
        ('\nrounds = "none"', 2, "endless_game"),
        ('extends = "national"\nhands = "none"', 2, "endless_game"),
        pytest.param("limit = " + "[" * 5000, 1, "nested_too_deep", id="deep"),
        pytest.param("limit = " + "9" * 5000, 1, "bad_toml", id="long"),
        pytest.param("limit = [0x" + "f" * 5000 + "]", 1, "not_an_even_number", id="huge"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(load, text, line, code):
    with pytest.raises(spurv.Error) as refusal:
        load(text)
    assert refusal.value.code == code
    assert f"house.toml, line {line}: " in str(refusal.value)


def test_what_is_no_rulebook_is_refused(load, tmp_path):
    for source, cause in [
        ("riichi", "no rulebook is called"),
        (tmp_path / "lost.toml", "no such file"),
        (tmp_path, "cannot be read"),
    ]:
        with pytest.raises(spurv.Error, match=cause):
            Rules.load(source)
    with pytest.raises(spurv.Error, match="too large"):
        load("#" * 200_000)
    with pytest.raises(spurv.Error, match="did you mean limit"):
        Rules.load(limt=2)


@pytest.mark.parametrize(
    ("subject", "rule", "change"),
    [
        ("limit", "C25", {"limit": 1000}),
        ("false_call", "C34", {"limit": None}),
        ("payment", "C27", {"east_doubles": False}),
        ("payment", "C27", {"discard_paid_by": "giver"}),
    ],
)
def test_a_changed_rule_is_not_cited_as_the_books(subject, rule, change):
    assert cite(Rules.load(**change), subject) == "house"
    assert cite(Rules.load(rounds=1), subject) == rule


def test_every_setting_is_written_so_that_it_reads_back():
    rules = Rules.load(**{name: 3 for name in SETTINGS if "." in name}, limit=None, first_round="S")
    notes = dict.fromkeys(SETTINGS, 'a "note" # here')
    assert Rules.from_toml(write_toml(rules.name, rules.changes, notes)) == rules
