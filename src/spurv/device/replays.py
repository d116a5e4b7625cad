"""The replay page's requests. Each has a record as its body."""

from __future__ import annotations

import time
from typing import Any

from spurv.device.asking import Request
from spurv.device.store import own_id
from spurv.device.tables import TOKEN, adopt
from spurv.present import replays


def scenes(request: Request) -> dict[str, Any]:
    return replays.scenes(request.body, request.number("hand"))


def mistakes(request: Request) -> dict[str, Any]:
    hand, player = request.number("hand"), request.number("player")
    return replays.mistakes(request.body, hand, player, request.words.language)


async def practice(request: Request) -> dict[str, Any]:
    start = replays.position(request.body, *map(request.number, ("hand", "step", "player")))
    table = replays.practice_table(start, TOKEN, request.words, time.time())
    return {"id": await adopt(request, table, own_id()), "token": TOKEN}
