"""House rules: the form, the link and the file."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from spurv import Rules
from spurv.rules.books import BOOKS
from spurv.rules.options import SETTINGS
from spurv.text.words import LANGUAGES
from tests.web.browsing import PHONE, check_page, opened_without

OURS = "classical,limit=1000,winner.doubles.no_chows=2"
FILE = "# Mökin säännöt\nlimit = 1000\n\n[winner.doubles]\nno_chows = 2\n"


@pytest.mark.parametrize(("book", "language"), list(zip(BOOKS, cycle(LANGUAGES))))
def test_the_form_has_every_setting_once(server, book, language):
    html = server.http.get("/house", params={"rules": book, "lang": language}).text
    assert sorted(re.findall(r'<(?:input|select) id="[^"]+" name="([^"]+)"', html)) == sorted(
        SETTINGS
    )


@pytest.mark.parametrize("rules", [OURS, "national", "xmj,first_round=S,limit=none"])
def test_a_downloaded_file_opens_as_the_same_rules(server, rules):
    saved = server.http.get("/house/file", params={"rules": rules, "lang": "fi"}).content
    assert server.http.post("/house/file", content=saved).json() == {"rules": rules}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_as_windows_saves_it(server, encoding):
    saved = FILE.replace("\n", "\r\n").encode(encoding)
    assert server.http.post("/house/file", content=saved).json() == {"rules": OURS}


def test_an_empty_file_is_not_taken_for_the_book(server):
    assert server.http.post("/house/file", content=b"\r\n").json()["code"] == "empty_rules_file"


def test_differences_are_listed_and_each_has_a_way_back(visit):
    page = visit("/house?rules=classical,limit=1000&back=/sheets", PHONE)
    page.get_by_text("The winner's doubles").click()
    page.get_by_label("No chows: doubles", exact=True).fill("2")
    expect(page).to_have_url(f"/house?rules={OURS}&back=/sheets")
    expect(page.locator("#differences b")).to_have_text(["1000", "2"])
    expect(page.locator("#uses .gold")).to_have_attribute("href", f"/sheets?rules={OURS}")
    expect(page.get_by_role("link", name="At a table")).to_have_attribute("href", f"/?rules={OURS}")
    check_page(page)
    with page.expect_download() as download:
        page.locator("#download").click()
    assert Rules.load(download.value.path()).changes == {
        "limit": 1000,
        "winner.doubles.no_chows": 2,
    }

    page.get_by_role("button", name="Back to 500").click()
    expect(page.locator("#limit")).to_have_value("500")
    page.get_by_role("link", name="xmj scoring").click()
    expect(page).to_have_url("/house?rules=xmj,winner.doubles.no_chows=2&back=/sheets")
    page.get_by_role("button", name="Back to the book").click()
    expect(page).to_have_url("/house?rules=xmj&back=/sheets")


def test_a_wrong_value_or_file_is_pointed_out_and_never_used(visit, tmp_path):
    page = visit("/house?rules=national", PHONE)
    expect(page.locator("#how-many")).to_contain_text("None yet")
    page.fill("#limit", "7")
    expect(page.locator("#limit-fault")).to_contain_text("an even number")
    page.fill("#limit", "70")
    page.get_by_text("the length of a game").click()
    page.fill("#hands", "")
    expect(page.locator("#hands-fault")).to_contain_text("never ends")
    expect(page.locator("#uses")).to_be_hidden()

    file = tmp_path / "ours.toml"
    file.write_text(FILE.replace("no_chows", "no_chow"), "utf-16")
    page.set_input_files("#file", file)
    expect(page.locator("#file-problem")).to_contain_text("ours.toml: line 5: unknown option")
    expect(page.locator("#limit")).to_have_value("70")
    file.write_text(FILE, "utf-16")
    page.set_input_files("#file", file)
    expect(page).to_have_url(f"/house?rules={OURS}")


@pytest.mark.sample
def test_house_rules_lead_back_to_the_hand_and_are_offered_next_time(visit):
    page = visit("/score?hand=19m19p19s1234566z&win=7z", PHONE)
    expect(page.locator(".total")).to_have_text("500")
    page.locator("#house-link").click()
    page.fill("#limit", "1000")
    page.get_by_role("link", name="In the scorer").click()
    expect(page.locator(".total")).to_have_text("1000")

    page.goto("/score")
    page.select_option("#rules", label="Classical Chinese, 1 house rule")
    expect(page.locator("#house-link")).to_have_attribute(
        "href", re.compile(r"rules=classical,limit=1000&back=/score")
    )


def test_no_link_drops_the_house_rules_while_the_script_is_on_its_way(visit):
    page = visit("/rules", PHONE)
    scorer = page.locator("[data-use='/score']")
    with opened_without(page, f"/house?rules={OURS}", "house/page.js"):
        expect(scorer).to_be_attached()
        assert not scorer.is_visible()
    scorer.click()
    expect(page.locator("#rules")).to_have_value(OURS)


def test_a_deep_file_or_link_is_refused_with_its_limit(server):
    key = "a." * 16_000 + "b=1"
    assert "the limit is 8" in server.http.post("/house/file", content=key).json()["message"]
    answer = server.http.get("/house", params={"rules": f"classical,{key[-2001:]}"})
    assert (answer.status_code, answer.json()["code"]) == (422, "nested_too_deep")


def test_a_limit_is_written_as_the_reader_writes_numbers(server):
    answer = server.http.post("/house/file?lang=fi", content="#" * 64_001)
    assert "64\xa0000" in answer.json()["message"]


def offered(page):
    return page.locator("#rules option[value*=',']")


def test_every_list_offers_the_rules_last_used_however_the_form_was_left(visit):
    page = visit("/sheets?rules=classical,limit=600", PHONE)
    page.locator("#house-link").click()
    page.fill("#limit", "2000")
    expect(page.locator("#differences b")).to_have_text(["2000"])
    page.go_back()
    expect(offered(page).last).to_have_attribute("value", "classical,limit=2000")

    form = page.context.new_page()
    form.goto("/house")
    form.get_by_role("link", name="Classical Chinese, 1 house rule").click()
    expect(form.locator("#differences b")).to_have_text(["2000"])
    form.fill("#limit", "800")
    form.locator("#limit").blur()
    form.locator("#limit").fill("")
    form.locator("#limit").press_sequentially("1001")  # 10 and 100 are limits that nobody meant
    form.close()
    expect(offered(page).last).to_have_attribute("value", "classical,limit=800")
    for path in ["/", "/score", "/sheets", "/rules/xmj/card", "/rules/drill?seed=1"]:
        page.goto(path)
        expect(offered(page)).to_have_attribute("value", "classical,limit=800")
        expect(page.locator("#rules")).not_to_have_value("classical,limit=800")


def test_a_number_is_read_as_it_was_meant_or_refused(visit):
    page = visit("/house?rules=classical", PHONE)
    page.fill("#limit", "1.000")
    page.locator("#limit").blur()
    expect(page).to_have_url("/house?rules=classical,limit=1000")
    for wrong in "2,4", "501":
        page.locator("#limit").select_text()
        page.locator("#limit").press_sequentially(wrong)
        expect(page.locator("#limit-fault")).to_contain_text("an even number")
        expect(page).to_have_url("/house?rules=classical,limit=1000")


def test_looking_at_another_book_drops_no_change(visit):
    page = visit("/house", PHONE)
    page.fill("#limit", "1000")  # which is xmj's own
    page.get_by_role("link", name="xmj scoring").click()
    expect(page.locator("#how-many")).to_contain_text("None yet")
    page.reload()
    page.get_by_role("link", name="Classical Chinese", exact=True).click()
    expect(page.locator("#differences b")).to_have_text(["1000"])
    page.fill("#limit", "1001")
    page.get_by_role("link", name="xmj scoring").click()
    expect(page.locator("#limit")).to_be_focused()
    expect(page.locator("#limit")).to_have_value("1001")


def test_an_earlier_games_length_gives_way_to_the_clubs(visit):
    page = visit("/rules", PHONE)
    page.evaluate(  # as the first release stored them
        """localStorage["spurv.setup"] = '{"length":"hands=1","pace":"2","clock":"0"}';
        localStorage["spurv.house-rules"] = '"classical,rounds=2"';"""
    )
    page.goto("/")
    expect(page.locator("#length")).to_have_value("hands=1")
    page.select_option("#rules", "classical,rounds=2")
    expect(page.locator("#length")).to_have_value("")
    page.goto("/?rules=classical,rounds=2")
    expect(page.locator("#pace")).to_have_value("2")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.locator("#start").click()
    body = sent.value.post_data_json
    assert (body["rules"], body["options"]) == ("classical,rounds=2", {"players": 4})
    page.wait_for_url(re.compile("/t/"))


def test_the_first_button_names_the_clock_and_length_that_an_earlier_game_left(visit):
    page = visit("/")
    expect(page.locator("#unusual-choices")).to_be_hidden()
    page.evaluate("""localStorage.setItem("spurv.setup", '{"length":"hands=1","clock":"10"}')""")
    page.reload()
    expect(page.locator("#unusual-choices")).to_contain_text("One hand")
    expect(page.locator("#unusual-choices")).to_contain_text("10")
