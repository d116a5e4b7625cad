import re

import pytest
from playwright.sync_api import expect

from tests.sheets.pads import NAMES
from tests.web.browsing import PHONE, check_page
from tests.web.tapping import tap


def entry(page, player, within="#form"):
    return page.locator(f"{within} [data-player='{player}']")


def mark(page, player, what):
    entry(page, player).locator(f"[data-mark={what}]").click()


def score(page, player, value, within="#form"):
    entry(page, player, within).locator("input").fill(str(value))
    entry(page, player, within).locator("input").blur()


def expect_totals(totals, *pages):
    shown = [f"{total:+}".replace("-", "−") if total else "0" for total in totals]
    for page in pages:
        expect(page.locator("[data-total]")).to_have_text(shown)


def start(visit, names=NAMES, query=""):
    page = visit(f"/sheets{query}", PHONE)
    for number, name in enumerate(names, 1):
        page.fill(f"#name-{number}", name)
    page.keyboard.press("Enter")
    page.wait_for_selector("#board li")
    return page


def forgive_refusals(visit):
    """The browser logs each request that finds no signal or meets a conflict."""
    visit.problems[:] = [each for each in visit.problems if not re.search("ERR_INTERNET|409", each)]


@pytest.mark.sample
def test_two_phones_score_an_evening(visit, tmp_path):
    one = start(visit)
    addresses = []
    one.on("request", lambda request: addresses.append(request.url))
    one.click("#share")
    expect(one.locator("[data-link=write] .qr-code svg")).to_be_visible()
    link, read_link = (one.input_value(f"[data-link={kind}] input") for kind in ("write", "read"))
    check_page(one)
    one.keyboard.press("Escape")
    two = visit(link, PHONE)

    # Each enters their own, and both see the payments before anybody saves.
    score(one, 0, 18)
    score(two, 2, 42)
    score(one, 1, 28)
    mark(two, 2, "won")
    entry(two, 3).locator("input").fill("1")  # half typed: previewed here, and not shared
    expect(two.locator("#preview")).to_contain_text("Four pays Three 42")
    expect(one.locator("#preview")).to_have_text("Still to enter: Four")
    score(two, 3, 10)
    expect(one.locator("#preview")).to_contain_text("One pays Three 84East: 2 × 42")
    check_page(one)
    one.click("#save")
    expect_totals([-88, -4, 168, -76], one, two)

    two.click("[data-mark=dead]")
    two.click("#save")
    expect(one.locator("#next-title")).to_contain_text("Hand 3")
    mark(one, 3, "false")
    one.click("#save")
    expect_totals([412, 996, 668, -2076], one, two)

    # A correction, undone on the other phone, and made again.
    for undone in True, False:
        two.click("[data-hand='1']")
        score(two, 3, 30, "dialog")
        expect(two.locator("dialog .nets")).to_contain_text("−128")
        two.click("dialog .primary")
        expect_totals([372, 976, 668, -2016], one, two)
        if undone:
            expect(one.locator("#undo")).to_contain_text("correction")
            one.dblclick("#undo", delay=100)
            expect_totals([412, 996, 668, -2076], one, two)
            two.click("#redo")
            expect_totals([372, 976, 668, -2016], one, two)
            one.click("#undo")
            expect_totals([412, 996, 668, -2076], one, two)

    # With no signal one phone scores two hands, while the other writes one of the same entries.
    two.context.set_offline(True)
    for player, value in enumerate([30, 4, 4, 4]):
        score(two, player, value)
    mark(two, 0, "won")
    two.click("#save")
    two.click("[data-mark=dead]")
    two.click("#save")
    expect(two.locator("#signal")).to_contain_text("No signal")
    expect(two.locator("#next-title")).to_contain_text("Hand 6")
    expect(two.locator("#board-caption")).to_contain_text("out of date")
    with one.expect_response("**/changes*"):
        score(one, 0, 40)
    two.goto("about:blank")
    two.context.set_offline(False)
    two.goto(link)
    expect(two.locator(".conflict .differs").first).to_have_text(re.compile("outcome.*Won: One"))
    expect(two.locator(".conflict")).to_contain_text(re.compile("One4030.*1 later hand waits"))
    expect_totals([372, 976, 668, -2016], one, two)
    check_page(two)
    two.click("[data-choice=mine]")
    expect_totals([492, 946, 608, -2046], one, two)
    expect(one.locator("#next-title")).to_contain_text("Hand 6")
    assert not any(link.partition("#")[2] in address for address in addresses)

    with one.expect_download() as download:
        one.click("text=Download xlsx")
    download.value.save_as(tmp_path / "evening.xlsx")
    two.goto("/sheets")
    two.set_input_files("#file", tmp_path / "evening.xlsx")
    two.click("#import-make")
    expect_totals([492, 946, 608, -2046], two)
    assert two.url != link

    two.goto(read_link)
    expect(two.locator("#reading")).to_be_visible()
    expect(two.locator("#save, #undo, [data-hand]").locator("visible=true")).to_have_count(0)
    one.click("[data-hand='3']")
    one.click("text=Remove this hand")
    expect(two.locator("#hands .hand")).to_have_count(4)
    forgive_refusals(visit)


def test_hands_come_from_the_scorer_in_few_taps_and_follow_their_winds(visit):
    page = start(visit)
    winner = ["concealed_chow", "7s", "3p", "exposed_pung", "8m", "4z", "6p", "loose 3p"]
    winner.append("source=discard")
    loser = ["exposed_pung", "8m", "2f"]
    for player, taps, most, points in (3, winner, 20, 52), (1, loser, 8, 6):
        assert len(["Tiles", *taps, "Use"]) <= most
        mark(page, player, "tiles")
        tap(page, *taps)
        page.click(f"text=Use {points}")
        expect(entry(page, player).locator("input")).to_have_value(str(points))
    expect(page.locator("#preview")).to_contain_text("6 of 8m in the hands of Two, Four")
    mark(page, 0, "long")
    mark(page, 2, "short")
    score(page, 2, 4)
    page.click("#save")
    expect(page.locator(".winner small")).to_have_text("★52")

    page.click("[data-hand='1']")
    page.click("text=Insert a hand before this")
    entry(page, 1, "dialog").locator("[data-mark=false]").click()
    check_page(page)
    page.click("dialog .primary")
    expect(page.locator(".winner small")).to_have_text("★26")


@pytest.mark.parametrize("language", ["fi", "nb"])
def test_a_national_game_ends_and_another_follows(visit, language):
    names = ["<b>Åsa</b>", "=Ben", "Maximiliana Wilhelmiina Storfjordhammer"]
    page = start(visit, names, f"?rules=national,hands=1&lang={language}")
    page.click("#dice")
    expect(page.locator(".wall-stack.chosen")).to_have_count(1)
    page.keyboard.press("Escape")
    mark(page, 0, "won")
    score(page, 0, 12)
    expect(page.locator("#save")).to_have_attribute("aria-disabled", "true")
    expect(page.locator(".chip:visible")).to_have_count(0)
    page.select_option(".giver select", "2")
    expect(page.locator("#preview .nets")).to_contain_text("−12")
    page.click("#save")
    expect_totals([12, 0, -12], page)
    expect(page.locator("#result .payments li")).to_have_count(1)
    expect(page.locator("#board .name")).to_have_text(names)
    check_page(page)
    page.click("#new-game")
    expect(page.locator("#save")).to_be_visible()
    page.click("#reseat")
    page.locator("dialog select").first.select_option("2")
    page.click("dialog .primary")
    expect(page.locator("#board .name")).to_have_text(names[::-1])
    expect_totals([-12, 0, 12], page)
    expect(page.locator("a[href$='format=csv&delimiter=semicolon']")).to_be_visible()

    # Tiles that were won from the wall overrule a giver who was named before them.
    mark(page, 1, "won")
    page.select_option(".giver select", "0")
    mark(page, 1, "tiles")
    page.fill("dialog input", "23m55p789s [999p] [6666z] 2f + 4m")
    page.keyboard.press("Enter")
    tap(page, "source=wall")
    page.click("[data-use]")
    page.click("#save")
    expect_totals([-34, 44, -10], page)
    expect(page.locator("#result .nets")).to_contain_text("+44")
    page.go_back()
    expect(page.locator("#recent a")).to_have_text(", ".join(names))
    check_page(page)


def test_double_taps_enter_nothing_and_a_notice_shows_how_two_wins_differ(visit):
    one = start(visit)
    two = visit(one.url, PHONE)
    two.context.set_offline(True)
    for page, source in (one, "discard"), (two, "wall"):
        for player in 1, 2, 3:
            score(page, player, 4)
        entry(page, 0).locator("[data-mark=won]").dblclick()
        expect(entry(page, 0).locator("[data-mark=won]")).to_have_attribute("aria-pressed", "true")
        entry(page, 0).locator("[data-mark=tiles]").dblclick()
        expect(page.locator("dialog input")).to_have_value("")
        page.fill("dialog input", "123m567p999s22p78s + 6s")
        tap(page, f"source={source}")
        page.click("[data-use]")
        page.dblclick("#save")
        expect(page.locator("#next-title")).to_contain_text("Hand 2")
        expect(page.locator("dialog, #form [aria-pressed=true]")).to_have_count(0)
    expect_totals([168, -56, -56, -56], one)
    two.context.set_offline(False)
    expect(two.locator(".differs td")).to_contain_text(["Discard", "Wall"])
    forgive_refusals(visit)


def test_where_losers_do_not_score_the_winning_tiles_follow_a_corrected_winner(visit):
    page = start(visit, query="?rules=national")
    mark(page, 1, "tiles")
    page.fill("dialog input", "23m55p789s [999p] [6666z] 2f + 4m")
    page.keyboard.press("Enter")
    tap(page, "source=wall")
    page.click("[data-use]")
    mark(page, 2, "won")
    expect(entry(page, 2).locator(".groups .tile")).to_have_count(16)
    expect(page.locator("#preview .nets")).to_contain_text("+66")
    page.click("#save")
    expect_totals([-22, -22, 66, -22], page)
