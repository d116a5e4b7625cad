"""The form for house rules, and their way to and from a file."""

from __future__ import annotations

from spurv.errors import Error
from spurv.files import decode
from spurv.present.hand_editor import UNITS, checked_link, listed_hands
from spurv.present.house_form import option_groups, value_groups
from spurv.present.pages.page import Page, rules_or_classical
from spurv.rules.books import BOOKS
from spurv.rules.house import write_toml
from spurv.rules.link import borrowed_hands
from spurv.rules.options import SPECIAL, SPECIAL_FIELDS
from spurv.rules.rules import Rules
from spurv.text.words import Words


def house_page(rules: str, address: str, words: Words) -> Page:
    house = rules_or_classical(rules)
    values = {
        "option_groups": option_groups(house, words),
        "value_groups": value_groups(house, words),
        "hands": listed_hands(house, words),
        "borrowed": {book: borrowed_hands(house, book) for book in BOOKS},
        "units": UNITS,
        "special_fields": SPECIAL_FIELDS,
        "address": address,
    }
    return Page("house/house.html", values, house, ("house", "scorer"))


def house_file(rules: str, words: Words) -> str:
    """The differences from the book, each with its name in the reader's language."""
    house = rules_or_classical(rules)
    notes = {
        name: words.setting(name, house) for name in house.changes if not name.startswith(SPECIAL)
    }
    return write_toml(house.name, house.changes, notes)


def opened_house_file(content: bytes, words: Words) -> dict[str, str]:
    """The `rules` as a link spells them, or a `message` that says what to mend."""
    try:
        return {"rules": checked_link(Rules.from_toml(decode(content)))}
    except Error as error:
        return {"code": error.code, "message": words.error(error)}
