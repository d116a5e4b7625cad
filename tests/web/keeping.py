"""A phone that keeps the site, and the two kinds of host that it can come from."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from benchmarks.file_server import FileServer
from spurv.release.folder import write_site
from tests.helpers import require
from tests.release.releases import this_release
from tests.server.hosting import Server
from tests.web import firefox
from tests.web.browsing import PHONE

SUBFOLDER = "our club/mahjong"


@contextmanager
def host_of(kind, folder):
    """A `server` or plain `files`. Its `site` is the start page's address."""
    release = this_release()
    if kind == "server":
        with Server(f"sqlite:///{folder}/spurv.db") as host:
            host.site = f"{host.url}/"
            yield host
    else:
        write_site(folder / "files" / SUBFOLDER, release)
        with FileServer(folder / "files") as host:
            host.site = f"{host.url}/{SUBFOLDER.replace(' ', '%20')}/"
            yield host
            assert [path for path, status in host.asked if status >= 400] == []


@contextmanager
def phone(playwright, profile, host, engine="chromium"):
    """A page in a browser that has just started. It may ask for nothing outside the site."""
    options = {"base_url": host.site, "viewport": PHONE}
    if engine == "firefox":
        started = firefox.launch_lasting(playwright, profile, **options)
    else:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        started = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=require(found, "Chromium"),
            args=["--disable-background-networking", "--disable-gpu"],
            reduced_motion="reduce",
            **options,
        )
    with started as browser:
        problems, own = [], (host.site, f"blob:{host.url}")
        browser.set_default_timeout(90_000)
        browser.on("weberror", lambda raised: problems.append(str(raised.error)))
        page = browser.new_page()
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        yield page
    assert not problems


def keep(page):
    page.goto("./")
    page.click("[data-keep]")
    expect(page.locator("html")).to_have_attribute("data-kept", "", timeout=180_000)


def choose_file(page, button, file):
    """By its button, since a press waits for the page's scripts and a hidden input does not."""
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files(file)
