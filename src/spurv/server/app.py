"""The application: its routes, and what answers when one refuses."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from prometheus_client import generate_latest
from sqlalchemy import Engine
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from spurv import __version__
from spurv.errors import Error
from spurv.present.pages.page import refusal_page
from spurv.present.statuses import Refusal
from spurv.release import pyodide
from spurv.release.tree import Release
from spurv.server import guide, house, keeping, refusals, replays, scorer
from spurv.server.clubs import routes as clubs
from spurv.server.clubs.open_clubs import OpenClubs
from spurv.server.guard import Guard
from spurv.server.metrics import Meter
from spurv.server.refusals import REFUSALS
from spurv.server.settings import Settings
from spurv.server.sheets import file_routes as sheet_files
from spurv.server.sheets import routes as sheets
from spurv.server.sheets.open_sheets import OpenSheets
from spurv.server.showing import show
from spurv.server.site import Site
from spurv.server.storage.database import Database
from spurv.server.tables import coach
from spurv.server.tables import routes as tables
from spurv.server.tables.open_tables import OpenTables
from spurv.web.rendering import STATIC


def create_app(settings: Settings, engine: Engine) -> FastAPI:
    pyodide_folder = pyodide.find(settings.pyodide)
    site = Site(settings, Database(engine))
    open_tables, open_sheets = OpenTables(site), OpenSheets(site.database)
    open_clubs = OpenClubs(open_sheets)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        duties = [
            asyncio.create_task(duty)
            for duty in (
                open_tables.keep_watch(),
                open_clubs.keep_watch(),
                open_sheets.keep_watch(),
                site.database.peers.run(),
            )
        ]
        yield
        for duty in duties:
            duty.cancel()
            await asyncio.wait([duty])
        site.close()
        site.database.close()

    app = FastAPI(
        title="spurv",
        version=__version__,
        lifespan=lifespan,
        responses=REFUSALS,
        docs_url=None,  # its page would load scripts from another host
        redoc_url=None,
    )
    app.state.site, app.state.open_tables, app.state.open_sheets = site, open_tables, open_sheets
    app.state.open_clubs = open_clubs
    app.state.release = pyodide_folder and Release(pyodide_folder)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """200 while the database can be read and written."""
        await site.database.check_health()
        return {"status": "ok", "name": "spurv"}

    @app.get("/metrics", include_in_schema=False)
    async def metrics(request: Request) -> Response:
        if "x-forwarded-for" in request.headers or "forwarded" in request.headers:
            raise Refusal(404, "no_such_page")  # it came through a proxy, and so from outside
        readings = generate_latest(site.metrics.registry)
        return Response(readings, media_type="text/plain; version=0.0.4")

    for part in keeping, tables, replays, sheet_files, sheets, clubs, scorer, house, guide, coach:
        app.include_router(part.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in Error, RequestValidationError, HTTPException, Exception:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=8000, compresslevel=6)
    app.add_middleware(Guard, settings=settings, allowance=site.allowance)
    app.add_middleware(Meter, metrics=site.metrics)
    return app


async def _refuse(request: Request, problem: Exception) -> Response:
    if isinstance(problem, RequestValidationError):
        error = refusals.invalid(problem.errors())
    elif isinstance(problem, HTTPException):
        codes = {404: "no_such_page", 405: "wrong_method"}
        error = Refusal(problem.status_code, codes.get(problem.status_code, "body_not_json"))
    else:
        error = problem if isinstance(problem, Error) else Refusal(500, "server_fault")
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith(
        "/api/"
    ):
        refusals.count(error, request)
        return show(refusal_page(error, refusals.words_of(request)), request)
    response = refusals.answer(error, request)
    response.headers.update(getattr(problem, "headers", None) or {})
    return response
