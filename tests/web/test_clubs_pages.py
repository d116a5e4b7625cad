import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.clubs.organising import DATE, NAMES
from tests.helpers import ROOT
from tests.server.hosting import Server
from tests.server.organisers import Organiser
from tests.server.test_sheets import Writer
from tests.sheets.pads import C28
from tests.web.browsing import PHONE, check_page
from tests.web.test_sheets_pages import mark, score

WALL = {"width": 1920, "height": 1080}
NARROW = {"width": 320, "height": 568}
SCORES = [18, 28, 42, 10]
NETS = [-88, -4, 168, -76]


def press(page, what):
    page.locator(f"[data-do='{what}']").locator("visible=true").first.click()


def submit(page):
    """Waits until the club has taken it."""
    dialog = page.locator("dialog").last.element_handle()
    page.locator("dialog .dialog-actions .primary").click()
    dialog.wait_for_element_state("hidden")


def tick(page, *names):
    for name in names:
        page.locator("dialog .ticks").get_by_label(name, exact=True).click()


def signed(total):
    return f"{total:+}".replace("-", "−") if total else "0"


def enter_hand(phone):
    """What it comes to for each name."""
    for player, value in enumerate(SCORES):
        score(phone, player, value)
    mark(phone, 2, "won")
    phone.click("#save")
    return dict(zip(phone.locator("#board .name").all_inner_texts(), NETS, strict=True))


def expect_lines(page, lines, names, figures, totals):
    ranked = sorted(totals.items(), key=lambda each: (-each[1], each[0]))
    expect(page.locator(f"{lines} {figures}")).to_have_text([signed(total) for _, total in ranked])
    expect(page.locator(f"{lines} {names}")).to_have_text([name for name, _ in ranked])


def expect_on_wall(projector, totals):
    expect_lines(projector, "#standings li", "span", "b", totals)


def expect_standings(page, totals):
    expect_lines(page, ".standings tbody", ".person", "[data-column=total]", totals)


def forgive_refusals(visit):
    """The browser logs each request that is refused, or finds no server."""
    visit.problems[:] = [each for each in visit.problems if not re.search(r"ERR_|4\d\d", each)]


def test_thirteen_members_play_two_evenings_and_the_projector_follows(visit, sqlite):
    with Server(sqlite) as server:
        organiser = visit("/clubs", PHONE, at=server)
        organiser.fill("#club-name", "Sparrows")
        organiser.keyboard.press("Enter")
        press(organiser, "member.add")
        organiser.fill("dialog textarea", "\n".join(NAMES))
        submit(organiser)
        press(organiser, "link.score")
        members_link = organiser.input_value("dialog .share input")
        organiser.keyboard.press("Escape")

        # Eleven have come, so three rest until a late-comer makes up their table.
        press(organiser, "evening.new")
        tick(organiser, *NAMES[:11])
        check_page(organiser)
        submit(organiser)
        expect(organiser.locator(".table")).to_have_count(2)
        press(organiser, "evening.projector")
        wall_link = re.sub(r"\?evening=\d+", "", organiser.input_value("dialog .share input"))
        organiser.keyboard.press("Escape")
        projector = visit(wall_link, WALL, at=server)
        expect(projector.locator("#seating article small")).to_have_text(["not yet in"] * 2)
        phones = [visit(members_link, PHONE, at=server) for _ in range(3)]

        def sit_down(*tables):
            for table in tables:
                phones[table].click(".latest")
                phones[table].get_by_role("link", name="Keep score").nth(table).click()
                expect(phones[table].locator("#club")).to_contain_text(f"Table {table + 1}")

        sit_down(0, 1)
        first = enter_hand(phones[0])
        expect_on_wall(projector, first)
        press(organiser, "seat.again")
        tick(organiser, NAMES[11])
        submit(organiser)
        expect(projector.locator("#seating article").nth(2)).to_contain_text(NAMES[11])
        sit_down(2)
        first |= enter_hand(phones[2])

        # One phone has no signal, and the server is killed before it has one again.
        phones[1].context.set_offline(True)
        waiting = enter_hand(phones[1])
        expect_on_wall(projector, first)
        expect(organiser.locator(".table .chip")).to_have_text(["1 hand", "not yet in", "1 hand"])
        check_page(organiser)
        server.kill()
        expect(projector.locator("#signal")).to_contain_text("may be out of date")
        server.start()
        phones[1].context.set_offline(False)
        first |= waiting
        expect_on_wall(projector, first)
        expect(projector.locator("#signal")).to_be_empty()
        check_page(projector)

        # North had 30, and not 10.
        phones[1].click("#hands [data-hand]")
        score(phones[1], 3, 30, within="dialog")
        phones[1].locator("dialog .primary").click()
        first |= zip(waiting, [-128, -24, 168, -16], strict=True)
        expect_on_wall(projector, first)
        press(organiser, "evening.close")
        submit(organiser)
        expect(phones[1].locator("#club")).to_contain_text("has closed this sheet")
        expect(phones[1].locator("#save")).to_be_hidden()

        # On the second evening all thirteen come.
        organiser.click("[data-tab=evenings]")
        press(organiser, "evening.new")
        organiser.get_by_label("Everybody").click()
        submit(organiser)
        expect(projector.locator("#seating .caption")).to_contain_text("Resting")
        for phone in phones:
            phone.click(".club-line a")
            phone.click("[data-tab=standings]")
        sit_down(0, 1, 2)
        second = {name: net for phone in phones for name, net in enter_hand(phone).items()}
        expect_on_wall(projector, second)

        season = {name: first.get(name, 0) + second.get(name, 0) for name in first | second}
        organiser.goto("/clubs")
        organiser.get_by_role("link", name="Sparrows").click()  # without the link
        expect_standings(organiser, season)
        check_page(organiser)
        with organiser.expect_download() as download:
            press(organiser, "file.standings")
        rows = [line.split(",") for line in download.value.path().read_text("utf-8").splitlines()]
        assert {row[1]: int(row[2]) for row in rows[1:]} == season
        for page in organiser, projector, *phones:
            page.close()  # or they would go on calling the server once it has stopped
    forgive_refusals(visit)


def test_a_sheet_is_added_with_its_names_matched_and_two_members_are_merged(visit, server):
    club, sheet = Organiser(server), Writer(server, names=["aino", "Matti K", "Cleo", "Noora"])
    sheet.add(C28)
    page = visit(club.made["links"]["organise"], NARROW, color_scheme="dark")
    press(page, "add.button")
    page.fill("[name=link]", sheet.made["link"])
    submit(page)
    players = page.locator("[name=player]")
    assert [each.input_value() for each in players.all()] == ["1", "", "3", ""]
    expect(players.nth(1).locator("option").nth(1)).to_have_text("Perhaps Matti")
    for at in 1, 3:
        players.nth(at).select_option("member")
    check_page(page)
    submit(page)

    page.get_by_role("link", name="Matti K").first.click()
    press(page, "member.merge")
    page.select_option("[name=into]", label="Matti")
    submit(page)
    expect(page.locator(".screen-title")).to_have_text("Matti")
    check_page(page)
    assert club.totals()["Matti"] == -4
    press(page, "undo.last")
    submit(page)
    assert club.totals()["Matti K"] == -4

    page.click("[data-tab=members]")
    press(page, "member.add")
    page.fill("dialog textarea", "Heiki")
    page.click("dialog .primary")
    expect(page.locator("dialog .notice")).to_contain_text("Heiki ≈ Heikki")
    press(page, "sure.member_alike")
    expect(page.locator("#screen h2")).to_have_text("16 members")
    forgive_refusals(visit)


def test_a_tournaments_clock_is_right_on_a_projector_whose_own_time_is_not(visit, server):
    club = Organiser(server)
    page = visit(club.made["links"]["organise"].replace("#", "?screen=evenings#"), PHONE)
    press(page, "evening.new_tournament")
    page.fill("[name=name]", "Spring cup")
    check_page(page)
    submit(page)
    press(page, "seat.first")
    page.get_by_label("Everybody").click()
    page.fill("[name=rounds]", "3")
    page.locator("dialog .primary").dblclick()
    expect(page.locator(".rounds button")).to_have_count(3)
    press(page, "clock.start")
    press(page, "evening.more")
    press(page, "penalty.give")
    page.select_option("[name=member]", label="Dag")
    page.fill("[name=amount]", "2")
    page.fill("[name=reason]", "Late")
    submit(page)

    projector = visit("/healthz", WALL)
    projector.clock.set_system_time(datetime(2001, 1, 1))
    projector.goto(club.made["links"]["read"].replace("#", "/projector#"))
    expect(projector.locator(".clock b")).to_have_text(re.compile(r"8\d:\d\d"))
    expect(projector.locator("#standings li")).to_have_text(["1Dag*−20"])
    expect(projector.locator("#standings .caption")).to_contain_text("* A penalty has been taken")
    club.do("penalise", evening=1, member=1, total=50, reason="Phone")
    expect(projector.locator("#standings li")).to_have_text(["1Aino0*−50", "2Dag*−20"])
    press(page, "round.go_to")
    expect(projector.locator("h1")).to_have_text("Round 2")
    expect(projector.locator(".clock")).to_have_text("90:00 stopped")
    press(page, "cards.button")
    expect(page.locator(".table-card .qr-code svg")).to_have_count(3)
    assert len(club.get("/evenings/1").json()["rounds"]) == 3


def test_a_second_organiser_undoes_nothing_of_the_firsts_by_pressing_again(visit, server):
    club = Organiser(server)
    club.seated([1, 2, 3, 4])
    link = club.made["links"]["organise"]
    page = visit(link.replace("#", "?evening=1#"), PHONE)
    press(page, "seat.next")
    club.do("seat", evening=1, present=[1, 2, 3, 4])
    submit(page)
    expect(page.locator("#toast")).to_contain_text("Another organiser")
    expect(page.locator(".rounds button")).to_have_count(2)

    page.goto(link.replace("#", "?member=1#"))
    press(page, "member.edit")
    page.get_by_label("Retired").check()
    club.do("edit_member", member=1, name="Aino V")
    page.click("dialog .primary")
    expect(page.locator("dialog .notice")).to_contain_text("Another organiser")
    submit(page)
    expect(page.locator(".screen-title")).to_have_text("Aino V retired")

    page.click("[data-tab=evenings]")
    press(page, "evening.new")
    for date, warnings in (DATE, 1), ("2031-02-07", 0):
        page.fill("[name=date]", date)
        expect(page.locator("dialog .notice:visible")).to_have_count(warnings)
    forgive_refusals(visit)


def test_names_that_are_changed_on_a_tables_sheet_show_in_the_club(visit, server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    page = visit(club.made["links"]["organise"].replace("#", "?evening=1#"), NARROW)
    phone = visit(f"/sheets/{table.made['id']}#{table.made['token']}", PHONE)

    def rename(player, name):
        phone.get_by_role("button", name="Change names").click()
        phone.get_by_label(f"Player {player}").fill(name)
        phone.click("dialog .primary")

    rename(1, "Ainu")
    expect(page.locator(".other-names.muted")).to_have_text("“Ainu” on the sheet counts for Aino.")
    rename(1, "matti")
    expect(page.locator(".other-names.notice")).to_contain_text("“matti” on the sheet counts for")
    check_page(page)
    club.do("match", sheet=table.made["id"], members=[13, 2, 3, 4])
    expect(page.locator(".other-names")).to_have_count(0)


def test_a_pasted_list_is_shown_as_it_is_read_and_a_reload_asks_first(visit, server):
    club = Organiser(server)
    club.do("add_members", names=["Visitor"], guest=True)
    page = visit(club.made["links"]["organise"].replace("#", "?screen=members#"), PHONE)
    press(page, "member.add")
    page.fill("dialog textarea", "1. Noora\n2) Olli\n\n• Pia-Liisa\n3rd Man")
    expect(page.locator("dialog")).to_contain_text("4 names: Noora · Olli · Pia-Liisa · 3rd Man")
    asked = []
    page.on("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    with page.expect_event("dialog"):
        page.evaluate("location.reload()")
    submit(page)
    expect(page.locator("#screen h2")).to_have_text("17 members")
    expect(page.locator("#screen")).to_be_focused()
    page.reload()
    expect(page.get_by_role("link", name="Noora", exact=True)).to_be_visible()
    assert asked == ["beforeunload"]


def test_going_back_closes_the_dialog_of_the_screen_that_is_left(visit, server):
    page = visit(Organiser(server).made["links"]["organise"], PHONE)
    page.click("[data-tab=members]")
    press(page, "member.add")
    page.go_back()
    expect(page.locator("[data-tab=standings]")).to_have_attribute("aria-current", "page")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_lost_answers_and_replaced_links_lose_nothing(visit, server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    page = visit(club.made["links"]["organise"].replace("#", "?screen=settings#"), PHONE)
    phone = visit(f"/sheets/{table.made['id']}#{table.made['token']}", PHONE)

    def replace(row):
        page.locator("[data-do='link.show']").nth(row).click()
        press(page, "link.replace")
        page.click("dialog .primary")

    replace(0)
    expect(page.locator("dialog .share input")).not_to_have_value(club.made["links"]["score"])
    page.keyboard.press("Escape")
    entered = enter_hand(phone)
    expect(phone.locator("#conflicts")).to_contain_text("scan the table's code again")
    phone.goto(f"/sheets/{table.made['id']}#{club.tables(1)[0]['token']}")
    expect(phone.locator("#hands .hand")).to_have_count(1)
    expect(phone.locator("#conflicts")).to_be_empty()
    assert club.totals() == entered

    def lose_answer(route):
        if route.request.method == "GET":
            return route.continue_()
        route.fetch()
        route.abort()

    page.route("**/links?*", lose_answer)
    replace(2)
    expect(page.locator("dialog .notice")).to_contain_text("cannot be reached")
    page.unroute_all(behavior="ignoreErrors")  # the page may be trying again just now
    page.reload()
    expect(page.locator("[data-tab=settings]")).to_be_visible()
    assert club.get().status_code == 401
    stranger = visit(club.made["links"]["organise"], PHONE)
    expect(stranger.locator("#club")).to_contain_text("may have been replaced")
    forgive_refusals(visit)


@pytest.mark.parametrize("language", ["fi", "nb"])
def test_every_screen_fits_the_narrowest_phone(visit, server, language):
    club = Organiser(server)
    club.do("edit_member", member=3, name="W" * 40)
    club.seated([1, 2, 3, 4], [5, 6, 7])[0].add(C28)
    club.do("edit_evening", evening=1, minutes=60, name="W" * 60)
    page = visit(f"/clubs?lang={language}", NARROW)
    check_page(page)
    for query in (
        "",
        "screen=evenings",
        "screen=members",
        "screen=settings",
        "member=3",
        "evening=1",
    ):
        page.goto(club.made["links"]["organise"].replace("#", f"?{query}#"))
        page.wait_for_selector("#screen .card")
        check_page(page)


def test_the_clubs_that_a_browser_stored_in_version_1_are_listed(visit):
    page = visit("/clubs")
    sample = (ROOT / "tests/samples/my-clubs-v1.json").read_text("utf-8")
    page.evaluate("(text) => localStorage.setItem('spurv.clubs.v1', text)", sample)
    page.reload()
    expect(page.locator("#my-clubs li")).to_have_text(
        [f"{json.loads(sample)[0]['name']}You organise"]
    )


def test_a_hand_that_was_left_unsent_goes_from_another_page_and_its_round_is_shown(visit, server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    table.add(C28)
    first = club.totals()
    phone = visit(f"/sheets/{table.made['id']}#{table.made['token']}", NARROW)
    phone.wait_for_selector("#board li")
    phone.route("**/api/sheets/**", lambda request: request.abort())
    enter_hand(phone)
    phone.goto("/")
    expect(phone.locator(".unsent a")).to_contain_text(NAMES[0])
    check_page(phone)

    club.do("close", sheets=[table.made["id"]])
    club.do("seat_by_hand", evening=1, round=2, tables=[[4, 3, 2, 1]])
    phone.unroute("**/api/sheets/**")
    expect(phone.locator(".unsent")).to_have_count(0)
    organiser = visit(club.made["links"]["organise"].replace("#", "?evening=1&round=2#"), NARROW)
    organiser.locator(".notice").get_by_role("link", name="Round 1").click()
    expect(organiser.locator(".table:visible")).to_contain_text("Count the changes")
    assert club.totals() == first
    forgive_refusals(visit)
