"""The site on a device, with its host stopped and the browser restarted."""

import json

import pytest
from playwright.sync_api import expect

from spurv.release.folder import write_site
from tests.helpers import ROOT, spurv_command
from tests.release.releases import next_release, this_release
from tests.server.hosting import eventually
from tests.web.browsing import PHONE, check_page, opened_without
from tests.web.keeping import SUBFOLDER, choose_file, host_of, keep, phone
from tests.web.test_table_pages import PLAY_TO_THE_END

SCORER = "score?hand=789s345p[888m][444z]3p&win=3p&from=discard&seat=W&round=E"
SAMPLE = ROOT / "tests/samples/device-v1.json"
ASK_BOTH = """async (bodies) => {
  const { api } = await import("/static/js/api.js");
  const ask = (on) => Promise.all(bodies.map((body) =>
    api("POST", "/api/score", { body, on }).catch((refusal) => refusal.body)));
  return [await ask("server"), await ask("device")];
}"""
# On a busy machine, Chromium can stall a page that is asked for just as a new worker takes over.
UPDATE_AND_SETTLE = """async () => {
  const kept = await navigator.serviceWorker.ready;
  await kept.update().catch(() => {});
  do await new Promise((resolve) => setTimeout(resolve, 200));
  while (kept.installing || kept.waiting || kept.active.state !== "activated");
}"""
RELEASE_SHOWN = "document.querySelector('script[src]').src.match(/app\\/(\\w+)/)[1]"


def start_game(page):
    page.goto("./")
    page.select_option("#length", "hands=1")
    page.select_option("#pace", "0")
    page.click("#start-again")
    return settled_tiles(page)


def settled_tiles(page):
    """Once the person is asked to discard, nothing moves."""
    page.wait_for_function(
        """() => {
          const find = (selector) => document.querySelector(selector);
          find("[data-action=continue], [data-action=pass]")?.click();
          return find(".hand [data-action^=discard]");
        }"""
    )
    return page.locator(".hand").aria_snapshot()


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path()


@pytest.mark.parametrize(
    ("kind", "engine"),
    [
        pytest.param("server", "chromium", marks=pytest.mark.sample),
        ("server", "firefox"),
        ("files", "firefox"),
    ],
)
def test_the_kept_scorer(playwright, tmp_path, kind, engine):
    with host_of(kind, tmp_path) as host:
        with phone(playwright, tmp_path / "phone", host, engine) as page:
            keep(page)
            bytecode = f"{host.site}{this_release().folder}bytecode"
            assert page.evaluate("(url) => caches.match(url).then(Boolean)", bytecode)
        host.stop()
        with phone(playwright, tmp_path / "phone", host, engine) as page:
            page.goto(SCORER)
            expect(page.locator("[data-total]")).to_have_text("26")


@pytest.mark.parametrize("kind", ["server", "files"])
def test_a_game_is_left_resumed_verified_and_reviewed(playwright, tmp_path, kind):
    with host_of(kind, tmp_path) as host:
        with phone(playwright, tmp_path / "phone", host) as page:
            keep(page)
        host.stop()
        with phone(playwright, tmp_path / "phone", host) as page:
            tiles = start_game(page)
            page.click("button.hint")
            expect(page.get_by_role("button", name="Figures")).to_be_visible()
        with phone(playwright, tmp_path / "phone", host) as page:
            page.goto("./")
            page.get_by_role("link", name="Resume").click()
            assert settled_tiles(page) == tiles
            page.evaluate(PLAY_TO_THE_END)
            page.locator("#result").get_by_role("link", name="Replay").click()
            page.click("#ask-review")
            expect(page.locator("#review")).to_be_visible()
            expect(page.locator("#review-progress")).to_be_hidden(timeout=180_000)
            expect(page.locator("#review")).not_to_contain_text("cannot be reached")
            page.keyboard.press("Escape")
            page.click("#open-menu")
            assert (
                spurv_command("replay", downloaded(page, "#download"), "--verify").returncode == 0
            )


@pytest.mark.parametrize("kind", ["server", "files"])
def test_the_other_pages_work_in_each_language(playwright, tmp_path, kind):
    with host_of(kind, tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        keep(page)
        check_page(page)
        assert page.locator("option[value=human]").count() == (3 if kind == "server" else 0)
        assert bool(page.locator("a[href*=clubs]").count()) == (kind == "server")
        assert page.get_by_text("This site has no server").is_visible() == (kind == "files")
        host.stop()
        for language, rules in ("fi", "Säännöt"), ("nb", "Regler"), ("en", "Rules"):
            page.click(f".languages [lang={language}]")
            page.locator("header").get_by_role("link", name=rules).click()
            page.locator("a[href*='rules/national']").first.click()
            expect(page.locator("html")).to_have_attribute("lang", language)
            expect(page.locator("svg.tile").first).to_be_visible()

        page.goto("rules/first-hand")
        page.click("[name=step][value='2']")
        expect(page.locator("[name=step][value='3']")).to_be_visible()
        page.goto("rules/drill?lang=fi")
        # The last script sets this. Until then, a form or a link loads its page afresh.
        expect(page.locator("html")).to_have_attribute("data-kept", "")
        page.fill("#answer", "1")
        page.keyboard.press("Enter")
        expect(page.locator("#verdict")).to_have_attribute("data-verdict", "wrong")
        page.evaluate("window.isSamePage = true")
        page.click(".verdict a")
        expect(page.locator("#answer")).to_be_focused()
        page.fill("#answer", "1")
        page.dblclick(".answer button")
        expect(page.locator("#tally")).to_contain_text("0/2")
        assert page.evaluate("window.isSamePage")

        page.goto("house?lang=en")
        page.fill("#limit", "64000")
        file = downloaded(page, "#download")
        assert "limit = 64000" in file.read_text("utf-8")
        page.goto("house")
        expect(page.locator("#how-many")).not_to_be_empty()
        page.set_input_files("#file", file)
        expect(page.locator("#limit")).to_have_value("64000")
        page.click("[data-use$='/card']")
        expect(page.locator("#card")).to_contain_text("64,000")
        check_page(page)


def test_the_worker_gives_the_servers_answers(visit):
    this_release()
    bodies = [{"hand": "11111m"}, {"hand": "", "rules": "riichi"}]
    for name, rules in (
        ("classical",) * 2,
        ("national",) * 2,
        ("classical", "classical,limit=99998"),
    ):
        lines = (ROOT / f"tests/samples/cases/{name}.jsonl").read_text().splitlines()
        for case in map(json.loads, lines[:: len(lines) // 30]):
            win = dict(case["win"] or {"from": "discard"})
            winds = {"seat": case["seat"], "round": case["round"]}
            bodies.append(
                {"rules": rules, "hand": case["hand"], "source": win.pop("from"), **winds, **win}
            )
    page = visit("/score?lang=fi")
    from_server, from_worker = page.evaluate(ASK_BOTH, bodies)
    assert from_worker == from_server
    assert sum(bool(answer.get("score")) for answer in from_worker) >= 90
    assert [line for line in visit.problems if "422" not in line] == []
    visit.problems.clear()


def test_a_connected_page_fetches_nothing_of_the_engine(visit):
    page, asked = visit("/", PHONE), []
    page.on("request", lambda sent: asked.append(sent.url))
    page.goto(f"/{SCORER}")
    expect(page.locator("[data-total]")).to_have_text("26")
    assert [url for url in asked if "/app/" in url] == []


def test_a_new_release_takes_over_whole_and_not_in_mid_hand(playwright, tmp_path):
    old, new = this_release().name, next_release().name
    with host_of("files", tmp_path) as host:
        with phone(playwright, tmp_path / "phone", host) as page:
            keep(page)
            tiles, table = start_game(page), page.url
            write_site(host.folder / SUBFOLDER, next_release())
            last = host.folder / SUBFOLDER / next_release().folder / next_release().names[-1]
            content = last.read_bytes()
            last.unlink()
            page.goto("./")
            missed = eventually(lambda: [asked for asked in host.asked if asked[1] == 404])
            page.goto("./")
            assert page.evaluate(RELEASE_SHOWN) == old

            last.write_bytes(content)

            def is_new():
                page.evaluate(UPDATE_AND_SETTLE)
                page.reload()
                return page.evaluate(RELEASE_SHOWN) == new

            eventually(is_new, 120)
            host.asked[:] = [asked for asked in host.asked if asked not in missed]
        host.stop()
        with phone(playwright, tmp_path / "phone", host) as page:
            page.goto(table)
            assert (settled_tiles(page), page.evaluate(RELEASE_SHOWN)) == (tiles, old)
            page.evaluate(PLAY_TO_THE_END)
            page.reload()
            expect(page.locator(".places")).to_be_visible()
            assert page.evaluate(RELEASE_SHOWN) == new


def test_a_saved_file_brings_a_game_to_a_first_visit_and_two_tabs_follow_it(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        page.goto("./")
        page.click("#device-data summary")
        choose_file(page, "#restore-data", ROOT / "tests/samples/sheet-v1.json")
        expect(page.locator("#toast")).to_contain_text("is not a whole file")
        page.set_input_files("#data-file", SAMPLE)
        expect(page.locator("#games")).to_contain_text("Åse")
        saved, sample = (
            json.loads(file.read_bytes()) for file in (downloaded(page, "#save-data"), SAMPLE)
        )
        assert saved["documents"] == sample["documents"]
        assert saved["local"].items() >= sample["local"].items()

        page.get_by_role("link", name="Resume").click()
        tiles, other = settled_tiles(page), page.context.new_page()
        other.goto(page.url)
        assert settled_tiles(other) == tiles
        other.evaluate(PLAY_TO_THE_END)
        expect(page.locator(".places")).to_be_visible()


def test_a_press_before_the_scripts_have_come_is_not_lost(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        with opened_without(page, "./", "api.js"):
            page.click("#start-again")
        expect(page.locator("#starting")).to_be_visible()
        page.wait_for_url("**/t/?id=my-*", wait_until="commit")


def test_a_press_in_the_footer_before_its_script_has_come_is_not_lost(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        with (
            page.expect_download(timeout=20_000) as download,
            opened_without(page, "./", "device/keeping.js"),
        ):
            page.click("#device-data summary")
            page.click("#save-data")
            page.wait_for_timeout(1000)  # for the scripts before it
        assert "documents" in json.loads(download.value.path().read_bytes())


def test_a_download_before_the_scripts_have_come_is_not_lost(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        with (
            page.expect_download() as download,
            opened_without(page, "house/", "device/every-page.js"),
        ):
            page.click("#download")
        assert "classical" in download.value.path().read_text("utf-8")


def test_a_full_device_says_so_and_can_be_tried_again(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        page.goto("./")
        tools = page.context.new_cdp_session(page)
        tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 2e6})
        page.click("[data-keep]")
        expect(page.locator("#keep-state")).to_contain_text("no room")
        expect(page.locator("html")).not_to_have_attribute("data-kept", "")
        tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
        keep(page)


def test_under_plain_http_an_open_scorer_goes_on(playwright, tmp_path):
    with host_of("server", tmp_path) as host, phone(playwright, tmp_path / "phone", host) as page:
        # Loopback counts as secure, so the page is shown what a home network's address would show.
        page.add_init_script(
            """delete Navigator.prototype.serviceWorker; delete Navigator.prototype.storage;
            delete window.caches;
            Object.defineProperty(window, "isSecureContext", {value: false})"""
        )
        page.goto(SCORER)
        expect(page.locator("#keep-state")).to_contain_text("plain HTTP")
        page.click("[data-keep]")
        expect(page.locator("#keep-state")).to_contain_text("goes on computing")
        expect(page.locator("html")).not_to_have_attribute("data-kept", "")
        host.stop()
        page.click("[data-add='1f']")
        expect(page.locator("[data-total]")).to_have_text("30")
