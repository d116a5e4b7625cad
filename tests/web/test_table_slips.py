"""Slips, absences and lost requests at the table and around it, in a real browser."""

from playwright.sync_api import expect

from tests.game.staging import wall_of
from tests.server.hosting import eventually
from tests.server.seats import Seat, new_table, plain_move
from tests.server.staged import staged_table
from tests.web.browsing import PHONE, check_page
from tests.web.test_table_pages import action, sit


def test_a_player_who_comes_back_is_told_that_a_bot_has_played(visit, server):
    seats = staged_table(server, wall_of(east="4m ..."), humans=[0, 2], clock=3)
    east, west = seats[0], seats[2]
    page = sit(visit, east, PHONE)
    expect(page.locator(".hand button").first).to_be_visible()
    page.goto("/static/icon.svg")
    with west.live():
        eventually(lambda: west.view()["players"][0]["away"])
        view = west.asked()
        west.act(view, plain_move(view))
    page.goto(f"/t/{east.id}")
    expect(page.locator("#stand-in")).to_contain_text("A bot played for you")
    expect(page.locator("#stand-in")).to_be_visible()
    page.locator("#close-stand-in").click()
    expect(page.locator("#stand-in")).to_be_hidden()


def test_neither_a_held_key_nor_a_double_tap_gives_up_a_win(visit, server):
    wall = wall_of(east="5s ...", west="123456789m123p5s")
    seats = staged_table(server, wall, humans=[0, 2])
    seats[0].act(seats[0].view(), "discard 5s")
    page = sit(visit, seats[2], PHONE, has_touch=True)
    action(page, "pass").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(action(page, "pass")).to_contain_text("give up the win")

    page.reload()
    expect(action(page, "pass")).to_have_text("Pass")
    page.evaluate(TWO_UNCOUNTED_TAPS, "[data-action=pass]")
    expect(action(page, "pass")).to_contain_text("give up the win")
    action(page, "win").click()
    expect(page.locator("#result-title")).to_contain_text("You win")
    expect(page.locator("#stand-in")).to_be_hidden()


# Chromium numbers the taps of a double tap. These come as from a browser that does not.
TWO_UNCOUNTED_TAPS = """(selector) => {
  for (const _ of [1, 2]) {
    const tap = { bubbles: true, cancelable: true, pointerType: "touch", detail: 1 };
    for (const type of ["pointerdown", "click"])
      document.querySelector(selector).dispatchEvent(new PointerEvent(type, tap));
  }
}"""


def test_a_lost_request_leaves_no_empty_list_and_no_wrong_hand(visit, server, tmp_path):
    seat = Seat(server, new_table(server, options={"hands": 2}))
    seat.play()
    page = sit(visit, seat, PHONE)
    page.route("**/view?*", lambda route: route.abort(), times=1)
    page.goto("/")
    expect(page.locator("#not-fetched")).to_be_visible()
    expect(page.locator("#no-games")).to_be_hidden()
    check_page(page)
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("link", name="Replay").click()

    page.wait_for_url("**/replay?*hand=1*")
    page.route("**/scenes?*", lambda route: route.abort(), times=2)
    page.select_option("#hand-number", "2")
    expect(page.locator("#hand-number")).to_have_value("1")

    (file := tmp_path / "game.jsonl").write_text(seat.get("record").text)
    page.set_input_files("#file", file)
    expect(page.locator("#opener-problem")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("#forward").click()
    assert f"table={seat.id}" in page.locator("#menu-share input").input_value()
    assert all("ERR_FAILED" in problem for problem in visit.problems)
    visit.problems.clear()
