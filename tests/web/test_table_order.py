"""Ordering one's own tiles, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.staged_scenes import Stage


def tiles_of(page):
    return page.locator(".hand .tile").evaluate_all("(all) => all.map((n) => n.dataset.tile)")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@pytest.mark.sample
def test_tiles_are_dragged_or_keyed_into_an_order_that_lasts_and_none_is_thrown(visit, server):
    stage = Stage(visit, server, viewport={"width": 390, "height": 844}, has_touch=True)
    page, buttons = stage.page, stage.page.locator(".hand button")
    dealt = tiles_of(page)

    buttons.first.click()  # one more press would discard it
    start = centre(buttons.first)
    page.mouse.down()
    page.mouse.move(start["x"] + 15, start["y"])
    page.mouse.move(**start)
    page.mouse.up()
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(0)

    finger, end = page.context.new_cdp_session(page), centre(buttons.nth(9))
    for phase, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        finger.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
    expect(buttons.nth(9)).to_have_attribute("value", dealt[0])

    buttons.last.focus()
    page.keyboard.press("Shift+Home")
    page.keyboard.press("Shift+ArrowRight")
    expect(buttons.nth(1)).to_be_focused()
    expect(page.locator("#seat-0 [aria-live]").last).to_contain_text("place 2 of 14")
    ordered = [dealt[1], dealt[13], *dealt[2:10], dealt[0], *dealt[10:13]]
    assert tiles_of(page) == ordered
    assert not stage.sent

    stage.reload()
    assert tiles_of(page) == ordered
    page.get_by_role("button", name="Sort").click()
    assert tiles_of(page) == dealt
    buttons.first.dblclick()
    stage.reload()
    assert tiles_of(page) == dealt
    assert stage.sent[0]["action"] == f"discard {dealt[0]}"
