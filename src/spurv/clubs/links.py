"""A club's three links, and its tables'. None of the three can be read from what is stored."""

from __future__ import annotations

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from spurv.tokens import derived_token, hashed

ORGANISE: Final = "organise"
SCORE: Final = "score"
READ: Final = "read"
ROLES: Final = (ORGANISE, SCORE, READ)
"""Each may do all that those after it may."""


@dataclass(frozen=True)
class Links:
    hashes: Mapping[str, str]
    sealed: Mapping[str, str]
    """The other two tokens, which the organiser's opens, so that they can be passed on later."""

    @staticmethod
    def of(tokens: Mapping[str, str]) -> Links:
        hashes = {role: hashed(tokens[role]) for role in ROLES}
        sealed = {role: _masked(tokens[role], tokens[ORGANISE], hashes[role]) for role in ROLES[1:]}
        return Links(hashes, sealed)

    def tokens(self, organisers: str) -> dict[str, str]:
        others = {
            role: _masked(self.sealed[role], organisers, self.hashes[role]) for role in ROLES[1:]
        }
        return {ORGANISE: organisers, **others}

    def table_token(self, sheet: str) -> str:
        """It changes with the scoring link, so a replaced one keeps no way to the sheets."""
        return derived_token(self.hashes[SCORE], sheet)

    def is_table_token(self, sheet: str, token: str) -> bool:
        return hmac.compare_digest(hashed(self.table_token(sheet)), hashed(token))

    def role_of(self, token: str) -> str | None:
        """A table's link reads the club too, as `SHEET.TOKEN`."""
        for role in ROLES:
            if hmac.compare_digest(self.hashes[role], hashed(token)):
                return role
        sheet, _, of_table = token.partition(".")
        return READ if self.is_table_token(sheet, of_table) else None


def _masked(token: str, key: str, salt: str) -> str:
    """Masking it again takes the mask off."""
    return f"{int(token, 16) ^ int(derived_token(key, salt), 16):040x}"
