"""Writes each rulebook's page in docs/ from its English guide.

Run it as `python -m scripts.write_rule_docs`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Final, assert_never

from spurv.rules.books import BOOKS
from spurv.teaching import guide
from spurv.teaching.guide import Block, Example
from spurv.teaching.tables import Row, ScoringTable
from spurv.text.words import Words

DOCS: Final = Path(__file__).parents[1] / "docs"
_FILES: Final = {"xmj": "xmj-rules.md"}  # xmj.md is about playing at its servers
_WORDS: Final = Words("en")


def path_of(book: str) -> Path:
    return DOCS / _FILES.get(book, f"{book}.md")


def page_of(book: str) -> str:
    parts = [
        f"<!-- Written by `python -m scripts.write_rule_docs` from "
        f"src/spurv/text/en/guide/{book}.md. Edit that file. -->",
        f"# {_WORDS(f'names.book.{book}')}: the `{book}` rulebook",
        f"Tiles are in [spurv's notation](notation.md). `spurv serve` shows this guide with "
        f"pictures at\n`/rules/{book}`, in English and in model-made Finnish and Norwegian.",
    ]
    for are_limit_hands, run in groupby(guide.read_guide(book, "en"), _is_limit_hand):
        blocks = list(run)
        parts += [_limit_hands(blocks)] if are_limit_hands else map(_markdown, blocks)
    return "\n\n".join(parts) + "\n"


def _is_limit_hand(block: Block) -> bool:
    return isinstance(block, Example) and bool(block.limit_hand)


def _markdown(block: Block) -> str:
    match block:
        case guide.Chapter(title):
            return f"## {title}"
        case guide.Rule(title, anchor):
            return f"### {anchor} {title}"
        case guide.Prose(text) | guide.Diagram(_, text):
            return text
        case guide.Ruling(text):
            return "> **Ruling.** " + text.replace("\n", "\n> ")
        case guide.Choice(name, value, text):
            return f"**Option** `{name} = {value}`. {text}"
        case guide.Picture(tiles, text):
            return f"- `{tiles}` {text}"
        case Example():
            return _example(block)
        case ScoringTable(head, rows, caption):
            table = _table(head, [(_label(row), *row.cells) for row in rows])
            return f"{caption}\n\n{table}".strip()
    assert_never(block)


def _label(row: Row) -> str:
    return f"{row.label}. {row.note}" if row.note else row.label


def _hand(example: Example) -> str:
    hand = example.hand
    tiles = f"{hand.hand} + {hand.win.tile}" if hand.win else hand.hand
    return f"`{tiles}`. {hand.circumstances(_WORDS)}"


def _example(example: Example) -> str:
    score = example.score
    rows = [
        (_WORDS.pattern(line.pattern), line.rule, str(line.points or f"×{2**line.doubles}"))
        for line in score.lines
    ]
    total = _WORDS("site.score.capped" if score.uncapped > score.total else "site.score.total")
    table = _table(("For", "Rule", "Worth"), [*rows, (f"**{total}**", "", f"**{score.total}**")])
    return f"**Example.** {example.text}\n{_hand(example)}\n\n{table}"


def _limit_hands(blocks: Iterable[Block]) -> str:
    rows = [
        (_WORDS.pattern(block.limit_hand), block.text, _hand(block), str(block.score.total))
        for block in blocks
        if isinstance(block, Example)
    ]
    return _table(("Hand", "What it takes", "Example", "Score"), rows)


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = (" | ".join(row).replace("\n", " ") for row in [head, ["---"] * len(head), *rows])
    return "\n".join(f"| {line} |" for line in lines)


if __name__ == "__main__":
    for name in BOOKS:
        path_of(name).write_text(page_of(name), "utf-8", newline="\n")
