"""The form for house rules, and their way to and from a file."""

from __future__ import annotations

from fastapi import APIRouter
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from spurv.errors import Error
from spurv.files import decode
from spurv.present.house_form import option_groups, value_groups
from spurv.rules.house import write_toml
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.rules.options import OPTIONS
from spurv.rules.rules import Rules
from spurv.server.refusals import body_of, words_of
from spurv.server.site import TheSite
from spurv.web.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/house")
def house_page(request: Request, site: TheSite, rules: str = "") -> Response:
    house, words = rules_from_link(rules or "classical"), words_of(request)
    return page(
        request,
        "house/house.html",
        rules=house,
        script_words=["house"],
        option_groups=option_groups(house, words),
        value_groups=value_groups(house, words),
        address=site.link(request, "/house"),
    )


@router.get("/house/file")
def download(request: Request, rules: str = "") -> Response:
    """A file of the differences from the book, each with its name in the reader's language."""
    house, words = rules_from_link(rules or "classical"), words_of(request)
    notes = {
        name: words(f"names.option.{name}")
        if name in OPTIONS
        else words.pattern(name.rpartition(".")[2])
        for name in house.changes
    }
    return Response(
        write_toml(house.name, house.changes, notes),
        media_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="house-rules.toml"'},
    )


@router.post("/house/file")
async def open_file(request: Request) -> dict[str, str]:
    """The `rules` as a link spells them, or a `message` that says what to mend."""
    try:
        return {"rules": await run_in_threadpool(_link_of_file, await request.body())}
    except Error as error:
        return body_of(error, request)


def _link_of_file(content: bytes) -> str:
    return link_of_rules(Rules.from_toml(decode(content)))
