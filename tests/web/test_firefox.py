"""The main flows, in Firefox."""

import pytest
from playwright.sync_api import expect

from tests.web import firefox, test_scorer_page, test_sheets_pages, test_table_pages
from tests.web.browsing import PHONE, check_page
from tests.web.test_sheets_pages import expect_totals, mark, score


@pytest.fixture(scope="module")
def browser(playwright):
    with firefox.launch(playwright) as launched:
        yield launched


def test_a_game_against_bots(visit, server):
    test_table_pages.test_a_whole_game(visit, server, "classical", "4", "", 16)


def test_the_scorer(visit):
    test_scorer_page.test_a_hand_is_explained_and_shared_by_its_address(visit)


def test_a_sheet_on_two_phones(visit):
    one = test_sheets_pages.start(visit)
    one.click("#share")
    expect(one.locator("[data-link=write] .qr-code svg")).to_be_visible()
    link = one.input_value("[data-link=write] input")
    one.keyboard.press("Escape")
    expect(one.locator("dialog[open]")).to_have_count(0)
    two = visit(link, PHONE)

    for page, player, value in (one, 0, 18), (one, 1, 28), (two, 2, 42), (two, 3, 10):
        page.bring_to_front()  # a window in the background hears of no box being left
        score(page, player, value)
    mark(two, 2, "won")
    expect(one.locator("#preview")).to_contain_text("One pays Three 84")
    check_page(one)
    one.click("#save")
    expect_totals([-88, -4, 168, -76], one, two)

    two.click("[data-hand='1']")
    score(two, 3, 30, "dialog")
    two.click("dialog .primary")
    expect_totals([-128, -24, 168, -16], one, two)
    one.reload()
    one.click("#undo")
    expect_totals([-88, -4, 168, -76], one, two)


def test_a_sheet_is_still_listed_after_firefox_is_restarted(playwright, server, tmp_path):
    with firefox.launch_lasting(playwright, tmp_path, base_url=server.url) as before:

        def visit(path, _):
            page = before.new_page()
            page.goto(path)
            return page

        path = test_sheets_pages.start(visit).evaluate("location.pathname")
    with firefox.launch_lasting(playwright, tmp_path, base_url=server.url) as after:
        page = after.new_page()
        page.goto("/sheets")
        page.click(f"a[href^='{path}']")
        expect(page.locator("#save")).to_be_visible()
