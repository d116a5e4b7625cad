import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.browsing import DESKTOP, launch, new_page
from tests.server.hosting import Server

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For tests that neither stop the server nor change its settings."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('shared')}/spurv.db") as running:
        yield running


@pytest.fixture
def database(tmp_path):
    """The address of an empty database, for tests of what is stored."""
    return f"sqlite:///{tmp_path}/spurv.db"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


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
