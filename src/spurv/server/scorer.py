"""The scorer's page, and the one request that it makes."""

from __future__ import annotations

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from spurv.present.appraisal import Appraisal, Entry, appraise
from spurv.rules.link import rules_from_link
from spurv.server.refusals import words_of
from spurv.server.site import TheSite
from spurv.web.rendering import page

router = APIRouter()


@router.get("/score", include_in_schema=False)
async def scorer_page(request: Request, site: TheSite, rules: str = "") -> Response:
    return page(
        request,
        "scorer/score.html",
        rules=rules_from_link(rules or "classical"),
        script_words=["scorer"],
        address=site.link(request, "/score"),
    )


@router.post("/api/score")
def score_entry(request: Request, entry: Entry) -> Appraisal:
    """Scores a hand, and lists the questions that can change its score.

    A hand that is unfinished or has a fault is answered with 200 too: see `stage` and `message`.
    Winds that are left out are East, and a source is a discard: see `assumed`.
    """
    return appraise(entry, words_of(request))
