"""The log: a JSON object a line, on standard error. Nothing that a client sends gets into it."""

from __future__ import annotations

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Final

from spurv.errors import Error
from spurv.tokens import is_id

_SHORTEST_TOKEN: Final = 40
_SHOWN_OF_SECRET: Final = 4
"""Enough of an id to find its row, and too little to open its link."""


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    ours = logging.getLevelNamesMapping()[level.upper()]
    # Below warnings, libraries log addresses, headers, WebSocket messages and rows.
    logging.basicConfig(handlers=[handler], level=max(ours, logging.WARNING), force=True)
    logging.getLogger("spurv").setLevel(ours)
    logging.captureWarnings(True)


class JsonLines(logging.Formatter):
    """`extra={"fields": {...}}` adds to a line."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "source": record.name,
            # asyncio follows its first line with the values of whatever failed.
            "message": re.sub(r"[a-z0-9]+", _masked, record.getMessage().partition("\n")[0]),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1] is not None:
            line["exception"] = _trace(record.exc_info[1])
        return json.dumps(line)


def _masked(word: re.Match[str]) -> str:
    secret = is_id(word[0]) or len(word[0]) >= _SHORTEST_TOKEN
    return f"{word[0][:_SHOWN_OF_SECRET]}..." if secret else word[0]


def _trace(problem: BaseException) -> str:
    """Where it was raised, and its type. Its text may quote a key or a password."""
    name = problem.code if isinstance(problem, Error) else type(problem).__name__
    frames = "".join(traceback.format_tb(problem.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{name}"
