"""The pages that are rendered beforehand, so that they show without waiting for Python."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from jinja2.utils import htmlsafe_json_dumps

from spurv.device import router
from spurv.rules.books import BOOKS
from spurv.teaching.first_hand import STEPS
from spurv.web.rendering import STATIC, script_words

_WORDS: Final = re.compile(r'(?<=<script type="application/json" id="words">)([^<]+)')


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
    """Without the tiles' drawings and the `common_words`, which the loader puts back."""
    no_store: Any = None
    joiner = "&" if "?" in address else "?"
    request = router.request_for(f"{address}{joiner}lang={language}", no_store, None, b"")
    page = router.shown(router.call_handler("GET", request), request).body
    before, words, after = _WORDS.split(page.replace((STATIC / "tiles.svg").read_text("utf-8"), ""))
    common = common_words(language)
    own = {key: text for key, text in json.loads(words).items() if key not in common}
    return before + str(htmlsafe_json_dumps(own)) + after


def common_words(language: str) -> Mapping[str, str]:
    """Those that every page's scripts are given."""
    return script_words(language, ())
