import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.conftest import server as server
from tests.server.conftest import sqlite as sqlite
from tests.web.browsing import DESKTOP, launch, new_page

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def playwright():
    """Not for the session, since it keeps an event loop running on the tests' thread."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new person would. A console error or a foreign request fails the test."""
    pages = []

    def open_path(path, viewport=DESKTOP, at=server, **options):
        pages.append(new_page(browser, at.url, viewport, open_path.problems, **options))
        pages[-1].goto(path)
        return pages[-1]

    open_path.problems = []
    yield open_path
    for page in pages:
        page.context.close()
    assert not open_path.problems
