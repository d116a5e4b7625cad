"""`/rules` and the pages under it."""

from __future__ import annotations

from fastapi import APIRouter, Request
from starlette.responses import Response

from spurv.present.pages import guides
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import COSTLY, TheSite

router = APIRouter(prefix="/rules", include_in_schema=False)


@router.get("")
def index(request: Request) -> Response:
    return show(guides.index_page(), request)


@router.get("/first-hand")
def first_hand(request: Request, step: str = "1", action: str = "") -> Response:
    return show(guides.first_hand_page(step, action, words_of(request)), request)


@router.get("/drill")
def drill(
    request: Request,
    site: TheSite,
    rules: str = "classical",
    seed: str = "",
    answer: str | None = None,
) -> Response:
    words = words_of(request)
    if not seed:
        language = words.language if "lang" in request.query_params else None
        return show(guides.new_drill(rules, language), request)
    site.allowance.spend(request, COSTLY)
    return show(guides.drill_page(rules, seed, answer, words), request)


@router.get("/{book}")
def guide(request: Request, book: str) -> Response:
    return show(guides.guide_page(book, words_of(request)), request)


@router.get("/{book}/card")
def card(request: Request, book: str, rules: str = "") -> Response:
    return show(guides.card_page(book, rules, request.url.query, words_of(request)), request)
