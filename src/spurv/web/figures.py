"""What the rule pages' templates need worked out: markup, links, and the shape of pictures."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Final, NamedTuple
from urllib.parse import urlencode

from markdown_it import MarkdownIt
from markupsafe import Markup

from spurv.game.dice import Dice, break_in_wall, stacks_a_side
from spurv.rules.books import BOOKS
from spurv.rules.link import link_of_rules
from spurv.rules.rules import Rules
from spurv.scoring.win import ALL_FLAGS
from spurv.teaching.examples import FinishedHand
from spurv.teaching.guide import RULE_NUMBER, Rule, read_guide
from spurv.tiles.notation import NAMES, read_kinds

_MARKDOWN: Final = MarkdownIt("commonmark", {"html": False})
_THROWS: Final[dict[str, Dice]] = {"two_throws": ((3, 5), (1, 2)), "one_throw": ((4, 6),)}
"""The originals' own examples, which the diagrams' captions describe."""


class Stack(NamedTuple):
    side: int
    number: int
    role: str


@lru_cache(maxsize=4096)
def markdown(text: str, inline: bool = False) -> Markup:
    """One of our own texts as HTML, with each rule that it mentions linked."""
    html = _MARKDOWN.renderInline(text) if inline else _MARKDOWN.render(text)
    return Markup(RULE_NUMBER.sub(_linked, html))


def _linked(number: re.Match[str]) -> str:
    book = _books_by_rule().get(number[0])
    return f'<a href="/rules/{book}#{number[0]}">{number[0]}</a>' if book else number[0]


@cache
def _books_by_rule() -> dict[str, str]:
    """A rule that a later guide repeats belongs to the first."""
    blocks = ((book, block) for book in reversed(BOOKS) for block in read_guide(book, "en"))
    return {block.anchor: book for book, block in blocks if isinstance(block, Rule)}


def groups(notation: str) -> list[list[str | None]]:
    """The tiles of each word of notation. None is the face-down tile of a concealed kong."""
    return [
        [
            None if at == 1 and word.startswith("(") else NAMES[kind]
            for at, kind in enumerate(read_kinds(word.strip("[]()")))
        ]
        for word in notation.split()
    ]


def scorer_link(finished: FinishedHand, rules: Rules) -> str:
    query = {"hand": str(finished.hand)}
    if win := finished.win:
        query |= {"win": str(win.tile), "from": win.source}
        query |= {flag: "1" for flag in ALL_FLAGS if getattr(win, flag)}
    query |= {"seat": finished.seat, "round": finished.round, "rules": link_of_rules(rules)}
    return f"/score?{urlencode(query)}"


def stacks(diagram: str, rules: Rules) -> list[Stack]:
    """The wall in the order that it is drawn, from the stack that the dice point at."""
    side, number = break_in_wall(_THROWS[diagram], rules)
    length = stacks_a_side(rules)
    roles = ["live"] * (4 * length)
    if rules.ruin:
        standing = rules.ruin // 2 - 1  # the ruin's other stack is the one lifted out
        roles[0], roles[-standing:] = "gap", ["ruin"] * standing
    else:
        roles[0], roles[-1] = "start", "replacements"
    places = (divmod(number - 1 + at, length) for at in range(len(roles)))
    return [
        Stack((side - sides_on) % 4, index + 1, role)
        for (sides_on, index), role in zip(places, roles, strict=True)
    ]
