"""Rules as one word, for an address or a title: `classical,limit=1000`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from spurv.errors import Error
from spurv.rules.books import book_named
from spurv.rules.options import Settings, spelled, typed
from spurv.rules.rules import Rules


def rules_from_link(text: str, options: Mapping[str, object] | None = None) -> Rules:
    """Unlike `Rules.load`, it never opens a file."""
    name, *settings = (part.strip() for part in text.split(","))
    book_named(name)
    return Rules.load(name, **{**typed_settings(filter(None, settings)), **(options or {})})


def link_of_rules(rules: Rules) -> str:
    changes = (f"{name}={spelled(value)}".replace('"', "") for name, value in rules.changes.items())
    return ",".join([rules.name, *changes])


def typed_settings(settings: Iterable[str]) -> Settings:
    """From texts such as `limit=1000`."""
    changes = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise Error("bad_setting", text=setting)
        changes[name.strip()] = typed(name.strip(), value)
    return changes
