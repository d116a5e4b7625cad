"""The pages of clubs. A club's token is in its link's fragment, so its pages start out empty."""

from __future__ import annotations

from typing import Final

from spurv.clubs.names import LONGEST_REASON, LONGEST_TITLE
from spurv.clubs.things import MOST_ROUNDS
from spurv.present.pages.page import Page, rules_or_classical
from spurv.sheets.files.reading import LARGEST_FILE
from spurv.sheets.sheet import LONGEST_NAME

_LIMITS: Final = {
    "name": LONGEST_NAME,
    "title": LONGEST_TITLE,
    "reason": LONGEST_REASON,
    "rounds": MOST_ROUNDS,
    "file": LARGEST_FILE,
}


def clubs_page(rules: str) -> Page:
    return Page("clubs/start.html", {"limits": _LIMITS}, rules_or_classical(rules), ("clubs",))


def club_page(id: str, link: str) -> Page:
    values = {"data": {"id": id, "link": link, "limits": _LIMITS}}
    return Page("clubs/club.html", values, script_words=("clubs", "club-sheets", "sheets"))


def projector_page(id: str, link: str) -> Page:
    values = {"data": {"id": id, "link": link, "limits": _LIMITS}}
    return Page("clubs/projector.html", values, script_words=("clubs", "club-sheets"))
