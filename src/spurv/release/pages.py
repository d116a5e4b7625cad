"""The pages that are rendered beforehand, so that they show without waiting for Python."""

from __future__ import annotations

from functools import cache
from typing import Any

from spurv.device import router
from spurv.rules.books import BOOKS
from spurv.teaching.first_hand import STEPS
from spurv.web.rendering import STATIC


@cache
def ready_pages() -> list[str]:
    """By path and the fields of `FIELDS_SHOWN` in `static/js/device/loader.js`."""
    return [
        *("/", "/score", "/sheets", "/house", "/replay", "/rules", "/rules/first-hand"),
        *("/progress", "/puzzles"),
        *(f"/score?rules={book}" for book in BOOKS if book != "classical"),
        *(f"/rules/first-hand?step={step}" for step in range(2, len(STEPS) + 1)),
        *(f"/rules/{book}{part}" for book in BOOKS for part in ("", "/card")),
    ]


def rendered(address: str, language: str) -> str:
    """Without the tiles' drawings, which the loader puts back."""
    no_store: Any = None
    joiner = "&" if "?" in address else "?"
    request = router.request_for(f"{address}{joiner}lang={language}", no_store, None, b"")
    page = router.shown(router.call_handler("GET", request), request).body
    return page.replace((STATIC / "tiles.svg").read_text("utf-8"), "")
