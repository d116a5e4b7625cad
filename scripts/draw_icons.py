"""Draws the home screen's icons from `static/icon.svg`. It needs Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from spurv.web.rendering import STATIC

# A launcher may cut away all but the middle 80%, as a circle.
PAGE = """<body style="margin: 0; height: 100vh; display: grid; place-items: center;
background: #143d30"><div style="width: 62vw; line-height: 0">{}</div>"""


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for size in 192, 512:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "icon.svg").read_text("utf-8")))
            page.screenshot(path=STATIC / "icons" / f"{size}.png")


if __name__ == "__main__":
    main()
