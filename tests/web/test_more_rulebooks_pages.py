"""What `german` and `british` add to the table and the sheet, in a real browser."""

from playwright.sync_api import expect

from tests.game.staging import EAST, dealt, play
from tests.game.test_danger import HAND, SAFE_DRAWS, south_pungs
from tests.game.test_more_rulebooks import READY
from tests.web.browsing import PHONE, check_page
from tests.web.staged_scenes import Stage
from tests.web.test_sheets_pages import expect_totals, mark, start


def test_the_table_warns_and_a_second_tap_does_not_pass_the_warning(visit, server):
    stage = Stage(visit, server, viewport=PHONE)
    page, game = stage.page, south_pungs("2p 3p 7p", HAND, "55p 11z", draws=SAFE_DRAWS)
    stage.show(stage.of_view(game, EAST))
    stage.sent.clear()
    for _ in range(3):
        page.click(".hand .dangerous[value='5p']")
    expect(page.locator("#prompt")).to_contain_text("you may have to pay for all")
    check_page(page)
    assert not [sent for sent in stage.sent if "action" in sent]
    page.get_by_role("button", name="Discard anyway").click()
    play(game, east="discard 5p", south="win")
    stage.show(stage.of_view(game, EAST))
    expect(page.locator(".result-body .notice")).to_contain_text("pays for all")

    stage.show(stage.of_view(dealt(east=f"{READY} 1z", rules="german"), EAST))
    page.get_by_role("button", name="Original call").click()
    expect(page.locator("#prompt")).to_contain_text("every tile that you draw")
    page.get_by_role("button", name="Make the call").click()
    page.wait_for_timeout(100)
    assert [sent["action"] for sent in stage.sent if "action" in sent] == ["discard 5p", "declare"]


def test_a_german_sheet_takes_its_penalties_and_asks_about_a_kong(visit):
    page = start(visit, query="?rules=german")
    mark(page, 1, "false")
    mark(page, 2, "false")
    page.click(".penalties summary")
    page.select_option("[name=by]", "3")
    page.select_option("[name=to]", "0")
    page.click("[data-mark=misnamed]")
    expect(page.locator("#preview")).to_contain_text("Four pays One 50")
    check_page(page)
    page.click("#save")
    expect_totals([350, -300, -300, 250], page)

    mark(page, 1, "tiles")
    page.fill("dialog .notation input", "222m333p55s67s [8888p] + 8s")
    page.click("[data-key='source=wall']")
    expect(page.locator("[data-use]")).to_have_attribute("aria-disabled", "true")
    page.click("[data-key='claimed_kongs=8p']")
    expect(page.locator("[data-use]")).to_have_text("Use 152")
    page.click("[data-use]")
    page.select_option("[name=pays_for_all]", "3")
    expect(page.locator("#preview")).to_contain_text("Four pays Two 608")
    page.click("#save")
    expect_totals([350, 308, -300, -358], page)
