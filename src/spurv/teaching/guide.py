"""Reads a rulebook's guide, the one source of its web page and of its page in the docs.

A guide is `text/<language>/guide/<book>.md`: Markdown in blocks with blank lines between them.

    ### C4 Title               a rule, with its number as its anchor
    > Text                     a ruling
    {limit}                    an option's value in this rulebook
    :: figure what | Caption   a figure: see `_figures`
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from spurv import text
from spurv.rules.options import spelled
from spurv.rules.patterns import TABLES
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, cite
from spurv.scoring.lines import Score
from spurv.teaching import special_hands, tables
from spurv.teaching.examples import HANDS, LIMIT_HANDS, SETTLEMENTS, SPECIAL_HANDS, FinishedHand
from spurv.teaching.tables import ScoringTable
from spurv.text.words import Words

RULE_NUMBER: Final = re.compile(r"\b[A-Z]\d+\b")


@dataclass(frozen=True)
class Chapter:
    title: str
    anchor: str


@dataclass(frozen=True)
class Rule:
    title: str
    anchor: str


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Ruling:
    text: str


@dataclass(frozen=True)
class Choice:
    """An option, with its value as a rulebook file spells it."""

    name: str
    value: str
    text: str


@dataclass(frozen=True)
class Picture:
    tiles: str
    text: str


@dataclass(frozen=True)
class Diagram:
    name: str
    text: str


@dataclass(frozen=True)
class Example:
    hand: FinishedHand
    score: Score
    text: str
    limit_hand: str = ""
    """The pattern, if this shows a limit hand or a special hand."""


Block = Chapter | Rule | Prose | Ruling | Choice | Picture | Diagram | Example | ScoringTable


def source_of(book: str, language: str) -> Path:
    return Path(text.__file__).parent / language / "guide" / f"{book}.md"


@cache
def read_guide(book: str, language: str) -> tuple[Block, ...]:
    rules, words = Rules.load(book), Words(language)
    source = source_of(book, language).read_text("utf-8")
    filled = words.filled(source, rules.settings | {"notional_limit": NOTIONAL_LIMIT})
    blocks: list[Block] = []
    for part in filled.strip().split("\n\n"):
        mark, _, rest = part.partition(" ")
        if mark == "##":
            number = 1 + sum(isinstance(block, Chapter) for block in blocks)
            blocks.append(Chapter(rest, f"chapter-{number}"))
        elif mark == "###":
            anchor, _, title = rest.partition(" ")
            blocks.append(Rule(title, anchor))
        elif mark == ">":
            blocks.append(Ruling(rest.replace("\n> ", "\n")))
        elif mark == "::":
            figure, _, caption = rest.partition(" | ")
            blocks += _figures(figure, caption, rules, words)
        else:
            blocks.append(Prose(part))
    return tuple(blocks)


def _figures(figure: str, caption: str, rules: Rules, words: Words) -> list[Block]:
    match figure.split(maxsplit=1):
        case ["tiles", tiles]:
            return [Picture(tiles, caption)]
        case ["diagram", name]:
            return [Diagram(name, caption)]
        case ["option", name]:
            return [Choice(name, spelled(rules.settings[name]), caption)]
        case ["options"]:
            return [tables.option_table(rules, words)]
        case ["values", rule]:
            return _values_under(rule, rules, words)
        case ["example", name]:
            return [Example(HANDS[name], HANDS[name].score(rules), caption)]
        case ["limit_hands"]:
            return [_limit_hand(pattern, rules, words) for pattern in tables.limit_hands(rules)]
        case ["special_hands"]:
            return _special_hands(rules, words)
        case ["payment", name]:
            return [tables.payment_table(rules, words, SETTLEMENTS[name])]
        case ["false_call", offender]:
            return [tables.false_call_table(rules, words, offender)]
    raise LookupError(f"a guide asks for an unknown figure: {figure}")


def _values_under(rule: str, rules: Rules, words: Words) -> list[Block]:
    """The values of all patterns whose lines cite this rule."""
    found: list[Block] = []
    for table in TABLES:
        worth = tables.valued(rules, table)
        if cited := [pattern for pattern in worth if cite(rules, f"{table}.{pattern}") == rule]:
            found.append(tables.value_table(rules, words, table, cited))
    return found


def _limit_hand(pattern: str, rules: Rules, words: Words) -> Example:
    hand = LIMIT_HANDS[pattern]
    return Example(hand, hand.score(rules), tables.condition(pattern, rules, words), pattern)


def _special_hands(rules: Rules, words: Words) -> list[Block]:
    blocks: list[Block] = [special_hands.special_table(rules, words, with_examples=False)]
    for special in special_hands.defined_hands(rules):
        hand, takes = SPECIAL_HANDS[special.key], special_hands.described(special, rules, words)
        blocks.append(Example(hand, hand.score(rules), takes, special.key))
    return blocks
