"""The lobby, the menu's controls, phrases, the wall's check, and moving to another device."""

import pytest
from playwright.sync_api import expect

import spurv
from tests.game.staging import wall_of
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table
from tests.web.browsing import PHONE, check_page
from tests.web.test_table_pages import sit

ONE_HAND = spurv.Rules.load(hands=1)


def press(page, name):
    """By keyboard."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def open_menu(page):
    page.locator("#open-menu").press("Enter")


@pytest.mark.sample
def test_the_page_checks_the_wall_against_the_hash_that_it_was_shown(visit, server):
    seats = staged_table(server, wall_of("9p ...", "123m456p789s55s78p"), [0, 1], ONE_HAND)
    page = sit(visit, seats[0], PHONE)
    expect(page.locator("#wall-hash")).to_have_text(seats[0].view()["wall_hash"])
    expect(page.locator("#opening .hash")).to_contain_text(seats[0].view()["wall_hash"][:8])
    seats[0].act(seats[0].view(), "discard 9p")
    seats[1].act(seats[1].view(), "win")
    expect(page.locator("#result .wall-check")).to_have_attribute("data-verdict", "as_shown")
    expect(page.locator("#result .chart")).to_have_count(0)  # of one hand, it says nothing


def test_a_replay_checks_the_wall_and_finds_a_changed_one(visit, server, tmp_path):
    seats = staged_table(server, wall_of("9p ...", "123m456p789s55s78p"), [0, 1], ONE_HAND)
    seats[0].act(seats[0].view(), "discard 9p")
    seats[1].act(seats[1].view(), "win")
    page = visit(f"/replay?table={seats[0].id}&step=999", PHONE)
    expect(page.locator(".wall-check")).to_have_attribute("data-verdict", "fits")
    page.locator(".wall-check summary").press("Enter")
    check_page(page)

    salt, file = seats[0].view()["wall_proof"]["salt"], tmp_path / "game.jsonl"
    file.write_text(seats[0].get("record").text.replace(salt, salt[::-1]))
    page.goto("/replay")
    page.set_input_files("#file", file)
    expect(page.locator("#opener")).to_be_hidden()
    page.locator(".transport:not([inert]) #moment").press("End")
    expect(page.locator(".wall-check")).to_have_attribute("data-verdict", "differs")
    check_page(page)


def test_the_lobby_tells_its_terms_and_the_host_frees_a_seat_and_leaves(visit, server):
    table = new_table(server, humans=4, clock=20, options={"rounds": 1, "limit": 1000})
    own = Seat(server, table, "Host")
    host = visit("/", PHONE)
    seat = {"since": 1, "token": own.token, "host": table["host_token"]}
    host.evaluate("(all) => localStorage['spurv.tables'] = JSON.stringify(all)", {own.id: seat})
    host.goto(f"/t/{own.id}")
    friend = sit(visit, Seat(server, table, "Friend"), PHONE)
    terms = ["Classical Chinese, 1 house rule", "1 round", "20 s a move"]
    expect(friend.locator(".terms dd")).to_have_text(terms)
    expect(host.locator("#lobby-title")).to_have_text("Waiting for 2 more players")
    expect(friend.locator("#lobby-seats button")).to_have_count(0)
    check_page(host)

    press(host, "Free the seat: Friend")
    expect(friend.locator("#toast")).to_contain_text("the host freed it")
    friend.fill("#name", "Again")
    press(friend, "Sit down")
    expect(host.locator("#lobby-seats")).to_contain_text("Again")
    press(host, "Give up my seat")
    expect(host.locator("#no-games")).to_be_visible()
    press(friend, "Fill with bots")
    expect(friend.locator("#lobby")).to_be_hidden()


def test_a_phrase_is_read_in_the_readers_language_unless_muted_and_a_friend_leaves(visit, server):
    seats = staged_table(server, wall_of(), [0, 1])
    east, south = sit(visit, seats[0], PHONE), sit(visit, seats[1], PHONE)
    south.goto(f"/t/{seats[1].id}?lang=fi")
    expect(south.locator("#wall-hash")).not_to_be_empty()
    open_menu(east)
    check_page(east)
    press(east, "Good luck!")
    expect(south.locator("#seat-3 .says")).to_have_text("Onnea peliin!")
    expect(south.locator("#heard")).to_have_text("Human 0: Onnea peliin!")
    open_menu(south)
    south.locator("#hear-phrases").press("Space")
    south.keyboard.press("Escape")
    assert seats[0].post("say", phrase="oops").is_success

    open_menu(east)
    press(east, "Leave the table")
    expect(east.locator("#leave")).to_contain_text("A bot takes your seat", use_inner_text=True)
    check_page(east)
    press(east, "Leave for good")
    expect(south.locator("#toast")).to_contain_text("Human 0 lähti")
    expect(south.locator("#heard")).to_have_text("Human 0: Onnea peliin!")


def test_settings_stay_with_a_seat_that_moves_to_another_device(visit, server):
    seat = staged_table(server, wall_of("7z ..."), [0], pace=600)[0]
    first = sit(visit, seat, PHONE)
    open_menu(first)
    first.select_option("#passes", "all")
    first.select_option("#pace", "0")
    press(first, "Move my seat")
    expect(first.locator("#seat-code img")).to_have_js_property("complete", True)
    check_page(first)

    asked = []
    second = visit("/", PHONE)
    second.on("request", lambda request: asked.append(request.url))
    second.goto(first.locator("#seat-link input").input_value())
    expect(second.locator("#passes")).to_have_value("all")
    expect(second.locator("#pace")).to_have_value("0")
    assert not [url for url in [second.url, *asked] if seat.token in url]
    seat.act(seat.view(), "discard 7z")
    expect(first.locator("#river-1 .tile").first).to_be_attached()
    expect(first.locator("#stand-in")).to_be_hidden()


def test_a_history_is_added_to_another_devices_own(visit, server):
    seats = [Seat(server, new_table(server, humans=2)) for _ in range(8)]
    first, second = visit("/", PHONE), sit(visit, seats.pop(), PHONE)
    kept = {seat.id: {"since": 1, "token": seat.token} for seat in seats}
    first.evaluate("(all) => localStorage['spurv.tables'] = JSON.stringify(all)", kept)
    first.reload()
    first.get_by_role("link", name="Move my games to another device").click()
    press(first, "Show the code and the link")
    press(first, "Next code")
    expect(first.locator("#part")).to_contain_text("Code 2 of 2")
    press(first, "Next code")
    expect(first.locator("#part")).to_contain_text("Code 1 of 2")
    check_page(first)
    second.goto(first.locator("#whole-link input").input_value())
    expect(second.locator("#outcome")).to_have_text("7 games were added to this device.")
    check_page(second)
    second.get_by_role("link", name="To your games").click()
    press(second, "Show more")
    expect(second.locator("#games li")).to_have_count(8)


def test_a_removed_game_comes_back_with_its_seat_or_stays_away(visit, server):
    seat = Seat(server, new_table(server, humans=2))
    page = sit(visit, seat, PHONE)
    page.goto("/")
    page.locator("#games .remove").press("Enter")
    expect(page.locator("#games")).to_contain_text("no longer has your seat")
    check_page(page)
    page.keyboard.press("Enter")
    expect(page.locator("#games .remove")).to_be_focused()
    assert seat.token in page.evaluate("localStorage['spurv.tables']")
    check_page(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.reload()
    expect(page.locator("#no-games")).to_be_visible()
