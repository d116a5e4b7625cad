"""The start page, a table and the replay."""

from __future__ import annotations

from spurv import bots
from spurv.present.pages.page import Page
from spurv.rules.link import count_changes, rules_from_link
from spurv.rules.rules import Rules
from spurv.tables.passing import UNWANTED_CLAIMS
from spurv.tables.setup import LONGEST_NAME
from spurv.tables.talk import PHRASES

_SHOWN_IN_LOBBY = {"players", "rounds", "hands"}


def start_page(rules: str) -> Page:
    values = {"bots": bots.NAMES, "longest_name": LONGEST_NAME}
    return Page("start.html", values, rules_from_link(rules), ("start",))


def table_page(id: str, rules: Rules, link: str) -> Page:
    values = {
        "table": {"id": id, "link": link, "bots": bots.NAMES, "phrases": PHRASES},
        "longest_name": LONGEST_NAME,
        "passes": tuple(UNWANTED_CLAIMS),
        "house_rules": count_changes(rules, but=_SHOWN_IN_LOBBY),
    }
    words = "table", "board", "events", "controls", "moving", "walls"
    return Page("table.html", values, rules, words)


def replay_page() -> Page:
    return Page("replay.html", {}, script_words=("table", "board", "events", "replay", "walls"))


def move_page(link: str) -> Page:
    return Page("move.html", {"link": link}, script_words=("moving",))
