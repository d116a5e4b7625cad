"""One's own figures and the puzzles, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.server.seats import Seat, new_table
from tests.web.browsing import check_page

NARROW = {"width": 320, "height": 568}
SAMPLE = json.loads((ROOT / "tests/samples/progress-v1.json").read_text("utf-8"))


def visit_with(visit, path, name, value, **options):
    page = visit("/static/icon.svg", NARROW, **options)
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(value)])
    page.goto(path)
    return page


def kept(page):
    return json.loads(page.evaluate("localStorage.getItem('spurv.progress')"))


def answer(page, press, rightly):
    with page.expect_response("**/api/puzzles/*") as asked:
        press()
    puzzle = asked.value.json()
    action = puzzle["moves"][0 if rightly else -1]["action"]
    page.locator(f'#puzzle [data-action="{action}"]:enabled').first.press("Enter")
    expect(page.locator("#answer")).to_have_attribute(
        "data-verdict", "best" if rightly else "wrong"
    )
    expect(page.locator("#next")).to_be_focused()
    return puzzle["hand"]


@pytest.mark.sample
def test_a_mistake_comes_back_until_it_is_put_right(visit):
    page = visit_with(
        visit, "/progress", "spurv.progress", SAMPLE | {"puzzles": SAMPLE["puzzles"][:1]}
    )
    expect(page.locator("[data-figure=wins] tbody tr")).to_have_count(5)
    missed = answer(page, page.locator("#to-puzzles").click, rightly=False)
    check_page(page)
    assert answer(page, page.reload, rightly=True) == missed
    assert kept(page)["puzzles"] == []


@pytest.mark.parametrize(("language", "theme"), [("fi", "dark"), ("nb", "light")])
def test_a_game_is_counted_once_and_house_rules_are_not_set_beside_the_bots(
    visit, server, language, theme
):
    seat = Seat(server, new_table(server, options={"hands": 2, "limit": 300}))
    seat.play()
    seats = {seat.id: {"token": seat.token, "since": 0}}
    page = visit_with(
        visit, f"/progress?lang={language}", "spurv.tables", seats, color_scheme=theme
    )
    for _ in range(2):
        expect(page.locator("#rules")).to_contain_text("limit=300 (2 ")
        expect(page.locator("[data-figure=wins] tbody tr")).to_have_count(1)
        expect(page.locator("#unlike")).to_be_visible()
        check_page(page)
        page.reload()
    assert kept(page)["closed"] == [seat.id]
    page.click("#to-puzzles")
    expect(page.locator("#puzzle")).to_be_visible()
    page.check("#only-new")
    expect(page.locator("#about")).to_contain_text({"fi": "Uusi", "nb": "En ny"}[language])
    expect(page.locator("#about")).to_contain_text("limit=300")
    check_page(page)
