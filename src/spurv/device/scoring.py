"""The scorer's request, and the house rules' files."""

from __future__ import annotations

from typing import Any

from spurv.device.asking import Answer, Request
from spurv.present.appraisal import appraise
from spurv.present.pages import house


def score(request: Request) -> dict[str, Any]:
    return appraise(request.json(), request.words)


def house_file(request: Request) -> Answer:
    text = house.house_file(request.query.get("rules", ""), request.words)
    return Answer(text, "application/toml", file_name="house-rules.toml")


def open_house_file(request: Request) -> dict[str, str]:
    return house.opened_house_file(request.body, request.words)
