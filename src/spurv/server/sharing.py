"""What goes into links: rules as one word, and a link as a QR code."""

from __future__ import annotations

from collections.abc import Mapping

import segno
from starlette.responses import Response

from spurv.errors import Error
from spurv.rules.books import book_named
from spurv.rules.options import spelled, typed
from spurv.rules.rules import Rules


def rules_from_link(text: str, options: Mapping[str, object] | None = None) -> Rules:
    """Rules such as `classical,limit=1000`. Unlike `Rules.load`, it never opens a file."""
    name, *settings = (part.strip() for part in text.split(","))
    book_named(name)
    changes: dict[str, object] = {}
    for setting in filter(None, settings):
        option, equals, value = setting.partition("=")
        if not equals:
            raise Error("bad_setting", text=setting)
        changes[option] = typed(option, value)
    return Rules.load(name, **changes | dict(options or {}))


def link_of_rules(rules: Rules) -> str:
    changes = (f"{name}={spelled(value)}".replace('"', "") for name, value in rules.changes.items())
    return ",".join([rules.name, *changes])


def qr_code(link: str) -> Response:
    picture = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    with_namespace = picture.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
    return Response(with_namespace, media_type="image/svg+xml")
