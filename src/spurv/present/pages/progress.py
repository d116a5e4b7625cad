"""One's own figures, and the puzzles."""

from __future__ import annotations

import tomllib
from pathlib import Path

from spurv.present.pages.page import Page, rules_or_classical

_BOT_FIGURES = Path(__file__).parent / "bot_figures.toml"


def progress_page() -> Page:
    books = tomllib.loads(_BOT_FIGURES.read_text("utf-8"))
    in_order = {book: list(bots.items()) for book, bots in books.items()}  # `tojson` sorts keys
    return Page("progress.html", {"bots": in_order}, script_words=("progress",))


def puzzles_page(rules: str) -> Page:
    return Page("puzzles.html", {}, rules_or_classical(rules), ("progress", "table"))
