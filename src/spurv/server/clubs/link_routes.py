"""Making a club, and its three links."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Final

from fastapi import APIRouter
from starlette.requests import Request

from spurv.clubs.club import Club, club_start
from spurv.clubs.links import ORGANISE, ROLES, Links
from spurv.errors import Error
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.server.bearer import Token
from spurv.server.clubs.messages import ClubLinks, NewClub, ReplaceClubLink
from spurv.server.clubs.open_clubs import TheClubs, checked_role
from spurv.server.site import COSTLY, Site, TheSite
from spurv.tokens import derived_token, new_token

_SHORTEST_KEY: Final = 16

router = APIRouter()


@router.post("/api/clubs", status_code=201)
async def create_club(
    request: Request, new: NewClub, key: Token, site: TheSite, clubs: TheClubs
) -> ClubLinks:
    """With a random bearer token of 16 characters or more, a repeat gives the same club."""
    site.allowance.spend(request, COSTLY)
    if key is not None and len(key) < _SHORTEST_KEY:
        raise Error("short_club_key", least=_SHORTEST_KEY)
    rules, secret = rules_from_link(new.rules, new.options), key or new_token()
    tokens = {
        role: derived_token(secret, f"{role} {link_of_rules(rules)} {new.name}") for role in ROLES
    }
    start = club_start(new.name, rules, Links.of(tokens))
    return _links(await clubs.create(json.dumps(start), tokens[ORGANISE]), tokens, request, site)


@router.get("/api/clubs/{id}/links")
async def view_links(
    request: Request, id: str, token: Token, site: TheSite, clubs: TheClubs
) -> ClubLinks:
    """For the organiser."""
    club = await clubs.open(id)
    tokens = await club.look_as(
        ORGANISE, token, lambda content, _: content.links.tokens(token or "")
    )
    return _links(id, tokens, request, site)


@router.post("/api/clubs/{id}/links")
async def replace_link(
    request: Request, id: str, asked: ReplaceClubLink, token: Token, site: TheSite, clubs: TheClubs
) -> ClubLinks:
    """The old one stops working at once. The tables' links change with the scoring link."""
    site.allowance.spend(request, COSTLY)
    club, old = await clubs.open(id), token or ""
    new = derived_token(old, f"{asked.role} {asked.key}")
    organisers = new if asked.role == ORGANISE else old

    def relinking(content: Club) -> dict[str, object] | None:
        if content.links.role_of(new) == asked.role:
            return None  # a repeat, which must not lock out one whose first answer was lost
        checked_role(content, old, ORGANISE)
        now = Links.of(content.links.tokens(old) | {asked.role: new})
        return {"action": "relink", "were": asdict(content.links), "now": asdict(now)}

    if change := await club.look(relinking):
        await club.change(asked.key, change)
    return await view_links(request, id, organisers, site, clubs)


def _links(id: str, tokens: Mapping[str, str], request: Request, site: Site) -> ClubLinks:
    links = {role: site.link(request, f"/clubs/{id}#{token}") for role, token in tokens.items()}
    return ClubLinks.model_validate({"id": id, "tokens": tokens, "links": links})
