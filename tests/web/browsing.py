"""Real Chromium, and what every page must pass."""

import shutil
from contextlib import contextmanager

from tests.helpers import ROOT, require
from tests.server.hosting import eventually

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}
SIDEWAYS = {"width": 667, "height": 375}
TABLET = {"width": 820, "height": 1180}

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


def launch(playwright):
    """The headless shell starts in a fraction of the time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=require(found, "Chromium"), args=_QUIET)


def new_page(browser, url, viewport, problems, **options):
    """A page in a browser profile of its own. Errors and foreign requests go to `problems`."""
    if browser.browser_type.name == "chromium":  # Firefox has it as a preference
        options.setdefault("reduced_motion", "reduce")
    page = browser.new_context(base_url=url, viewport=viewport, **options).new_page()
    page.set_default_timeout(60_000)
    page.on("console", lambda line: line.type == "error" and problems.append(line.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    own = (url, f"blob:{url}")
    page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
    return page


@contextmanager
def opened_without(page, address, script):
    """Opens a page, and lets one of its scripts arrive only when the block ends."""
    held = []
    page.route(f"**/js/{script}", lambda route: held.append(route))
    page.goto(address, wait_until="commit")
    eventually(lambda: page.evaluate("1") and held)  # Playwright sees requests only in a call
    yield
    held[0].continue_()
    page.unroute_all(behavior="ignoreErrors")


def check_page(page):
    """No sideways scrolling, no control under 24 px wide, and no serious finding by axe-core."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not page.evaluate(
        """[...document.querySelectorAll("button, select, input, summary")]
            .filter((node) => node.checkVisibility() && !node.closest(".unseen"))
            .filter((node) => node.getBoundingClientRect().width < 23.99)
            .map((node) => node.outerHTML.slice(0, 120))"""
    )
    require(_AXE.exists(), "axe-core (npm ci)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text("utf-8"))
    findings = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert not [
        (finding["id"], node["html"][:200], node["failureSummary"])
        for finding in findings
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]
