"""`/rules` and the pages under it, which keep their state in the address."""

from __future__ import annotations

import re
import secrets
from typing import Final
from urllib.parse import urlencode

from spurv.errors import Error
from spurv.game.actions import Action
from spurv.present.pages.page import Page, Redirect
from spurv.present.statuses import Refusal
from spurv.rules.books import BOOKS
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.rules.rules import Rules
from spurv.teaching import first_hand, tables
from spurv.teaching.card import card_of
from spurv.teaching.drill import drill_hand
from spurv.teaching.examples import FinishedHand, Settlement
from spurv.teaching.guide import read_guide
from spurv.text.words import Words

_MOST_DIGITS: Final = 18


def index_page() -> Page:
    return Page("guide/index.html", {})


def first_hand_page(step: str, action: str, words: Words) -> Page:
    """`action` is a move that the learner tried in place of the coach's."""
    steps, number = first_hand.STEPS, _whole_number(step)
    if number is None or not 1 <= number <= len(steps):
        raise Refusal(404, "no_such_step", text=step, last=len(steps))
    view = first_hand.view_at(number - 1)
    ending: dict[str, object] = {}
    if result := view.result:
        assert result.win is not None
        held = result.hands[view.player].minus(result.win.tile)
        scores = dict(zip(view.seats, result.scores, strict=True))
        ending = {
            "finished": FinishedHand(held, result.win, view.seat, view.round),
            "score": result.details[view.player],
            "payment": tables.payment_table(view.rules, words, Settlement(scores, view.seat)),
        }
    values = {
        "number": number,
        "steps": len(steps),
        "step": steps[number - 1],
        "view": view,
        "tried": Action.parse(action).tile if action else None,
        "ending": ending,
    }
    return Page("guide/first-hand.html", values)


def new_drill(rules: str, language: str | None) -> Redirect:
    """`language` is given if the address named one."""
    query = {"rules": link_of_rules(rules_from_link(rules)), "seed": secrets.randbelow(10**8)}
    return Redirect(f"/rules/drill?{urlencode(query | ({'lang': language} if language else {}))}")


def drill_page(rules: str, seed: str, answer: str | None, words: Words) -> Page:
    """An empty `answer` asks to be shown the score."""
    in_force, number = rules_from_link(rules), _whole_number(seed)
    if number is None:
        raise Error("drill_seed", text=seed, digits=_MOST_DIGITS)
    hand = drill_hand(in_force, number)
    typed = (answer or "").strip()
    given = _whole_number(typed)
    unreadable = bool(typed) and given is None
    values = {
        "seed": number,
        "hand": hand,
        "score": None if answer is None or unreadable else hand.score(in_force),
        "typed": typed,
        "given": given,
        "problem": words.error(Error("drill_answer", text=typed)) if unreadable else "",
    }
    return Page("guide/drill.html", values, in_force, ("guide",), 422 if unreadable else 200)


def guide_page(book: str, words: Words) -> Page:
    rules = _book(book)
    blocks = [(type(block).__name__, block) for block in read_guide(book, words.language)]
    return Page("guide/guide.html", {"blocks": blocks}, rules)


def card_page(book: str, rules: str, query: str, words: Words) -> Page | Redirect:
    """`rules` of another book lead to that book's card, with the same `query`."""
    in_force = _book(book)
    if rules:
        in_force = rules_from_link(rules)
    if in_force.name != book:
        return Redirect(f"/rules/{in_force.name}/card?{query}")
    return Page("guide/card.html", {"card": card_of(in_force, words)}, in_force)


def _book(name: str) -> Rules:
    if name not in BOOKS:
        raise Refusal(404, "unknown_rulebook", name=name, books=BOOKS)
    return Rules.load(name)


def _whole_number(text: str) -> int | None:
    """Spaces, commas or points may group its thousands."""
    digits = re.sub(r"(?<=\d)[\s,.](?=\d{3}\b)", "", text.strip())
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None
