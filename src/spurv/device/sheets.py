"""The requests about a sheet that lives on this device."""

from __future__ import annotations

import json
from typing import Any, Final
from urllib.parse import parse_qs

from spurv.device import sheets_copy, sheets_store
from spurv.device.asking import Answer, Request, live
from spurv.device.sheets_copy import csv_file
from spurv.device.sheets_store import OwnSheet, load
from spurv.device.store import is_own_id
from spurv.present import sheet_views as views
from spurv.present.pages.page import Page
from spurv.present.pages.scoring import sheet_page
from spurv.present.sheet_files import account_of, imported
from spurv.present.statuses import Refusal
from spurv.rules.link import rules_from_link
from spurv.rules.rules import Rules
from spurv.sheets.files.account import Choices
from spurv.sheets.files.reading import is_workbook
from spurv.sheets.sheet import Sheet
from spurv.tokens import derived_token

_CHANGES_AT_ONCE: Final = 100


async def create(request: Request) -> dict[str, Any]:
    new = request.json()
    sheet = Sheet.start(new["names"], rules_from_link(new.get("rules", "classical")))
    return await _made(request, sheet.to_json())


async def import_file(request: Request) -> dict[str, Any]:
    start, warnings = imported(*_file(request))
    return await _made(request, json.loads(start)) | {"warnings": warnings}


def account(request: Request) -> Answer:
    return Answer(account_of(*_file(request)))


async def page(request: Request, id: str) -> Page:
    if not is_own_id(id):
        return await sheets_copy.page(request, id)
    sheet = await load(request.store, id)
    return sheet_page(id, sheet.pad.rules, _view(request, sheet), "")


async def view(request: Request, id: str) -> dict[str, Any]:
    return _view(request, await load(request.store, id))


async def change(request: Request, id: str) -> dict[str, Any]:
    """A sheet that has moved takes no more: the page sends the change after it."""
    sheet, asked = await load(request.store, id), request.json()
    if not sheet.moved:
        await sheet.change(asked.pop("key"), asked)
    return _view(request, sheet)


async def listen(request: Request, id: str) -> dict[str, Any]:
    sheet = await load(request.store, id)
    return live({"number": None if sheet.moved else sheet.pad.number})


async def preview(request: Request, id: str) -> dict[str, Any]:
    pad, asked = (await load(request.store, id)).pad, request.json()
    return views.open_hand_view(asked["hand"], pad.preview(asked), pad, request.words)


async def dice(request: Request, id: str) -> dict[str, Any]:
    return views.thrown_dice((await load(request.store, id)).pad.rules)


async def export(request: Request, id: str) -> Answer:
    return csv_file(request, id, (await load(request.store, id)).pad.sheet)


async def start(request: Request, id: str) -> dict[str, Any]:
    """For sharing. The key never changes, so the server makes one sheet of it however asked."""
    sheet = await load(request.store, id)
    return {"start": sheet.start, "key": derived_token(sheet.secret, id)}


async def move(request: Request, id: str) -> dict[str, Any]:
    """The changes that the shared sheet lacks. If there are none, it takes this one's place."""
    sheet, shared = await load(request.store, id), request.json()
    if sheet.moved:
        return {"changes": []}
    keys = list(sheet.changes)[shared["sent"] :][:_CHANGES_AT_ONCE]
    if not keys:
        await sheet.add({"moved": {"id": shared["id"], "token": shared["token"]}})
    return {"changes": [{"key": key, **sheet.changes[key]} for key in keys]}


async def _made(request: Request, start: dict[str, Any]) -> dict[str, Any]:
    return {"id": await sheets_store.create(request.store, start, request.token), "token": ""}


def _view(request: Request, sheet: OwnSheet) -> dict[str, Any]:
    hands = request.number("hands", views.USUAL_HANDS)
    return views.latest_view(sheet.pad, hands, request.words) | {"moved": sheet.moved}


def _file(request: Request) -> tuple[bytes, Rules, Choices, str]:
    if is_workbook(request.body):
        raise Refusal(415, "xlsx_needs_server")
    query, lists = request.query, parse_qs(request.query_text)
    choices = Choices.parse(
        lists.get("column", ()), lists.get("row", ()), query.get("tab"), query.get("players_in")
    )
    rules = rules_from_link(query.get("rules", "classical"))
    return request.body, rules, choices, request.words.language
