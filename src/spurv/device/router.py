"""Finds a request's handler, and words what it returns or refuses."""

from __future__ import annotations

import json
import re
from collections.abc import Awaitable
from importlib import import_module
from typing import Any, Final
from urllib.parse import parse_qsl

from spurv.device.asking import Answer, Request, refusal_of
from spurv.device.store import Overtaken, Store
from spurv.errors import Error
from spurv.present.pages.page import Page, Redirect, refusal_page
from spurv.present.statuses import Refusal, status_of
from spurv.text.words import Words, best_language

ROUTES: Final = {
    "POST /api/score": "scoring.score",
    "GET /house/file": "scoring.house_file",
    "POST /house/file": "scoring.open_house_file",
    "POST /house/hand": "hands.edit",
    "POST /api/tables": "tables.create",
    "POST /api/tables/*/join": "tables.join",
    "POST /api/tables/*/recognise": "tables.recognise",
    "POST /api/tables/*/live": "tables.play",
    "GET /api/tables/*/view": "tables.view",
    "GET /api/tables/*/hints": "tables.hints",
    "GET /api/tables/*/record": "tables.record",
    "POST /api/tables/*/rematch": "tables.rematch",
    "POST /api/tables/*/passes": "table_controls.passes",
    "POST /api/tables/*/pace": "table_controls.pace",
    "GET /t/*": "tables.page",
    "POST /api/records/scenes": "replays.scenes",
    "POST /api/records/mistakes": "replays.mistakes",
    "POST /api/records/practice": "replays.practice",
    "GET /api/tables/*/advice": "coach.advice",
    "GET /api/puzzles/new": "coach.new_puzzle",
    "POST /api/puzzles/kept": "coach.kept_puzzle",
    "GET /progress": "coach.progress",
    "GET /puzzles": "coach.puzzle",
    "POST /api/sheets": "sheets.create",
    "POST /api/sheets/import": "sheets.import_file",
    "POST /api/sheets/import/account": "sheets.account",
    "GET /api/sheets/*": "sheets.view",
    "POST /api/sheets/*/changes": "sheets.change",
    "POST /api/sheets/*/live": "sheets.listen",
    "POST /api/sheets/*/preview": "sheets.preview",
    "GET /api/sheets/*/file": "sheets.export",
    "GET /sheets/*": "sheets.page",
    "POST /sheets/*/dice": "sheets.dice",
    "GET /sheets/*/start": "sheets.start",
    "POST /sheets/*/move": "sheets.move",
    "POST /sheet-copy/view": "sheets_copy.view",
    "POST /sheet-copy/preview": "sheets_copy.preview",
    "POST /sheet-copy/dice": "sheets_copy.dice",
    "POST /sheet-copy/file": "sheets_copy.export",
    "GET /": "pages.start",
    "GET /score": "pages.scorer",
    "GET /house": "pages.house",
    "GET /sheets": "pages.sheets",
    "GET /clubs": "pages.club",
    "GET /clubs/*": "pages.club",
    "GET /clubs/*/projector": "pages.club",
    "GET /replay": "pages.replay",
    "GET /rules": "pages.rules",
    "GET /rules/first-hand": "pages.first_hand",
    "GET /rules/drill": "pages.drill",
    "GET /rules/*": "pages.guide",
    "GET /rules/*/card": "pages.card",
}
"""The first that fits. A handler is given the request and then each `*`, and may be async.

Its file is imported when first needed, so that the first score waits for nothing else.
"""


async def answer(
    store: Store, method: str, address: str, token: str | None = None, body: bytes = b""
) -> Answer:
    """The method `PAGE` is a GET whose refusal is a page too."""
    request = request_for(address, store, token, body)
    try:
        return shown(await _handle("GET" if method == "PAGE" else method, request), request)
    except Error as error:
        if method == "PAGE":
            return shown(refusal_page(error, request.words), request)
        return Answer(json.dumps(refusal_of(error, request)), status=status_of(error))


def request_for(address: str, store: Store, token: str | None, body: bytes) -> Request:
    path, _, text = address.partition("?")
    query = dict(parse_qsl(text, keep_blank_values=True))
    return Request(path, query, Words(best_language(query.get("lang"))), token, body, store, text)


async def _handle(method: str, request: Request) -> Any:
    while True:
        try:
            found = call_handler(method, request)
            return await found if isinstance(found, Awaitable) else found
        except Overtaken:
            continue


def call_handler(method: str, request: Request) -> Any:
    for route, handler in ROUTES.items():
        if fit := re.fullmatch(route.replace("*", "([^/]+)"), f"{method} {request.path}"):
            file, name = handler.split(".")
            return getattr(import_module(f"spurv.device.{file}"), name)(request, *fit.groups())
    raise Refusal(404, "no_such_page")


def shown(found: Answer | Page | Redirect | dict[str, Any], request: Request) -> Answer:
    if isinstance(found, Page):
        from spurv.web.rendering import render  # Jinja is slow to import

        html = render(found, request.words, request.path, request.query.items())
        return Answer(html, "text/html", found.status)
    if isinstance(found, Redirect):
        return Answer(found.address, "text/plain", 303)
    return found if isinstance(found, Answer) else Answer(json.dumps(found))
