"""The pages and the API of score sheets. A sheet's id lets one read, and its token write."""

from __future__ import annotations

import json
from typing import Annotated, Any, Final

from fastapi import APIRouter, Body, Query
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket

from spurv.errors import Error
from spurv.present import sheet_views as views
from spurv.present.pages import scoring as pages
from spurv.rules.link import rules_from_link
from spurv.server.bearer import Token
from spurv.server.journal.live import tell_numbers
from spurv.server.qr import qr_code
from spurv.server.refusals import words_of
from spurv.server.sheets.messages import InsertHand, NewSheet, SheetChange, SheetMade, WriteHand
from spurv.server.sheets.open_sheets import OpenSheets, TheSheets
from spurv.server.showing import show
from spurv.server.site import COSTLY, Site, TheSite
from spurv.sheets.sheet import MOST_HANDS, Sheet
from spurv.tokens import derived_token, new_token

_SHORTEST_KEY: Final = 16

Hands = Annotated[int, Query(ge=0, le=MOST_HANDS, description="How many of the last to list.")]
Latest = Annotated[
    bool, Query(description="Only the listed hands' `games`, and at most 200 points of `history`.")
]
ToKeep = Annotated[bool, Query(include_in_schema=False)]

router = APIRouter(tags=["sheets"])


@router.websocket("/api/sheets/{id}/live")
async def live(socket: WebSocket, id: str, site: TheSite, sheets: TheSheets) -> None:
    await tell_numbers(socket, id, site, sheets)


@router.get("/sheets", include_in_schema=False)
async def start_page(request: Request, rules: str = "") -> Response:
    return show(pages.sheets_page(rules), request)


@router.get("/sheets/{id}", include_in_schema=False)
async def sheet_page(request: Request, id: str, site: TheSite, sheets: TheSheets) -> Response:
    words = words_of(request)
    rules, view = await sheets.look(
        id, lambda pad: (pad.rules, views.view_to_keep(pad, views.USUAL_HANDS, words))
    )
    view |= await sheets.place_in_club(id)
    return show(pages.sheet_page(id, rules, view, site.link(request, f"/sheets/{id}")), request)


@router.post("/sheets/{id}/qr", include_in_schema=False)
async def sheet_qr_code(
    request: Request, id: str, token: Token, site: TheSite, sheets: TheSheets
) -> Response:
    """The link that writes if its token is sent, and else the one that reads."""
    site.allowance.spend(request, COSTLY)
    await (sheets.to_write(id, token) if token else sheets.open(id))
    return qr_code(site.link(request, f"/sheets/{id}#{token}" if token else f"/sheets/{id}"))


@router.post("/sheets/{id}/dice", include_in_schema=False)
async def throw_dice(id: str, sheets: TheSheets) -> dict[str, Any]:
    return views.thrown_dice(await sheets.look(id, lambda pad: pad.rules))


@router.post("/api/sheets", status_code=201)
async def create_sheet(
    request: Request, new: NewSheet, key: Token, site: TheSite, sheets: TheSheets
) -> SheetMade:
    """With a random bearer token of 16 characters or more, a repeat gives the same sheet."""
    site.allowance.spend(request, COSTLY)
    sheet = Sheet.start(new.names, rules_from_link(new.rules, new.options))
    return await create(json.dumps(sheet.to_json()), key, request, site, sheets)


@router.get("/api/sheets/{id}")
async def view_sheet(
    request: Request,
    id: str,
    sheets: TheSheets,
    site: TheSite,
    hands: Hands = views.USUAL_HANDS,
    latest: Latest = False,
    to_keep: ToKeep = False,
) -> Response:
    """The totals, the saved `hands`, and the `next` one as far as it has been filled in.

    The WebSocket at `/api/sheets/{id}/live` sends the sheet's `number` whenever it changes.
    """
    site.allowance.spend(request, hands // views.USUAL_HANDS)
    words = words_of(request)
    view = views.view_to_keep if to_keep else views.latest_view if latest else views.sheet_view
    in_club = await sheets.place_in_club(id)
    text = await sheets.look(id, lambda pad: json.dumps(view(pad, hands, words) | in_club))
    return Response(text, media_type="application/json")


@router.post("/api/sheets/{id}/changes")
async def change_sheet(
    request: Request,
    id: str,
    change: Annotated[SheetChange, Body(discriminator="action")],
    token: Token,
    site: TheSite,
    sheets: TheSheets,
    hands: Hands = views.USUAL_HANDS,
    latest: Latest = False,
    to_keep: ToKeep = False,
) -> Response:
    """The sheet, once the change is stored. 409 if somebody changed the same thing first."""
    sheet = await sheets.to_write(id, token)
    await sheets.change(sheet, change.key, change.for_pad())
    return await view_sheet(request, id, sheets, site, hands, latest, to_keep)


@router.post("/api/sheets/{id}/preview")
async def preview_change(
    request: Request,
    id: str,
    change: Annotated[WriteHand | InsertHand, Body(discriminator="action")],
    sheets: TheSheets,
) -> dict[str, Any]:
    """The hand as this change would leave it: its scores, who pays whom, and its faults."""
    words, asked = words_of(request), change.for_pad()
    return await sheets.look(
        id, lambda pad: views.open_hand_view(change.hand, pad.preview(asked), pad, words)
    )


async def create(
    start: str, key: str | None, request: Request, site: Site, sheets: OpenSheets
) -> SheetMade:
    if key is not None and len(key) < _SHORTEST_KEY:
        raise Error("short_sheet_key", least=_SHORTEST_KEY)
    token = new_token() if key is None else derived_token(key, start)
    id = await sheets.create(start, token)
    link = site.link(request, f"/sheets/{id}")
    return SheetMade(id=id, token=token, link=f"{link}#{token}", read_link=link)
