"""A shared sheet with no signal: the server's last view of it, and the changes that wait.

The page stores that `view` by itself, and sends it with the `changes` in each request.
"""

from __future__ import annotations

from typing import Any

from spurv.device.asking import Answer, Request
from spurv.device.sheets_store import readable
from spurv.errors import Error
from spurv.present import sheet_views as views
from spurv.present.pages.page import Page
from spurv.present.pages.scoring import sheet_page
from spurv.present.sheet_files import MEDIA_TYPES, exported
from spurv.present.statuses import Refusal
from spurv.sheets.excerpt import Excerpt
from spurv.sheets.sheet import Sheet


async def page(request: Request, id: str) -> Page:
    stored = await request.store.read(id, None)
    if stored is None:
        raise Refusal(503, "no_copy_of_sheet")
    with readable():
        told = stored.head["view"]
        pad = Excerpt(told)
        kept = {part: told[part] for part in ("basis", "club") if part in told}
        worded = views.excerpt_view(pad, told, request.words) | kept
        return sheet_page(id, pad.rules, worded, stored.head["link"])


def view(request: Request) -> dict[str, Any]:
    """`applied` tells how many of the changes it holds."""
    asked = request.json()
    pad, applied = _with_changes(asked)
    return {"view": views.excerpt_view(pad, asked["view"], request.words), "applied": applied}


def preview(request: Request) -> dict[str, Any]:
    asked = request.json()
    pad, _ = _with_changes(asked)
    return views.open_hand_view(asked["hand"], pad.preview(asked), pad, request.words)


def dice(request: Request) -> dict[str, Any]:
    return views.thrown_dice(Excerpt(request.json()["view"]).rules)


def export(request: Request) -> Answer:
    asked = request.json()
    return csv_file(request, asked["id"], _with_changes(asked)[0].sheet)


def csv_file(request: Request, id: str, sheet: Sheet) -> Answer:
    if request.query.get("format", "csv") != "csv":
        raise Refusal(415, "xlsx_needs_server")
    text = exported(sheet, "csv", request.query.get("delimiter", "comma")).decode()
    return Answer(text, MEDIA_TYPES["csv"], file_name=f"spurv-{id.removeprefix('my-')[:4]}.csv")


def _with_changes(asked: dict[str, Any]) -> tuple[Excerpt, int]:
    """Up to the first that cannot be made here, which is left for the server to judge."""
    pad = Excerpt(asked["view"])
    for applied, change in enumerate(asked["changes"]):
        try:
            pad.check(change)
        except Error:
            return pad, applied
        pad.apply(change)
    return pad, len(asked["changes"])
