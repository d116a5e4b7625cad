"""The special hands of the form for house rules."""

from __future__ import annotations

from typing import Any

from spurv.device.asking import Request
from spurv.present.hand_editor import edit_hand


def edit(request: Request) -> dict[str, Any]:
    return edit_hand(request.json(), request.words)
