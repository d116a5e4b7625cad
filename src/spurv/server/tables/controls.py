"""What the table's page lets a player do besides playing."""

from __future__ import annotations

import time

from fastapi import APIRouter
from pydantic import Field

from spurv.server.bearer import Token
from spurv.server.tables.messages import Done, Seconds, Strict
from spurv.server.tables.open_tables import TheTables
from spurv.tables import choices, leaving, lobby, talk

router = APIRouter(prefix="/api/tables/{id}", include_in_schema=False)


class Passes(Strict):
    passes: str = Field(max_length=100)


class Pace(Strict):
    pace: Seconds


class Phrase(Strict):
    phrase: str = Field(max_length=100)


class Leaver(Strict):
    host_token: str | None = Field(None, max_length=200)


class Freed(Strict):
    player: int = Field(ge=0, le=100)


@router.post("/passes")
async def choose_passes(id: str, asked: Passes, token: Token, tables: TheTables) -> Done:
    opened = await tables.open(id)
    await opened.change(lambda it: choices.choose_passes(it, token, asked.passes, time.time()))
    return Done()


@router.post("/pace")
async def choose_pace(id: str, asked: Pace, token: Token, tables: TheTables) -> Done:
    opened = await tables.open(id)
    await opened.change(lambda table: choices.choose_pace(table, token, asked.pace, time.time()))
    return Done()


@router.post("/say")
async def say(id: str, asked: Phrase, token: Token, tables: TheTables) -> Done:
    opened = await tables.open(id)
    await opened.change(lambda table: talk.say(table, token, asked.phrase, time.time()))
    return Done()


@router.post("/leave")
async def leave(id: str, asked: Leaver, token: Token, tables: TheTables) -> Done:
    opened = await tables.open(id)
    await opened.change(lambda table: leaving.leave(table, token, asked.host_token))
    return Done()


@router.post("/free")
async def free_seat(id: str, asked: Freed, token: Token, tables: TheTables) -> Done:
    opened = await tables.open(id)
    await opened.change(lambda table: lobby.free_seat(table, token, asked.player))
    return Done()
