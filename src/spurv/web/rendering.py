"""Makes HTML of a page. It needs no server."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Final
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from spurv.errors import NEVER_GROUPED
from spurv.present.pages.page import Page
from spurv.rules.books import BOOKS, book_named
from spurv.rules.link import count_changes, link_of_rules
from spurv.rules.rules import Rules
from spurv.text.words import LANGUAGES, Words
from spurv.tiles.tile import Tile
from spurv.web import figures

STATIC: Final = Path(__file__).parent / "static"
KEPT_MEGABYTES: Final = 8
"""What the button says that a device downloads. A test holds it to the truth."""

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(
    page: Page, words: Words, path: str, query: Iterable[tuple[str, str]], release: str = ""
) -> str:
    """`release` names the files that the server has for a device to keep."""
    rules, kept = page.rules, [(name, value) for name, value in query if name != "lang"]
    return _templates.get_template(page.template).render(
        page.values,
        words=words,
        rules=rules,
        rules_link=link_of_rules(rules),
        house_rule_count=count_changes(rules),
        books=BOOKS,
        flowers={book: book_named(book).flowers for book in BOOKS},
        path=path,
        release=release,
        kept_megabytes=KEPT_MEGABYTES,
        languages=[
            (code, name, urlencode([*kept, ("lang", code)])) for code, name in LANGUAGES.items()
        ],
        script_words=script_words(words.language, page.script_words),
        never_grouped=sorted(NEVER_GROUPED),
        sprite=_sprite(),
        tile=lambda tile: tile_html(Tile.parse(tile), rules, words),
        figures=figures,
    )


def render_loader(folder: str, serverless: bool, data: Mapping[str, object]) -> str:
    template = _templates.get_template("loader.html")
    return template.render(folder=folder, serverless=serverless, data=data)


def tile_html(tile: Tile, rules: Rules, words: Words) -> Markup:
    """For pages without scripts. It looks as `tileNode` in `static/js/tiles.js` does."""
    face = str(tile)
    if tile.suit == "f" and tile.number <= 4:
        flower = book_named(rules.name).flowers[tile.number - 1]
        face += "" if flower == book_named("classical").flowers[tile.number - 1] else f"-{flower}"
    return Markup(
        '<svg class="tile" viewBox="0 0 60 80" role="img" aria-label="{}"><use href="#tile-body"/>'
        '<use href="#face-{}"/><use class="index" href="#index-{}"/></svg>'
    ).format(words.tile(tile, rules), face, tile)


@cache
def script_words(language: str, own_files: tuple[str, ...]) -> Mapping[str, str]:
    words, files = Words(language), ("site", "names", *own_files)
    return {f"{file}.{key}": text for file in files for key, text in words.file(file).items()}


@cache
def _sprite() -> Markup:
    return Markup((STATIC / "tiles.svg").read_text("utf-8"))
