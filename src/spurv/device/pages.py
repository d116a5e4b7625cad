"""The pages that need nothing but their address. The loader completes the links to share."""

from __future__ import annotations

from urllib.parse import urlencode

from spurv.device.asking import Request
from spurv.present.pages import guides, playing, scoring
from spurv.present.pages.house import house_page
from spurv.present.pages.page import Page, Redirect
from spurv.present.statuses import Refusal


def start(request: Request) -> Page:
    return playing.start_page(request.query.get("rules", "classical"))


def replay(request: Request) -> Page:
    return playing.replay_page()


def scorer(request: Request) -> Page:
    return scoring.scorer_page(request.query.get("rules", ""), "/score")


def sheets(request: Request) -> Page:
    return scoring.sheets_page(request.query.get("rules", ""))


def club(request: Request, *id: str) -> Page:
    raise Refusal(503, "club_needs_server")


def house(request: Request) -> Page:
    return house_page(request.query.get("rules", ""), "/house", request.words)


def rules(request: Request) -> Page:
    return guides.index_page()


def first_hand(request: Request) -> Page:
    query = request.query
    return guides.first_hand_page(query.get("step", "1"), query.get("action", ""), request.words)


def drill(request: Request) -> Page | Redirect:
    query = request.query
    rules = query.get("rules", "classical")
    if not query.get("seed"):
        return guides.new_drill(rules, None)
    return guides.drill_page(rules, query["seed"], query.get("answer"), request.words)


def guide(request: Request, book: str) -> Page:
    return guides.guide_page(book, request.words)


def card(request: Request, book: str) -> Page | Redirect:
    query = request.query
    return guides.card_page(book, query.get("rules", ""), urlencode(query), request.words)
