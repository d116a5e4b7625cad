"""The files that a device keeps, so that the site works there with no network."""

from __future__ import annotations

import mimetypes
from typing import Final

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from spurv.present.statuses import Refusal
from spurv.release import shell
from spurv.release.pyodide import VERSION
from spurv.release.tree import Release

_WORKER: Final = "static/js/device/worker.js"
_WORKER_POLICY: Final = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"
)
"""A worker has a policy of its own, so no page is allowed WebAssembly."""

router = APIRouter(include_in_schema=False)


@router.get(f"/{shell.MANIFEST}")
async def manifest() -> Response:
    return Response(shell.manifest("/static/"), media_type="application/manifest+json")


@router.get(f"/{shell.SERVICE_WORKER}")
def service_worker(request: Request) -> Response:
    script = _release(request).service_worker(serverless=False)
    return Response(script, headers={"Cache-Control": "no-cache"}, media_type="text/javascript")


@router.get("/app/{release_name}/{name:path}")
def release_file(release_name: str, name: str, request: Request) -> Response:
    release = _release(request)
    if release_name != release.name or name not in release.names:
        raise Refusal(404, "no_such_page")
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    if name == _WORKER:
        headers["Content-Security-Policy"] = _WORKER_POLICY
    if name.endswith(".packed"):
        headers["Content-Encoding"] = "identity"  # or it would be compressed again
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Response(release.file(name), headers=headers, media_type=media_type)


@router.get("/t/my-{id}")
@router.get("/sheets/my-{id}")
def on_the_device(request: Request) -> Response:
    """A forced reload goes past the service worker."""
    return HTMLResponse(shell.loader(f"/{_release(request).folder}", serverless=False))


def _release(request: Request) -> Release:
    release: Release | None = request.app.state.release
    if release is None:
        raise Refusal(404, "no_pyodide", version=VERSION)
    return release
