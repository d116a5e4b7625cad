"""Lists, adds, changes and removes the special hands of the form for house rules."""

from __future__ import annotations

from itertools import count
from typing import Any, Final, TypeVar

from spurv.errors import Error
from spurv.present.hand_example import Definition, define, shape_of
from spurv.rules.layouts import Group, is_set
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.rules.options import SPECIAL, SPECIAL_FIELDS, Settings, checked
from spurv.rules.rules import NOTIONAL_LIMIT, Rules
from spurv.rules.special import Special, blank_of, example_hands, specials_in
from spurv.teaching import special_hands
from spurv.text.words import Words
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import FIRST_BONUS
from spurv.tiles.notation import read_kinds, spell

LONGEST_LINK: Final = 30_000
"""It must fit in a request's first line, and in a spreadsheet's cell."""
UNITS: Final = {
    "limit_percent": ("limit_percent", "fishing_percent"),
    "points": ("points", "fishing_points"),
    "doubles": ("doubles", "fishing_doubles"),
    "points_times": ("points_times", "fishing_points_times"),
}
"""The fields of a hand's value: won, and fishing."""

_EXAMPLES: Final = 4
_T = TypeVar("_T")


def listed_hands(rules: Rules, words: Words) -> list[dict[str, Any]]:
    """Each with its `origin`: the `club`'s, the `book`'s, or the book's `changed` or `removed`."""
    book = Rules.load(rules.name)
    in_book, in_force = _by_key(book), _by_key(rules)
    changed = {name.split(".")[1] for name in rules.changes if name.startswith(SPECIAL)}
    defined = {special.key for special in special_hands.defined_hands(rules)}
    hands = []
    for key, special in (in_book | in_force).items():
        if key not in changed | defined:
            continue
        origin = "book" if key not in changed else "changed" if key in in_book else "club"
        shown_under = rules if key in in_force else book
        hands.append(
            {
                "key": key,
                "title": words.pattern(special.pattern),
                "origin": origin if key in in_force else "removed",
                "example": special_hands.example(special, shown_under),
                "worth": _worth(special, shown_under, words),
                "fields": {field: getattr(special, field) for field in SPECIAL_FIELDS},
            }
        )
    return sorted(hands, key=lambda hand: str(hand["title"]).casefold())


def _worth(special: Special, rules: Rules, words: Words) -> str:
    won, fishing = (
        special_hands.worth(special, column, rules, words).rstrip("*")
        for column in ("won", "fishing")
    )
    if not rules.losers_score:
        return words("house.hand.worth_won", won=won)
    return words("house.hand.worth", won=won, fishing=fishing)


def checked_link(rules: Rules) -> str:
    link = link_of_rules(rules)
    if len(link) > LONGEST_LINK:
        raise Error("link_too_long", count=len(link), limit=LONGEST_LINK)
    return link


def edit_hand(asked: dict[str, Any], words: Words) -> dict[str, Any]:
    """The `rules` that come of an `action` on the hand with a `key`, or else the `problem`.

    `remove` and `restore` need no more. `try` and `save` take the hand's `fields`, and an example
    that stands for its `tiles`: `groups`, with `vary` and `switches` as `define` takes them.
    """
    rules = rules_from_link(_field(asked, "rules", "classical"))
    action, answer = _field(asked, "action", "try"), dict[str, Any]()
    key = _field(asked, "key", "") or _new_key(rules)
    others = {k: v for k, v in rules.changes.items() if not k.startswith(f"{SPECIAL}{key}.")}
    try:
        rest = Rules.load(rules.name, **others)
        if action in ("remove", "restore"):
            takes_away = action == "remove" and key in _by_key(rest)
            gone: Settings = {f"{SPECIAL}{key}.tiles": None} if takes_away else {}
            return {"rules": checked_link(rest.replace(**gone))}
        fields = dict(_field(asked, "fields", dict[str, object]()))
        if groups := _groups(_texts(asked, "groups")):
            definition = define(groups, _texts(asked, "vary"), _texts(asked, "switches"))
            answer = _shown(definition, words)
            fields["tiles"] = definition.tiles
        edited = rest.replace(**_settings(key, fields, _by_key(rest).get(key), words))
        if (special := _by_key(edited).get(key)) is None:
            raise Error("hand_lacks_example")
        if action == "save":
            _check_name(special, rest, words)
        answer["examples"] = _examples(special, groups, _field(asked, "seed", 0))
        answer["worth"] = _worth(special, edited, words)
        if edited.limit is None and (special.limit_percent or special.fishing_percent):
            answer["worth"] += " · " + words("house.hand.no_limit", limit=NOTIONAL_LIMIT)
        return answer | {"rules": checked_link(edited)}
    except Error as error:
        return answer | {"problem": words.error(error)}


def _by_key(rules: Rules) -> dict[str, Special]:
    return {special.key: special for special in specials_in(rules.settings)}


def _new_key(rules: Rules) -> str:
    taken = {name.split(".")[1] for name in rules.settings if name.startswith(SPECIAL)}
    return next(key for number in count(1) if (key := f"hand_{number}") not in taken)


def _field(asked: dict[str, Any], name: str, default: _T) -> _T:
    value: _T = asked.get(name, default)
    if type(value) is not type(default):
        raise Error("hand_request", field=name)
    return value


def _texts(asked: dict[str, Any], name: str) -> list[str]:
    texts: list[str] = _field(asked, name, [])
    if len(texts) > 14 or not all(isinstance(text, str) for text in texts):
        raise Error("hand_request", field=name)
    return texts


def _groups(texts: list[str]) -> list[Group]:
    groups = [tuple(sorted(read_kinds(text))) for text in texts]
    for group in groups:
        is_alike = len(set(group)) == 1 and len(group) <= 4
        if not (is_alike or is_set(group)) or group[0] >= FIRST_BONUS:
            raise Error("hand_request", field="groups")
    size = sum(min(len(group), 3) for group in groups)
    if groups and size != 14:
        raise Error("hand_example_size", count=size)
    return groups


def _shown(definition: Definition, words: Words) -> dict[str, Any]:
    parts = []
    for group, choices, chosen in definition.parts:
        shape = words(f"house.hand.shape.{shape_of(group)}")
        labels = [[each, words(f"house.hand.vary.{each}", shape=shape)] for each in choices]
        parts.append({"tiles": spell(group), "choices": labels, "chosen": chosen})
    return {"tiles": definition.tiles, "parts": parts, "switches": definition.switches}


def _settings(key: str, fields: dict[str, Any], in_book: Special | None, words: Words) -> Settings:
    """Of the fields that differ from the book's hand. A blank one is left out, or is 0."""
    if not str(fields.get("tiles", "")).strip():
        raise Error("hand_lacks_example")
    settings = {}
    for field, option in SPECIAL_FIELDS.items():
        name, value = f"{SPECIAL}{key}.{field}", fields.get(field, "")
        if not str(value).strip():
            value = blank_of(field)
        elif option.numbers and (type(value) is not int or value not in option.numbers):
            unit = next(unit for unit in UNITS if field in UNITS[unit])
            label = words(f"house.hand.unit.{unit}")
            raise Error("hand_value", label=label, text=value, most=option.numbers[-1])
        if value not in ("", getattr(in_book, field, 0)):
            try:
                settings[name] = checked(name, value)
            except Error as error:
                error.values["option"] = words(f"house.hand.{field}")
                raise
    return settings


def _check_name(special: Special, rest: Rules, words: Words) -> None:
    """Score lines tell hands apart by their names alone."""
    others, title = _by_key(rest), words.pattern(special.pattern)
    if not special.name and special.key not in others:
        raise Error("hand_lacks_name")
    taken = {
        words.pattern(it.pattern).casefold() for it in others.values() if it.key != special.key
    }
    if title.casefold() in taken:
        raise Error("hand_name_taken", name=title)


def _examples(special: Special, tapped: list[Group], seed: int) -> list[dict[str, str]]:
    """Hands that count. The tapped one comes last, so it is shown only if there are few."""
    own = sorted(kind for group in tapped for kind in group)

    def is_tapped(hand: Hand) -> bool:
        return sorted(read_kinds(str(hand).replace("(", "").replace(")", ""))) == own

    hands = sorted(example_hands(special, _EXAMPLES + 1, seed), key=is_tapped)[:_EXAMPLES]
    return [
        {"tiles": str(hand), "hand": str(hand.minus(last)), "win": str(last)}
        for hand in hands
        for last in hand.concealed[-1:]
    ]
