"""A club's hands, from the form to every place that carries or shows them."""

from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from markupsafe import escape
from playwright.sync_api import expect

from spurv import Hand, Rules
from spurv.analysis.hints import rank_moves
from spurv.analysis.position import imagined_view
from spurv.errors import Error
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.text.reasons import word_reason
from spurv.text.words import Words
from tests.web.booklets import HAND, NAME, booklet
from tests.web.browsing import PHONE, check_page

SIZES = pytest.mark.parametrize("count", [1, 100])


@SIZES
def test_a_file_and_a_link_carry_the_hands(server, count):
    rules = booklet(count)
    link = server.http.post("/house/file", content=rules.to_toml().encode()).json()["rules"]
    assert rules_from_link(link) == rules
    assert len(urlencode({"rules": link})) < 7500  # nginx takes 8 kB unless told otherwise
    saved = server.http.get("/house/file", params={"rules": link})
    assert Rules.from_toml(saved.text) == rules


@SIZES
def test_every_page_opens_under_them_and_keeps_the_name_as_text(server, count):
    query = {"rules": link_of_rules(booklet(count)), "seed": 1}
    for path in "/", "/score", "/sheets", "/house", "/rules/drill", "/rules/classical/card":
        page = server.http.get(path, params=query)
        assert page.status_code == 200 and "<b>=" not in page.text, path
    assert escape(NAME) in page.text and f"{count + 1} house rules" in page.text
    asked = {"hand": HAND, "tile": "4z", "source": "wall", "rules": query["rules"]}
    scored = server.http.post("/api/score", json=asked).json()
    assert [(line["pattern"], line["points"]) for line in scored["score"]["lines"]] == [(NAME, 700)]


@SIZES
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_sheet_and_its_exports_carry_them(server, count, format):
    link = link_of_rules(booklet(count))
    made = server.http.post("/api/sheets", json={"names": list("ABCD"), "rules": link}).json()
    file = server.http.get(f"/api/sheets/{made['id']}/file", params={"format": format}).content
    assert file.startswith(b"PK") == (format == "xlsx")
    again = server.http.post("/api/sheets/import", content=file).json()
    assert server.http.get(f"/api/sheets/{again['id']}").json()["rules"] == link


@SIZES
def test_a_hand_is_one_house_rule_on_a_sheet_and_at_a_table(server, count):
    link = link_of_rules(booklet(count).replace(players=3))
    sheet = server.http.post("/api/sheets", json={"names": list("ABC"), "rules": link}).json()
    table = server.http.post("/api/tables", json={"rules": link_of_rules(booklet(count))}).json()
    for path in f"/sheets/{sheet['id']}", f"/t/{table['id']}":
        assert f", {count + 1} house rules" in server.http.get(path).text, path


def test_a_hint_names_the_hand_that_is_awaited():
    rules = booklet(1)
    best = rank_moves(imagined_view(Hand.parse(f"{HAND} 5s"), rules, seat="S"))[0]
    said = [word_reason(reason, Words(), rules) for reason in best.reasons]
    assert f"waits for “{NAME}”, a score of 700" in said


def test_a_link_that_is_cut_short_is_refused():
    link = link_of_rules(booklet(100))
    for cut in 1, 8, 1000:
        with pytest.raises(Error, match="cut short"):
            rules_from_link(link[:-cut])


def test_a_file_too_long_for_a_link_is_refused(server):
    names = {
        f"special.page_{n}.name": "".join(
            chr(0x4E00 + (n * 60 + at) * 7919 % 20_000) for at in range(60)
        )
        for n in range(1, 190)
    }
    file = booklet(190).replace(**names).to_toml().encode()
    assert server.http.post("/house/file", content=file).json()["code"] == "link_too_long"


def rules_of(page):
    return rules_from_link(parse_qs(urlsplit(page.url).query)["rules"][0])


@pytest.mark.sample
def test_a_hand_is_tapped_in_tried_changed_and_removed(visit):
    page = visit("/house?rules=classical,limit=1000", PHONE)
    page.get_by_role("button", name="Add a hand of your own").click()
    for shape, tiles in ("chow", "1p 4p 7p"), ("pung", "1z"), ("pair", "5z"):
        page.click(f"[data-mode=concealed_{shape}]")
        for tile in tiles.split():
            page.click(f"[data-add='{tile}']")
    page.get_by_label("east wind, east wind, east wind", exact=True).select_option("honours")
    expect(page.locator("#hand-examples li")).to_have_count(4)
    page.get_by_role("button", name="Save the hand").click()
    expect(page.locator("#hand-problem")).to_have_text("Give the hand a name")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Per cent of the limit: Won").fill("70")
    trial = page.get_by_role("link", name="Try it in the scorer").first
    page.locator("#hand-examples a[href*='percent=70']").first.wait_for()
    check_page(page)
    with page.context.expect_page() as opened:
        trial.click()
    expect(opened.value.locator(".score-lines")).to_contain_text(NAME)

    page.get_by_role("button", name="Save the hand").click()
    expect(page.locator("#own-hands b")).to_have_text(NAME)
    expect(page.locator("#how-many")).to_have_text("2 differences")
    assert rules_of(page).changes["special.hand_1.tiles"] == "123a 456a 789a PP, pung of honours"

    page.get_by_role("button", name=f"Edit: {NAME}").click()
    page.get_by_label("white dragon, white dragon", exact=True).select_option("any")
    page.get_by_role("button", name="Save the hand").click()
    page.wait_for_url("**pair*")
    assert rules_of(page).changes["special.hand_1.tiles"] == "123a 456a 789a, pung of honours, pair"
    page.get_by_role("button", name=f"Remove: {NAME}").click()
    expect(page).to_have_url("/house?rules=classical,limit=1000")


def test_a_booklet_goes_from_a_file_to_a_table(visit, tmp_path):
    rules, file = booklet(100), tmp_path / "booklet.toml"
    file.write_text(rules.to_toml(), "utf-8")
    page = visit("/house", PHONE)
    page.set_input_files("#file", file)
    expect(page.locator("#own-hands li")).to_have_count(100)
    page.fill("#limit", "2000")
    page.goto("/")
    page.select_option("#rules", label="Classical Chinese, 101 house rules")
    with page.expect_request("**/api/tables?*") as asked:
        page.click("#start")
    assert rules_from_link(asked.value.post_data_json["rules"]) == rules.replace(limit=2000)
    page.wait_for_url("**/t/*")


def test_a_changed_british_hand_follows_to_another_book(visit):
    page = visit("/house?rules=british,special.knitting.limit_percent=60", PHONE)
    page.click("#books [data-book=classical]")
    expect(page.locator("#own-hands li")).to_contain_text("Won: 300 · fishing: 100")
    page.click("#books [data-book=british]")
    expect(page).to_have_url("/house?rules=british,special.knitting.limit_percent=60")
