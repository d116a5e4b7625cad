"""What a request for a page is answered with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from spurv.errors import Error
from spurv.present.statuses import status_of
from spurv.rules.link import rules_from_link
from spurv.rules.rules import CLASSICAL, Rules
from spurv.text.words import Words


class Page(NamedTuple):
    template: str
    values: Mapping[str, object]
    rules: Rules = CLASSICAL
    script_words: tuple[str, ...] = ()
    """The text files that its scripts need, beside `site` and `names`."""
    status: int = 200


class Redirect(NamedTuple):
    address: str


def refusal_page(error: Error, words: Words) -> Page:
    return Page("refused.html", {"message": words.error(error)}, status=status_of(error))


def rules_or_classical(link: str) -> Rules:
    return rules_from_link(link or "classical")
