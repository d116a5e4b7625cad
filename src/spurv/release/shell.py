"""What stands outside a release's folder: the loader page and the manifest."""

from __future__ import annotations

import json
from typing import Final

from spurv.release.pages import ready_pages
from spurv.text.words import LANGUAGES, Words
from spurv.web.rendering import render_loader

SERVICE_WORKER: Final = "service-worker.js"
MANIFEST: Final = "manifest.webmanifest"
_FELT: Final = "#143d30"


def loader(folder: str, serverless: bool) -> str:
    """`folder` is the release's, as the page is to spell it."""
    words = {
        language: {key: Words(language)(f"site.device.{key}") for key in ("starting", "failed")}
        for language in LANGUAGES
    }
    return render_loader(folder, serverless, {"pages": ready_pages(), "words": words})


def manifest(static: str) -> bytes:
    icons = [
        {"src": f"{static}icons/{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    fields = {"name": "spurv", "start_url": "./", "scope": "./", "display": "standalone"}
    colours = {"theme_color": _FELT, "background_color": _FELT}
    return json.dumps({**fields, **colours, "icons": icons}).encode()
