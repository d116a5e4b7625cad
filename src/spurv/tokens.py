"""Ids and tokens that cannot be guessed. Only a token's hash is ever stored."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily read as another
_ID_LENGTH = 14


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def is_id(text: str) -> bool:
    return re.fullmatch(f"[{_ID_LETTERS}]{{{_ID_LENGTH}}}", text) is not None


def new_token() -> str:
    return secrets.token_hex(20)


def derived_token(secret: str, key: str) -> str:
    """The same token each time for one key, so that a repeated request gets the same answer."""
    return hmac.new(secret.encode(), _encoded(key), "sha256").hexdigest()[:40]


def hashed(token: str) -> str:
    return hashlib.sha256(_encoded(token)).hexdigest()


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
