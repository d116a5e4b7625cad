"""The start page, the table and the replay, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import spurv
from tests.game.staging import wall_of
from tests.server.hosting import eventually
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table
from tests.web.browsing import DESKTOP, PHONE, SIDEWAYS, TABLET, check_page

MARKUP = '<img src=x> & "Å"'

# Presses the page's own controls, as a person who claims nothing would, without a round trip each.
PLAY_TO_THE_END = """() => new Promise((done) => {
  const timer = setInterval(() => {
    const find = (selector) =>
      [...document.querySelectorAll(selector)].findLast((node) => node.checkVisibility());
    if (find(".places")) return clearInterval(timer), done();
    const wanted = ["[data-action=continue], .win", "[data-action=pass]", ".hand [data-action]"];
    wanted.map(find).find(Boolean)?.click();
  }, 5);
})"""


def sit(visit, seat, viewport=DESKTOP, **options):
    """Opens a table in a browser that holds the seat's token."""
    page = visit("/static/icon.svg", viewport, **options)
    stored = {seat.id: {"token": seat.token, "since": 0}}
    page.evaluate("(seats) => localStorage.setItem('spurv.tables', JSON.stringify(seats))", stored)
    page.goto(f"/t/{seat.id}")
    return page


def action(page, text):
    return page.locator(f'[data-action="{text}"]')


def test_one_press_starts_a_game_against_bots_and_it_is_listed_to_resume(visit):
    page = visit("/", PHONE)
    check_page(page)
    page.click("[data-start]")
    expect(page.locator(".hand button").nth(12)).to_be_visible()
    expect(page.locator(".seat:visible")).to_have_count(4)
    expect(page.locator(".wall i")).to_have_count(72)
    table = page.url
    page.goto("/")
    page.get_by_role("link", name="Resume").click()
    expect(page).to_have_url(table)


@pytest.mark.parametrize(
    ("book", "players", "length", "least"),
    [
        pytest.param("classical", "4", "rounds=1", 4, marks=pytest.mark.sample),
        ("national", "4", "", 16),
    ],
)
def test_a_whole_game(visit, server, book, players, length, least):
    page = visit("/", PHONE)
    for name, value in ("rules", book), ("players", players), ("length", length), ("pace", "0"):
        page.select_option(f"#{name}", value)
    page.click("#start-again")
    page.wait_for_url("**/t/*")
    page.evaluate(PLAY_TO_THE_END)
    expect(page.locator("#stand-in")).to_be_hidden()
    check_page(page)

    record = spurv.Record.parse(server.http.get(f"/api/tables/{page.url[-14:]}/record").text)
    game = record.verify()
    assert game.over and len(record.results) >= least
    shown = page.locator(".places .number").all_inner_texts()
    assert [int(text.replace("−", "-")) for text in shown] == sorted(game.totals, reverse=True)
    expect(page.locator(".chart polyline")).to_have_count(int(players))
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("#title")).to_have_text("Hand 1 · East round")


def test_friends_join_by_the_link_and_a_late_comer_watches(visit):
    host = visit("/")
    for seat in "#seat-2", "#seat-3":
        host.select_option(seat, "human")
    host.fill("#name", "Host")
    host.click("[data-start]")
    link = host.locator("#lobby-share input").input_value()
    expect(host.locator("#lobby-share img")).to_have_js_property("complete", True)
    assert host.locator("#lobby-share img").evaluate("(code) => code.naturalWidth")
    check_page(host)

    friend = visit(link, PHONE, locale="fi")
    friend.get_by_label("Nimesi").fill(MARKUP)
    check_page(friend)
    friend.keyboard.press("Enter")
    expect(host.locator("#lobby-seats")).to_contain_text(MARKUP)
    expect(friend.locator("#fill")).to_be_hidden()
    host.get_by_role("button", name="Fill with bots").click()
    for page in host, friend:
        expect(page.locator(".hand button").nth(12)).to_be_visible()
    expect(host.locator(".name", has_text=MARKUP)).to_have_count(1)

    late = visit(link)
    expect(late.locator("#prompt")).to_have_text("You are watching.")
    expect(late.locator(".hand button, .rack .tile")).to_have_count(0)


def test_fault_15_one_of_two_people_reloads_in_the_middle_of_a_claim(visit, server):
    seats = staged_table(server, wall_of(east="4m ...", west="44m ..."), humans=[0, 2], clock=600)
    east, west = sit(visit, seats[0]), sit(visit, seats[2], PHONE)
    action(east, "discard 4m").dblclick()
    expect(action(west, "pung 4m").locator(".tile")).to_have_count(3)
    tiles = west.locator(".hand").aria_snapshot()
    west.reload()
    expect(action(west, "pung 4m")).to_be_visible()
    expect(west.locator("#clock")).to_have_text(re.compile(r"^(600|[45]\d\d) s$"))
    assert west.locator(".hand").aria_snapshot() == tiles
    action(west, "pung 4m").click()
    expect(east.locator(".seat.top .shown [data-tile='4m']")).to_have_count(3)
    expect(east.locator(".seat.top .bubble")).to_have_text("Pung!")


def test_a_hand_by_keyboard_alone(visit, server):
    seat = Seat(server, new_table(server, options={"hands": 1}))
    page = sit(visit, seat)
    focused = "document.activeElement.dataset.action"
    while not (view := seat.asked())["over"]:
        wanted = "win" if view["winning"] else "pass" if view["offer"] else "discard"
        count = view["tiles_left"]
        expect(page.locator(".left-count strong")).to_have_text(str(count))
        eventually(lambda: (page.evaluate(focused) or "").startswith(wanted))  # noqa: B023
        for key in ["ArrowLeft", "Enter", "Enter"] if wanted == "discard" else ["Enter"]:
            page.keyboard.press(key)
        eventually(lambda: seat.view()["next_decision"] > view["decision"])
    expect(page.get_by_role("button", name="Rematch")).to_be_focused()
    expect(page.get_by_role("log", include_hidden=True)).to_contain_text(
        re.compile("Mah-Jong|dead")
    )


def test_fault_18_no_stray_tap_throws_a_tile_or_a_win_away(visit, server):
    wall = wall_of(east="123456789m123p5s7z", south="1z ...", draws="2z 3z 4z 5s")
    east = staged_table(server, wall, humans=[0])[0]
    page = sit(visit, east, PHONE, has_touch=True)
    action(page, "discard 7z").tap()
    assert east.view()["decision"] == 0
    page.locator("#actions [data-action='discard 7z']").tap()
    expect(page.locator(".waits [data-tile='5s']")).to_be_visible()
    expect(page.locator(".seat.bottom .stone")).to_be_visible()
    while not (view := east.asked())["winning"]:
        east.act(view, "pass")
    expect(action(page, "win")).to_be_visible()
    (action(page, "pass") if view["offer"] else action(page, "discard 5s").last).dblclick()
    assert east.view() == view
    action(page, "win").tap()
    expect(page.locator(".result-hand.won")).to_contain_text("Ready from the deal")
    check_page(page)


def test_the_mistakes_have_their_controls(visit, server):
    rules = spurv.Rules.load(mistakes=True, players=2)
    seats = staged_table(server, wall_of(east="4m ...", rules=rules), [0, 1], rules)
    east, west = sit(visit, seats[0], PHONE), sit(visit, seats[1], PHONE)
    action(west, "reach").click()
    expect(east.get_by_role("log")).to_contain_text("out of turn")
    check_page(east)
    action(east, "end").click()
    expect(west.locator(".seat.top .tag")).to_have_text("too many")
    west.get_by_role("button", name="Draw", exact=True).click()
    action(west, "win").click()
    action(east, "accept").click()
    expect(west.locator("#result-title")).to_contain_text("Your Mah-Jong was false")
    expect(west.locator(".result-sums")).to_contain_text("1000")


def test_the_table_fits_every_screen_in_every_language(visit, server):
    wall = wall_of(east="1111m 4m 2f ...", south="44m 2356m ...")
    seats = staged_table(server, wall, humans=[0, 1])
    for move in "kong 1m", "discard 4m":
        seats[0].act(seats[0].view(), move)
    page = sit(visit, seats[1])
    for viewport, language in (PHONE, "fi"), (SIDEWAYS, "nb"), (TABLET, "en"), (DESKTOP, "en"):
        page.set_viewport_size(viewport)
        page.goto(f"/t/{seats[1].id}?lang={language}")
        expect(page.locator("#actions [data-action]")).to_have_count(5)
        for control in page.locator(".table [data-action], .hand button").all():
            expect(control).to_be_in_viewport(ratio=0.99)
        check_page(page)
    expect(page.locator(".seat.left .shown use[href='#tile-back']")).to_have_count(1)
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    page.click("#open-menu")
    page.uncheck("#indices")
    expect(page.locator(".hand .index").first).to_be_hidden()
    check_page(page)


def test_the_opening_can_be_skipped_and_a_hint_gives_reasons(visit, server):
    page = sit(
        visit, staged_table(server, wall_of(), humans=[0])[0], reduced_motion="no-preference"
    )
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("#opening")).to_be_hidden()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-line .tile").first).to_be_visible()
    expect(page.locator(".hand .hinted").first).to_be_in_viewport()
    check_page(page)
    page.get_by_role("button", name="Figures").click()
    expect(page.locator(".advice > li")).to_have_count(4)
    expect(page.locator(".advice > li li").first).not_to_be_empty()
    check_page(page)


def test_a_hint_shows_the_move_for_the_place_and_keeps_a_names_brackets(visit, server):
    seat = staged_table(server, wall_of(), humans=[0])[0]
    advice = seat.get("advice").json()
    last = advice["moves"][-1]
    last["reasons"] = ["waits for <b>Run</b> [[5z] on [5z]"]
    advice["place"] = {"action": last["action"], "sentence": "For your place, [9m] is best."}
    page = sit(visit, seat, PHONE)
    page.route("**/advice*", lambda route: route.fulfill(json=advice))
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-line")).to_contain_text("For your place")
    check_page(page)
    page.get_by_role("button", name="Figures").click()
    reason = page.locator(".advice > li").nth(4).locator("li")
    expect(reason).to_be_visible()
    expect(reason).to_contain_text("waits for <b>Run</b> [5z] on")
    expect(reason.locator(".tile")).to_have_count(1)


def test_a_replay_is_stepped_through_linked_to_reviewed_and_tried_again(visit, server, tmp_path):
    seat = Seat(server, new_table(server, options={"hands": 2}), MARKUP)
    seat.play()
    page = visit(f"/replay?table={seat.id}&seat={seat.player}&hand=2", PHONE)
    expect(page.locator("#title")).to_contain_text("Hand 2")
    expect(page.locator(".rack .tile")).to_have_count(0)
    page.check("#all-open")
    for _ in range(16):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".river .tile").first).to_be_visible()
    expect(page.locator(".rack:visible .tile").first).to_be_visible()
    check_page(page)
    page.click("#open-menu")
    expect(page).to_have_url(link := page.locator("#menu-share input").input_value())
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "game.jsonl")
    assert (tmp_path / "game.jsonl").read_text() == seat.get("record").text
    board = page.locator("#board").aria_snapshot()
    page.goto(link)
    expect(page.locator("#moment")).to_have_value("16")
    assert page.locator("#board").aria_snapshot() == board

    page.goto("/replay")
    page.set_input_files("#file", tmp_path / "game.jsonl")
    page.select_option("#viewer", str(seat.player))
    page.click("#ask-review")
    worst = page.locator("#review-list section").first
    tiles = worst.locator(".felt .tiles").first.locator(".tile")
    expect(tiles.first).to_be_visible()
    held = tiles.count()
    check_page(page)
    worst.get_by_role("button", name="Try it again").click()
    page.wait_for_url("**/t/*")
    expect(page.locator(".table [data-action]").first).to_be_visible()
    expect(page.locator(".hand button")).to_have_count(held)


def test_a_file_that_is_no_record_is_refused_with_its_line(visit, tmp_path):
    (file := tmp_path / "notes.jsonl").write_text("\nhello\n")
    page = visit("/replay")
    page.set_input_files("#file", file)
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("line 2")
    assert "422" in visit.problems.pop()
