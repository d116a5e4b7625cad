"""From what an organiser asks for to the change that is stored, with the sheets that it makes."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from sqlalchemy import Connection

from spurv.clubs import planning
from spurv.clubs.actions.change import Change, given
from spurv.clubs.actions.sheets import closing
from spurv.clubs.club import Club
from spurv.errors import Error
from spurv.present.clubs.copies import blank_sheets
from spurv.present.statuses import Refusal
from spurv.server.clubs.offers import Offers
from spurv.server.clubs.open_clubs import OpenClub
from spurv.server.site import Site
from spurv.server.storage import club_sheets
from spurv.tokens import hashed, new_id

_SEATED_ON_A_THREAD: Final = 40
"""People times rounds. A larger plan goes to the worker process."""


class Prepared(NamedTuple):
    change: Change
    alongside: Callable[[Connection], None] | None = None


async def carry_out(club: OpenClub, key: str, asked: Change, site: Site, offers: Offers) -> str:
    """A repeat is known by what it asked for, since a seating comes out differently each time.

    Gives the name by which the change can be found among the club's steps.
    """
    request = hashed(json.dumps([key, {**asked, "seen": None}], sort_keys=True))[:32]

    async def is_done() -> bool:
        stored = await club.stored_under(key)
        if stored is not None and json.loads(stored).get("request") != request:
            raise Refusal(409, "key_used")
        return stored is not None

    if not await is_done():
        try:
            change, alongside = await _prepared(club, asked, site, offers)
            await club.change(
                key, {**given(asked, "seen"), **change, "request": request}, alongside
            )
        except Error:
            if not await is_done():  # else its twin came first
                raise
    return request


async def _prepared(club: OpenClub, asked: Change, site: Site, offers: Offers) -> Prepared:
    match asked["action"]:
        case "seat" | "seat_again" | "seat_by_hand":
            return await _seating(club, asked, site)
        case "add_sheet":
            return await _adding(club, asked, offers)
        case "close":
            return Prepared(await club.look(lambda content: closing(content, asked["sheets"])))
        case "leave_out":
            result = await club.look(lambda content: content.results.get(asked["sheet"]))
            return Prepared({**asked, "hands": result.hands if result else 0})
        case "clock":
            return Prepared({**asked, "at": time.time()})
    return Prepared(asked)


async def _seating(club: OpenClub, asked: Change, site: Site) -> Prepared:
    """It is worked out with no lock held, and refused if the evening has changed meanwhile."""

    def begin(content: Club) -> tuple[int, planning.Plan | Change]:
        if asked["action"] == "seat_by_hand":
            return content.number, planning.seating_by_hand(content, asked)
        plan = planning.plan_next if asked["action"] == "seat" else planning.plan_again
        return content.number, plan(content, asked, secrets.randbits(32))

    number, seating = await club.look(begin)
    if isinstance(seating, planning.Plan):
        small = len(seating.present) * max(1, seating.whole_rounds) <= _SEATED_ON_A_THREAD
        seating = await (asyncio.to_thread if small else site.run_in_worker)(seating.change)
    change = {**seating, "seen": min([number, *given(asked, "seen").values()])}

    def sheets_for(content: Club) -> dict[str, str]:
        content.check(change)
        return blank_sheets(content, change)

    starts = await club.look(sheets_for)
    return Prepared(change, partial(club_sheets.make_sheets, club=club.id, starts=starts))


async def _adding(club: OpenClub, asked: Change, offers: Offers) -> Prepared:
    offer = await offers.behind(asked["link"], club)
    if set(asked["players"]) != set(offer.result.names):
        raise Error("names_unmatched", names=offer.result.names)
    sheet = offer.id if offer.copy is None else new_id()
    change = given(asked, "action", "evening", "date", "season", "sure") | {
        "sheet": sheet,
        "source": "" if offer.copy is None else offer.id,
        "players": [asked["players"][name] for name in offer.result.names],
        "hands": offer.result.hands,
        "totals": offer.result.totals,
    }

    def take(connection: Connection) -> None:
        if offer.copy is not None:
            club_sheets.make_sheets(connection, club.id, {sheet: offer.copy})
        club_sheets.take_sheet(connection, club.id, sheet)

    return Prepared(change, take)
