"""Rules as one word, for an address or a title: `classical,limit=1000`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from urllib.parse import unquote_plus

from spurv.errors import Error
from spurv.rules.books import book_named
from spurv.rules.options import SPECIAL, Settings, Value, spelled, typed
from spurv.rules.rules import Rules


def rules_from_link(text: str, options: Mapping[str, object] | None = None) -> Rules:
    """Unlike `Rules.load`, it never opens a file."""
    name, *settings = (part.strip() for part in text.split(","))
    book_named(name)
    changes = typed_settings(map(_decoded, filter(None, settings)))
    return Rules.load(name, **{**changes, **(options or {})})


def link_of_rules(rules: Rules) -> str:
    changes = (f"{name}={_encoded(name, value)}" for name, value in rules.changes.items())
    return ",".join([rules.name, *changes])


def _encoded(name: str, value: Value) -> str:
    """Texts keep no comma, space or capital, since a sheet's title is read without case."""
    if not isinstance(value, str) or not name.startswith(SPECIAL):
        return spelled(value).replace('"', "")
    escaped = re.sub("[^a-z0-9_ ]+", lambda found: "%" + found[0].encode().hex("%"), value)
    return escaped.replace(" ", "+")


def _decoded(setting: str) -> str:
    return unquote_plus(setting) if setting.startswith(SPECIAL) else setting


def typed_settings(settings: Iterable[str]) -> Settings:
    """From texts such as `limit=1000`."""
    changes = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Error("bad_setting", text=setting)
        changes[name.strip()] = typed(name.strip(), value)
    return changes
