"""The scorer and the score sheets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from spurv.present.pages.page import Page, rules_or_classical
from spurv.rules.rules import Rules
from spurv.sheets.files.reading import LARGEST_FILE
from spurv.sheets.rows import LONGEST_NOTE
from spurv.sheets.sheet import LONGEST_NAME

_LIMITS: Final = {"name": LONGEST_NAME, "note": LONGEST_NOTE, "file": LARGEST_FILE}


def scorer_page(rules: str, address: str) -> Page:
    return Page("scorer/score.html", {"address": address}, rules_or_classical(rules), ("scorer",))


def sheets_page(rules: str) -> Page:
    return Page("sheets/start.html", {"limits": _LIMITS}, rules_or_classical(rules), ("sheets",))


def sheet_page(id: str, rules: Rules, view: Mapping[str, object], link: str) -> Page:
    values = {"data": {"id": id, "link": link, "view": view}, "limits": _LIMITS}
    return Page("sheets/sheet.html", values, rules, ("sheets", "scorer", "club-sheets"))
