"""What the table's and the replay's pages must say plainly, on the smallest phone."""

from playwright.sync_api import expect

import spurv
from tests.game.staging import wall_of
from tests.server.hosting import Server
from tests.server.staged import staged_table
from tests.web.browsing import check_page
from tests.web.test_table_pages import action, sit

SMALL = {"width": 320, "height": 480}


def won_by_south(server):
    """South has 500, West 16, North 8 and East nothing."""
    wall = wall_of("9p ...", "123m456p789s55s78p", "777z ...", "111m ...")
    seats = staged_table(server, wall, [0, 1], spurv.Rules.load(hands=1))
    seats[0].act(seats[0].view(), "discard 9p")
    seats[1].act(seats[1].view(), "win")
    return seats


def test_the_payments_and_a_rematch_that_waits_for_a_friend_who_comes_by_its_link(visit, server):
    seats = won_by_south(server)
    host, friend = sit(visit, seats[0], SMALL), sit(visit, seats[1], SMALL)
    expect(host.locator(".debts h3")).to_have_text("Who pays whomC27")
    expect(host.locator(".debts li").first).to_have_text("Human 0 → Human 1500 × 2 = 1000")
    expect(host.locator(".debts strong")).to_have_text(["1000", "500", "500", "32", "16", "8"])
    expect(host.locator(".netted h3")).to_have_text("In the fewest payments")
    expect(host.locator(".netted strong")).to_have_text(["1048", "492", "460"])
    check_page(host)

    host.get_by_role("button", name="Rematch").click()
    expect(host.locator("#lobby-seats")).to_contain_text("Human 1not here yet")
    check_page(host)
    friend.goto(host.locator("#lobby-share input").input_value())
    for page in host, friend:
        expect(page.locator(".hand button").nth(12)).to_be_visible()
    expect(friend.locator(".seat.bottom .name")).to_have_text("Human 1")


def test_a_replay_knows_its_reader_and_keeps_its_place_in_another_language(visit, server, tmp_path):
    south = won_by_south(server)[1]
    page = sit(visit, south, SMALL)
    page.goto(f"/replay?table={south.id}&step=999")
    expect(page.locator("#viewer")).to_have_value("1")
    expect(page.locator("#result")).to_contain_text("You win")
    page.goto(f"/replay?table={south.id}&step=999&seat=0")
    expect(page.locator("#result")).to_contain_text("discarded by Human 0")

    (file := tmp_path / "game.jsonl").write_text(south.get("record").text)
    for address, language in (f"/replay?table={south.id}", "fi"), ("/replay", "nb"):
        page.goto(address)
        if address == "/replay":
            page.set_input_files("#file", file)
        page.select_option("#viewer", "2")
        page.click("#forward")
        moment = page.locator("#moment").input_value()
        page.click("#open-menu")
        page.click(f".languages [lang={language}]")
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("#viewer")).to_have_value("2")
        expect(page.locator("#moment")).to_have_value(moment)
        assert moment != "0"
    for control in page.locator(".transport > *").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#all-open")).to_be_in_viewport(ratio=0.99)


def test_a_false_call_and_a_short_discard_show_and_the_drawn_tile_stays_on_screen(visit, server):
    rules = spurv.Rules.load(mistakes=True)
    seats = staged_table(server, wall_of("4m ...", "9s ..."), [0, 1, 2, 3], rules)
    east, south = sit(visit, seats[0], SMALL), sit(visit, seats[1], SMALL)
    expect(east.locator(".hand .drawn, .hand button:last-child")).to_be_in_viewport(ratio=0.99)
    action(east, "win").click()
    action(south, "check").click()
    expect(east.locator("#mistakes")).to_have_text("Your Mah-Jong was false. Play goes on.")
    expect(south.locator("#mistakes")).to_contain_text("Human 0's Mah-Jong was false")
    expect(south.locator("#mistakes")).to_be_in_viewport(ratio=0.99)
    check_page(east)

    action(east, "discard 4m").dblclick()
    for player in 1, 2, 3:
        seats[player].act(seats[player].asked(), "pass")
    south.locator(".hand [data-action='discard 9s']").dblclick()
    expect(south.locator("#prompt")).to_contain_text("You have not drawn")
    mistake = south.locator("#actions .mistake", has_text="Discard without drawing")
    expect(south.locator(".hand button").last).to_be_in_viewport(ratio=0.99)
    assert seats[1].view()["players"][1]["discards"] == []
    mistake.click()
    expect(south.locator("#mistakes")).to_contain_text("You discard without drawing")


def test_a_lost_connection_shows_in_an_open_dialog_and_sound_comes_back(visit, sqlite):
    with Server(sqlite) as server:
        page = sit(visit, won_by_south(server)[0], SMALL, at=server)
        page.evaluate(
            "() => { AudioContext = class extends AudioContext { x = (window.audio = this) } }"
        )
        page.click("#result-title")
        page.evaluate("audio.suspend()")  # as a locked screen does
        page.click("#result-title")
        page.wait_for_function("() => audio.state === 'running'")

        server.kill()
        notice = page.get_by_role("dialog").get_by_role("alert")
        expect(notice).to_have_text("No connection. Connecting again…")
        page.get_by_role("button", name="See the table").click()
        expect(page.locator("#table > #no-connection")).to_be_in_viewport()
        server.start()
        expect(page.locator("#no-connection")).to_be_hidden()
        page.goto("about:blank")
    visit.problems[:] = [each for each in visit.problems if "WebSocket" not in each]
