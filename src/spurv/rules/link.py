"""Rules as one word, for an address or a title: `classical,limit=1000`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Final
from urllib.parse import unquote_plus

from spurv.errors import Error
from spurv.rules.books import book_named
from spurv.rules.options import SPECIAL, Settings, Value, spelled, typed
from spurv.rules.packed_hands import packed, unpacked
from spurv.rules.rules import Rules

_PACKED: Final = "special="
_LONGEST_UNPACKED: Final = 1000


def rules_from_link(text: str, options: Mapping[str, object] | None = None) -> Rules:
    """Unlike `Rules.load`, it never opens a file."""
    name, *settings = (part.strip() for part in text.split(","))
    book_named(name)
    if sum(setting.startswith(_PACKED) for setting in settings) > 1:
        raise Error("link_damaged")
    changes = typed_settings(text for setting in settings if setting for text in _decoded(setting))
    return Rules.load(name, **{**changes, **(options or {})})


def link_of_rules(rules: Rules) -> str:
    changes = rules.changes
    texts = {name: f"{name}={_encoded(name, value)}" for name, value in changes.items()}
    hands = {name: value for name, value in changes.items() if name.startswith(SPECIAL)}
    if sum(len(texts[name]) for name in hands) <= _LONGEST_UNPACKED:
        return ",".join([rules.name, *texts.values()])
    others = (text for name, text in texts.items() if name not in hands)
    return ",".join([rules.name, *others, _PACKED + packed(hands)])


def borrowed_hands(rules: Rules, book: str) -> str:
    """What a link must add, for the changed hands of its own book to stand under another."""
    own, other, changes = book_named(rules.name).settings, book_named(book).settings, rules.changes
    changed = {name.rpartition(".")[0] for name in changes if name.startswith(SPECIAL)}
    lacking = {
        hand
        for hand in changed
        if (tiles := f"{hand}.tiles") in own and tiles not in other and changes.get(tiles, True)
    }
    return ",".join(
        f"{name}={_encoded(name, value)}"
        for name, value in own.items()
        if name.rpartition(".")[0] in lacking and name not in changes
    )


def count_changes(rules: Rules, but: Iterable[str] = ()) -> int:
    """A special hand is one, however many fields it has."""
    names = rules.changes.keys() - but
    return len({name.rpartition(".")[0] if name.startswith(SPECIAL) else name for name in names})


def _encoded(name: str, value: Value) -> str:
    """Texts keep no comma, space or capital, since a sheet's title is read without case."""
    if not isinstance(value, str) or not name.startswith(SPECIAL):
        return spelled(value).replace('"', "")
    escaped = re.sub("[^a-z0-9_ ]+", lambda found: "%" + found[0].encode().hex("%"), value)
    return escaped.replace(" ", "+")


def _decoded(setting: str) -> list[str]:
    if setting.startswith(_PACKED):
        return unpacked(setting.removeprefix(_PACKED))
    return [unquote_plus(setting) if setting.startswith(SPECIAL) else setting]


def typed_settings(settings: Iterable[str]) -> Settings:
    """From texts such as `limit=1000`."""
    changes = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Error("bad_setting", text=setting)
        changes[name.strip()] = typed(name.strip(), value)
    return changes
