"""The token that a request carries."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import Request


async def _bearer(
    request: Request,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    # A header of another form is a wrong token, not a missing one.
    return given.credentials if given else request.headers.get("authorization")


Token = Annotated[str | None, Depends(_bearer)]
