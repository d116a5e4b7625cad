"""`/rules` and the pages under it. All are rendered here, and keep their state in the address."""

from __future__ import annotations

import re
import secrets
from typing import Any, Final
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from spurv.errors import Error
from spurv.game.actions import Action
from spurv.present.statuses import Refusal
from spurv.rules.books import BOOKS
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.rules.rules import Rules
from spurv.server.refusals import words_of
from spurv.server.site import COSTLY, TheSite
from spurv.teaching import first_hand, tables
from spurv.teaching.card import card_of
from spurv.teaching.drill import drill_hand
from spurv.teaching.examples import FinishedHand, Settlement
from spurv.teaching.guide import read_guide
from spurv.web import figures
from spurv.web.rendering import page

router = APIRouter(prefix="/rules", include_in_schema=False)

_MOST_DIGITS: Final = 18


@router.get("")
def index(request: Request) -> Response:
    return _page(request, "index")


@router.get("/first-hand")
def first(request: Request, step: str = "1", action: str = "") -> Response:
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
            "payment": tables.payment_table(
                view.rules, words_of(request), Settlement(scores, view.seat)
            ),
        }
    return _page(
        request,
        "first-hand",
        number=number,
        steps=len(steps),
        step=steps[number - 1],
        view=view,
        tried=Action.parse(action).tile if action else None,
        ending=ending,
    )


@router.get("/drill")
def drill(
    request: Request,
    site: TheSite,
    rules: str = "classical",
    seed: str = "",
    answer: str | None = None,
) -> Response:
    """An empty `answer` asks to be shown the score."""
    in_force = rules_from_link(rules)
    if not seed:
        query = {"rules": link_of_rules(in_force), "seed": secrets.randbelow(10**8)}
        query |= {"lang": words_of(request).language} if "lang" in request.query_params else {}
        return RedirectResponse(f"/rules/drill?{urlencode(query)}", 303)
    number = _whole_number(seed)
    if number is None:
        raise Error("drill_seed", text=seed, digits=_MOST_DIGITS)
    site.allowance.spend(request, COSTLY)
    hand = drill_hand(in_force, number)
    typed = (answer or "").strip()
    given = _whole_number(typed)
    unreadable = bool(typed) and given is None
    return _page(
        request,
        "drill",
        rules=in_force,
        status=422 if unreadable else 200,
        script_words=["guide"],
        seed=number,
        hand=hand,
        score=None if answer is None or unreadable else hand.score(in_force),
        typed=typed,
        given=given,
        problem=words_of(request).error(Error("drill_answer", text=typed)) if unreadable else "",
    )


@router.get("/{book}")
def guide(request: Request, book: str) -> Response:
    rules = _book(book)
    blocks = read_guide(book, words_of(request).language)
    kinds = [(type(block).__name__, block) for block in blocks]
    return _page(request, "guide", rules=rules, blocks=kinds)


@router.get("/{book}/card")
def card(request: Request, book: str, rules: str = "") -> Response:
    in_force = _book(book)
    if rules:
        in_force = rules_from_link(rules)
    if in_force.name != book:
        return RedirectResponse(f"/rules/{in_force.name}/card?{request.url.query}", 303)
    return _page(request, "card", rules=in_force, card=card_of(in_force, words_of(request)))


def _book(name: str) -> Rules:
    if name not in BOOKS:
        raise Refusal(404, "unknown_rulebook", name=name, books=BOOKS)
    return Rules.load(name)


def _whole_number(text: str) -> int | None:
    """Spaces or commas may group its thousands."""
    digits = re.sub(r"(?<=\d)[\s,](?=\d{3}\b)", "", text.strip())
    return int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None


def _page(request: Request, name: str, **values: Any) -> Response:
    return page(request, f"guide/{name}.html", figures=figures, **values)
