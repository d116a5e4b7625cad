"""The coach's pages, its advice at a table, and the puzzles."""

from __future__ import annotations

from typing import Any

from spurv.device import table_store
from spurv.device.asking import Request
from spurv.present import puzzles
from spurv.present.advice import advice_for
from spurv.present.pages.page import Page
from spurv.present.pages.progress import progress_page, puzzles_page


def progress(request: Request) -> Page:
    return progress_page()


def puzzle(request: Request) -> Page:
    return puzzles_page(request.query.get("rules", ""))


def new_puzzle(request: Request) -> dict[str, Any]:
    rules = request.query.get("rules", "classical")
    return puzzles.new_puzzle(rules, request.number("seed"), request.words.language)


def kept_puzzle(request: Request) -> dict[str, Any]:
    return puzzles.kept_puzzle(request.body, request.number("player"), request.words.language)


async def advice(request: Request, id: str) -> dict[str, Any]:
    table = await table_store.load(request.store, id)
    player = next((at for at, person in enumerate(table.people) if person.token), None)
    return advice_for(table.game.view(player), request.words)
