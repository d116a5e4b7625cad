"""The API of clubs. Each request takes the token of one of the club's three links."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket

from spurv.clubs.club import Club
from spurv.clubs.links import ORGANISE, READ
from spurv.present.clubs.evenings import evening_view
from spurv.present.clubs.history import member_view, records_view
from spurv.present.clubs.overview import club_view, made_by, offer_view
from spurv.present.clubs.standings import standings_view
from spurv.server.bearer import Token
from spurv.server.clubs import file_routes, link_routes, pages
from spurv.server.clubs.changing import carry_out
from spurv.server.clubs.messages import By, ClubChange, OfferedSheet
from spurv.server.clubs.offers import TheOffers
from spurv.server.clubs.open_clubs import OpenClubs, TheClubs
from spurv.server.journal.live import tell_numbers
from spurv.server.site import COSTLY, TheSite

Season = Annotated[int | None, Query(description="By default, the latest.")]

router = APIRouter(tags=["clubs"])
for part in pages, link_routes, file_routes:
    router.include_router(part.router)


@router.websocket("/api/clubs/{id}/live")
async def live(socket: WebSocket, id: str, site: TheSite, clubs: TheClubs) -> None:
    await tell_numbers(socket, id, site, clubs)


@router.get("/api/clubs/{id}")
async def view_club(id: str, token: Token, clubs: TheClubs, season: Season = None) -> Response:
    """Its members, its seasons, and one season's evenings.

    The WebSocket at `/api/clubs/{id}/live` sends a message when the club or a sheet of it changes.
    """
    return await _shown(
        clubs,
        id,
        token,
        lambda club, role: club_view(club, season, role == ORGANISE) | {"role": role},
    )


@router.get("/api/clubs/{id}/standings")
async def view_standings(
    id: str, token: Token, clubs: TheClubs, season: Season = None, by: By | None = None
) -> Response:
    return await _shown(clubs, id, token, lambda club, _: standings_view(club, season, by))


@router.get("/api/clubs/{id}/records")
async def view_records(
    id: str, token: Token, clubs: TheClubs, season: Season = None, by: By | None = None
) -> Response:
    """The best hands and games, and the leaders' figures after each evening."""
    return await _shown(clubs, id, token, lambda club, _: records_view(club, season, by))


@router.get("/api/clubs/{id}/members/{member}")
async def view_member(
    id: str, member: int, token: Token, clubs: TheClubs, season: Season = None
) -> Response:
    return await _shown(clubs, id, token, lambda club, _: member_view(club, member, season))


@router.get("/api/clubs/{id}/evenings/{evening}")
async def view_evening(id: str, evening: int, token: Token, clubs: TheClubs) -> Response:
    """Its rounds, clock, penalties and standings. Each table has a `token`, except for readers."""
    return await _shown(
        clubs, id, token, lambda club, role: evening_view(club, evening, role != READ, time.time())
    )


@router.post("/api/clubs/{id}/changes")
async def change_club(
    request: Request,
    id: str,
    change: Annotated[ClubChange, Body(discriminator="action")],
    token: Token,
    site: TheSite,
    clubs: TheClubs,
    offers: TheOffers,
) -> dict[str, Any]:
    """Once it is stored: the club's `number`, and the ids that the change `made`."""
    site.allowance.spend(request, COSTLY)
    club = await clubs.open(id)
    await club.admit(token, ORGANISE)
    done = await carry_out(club, change.key, change.for_club(), site, offers)
    return await club.look(
        lambda content: {"number": content.number, "made": made_by(content, done)}
    )


@router.post("/api/clubs/{id}/matches")
async def match_names(
    request: Request,
    id: str,
    offered: OfferedSheet,
    token: Token,
    site: TheSite,
    clubs: TheClubs,
    offers: TheOffers,
) -> dict[str, Any]:
    """For each name on a sheet or in a game, the `member` of that name and those `alike`."""
    site.allowance.spend(request, COSTLY)
    club = await clubs.open(id)
    await club.admit(token, ORGANISE)
    offer = await offers.behind(offered.link, club)
    return await club.look(
        lambda content: offer_view(content, offer.result, offer.copy is not None)
    )


async def _shown(
    clubs: OpenClubs, id: str, token: str | None, view: Callable[[Club, str], object]
) -> Response:
    club = await clubs.open(id)
    text = await club.look_as(READ, token, lambda content, role: json.dumps(view(content, role)))
    return Response(text, media_type="application/json")
