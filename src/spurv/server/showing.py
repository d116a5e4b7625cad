"""Answers a request with a page, and remembers a language that was chosen."""

from __future__ import annotations

from typing import Final

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from spurv.present.pages.page import Page, Redirect
from spurv.server.refusals import LANGUAGE_COOKIE, words_of
from spurv.web.rendering import render

_A_YEAR: Final = 365 * 24 * 3600


def show(page: Page | Redirect, request: Request) -> Response:
    if isinstance(page, Redirect):
        return RedirectResponse(page.address, 303)
    words, query = words_of(request), request.query_params
    release = request.app.state.release
    html = render(
        page, words, request.url.path, query.multi_items(), release.name if release else ""
    )
    response = HTMLResponse(html, page.status)
    if query.get("lang") == words.language:
        response.set_cookie(LANGUAGE_COOKIE, words.language, _A_YEAR, httponly=True)
    return response
