"""Every language says all that English says."""

from pathlib import Path
from string import Formatter

import pytest

import spurv
from spurv.game.actions import ACTIONS
from spurv.rules.books import BOOKS
from spurv.rules.options import OPTIONS
from spurv.rules.patterns import TABLES
from spurv.rules.rules import Rules
from spurv.rules.special import specials_in
from spurv.text.words import LANGUAGES, Words, best_language, read_templates
from spurv.tiles.tile import TILES

TEXT = Path(spurv.__file__).parent / "text"
FILES = sorted({path.stem for language in LANGUAGES for path in (TEXT / language).glob("*.toml")})

SPECIALS = {it.key for book in BOOKS for it in specials_in(Rules.load(book).settings)}


def placeholders(language, file):
    return {
        key: {name for _, name, _, _ in Formatter().parse(template) if name is not None}
        for key, template in read_templates(language, file).items()
    }


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("language", ["fi", "nb"])
def test_a_translation_has_the_keys_and_placeholders_of_the_english(language, file):
    assert placeholders(language, file) == placeholders("en", file)


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (
            "pattern",
            {pattern for patterns in TABLES.values() for pattern in patterns}
            | SPECIALS
            | {"east_run"},
        ),
        ("option", set(OPTIONS)),
        ("book", set(BOOKS)),
        ("action", {action.type for action in ACTIONS} | {"continue"}),
    ],
)
def test_everything_has_a_name_and_no_name_is_left_over(table, names):
    keys = [key.partition(".") for key in read_templates("en", "names")]
    assert {name for section, _, name in keys if section == table} == names


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_tile_and_each_bot_has_a_name_of_its_own(language):
    words = Words(language)
    assert len({words.tile(tile, spurv.Rules.load()) for tile in TILES}) == 42
    assert len({words(f"names.bot.{bot}") for bot in spurv.bots.NAMES}) == len(spurv.bots.NAMES)


def test_the_rulebook_numbers_the_flowers():
    second = spurv.Tile.parse("2f")
    assert Words().tile(second, spurv.Rules.load("classical")) == "bamboo flower"
    assert Words().tile(second, spurv.Rules.load("national")) == "orchid"


@pytest.mark.parametrize(
    ("wish", "language"),
    [
        ("fi_FI.UTF-8", "fi"),
        ("nn-NO", "nb"),
        ("fil", "en"),
        (None, "en"),
    ],
)
def test_the_best_language_for_a_wish(wish, language):
    assert best_language(wish) == language
