"""The guides say what the rulebooks and the scorer do, and the same in every language."""

import re

import pytest

from scripts.write_rule_docs import page_of, path_of
from spurv import Rules, Win, score
from spurv.errors import Error
from spurv.rules.books import BOOKS, book_named
from spurv.rules.options import OPTIONS
from spurv.rules.patterns import TABLES
from spurv.teaching import guide, tables
from spurv.teaching.card import card_of
from spurv.teaching.drill import drill_hand
from spurv.teaching.guide import RULE_NUMBER, read_guide, source_of
from spurv.teaching.tables import ScoringTable
from spurv.text.words import LANGUAGES, Words
from tests.helpers import ROOT

SHARED = ROOT.parent / "shared"
needs_originals = pytest.mark.skipif(not SHARED.exists(), reason="the originals are not here")
ENGLISH = Words("en")


def of_kind(kind, book, language="en"):
    return [block for block in read_guide(book, language) if isinstance(block, kind)]


def under(rule, book, kind):
    """The blocks of a kind between a rule's heading and the next heading."""
    found, anchor = [], None
    for block in read_guide(book, "en"):
        anchor = getattr(block, "anchor", anchor)
        found += [block] if anchor == rule and isinstance(block, kind) else []
    return found


def cells(table):
    return {row.label: row.cells for row in table.rows}


@pytest.mark.parametrize("book", BOOKS)
def test_the_docs_are_what_the_guide_gives(book):
    stale = "run python -m scripts.write_rule_docs"
    assert path_of(book).read_text("utf-8") == page_of(book), stale


@pytest.mark.parametrize(
    ("book", "letter", "last"),
    [("classical", "C", 34), ("national", "N", 9), ("german", "G", 11), ("british", "B", 10)],
)
def test_every_rule_has_its_anchor_in_order(book, letter, last):
    anchors = [rule.anchor for rule in of_kind(guide.Rule, book) if rule.anchor[0] == letter]
    assert anchors == [f"{letter}{number}" for number in range(1, last + 1)]


@pytest.mark.parametrize("book", BOOKS)
def test_every_rule_that_a_score_can_cite_has_an_anchor(book):
    anchors = {rule.anchor for rule in of_kind(guide.Rule, book)}
    assert set(book_named(book).cites.values()) <= anchors


@pytest.mark.parametrize("book", BOOKS)
def test_every_rule_that_a_guide_mentions_has_an_anchor(book):
    anchors = {rule.anchor for each in BOOKS for rule in of_kind(guide.Rule, each)}
    left_out_of_xmj = {"M55", "M90"}
    mentioned = set(RULE_NUMBER.findall(source_of(book, "en").read_text("utf-8")))
    assert mentioned - left_out_of_xmj <= anchors


def outline(block):
    """What a translation may not change."""
    said = getattr(block, "text", "")
    kept = sorted(RULE_NUMBER.findall(said) + re.findall("`.*?`", said))
    facts = [getattr(block, name, None) for name in ("anchor", "name", "tiles", "hand", "score")]
    numbers = [re.findall(r"\d+", " ".join(row.cells)) for row in getattr(block, "rows", ())]
    return type(block), kept, facts, numbers, len(re.findall(r"^(-|\d\.) ", said, re.M))


@pytest.mark.parametrize("language", ["fi", "nb"])
@pytest.mark.parametrize("book", BOOKS)
def test_every_language_has_the_same_anchors_rulings_and_examples(book, language):
    pairs = list(zip(read_guide(book, "en"), read_guide(book, language), strict=True))
    for english, translated in pairs:
        assert outline(translated) == outline(english), translated
        assert translated != english or not isinstance(english, guide.Prose | guide.Ruling)


@pytest.mark.parametrize("book", BOOKS)
def test_every_value_of_the_rulebook_is_in_the_guide(book):
    rules = Rules.load(book)
    shown = {
        label: row for table in of_kind(ScoringTable, book) for label, row in cells(table).items()
    }
    for table in TABLES.keys() - {"winner.limit_percent"}:
        for pattern, value in tables.valued(rules, table).items():
            group = pattern.removeprefix("exposed_").removeprefix("concealed_")
            label = ENGLISH.file("guide").get(f"group.{group}") or ENGLISH.pattern(pattern)
            assert shown[label][-1 if pattern.startswith("concealed_") else 0] == str(value)
    assert all(ENGLISH(f"names.option.{option}") in shown for option in OPTIONS)


@pytest.mark.parametrize(
    ("book", "count"), [("classical", 11), ("xmj", 16), ("german", 17), ("british", 19)]
)
def test_each_limit_hand_has_an_example_that_scores_as_that_hand(book, count):
    examples = [example for example in of_kind(guide.Example, book) if example.limit_hand]
    assert len(examples) == count
    for example in examples:
        assert [line.pattern for line in example.score.lines] == [example.limit_hand]
        assert example.text


def test_the_examples_show_what_their_captions_say():
    def score(rule, book="classical", at=0):
        return under(rule, book, guide.Example)[at].score

    def patterns(*where):
        return {line.pattern for line in score(*where).lines}

    assert "concealed_minor_pung" in patterns("C20")
    assert {"all_chows", "only_possible_tile"} <= patterns("C21")
    assert [line.doubles for line in score("C23").lines if line.doubles] == [1, 1, 1]
    assert "long_row" in patterns("C24")
    assert "three_little_masters" in patterns("C25") and score("C25").uncapped > 500
    assert "[33p]" in map(str, score("C29").groups)
    assert "[66p]" in map(str, score("C29", at=1).groups)
    assert [score("N7", "national", at).total for at in (0, 1)] == [22, 0]
    assert score("M115", "xmj").total == score("C29").total + 2
    assert "minor_pair_completed" in patterns("G6", "german")
    for rule, pattern in ("G7", "three_concealed_pungs"), ("G8", "all_chows"):
        assert [line.pattern for line in score(rule, "german").lines if line.doubles] == [pattern]
    assert "own_flower" in patterns("B6", "british") and score("B7", "british").doubles == 3
    assert score("B8", "british", at=14).total == 200 + 4


def test_the_payments_are_the_books_own():
    def nets(rule, book):
        return [[row.cells[-1] for row in table.rows] for table in under(rule, book, ScoringTable)]

    assert nets("C28", "classical") == [["−88", "−4", "+168", "−76"]]
    assert nets("C34", "classical") == [["+1000", "−2000", "+500", "+500"]]
    assert nets("N8", "national") == [["0", "+22", "−22", "0"], ["−22", "+66", "−22", "−22"]]


@needs_originals
def test_every_ruling_and_option_of_the_specification_is_marked():
    rules = re.split(r"^- \*\*([CN]\d+)\*\*", (SHARED / "RULES.md").read_text("utf-8"), flags=re.M)
    for rule, text in zip(rules[1::2], rules[2::2], strict=True):
        book, text = "classical" if rule[0] == "C" else "national", text.partition("\n#")[0]
        rulings = len(re.findall(r"\*\*ruling", text, re.I))
        assert len(under(rule, book, guide.Ruling)) >= rulings, rule
        options = {choice.name for choice in under(rule, book, guide.Choice)}
        assert set(re.findall(r"`(\w+) = ", text)) <= options, rule


@needs_originals
def test_every_ruling_of_the_later_rulebooks_is_marked():
    text = (SHARED / "MORE_RULES.md").read_text("utf-8")
    rules = re.split(r"^- \*\*([GB]\d+)\*\*", text, flags=re.M)
    assert len(rules[1::2]) == 21
    for rule, text in zip(rules[1::2], rules[2::2], strict=True):
        marked = under(rule, "german" if rule[0] == "G" else "british", guide.Ruling)
        assert len(marked) >= text.count("**Ruling:") + 2 * text.count("**Rulings:"), rule


@needs_originals
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guides_are_in_our_own_words(language):
    def runs(paths):
        words = re.findall(r"[^\W\d]+", " ".join(path.read_text("utf-8") for path in paths).lower())
        return {" ".join(words[at : at + 9]) for at in range(len(words) - 8)}

    theirs = runs([*SHARED.glob("*RULES.md"), *(SHARED / "sources").iterdir()])
    assert not theirs & runs(source_of(book, language) for book in BOOKS)


def test_the_card_follows_house_rules():
    changes = {"points.exposed_minor_pung": 3, "winner.doubles.no_chows": 0, "limit": 1000}
    card = card_of(Rules.load(**changes, east_doubles=False, bonus_tiles=False), ENGLISH)
    assert cells(card.tables["Points for tiles"])["Pung of 2-8"] == ("3*", "4")
    assert "No chows" not in cells(card.tables["Doubles for the winner"])
    assert "Bouquet" not in cells(card.tables["Doubles for tiles"])
    assert cells(card.tables["Limit hands"])["Seven pairs, on a discard"] == ("500*",)
    assert "more than 1000" in card.method and "costs 1000" in " ".join(card.payment)
    assert not any("East" in sentence for sentence in card.payment)
    assert "East pays and receives double: No" in card.changed_options
    assert "No chows, doubles: 0" in card.changed_options
    assert card.legend.startswith("* A house rule")


@pytest.mark.parametrize("book", BOOKS)
def test_a_books_own_card_marks_nothing(book):
    assert "*" not in repr(card_of(Rules.load(book), ENGLISH))


def test_the_later_books_cards_have_their_own_payments_and_hands():
    german, british = (card_of(Rules.load(book), ENGLISH) for book in ("german", "british"))
    for said in "costs 300", "pays for all", "not doubled", "100 for a pung":
        assert said in " ".join(german.payment)
    assert "costs 500" in " ".join(british.payment) and british.shows_own_tiles
    assert cells(british.tables["Special hands"])["Knitting"] == ("500", "200")
    assert cells(british.tables["Special hands"])["Purity"] == ("8 × points", "8 × points")


def test_a_clubs_hand_is_on_its_card_with_tiles_that_make_it():
    hand = {"name": "Åsa", "tiles": "11223344556677a in any number", "melds": "none", "doubles": 2}
    rules = Rules.load(special={"row": hand}, discard_paid_by="giver_double")
    card = card_of(rules, ENGLISH)
    [row] = card.tables["Special hands"].rows
    assert (row.label, row.cells) == ("Åsa", ("2 doubles*",))
    won = score(row.hand, win=Win(row.hand[-2:], "wall"), rules=rules.replace(seven_pairs=False))
    assert "Åsa" in [line.pattern for line in won.lines]
    assert "giver pays double" in card.payment[0]


def test_a_finnish_card_has_finnish_numbers():
    card = card_of(Rules.load(limit=64_000), Words("fi"))
    assert cells(card.tables["Maksimikädet"])["Kolmetoista ihmettä"] == ("64\xa0000*",)
    assert "Maksimipisteet: 64\xa0000" in card.changed_options
    assert "64000" not in repr(card) and "64,000" not in repr(card)


def test_the_simple_games_card_has_one_table_and_no_doubles():
    card = card_of(Rules.load("national"), ENGLISH)
    assert [table.head for table in card.tables.values()] == [("For", "Points")]
    assert "double" not in card.method + " ".join(card.payment)


@pytest.mark.parametrize("book", ["german", "british"])
def test_the_drill_has_hands_under_the_later_books(book):
    rules = Rules.load(book)
    hands = [drill_hand(rules, seed) for seed in range(3)]
    assert len(set(hands)) == 3 and all(hand.circumstances(ENGLISH) for hand in hands)
    assert all(hand.score(rules).total >= 20 for hand in hands if hand.win)


@pytest.mark.slow
def test_the_drill_gives_up_where_nobody_can_win():
    with pytest.raises(Error, match="won none of 40 deals"):
        drill_hand(Rules.load(minimum_points=1_000_000, limit=None), 1)
