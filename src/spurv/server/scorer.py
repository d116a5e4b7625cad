"""The scorer's page, and the one request that it makes."""

from __future__ import annotations

from dataclasses import MISSING, fields
from typing import Any, get_type_hints

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field, create_model
from starlette.responses import Response

from spurv.present.appraisal import Appraisal, EnteredHand, appraise
from spurv.present.pages.scoring import scorer_page
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import TheSite

router = APIRouter()


def _model_of(shape: type[Any]) -> type[BaseModel]:
    """Unlike the dataclass, a model knows which fields were left out."""
    hints = get_type_hints(shape, include_extras=True)
    described: dict[str, Any] = {}
    for field in fields(shape):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        hint = hints[field.name]
        note = getattr(hint, "__metadata__", [None])[0]
        described[field.name] = (
            hint,
            Field(... if default is MISSING else default, description=note),
        )
    return create_model(shape.__name__, **described)


class Entry(_model_of(EnteredHand)):  # type: ignore[misc]
    """A hand as far as it has been entered."""

    model_config = ConfigDict(extra="forbid")


@router.get("/score", include_in_schema=False)
async def page(request: Request, site: TheSite, rules: str = "") -> Response:
    return show(scorer_page(rules, site.link(request, "/score")), request)


@router.post("/api/score", response_model=_model_of(Appraisal))
def score_entry(request: Request, entry: Entry) -> dict[str, Any]:
    """Scores a hand, and lists the questions that can change its score.

    A hand that is unfinished or has a fault is answered with 200 too: see `stage` and `message`.
    Winds that are left out are East, and a source is a discard: see `assumed`.
    """
    return appraise(entry.model_dump(exclude_unset=True), words_of(request))
