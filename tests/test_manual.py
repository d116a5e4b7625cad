"""The manual's lists are whole and true."""

import re

import spurv
from spurv.game import events
from spurv.game.actions import ACTIONS
from spurv.rules.books import BOOKS
from spurv.rules.options import OPTIONS, spelled
from spurv.rules.patterns import EVERYONE, WINNER
from tests.helpers import ROOT


def section(page, heading):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.split(r"\n#+ ", text.partition(f"# {heading}\n")[2])[0]


def rows(page, heading):
    lines = section(page, heading).splitlines()
    return [line.strip("| ").split(" | ") for line in lines if line.startswith("| `")]


def first_words(table):
    return {word for row in table for word in re.findall(r"`(\w+)[^`]*`", row[0])}


def test_each_option_is_listed_with_its_values_and_those_of_each_rulebook():
    listed = {row[0].strip("`"): row[1:] for row in rows("house-rules.md", "Options")}
    assert list(listed) == list(OPTIONS)
    for name, option in OPTIONS.items():
        values, *in_books, _ = listed[name]
        allowed = [*option.choices, *[None] * option.may_be_unset]
        assert re.findall("`(.*?)`", values) == [spelled(value) for value in allowed]
        if option.numbers:
            assert values.startswith(f"{option.numbers[0]} to {option.numbers[-1]:,}")
        assert in_books == [f"`{spelled(spurv.Rules.load(b).settings[name])}`" for b in BOOKS]


def test_each_pattern_is_listed_under_its_tables():
    page = "house-rules.md"
    assert first_words(rows(page, "Patterns for `[points]` and `[doubles]`")) == set(EVERYONE)
    assert first_words(rows(page, "Patterns for the `[winner]` tables")) == set(WINNER)


def test_the_house_rule_file_that_is_shown_opens():
    text = re.search("```toml\n(.*?)```", section("house-rules.md", "House rules"), re.DOTALL)[1]
    assert spurv.Rules.from_toml(text).limit == 1000


def test_the_limit_hands_of_xmj_are_listed():
    table = spurv.Rules.load("xmj").to_json()["winner"]["limit_percent"]
    assert set(re.findall(r"`(\w+)`", section("xmj-rules.md", "The limit and payment"))) == set(
        table
    )


def test_each_event_and_each_action_is_listed():
    types = {value for name, value in vars(events).items() if name.lower() == value}
    assert "put_back" in types and types <= first_words(rows("records.md", "Events"))
    assert first_words(rows("notation.md", "Winds and actions")) == {a.type for a in ACTIONS}


def test_each_public_name_is_in_the_page_of_the_library():
    text = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in spurv.__all__ if not re.search(rf"[`.]{name}\b", text)] == []
