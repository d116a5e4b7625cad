"""A file is shown as it was read, before it becomes a sheet."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import check_page

FILE = "Friday\nwinner,Anna,Ben,Cai,Dan,oops\nCai,,,12,,Anna\nAnna,6,,,,Ben\nSum,-6,-6,10,2\n"


def test_the_route_asks_and_takes_the_answer(server):
    def post(path, **query):
        query |= {"rules": "national"}
        return server.http.post(f"/api/sheets/import{path}", content=FILE, params=query)

    asked = post("/account").json()
    assert (asked["totals"], asked["columns"][5]["asked"]) == (None, True)
    assert (post("").status_code, post("").json()["code"]) == (422, "names_in_column")
    assert post("", column="F=thrower").json()["code"] == "bad_role"
    assert post("/account", column="Z=giver").json()["code"] == "no_such_column"
    assert post("/account", column="F=giver").json()["totals"] == [-6, -6, 12, 0]
    made = post("", column="F=giver").json()
    assert made["warnings"] == [
        "row 5: these sums differ from ours: Anna -6, Ben -6, Cai +12, Dan 0"
    ]
    path = f"/api/sheets/{made['id']}/file"
    assert server.http.get(path).text.startswith("hand,winner,Anna,")
    assert "\n1;Cai;;;12;;Anna;" in server.http.get(path, params={"delimiter": "semicolon"}).text


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.sample), "fi", "nb"])
def test_a_question_is_answered_by_keyboard_on_a_small_phone(visit, tmp_path, language):
    (tmp_path / "friday.csv").write_text(FILE)
    page = visit(f"/sheets?rules=national&lang={language}", {"width": 320, "height": 640})
    page.set_input_files("#file", tmp_path / "friday.csv")
    expect(page.locator("#import-title")).to_be_focused()
    expect(page.locator("#import-make")).to_be_disabled()
    expect(page.locator("#import-totals")).to_have_count(0)
    check_page(page)

    page.focus("#import-column-F")
    for _ in range(6):
        page.keyboard.press("ArrowDown")
    expect(page.locator("#import-totals dd")).to_have_text(["−6", "−6", "+12", "0"])
    expect(page.locator("#import-column-F")).to_be_focused()
    check_page(page)
    page.press("#import-make", "Enter")
    expect(page.locator("[data-total]")).to_have_text(["−6", "−6", "+12", "0"])


def test_a_slow_reading_is_seen_to_be_under_way(visit, tmp_path):
    (tmp_path / "friday.csv").write_text(FILE)
    page = visit("/sheets", {"width": 320, "height": 640})
    page.route("**/import/account*", lambda route: None)
    page.set_input_files("#file", tmp_path / "friday.csv")
    expect(page.locator("#choose-file")).to_have_text("Reading the file…")
