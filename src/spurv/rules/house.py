"""House-rule files: TOML that extends a rulebook."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from typing import Any, Final

from spurv.errors import Error, as_text
from spurv.rules.books import BOOKS, book_named
from spurv.rules.nesting import check_nesting
from spurv.rules.options import (
    OPTIONS,
    SPECIAL,
    UNSET,
    Settings,
    checked,
    flatten,
    in_order,
    is_endless,
    spelled,
)
from spurv.rules.patterns import TABLES
from spurv.rules.special import check_specials

VERSION: Final = 1
LARGEST_FILE: Final = 100_000

_COMMENT_COLUMN: Final = 32
_CURLY_QUOTES: Final = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


def read_toml(text: object) -> tuple[str, Settings]:
    """The rulebook that a file extends, and its changes."""
    if not isinstance(text, str):
        raise Error("not_rules", value=text)
    if len(text) > LARGEST_FILE:
        raise Error("file_too_large", limit=LARGEST_FILE)
    text = "\n".join(map(_straightened, text.lstrip("\ufeff").split("\n")))
    if not text.strip():
        raise Error("empty_rules_file")  # more likely a lost file than a wish for the plain book
    check_nesting(text)
    try:
        table = tomllib.loads(text)
    except ValueError as problem:
        place = re.search(r" \(at line (\d+), column \d+\)| \(at end of document\)", str(problem))
        reason = str(problem)[: place.start()] if place else "…"
        line = (place and place[1]) or text.rstrip().count("\n") + 1
        raise Error("bad_toml", reason=reason).at(line=line) from None
    return read_table(table, text)


def read_table(table: object, text: str = "") -> tuple[str, Settings]:
    """The same from parsed tables. `text` is their source, for naming the line of a fault."""
    if not isinstance(table, Mapping):
        raise Error("not_rules", value=table)
    book = "classical"
    changes: Settings = {}
    # The version comes first: a newer file is likely to have options that are unknown here.
    for name, value in sorted(flatten(table), key=lambda entry: entry[0] != "version"):
        try:
            if name == "version":
                _check_version(value)
            elif name == "extends":
                book = as_text(value).strip().lower()
                book_named(book if book in BOOKS else value)
            else:
                changes[name] = checked(name, value)
        except Error as error:
            raise error.at(line=_line_of(name, text)) from None
    settings = book_named(book).settings | changes
    if is_endless(settings):
        raise Error("endless_game").at(line=_line_of("rounds", text) or _line_of("hands", text))
    try:
        check_specials(settings, changes)
    except Error as error:
        raise error.at(line=_line_of(str(error.values["setting"]), text)) from None
    return book, changes


def write_table(book: str, settings: Settings) -> dict[str, Any]:
    table: dict[str, Any] = {"version": VERSION, "extends": book}
    for name, value in settings.items():
        *path, key = name.split(".")
        inner = table
        for step in path:
            inner = inner.setdefault(step, {})
        inner[key] = value
    return table


def write_toml(book: str, settings: Settings, notes: Mapping[str, str]) -> str:
    """A file of these settings. `notes` holds a comment for any of them, by dotted name."""
    import tomlkit  # `import spurv` loads only the standard library

    document = tomlkit.document()
    document.update(version=VERSION, extends=book)
    if settings.keys() & OPTIONS:
        document.add(tomlkit.nl())
    for name in in_order(settings):
        *path, key = name.split(".")
        value = settings[name]
        item = tomlkit.item(UNSET if value is None else value)
        if name in notes:
            item.comment(notes[name])
            width = len(f"{key} = {item.as_string()}")
            item.trivia.comment_ws = " " * max(1, _COMMENT_COLUMN - width)
        table: Any = document
        for step in path:
            table = table.setdefault(step, tomlkit.table())
        table.add(key, item)
    return document.as_string()


def _straightened(line: str) -> str:
    """Undoes a word processor's curly quotes, but not those within a well-quoted name."""
    return line if re.match(r'\s*name\s*=\s*"[^"]*"', line) else line.translate(_CURLY_QUOTES)


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise Error("bad_version", version=spelled(version))
    if version > VERSION:
        raise Error("newer_version", version=version, known=VERSION)


def _line_of(name: str, text: str) -> int | None:
    table = ""
    for number, line in enumerate(text.split("\n"), 1):
        key = re.sub(r"[\s\"']", "", line.partition("#")[0].partition("=")[0])
        if key.startswith("["):
            table, key = key.strip("[]"), ""
        if f"{table}.{key}".strip(".") == name:
            return number
    outer = name.rpartition(".")[0]  # it may stand in an inline table
    is_a_table = outer in ("winner", "special", *TABLES) or outer.startswith(SPECIAL)
    return _line_of(outer, text) if is_a_table and outer.count(".") < 2 else None
