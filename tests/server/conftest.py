import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.cluster import Cluster, programs
from tests.helpers import require
from tests.server.browsing import DESKTOP, launch, new_page
from tests.server.hosting import Server

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """For tests that neither stop the server nor change its settings."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('shared')}/spurv.db") as running:
        yield running


@pytest.fixture(scope="session")
def cluster():
    """A running PostgreSQL. A test that stops it starts it again."""
    require(programs(), "PostgreSQL")
    with Cluster() as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """The address of an empty PostgreSQL database."""
    return cluster.new_database()


@pytest.fixture
def sqlite(tmp_path):
    return f"sqlite:///{tmp_path}/spurv.db"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database(request):
    """The address of an empty database of each kind, for tests of what is stored."""
    return request.getfixturevalue(request.param)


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
