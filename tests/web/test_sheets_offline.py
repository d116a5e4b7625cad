"""Score sheets with the host stopped and the browser restarted."""

import pytest
from playwright.sync_api import expect

from tests.sheets.pads import C28, NAMES
from tests.web.browsing import check_page
from tests.web.keeping import choose_file, host_of, keep, phone
from tests.web.tapping import tap
from tests.web.test_sheets_pages import entry, expect_totals, mark, score

WINNER = "concealed_chow", "7s", "3p", "exposed_pung", "8m", "4z", "6p", "loose 3p"
EVENING = [-156, 10, -62, 208]


def open_sheets(page, query=""):
    """The loader shows a page a moment before its scripts run."""
    page.add_init_script("addEventListener('pageshow', (e) => (window.ready ||= !e.isTrusted))")
    page.goto(f"sheets/{query}")
    page.wait_for_function("() => window.ready || document.querySelector('[src^=\"/static/js\"]')")


def start(page):
    open_sheets(page)
    for number, name in enumerate(NAMES, 1):
        page.fill(f"#name-{number}", name)
    page.keyboard.press("Enter")
    page.wait_for_selector("#board li")


def play_an_evening(page):
    """North wins by tiles with 52, South's 6 is corrected to 26, and a dead hand follows."""
    mark(page, 3, "tiles")
    tap(page, *WINNER, "source=discard")
    page.click("text=Use 52")
    expect(entry(page, 3).locator("input")).to_have_value("52")
    for player, value in enumerate([4, 6, 8]):
        score(page, player, value)
    expect(page.locator("#preview")).to_contain_text("One pays Four 104")
    page.click("#save")
    expect_totals([-116, -50, -42, 208], page)
    page.click("[data-mark=dead]")
    page.click("#save")
    expect(page.locator("#next-title")).to_contain_text("Hand 3")
    expect(entry(page, 1).locator(".wind")).to_have_text("East")
    page.click("[data-hand='1']")
    score(page, 1, 26, "dialog")
    page.click("dialog .primary")
    expect_totals(EVENING, page)


def test_a_shared_sheet_goes_on_and_merges_and_an_own_one_is_shared(playwright, tmp_path):
    with host_of("server", tmp_path) as host:
        with phone(playwright, tmp_path / "phone", host) as page:
            start(page)
            link = page.url
            page.click("[data-keep]")
            expect(page.locator("html")).to_have_attribute("data-kept", "", timeout=180_000)
        host.stop()
        with phone(playwright, tmp_path / "phone", host) as page:
            page.goto(link)
            expect(page.locator("#board-caption")).to_contain_text("others have entered may be")
            play_an_evening(page)
            page.click("#undo")
            expect_totals([-116, -50, -42, 208], page)
            page.click("#redo:not([aria-disabled=true])")
            expect_totals(EVENING, page)
            page.reload()
            expect_totals(EVENING, page)
            check_page(page)

            start(page)
            own = page.url
            page.click("[data-mark=dead]")
            page.click("#save")
            score(page, 0, 7)
            page.click("#share")
            expect(page.locator("#toast")).to_contain_text("Sharing needs a signal")

            host.start()
            address, token = link.replace(host.url, "/api").split("#")
            theirs = {"key": "b", "action": "fill", "hand": "1", "were": {}, "now": C28}
            bearer = {"Authorization": f"Bearer {token}"}
            host.http.post(f"{address}/changes", json=theirs | {"save": True}, headers=bearer)

            page.dblclick("#share")
            shared = page.input_value("[data-link=write] input")
            page.goto(own)
            page.wait_for_url(shared)
            expect(page.locator("#hands .hand")).to_have_count(1)
            expect(entry(page, 0).locator("input")).to_have_value("7")
            page.goto("sheets")
            expect(page.locator("#recent-sheets li")).to_have_count(2)

            page.goto(link)
            expect(page.locator(".conflict")).to_contain_text("Two2826")
            page.click("[data-choice=mine]")
            expect(page.locator("#hands .hand")).to_have_count(2)
            expect_totals(EVENING, page)
            assert host.http.get(address).json()["totals"] == EVENING


@pytest.mark.parametrize("engine", ["chromium", "firefox"])
def test_an_evening_on_a_site_of_files(playwright, tmp_path, engine):
    with host_of("files", tmp_path) as host:
        with phone(playwright, tmp_path / "phone", host, engine) as page:
            keep(page)
            start(page)
        host.stop()
        with phone(playwright, tmp_path / "phone", host, engine) as page:
            page.goto("sheets/")
            page.click("#recent-sheets a")
            play_an_evening(page)
            expect(page.locator("#share:visible, #xlsx:visible")).to_have_count(0)
            expect(page.locator("main")).to_contain_text("Shared sheets are to be had")
            page.click("#dice")
            expect(page.locator(".wall-stack.chosen")).to_have_count(1)
            page.keyboard.press("Escape")
            if engine == "chromium":
                check_page(page)
                with page.expect_download() as download:
                    page.click("#csv")
                open_sheets(page, "?lang=fi")
                choose_file(page, "#choose-file", download.value.path())
                page.click("#import-make")
                expect_totals(EVENING, page)
                expect(page.locator("#next-title")).to_contain_text("3")
                expect(page.locator("html")).to_have_attribute("lang", "fi")


def test_with_no_service_worker_and_no_storage_an_open_sheet_goes_on(playwright, tmp_path):
    """A browser has no service worker under plain HTTP."""
    with host_of("server", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        page.add_init_script(
            """delete Navigator.prototype.serviceWorker;
            const full = new DOMException("", "QuotaExceededError");
            Storage.prototype.setItem = () => { throw full }"""
        )
        start(page)
        page.click("[data-keep]")
        expect(page.locator("#keep-state")).to_contain_text("goes on computing", timeout=180_000)
        host.stop()
        play_an_evening(page)
        expect(page.locator("#signal")).to_contain_text("Keep this page open")
        host.start()
        expect(page.locator("#signal")).to_be_empty()
        expect(page.locator("#hands")).not_to_contain_text("Waiting")
        page.reload()
        expect_totals(EVENING, page)


def test_a_restored_copy_of_a_sheet_that_is_shared_already_can_be_shared_anew(playwright, tmp_path):
    def save_and_share(page, mark_of_hand):
        page.locator(f"[data-mark={mark_of_hand}]").first.click()
        page.click("#save")
        expect(page.locator("#hands .hand")).to_have_count(1)
        page.click("#share")

    with host_of("server", tmp_path) as host, phone(playwright, tmp_path / "one", host) as page:
        keep(page)
        host.stop()
        page.goto("clubs")
        expect(page.locator("main")).to_contain_text("lubs need the server", timeout=90_000)
        start(page)
        own = page.url
        page.click("#device-data summary")
        with page.expect_download() as download:
            page.click("#save-data")
        host.start()
        save_and_share(page, "dead")
        first = page.input_value("[data-link=write] input")

        page.evaluate("localStorage.clear()")
        page.goto("robots.txt")
        page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('spurv').onsuccess = done))")
        page.goto("sheets")
        page.click("#device-data summary")
        choose_file(page, "#restore-data", download.value.path())
        page.wait_for_selector("#recent-sheets li")
        page.goto(own)
        save_and_share(page, "false")
        assert page.get_attribute("dialog a", "href") == first.removeprefix(host.url)
        page.click("text=Share as a new sheet")
        second = page.input_value("[data-link=write] input")
        totals = [
            host.http.get(link.replace(host.url, "/api").split("#")[0]).json()["totals"]
            for link in (first, second)
        ]
        assert totals[0] == [0] * 4 and totals[1][0] < 0
