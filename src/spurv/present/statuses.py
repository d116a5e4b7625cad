"""Which HTTP status each refusal has."""

from __future__ import annotations

from typing import Any, Final

from spurv.clubs.register import Unknown
from spurv.errors import Error
from spurv.sheets.merging import Clash

_OF_CODES: Final = {
    "wrong_token": 401,
    "no_hints": 403,
    "pace_is_shared": 403,
    "already_dealt": 409,
    "future_decision": 409,
    "game_not_over": 409,
    "past_decision": 409,
    "table_full": 409,
    "too_many_phrases": 429,
}
"""The refusals of a table, which knows nothing of HTTP."""


class Refusal(Error):
    """An error whose status is not the usual 422."""

    def __init__(self, status: int, code: str, /, **values: object) -> None:
        super().__init__(code, **values)
        self.status = status

    def __reduce__(self) -> tuple[Any, ...]:
        return Refusal, (self.status, self.code), self.__dict__


def status_of(error: Error) -> int:
    if isinstance(error, Refusal):
        return error.status
    if isinstance(error, Unknown):
        return 404
    return 409 if isinstance(error, Clash) else _OF_CODES.get(error.code, 422)
