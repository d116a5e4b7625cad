"""Looks up a language's words."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final

from spurv.errors import Error, grouped_quantities, printable, word_error
from spurv.rules.books import book_named
from spurv.rules.options import SPECIAL
from spurv.rules.rules import Rules
from spurv.text import cldr
from spurv.tiles.tile import Tile

LANGUAGES: Final = {"en": "English", "fi": "Suomi", "nb": "Norsk bokmål"}
_ALIASES: Final = {"no": "nb", "nn": "nb"}


class Words:
    """One language. A key is a file's name and then the dotted name in it: `names.wind.E`.

    Where a sentence depends on its `count`, its key holds `one` and `other`. Give numbers as
    they are: quantities of five digits or more are grouped in the language's way.
    """

    def __init__(self, language: str = "en") -> None:
        if language not in LANGUAGES:
            raise Error("unknown_language", language=language, languages=tuple(LANGUAGES))
        self.language: Final = language

    def __call__(self, key: str, /, **values: object) -> str:
        file, _, name = key.partition(".")
        templates = self.file(file)
        if name not in templates:
            count = values.get("count")
            form = cldr.plural_category(count, self.language) if isinstance(count, int) else "other"
            name += f".{form}" if f"{name}.{form}" in templates else ".other"
        return self.filled(templates[name], values)

    def filled(self, template: str, values: Mapping[str, object]) -> str:
        return template.format_map({**values, **grouped_quantities(values, self._grouped)})

    def number(self, amount: int) -> str:
        """A quantity that stands outside a sentence."""
        return self.filled("{amount}", {"amount": amount})

    def _grouped(self, amount: int) -> str:
        return cldr.grouped(amount, self.language)

    def file(self, name: str) -> Mapping[str, str]:
        """All templates of one file, by dotted name."""
        return _with_english_fallback(self.language, name)

    def error(self, error: Error) -> str:
        templates = {**error_templates("en"), **error_templates(self.language)}
        return word_error(error, templates, self._grouped)

    def wind(self, letter: str) -> str:
        return self(f"names.wind.{letter}")

    def tile(self, tile: Tile, rules: Rules) -> str:
        """As in "three of circles". The rulebook numbers the flowers."""
        if tile.suit == "f" and tile.number <= 4:
            return self(f"names.flower.{book_named(rules.name).flowers[tile.number - 1]}")
        return self(f"names.tile.{tile}")

    def rule(self, cited: str) -> str:
        """A rule's number, or the word for a house rule."""
        return self("site.score.house") if cited == "house" else printable(cited)

    def pattern(self, name: str) -> str:
        """The shown name of a score line's pattern, or a `Special`'s. A club's own is kept."""
        return self.file("names").get(f"pattern.{name}") or printable(name)

    def setting(self, name: str, rules: Rules) -> str:
        """What a setting is about: an option, a pattern, or a special hand."""
        if name.startswith(SPECIAL):
            key = name.split(".")[1]
            return self.pattern(str(rules.settings.get(f"{SPECIAL}{key}.name", key)))
        return (
            self.pattern(name.rpartition(".")[2]) if "." in name else self(f"names.option.{name}")
        )


def best_language(*wishes: str | None) -> str:
    """The first language spoken among locale names or language tags, else English."""
    for wish in filter(None, wishes):
        tag = re.split("[^a-z]", wish.strip().lower(), maxsplit=1)[0]
        if (language := _ALIASES.get(tag, tag)) in LANGUAGES:
            return language
    return "en"


@cache
def error_templates(language: str) -> Mapping[str, str]:
    files = sorted((Path(__file__).parent / language).glob("errors*.toml"))
    return {
        code: text for file in files for code, text in read_templates(language, file.stem).items()
    }


def read_templates(language: str, name: str) -> dict[str, str]:
    path = Path(__file__).parent / language / f"{name}.toml"
    return dict(_flatten(tomllib.loads(path.read_text("utf-8")))) if path.exists() else {}


@cache
def _with_english_fallback(language: str, name: str) -> Mapping[str, str]:
    return read_templates("en", name) | read_templates(language, name)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
