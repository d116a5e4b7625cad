"""The scorer in a real browser, at the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.hosting import eventually
from tests.web.browsing import PHONE, check_page
from tests.web.tapping import hands_of_bots, selector, tap

C29 = "/score?hand=789s3456p+[888m]+[444z]"


def shows(page, total):
    expect(page.locator('.scorer[aria-busy="false"] [data-total]')).to_have_text(str(total))


def holds(page, notation):
    expect(page.locator(".notation input")).to_have_value(notation)


def edit(page, place, action, row=0):
    tap(page, place)
    page.locator(f'[data-edit="{action}"]').nth(row).click()


def test_a_usual_winner_takes_at_most_20_taps_and_a_usual_loser_8(visit):
    """The taps are those counted in test_scorer.py, for the first deal of the bots."""
    page = visit("/score", PHONE)
    for hand in hands_of_bots(1):
        assert len(hand.taps) <= (20 if hand.won else 8)
        page.goto("/score")
        tap(page, *hand.taps)
        expect(page.locator('.scorer[aria-busy="false"] tfoot .number')).to_have_text(
            str(hand.total)
        )


@pytest.mark.sample
def test_a_hand_is_explained_and_shared_by_its_address(visit):
    page = visit("/score", PHONE)
    tap(page, "concealed_chow", "9s", "3p", "exposed_pung", "8m", "4z", "6p")
    expect(page.get_by_role("status")).to_contain_text("Tap the winning tile")
    tap(page, "loose 3p", "seat=N", "round=E", "source=wall")
    shows(page, 56)
    expect(page.locator(".won figure")).to_have_count(5)
    expect(page.get_by_role("link", name="C22")).to_have_attribute("href", "/rules/classical#C22")
    expect(page.locator(".misses")).to_contain_text("The only possible tile")
    check_page(page)

    assert page.locator("#hand-link").input_value() == page.url
    page.get_by_role("link", name="Suomi").click()
    expect(page.locator(".won")).to_contain_text("Oman tuulen ryhmä")
    shows(page, 56)
    page.select_option("#rules", "national")
    shows(page, 6)
    expect(page.locator(".questions")).to_have_count(0)


def test_a_wait_shows_its_score_and_is_one_tap_from_winning(visit):
    page = visit(f"{C29}&lang=fi", PHONE)
    expect(page.locator(".waits button")).to_have_text(["26", "28", "26", "28"])
    check_page(page)
    tap(page, "6p wall", "last", "seat=E", "round=E")
    shows(page, 56)
    expect(page).to_have_url(re.compile("win=6p&from=wall&last=1"))


def test_slips_can_be_mended(visit):
    page = visit(f"{C29}&win=3p&from=discard&seat=E&round=E", PHONE)
    edit(page, "meld 8m", "conceal")
    shows(page, 28)
    edit(page, "loose 8s", "expose")
    holds(page, "888m3456p [444z] [789s] + 3p")
    edit(page, "meld 4z", "mark")
    holds(page, "888m33456p44z [789s] + 4z")
    edit(page, "winning 4z", "conceal")
    edit(page, "loose 8m", "remove", row=1)
    edit(page, "loose 5p", "remove")
    holds(page, "3346p44z [789s] + 4z")

    tap(page, "4z")
    expect(page.locator(selector("4z"))).to_be_disabled()
    page.locator(selector("4z")).click(force=True)
    holds(page, "3346p444z [789s] + 4z")
    page.get_by_role("button", name="Clear").click()
    holds(page, "")
    for _ in range(5):
        page.get_by_role("button", name="Undo").click()
    holds(page, "888m33456p44z [789s] + 4z")


def test_a_hand_is_entered_by_keyboard_or_typed(visit):
    page = visit("/score", PHONE)
    page.locator(selector("concealed_tile")).focus()
    for key in "End ArrowLeft Enter Tab ArrowDown ArrowRight Enter ArrowRight Enter".split():  # noqa: SIM905
        page.keyboard.press(key)
    holds(page, "[222p] [333p]")
    page.keyboard.press("Backspace")
    holds(page, "[222p]")

    page.keyboard.press("Tab")
    page.keyboard.type("<b>789")
    expect(page.locator(".scorer .notice")).to_contain_text('"<" in "<b>789" is no tile')
    page.locator(".notation input").fill("12M 456p 55789s CCC + 3m")
    tap(page, "source=discard")
    shows(page, 60)
    expect(page.locator(".rack-tiles button")).to_have_count(14)


def test_a_late_answer_never_shows_an_old_score(visit):
    page = visit("/score?hand=[888m]&seat=E", PHONE)
    shows(page, 2)
    held = []
    page.route("**/api/score*", lambda route: held.append(route))
    tap(page, "1f", "2f")
    expect(page.locator(".total")).to_have_count(0)
    eventually(lambda: page.title() and len(held) >= 2)
    held[1].continue_()
    shows(page, 10)
    with page.expect_request_finished(lambda request: "2f" not in request.post_data):
        held[0].continue_()
    page.evaluate("fetch('/healthz').then(() => null)")  # gives the page time to read it
    assert page.locator(".total").inner_text() == "10"


def test_another_page_fixes_the_winds_and_gets_the_score_when_the_signal_returns(visit):
    page = visit("/score", PHONE)
    page.evaluate(
        """async () => {
            const { mountScorer } = await import("/static/js/scorer/scorer.js");
            mountScorer(document.getElementById("scorer"), {
                rules: "classical,limit=1000", seat: "N", round: "E", winner: false,
                hand: "[444z]", win: null, onChange: (change) => (window.change = change),
            });
        }"""
    )
    shows(page, 8)
    expect(page.locator(".questions")).to_have_count(0)

    page.context.set_offline(True)
    tap(page, "concealed_pung", "7z")
    expect(page.locator(".scorer .notice")).to_contain_text("cannot be reached")
    unscored = {"hand": "777z [444z]", "win": None, "facts": {}, "score": None}
    assert page.evaluate("change") == unscored
    page.context.set_offline(False)
    shows(page, 48)
    assert page.evaluate("change.score.score") == 48
    visit.problems[:] = [line for line in visit.problems if "INTERNET_DISCONNECTED" not in line]


def test_a_total_waits_for_its_questions_and_the_open_one_is_in_sight(visit):
    page = visit("/score?hand=999p22z+[666z]+26f&lang=fi", {"width": 320, "height": 568})
    for answer in "seat=S", "round=E":
        shows(page, "?")
        expect(page.locator(selector(answer))).to_be_in_viewport(ratio=1)
        keys, asked = (page.locator(part).bounding_box() for part in (".keys", ".question.open"))
        assert keys["y"] + keys["height"] <= asked["y"]
        expect(page.locator(".score-lines")).to_have_count(0)
        check_page(page)
        tap(page, answer)
        page.reload()
    shows(page, 88)


def ask_tiles(page, connected=True, **options):
    page.evaluate(
        """async ([options, connected]) => {
            const { askTiles } = await import("/static/js/sheets/tiles-dialog.js");
            window.used = askTiles("Ben", options, () => connected);
        }""",
        [{"seat": "S", "round": "E", "winner": True, **options}, connected],
    )


def used(page, *answers):
    """The tiles cannot be used until these are given."""
    expect(page.locator(selector(answers[0]))).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-use]")).to_be_disabled()
    tap(page, *answers)
    page.click("[data-use]")
    return page.evaluate("used")


def test_a_sheet_gets_no_win_whose_source_or_sets_were_guessed(visit):
    page = visit("/sheets", PHONE)
    for number in range(1, 5):
        page.fill(f"#name-{number}", f"Player {number}")
    page.keyboard.press("Enter")
    page.wait_for_selector("#board li")
    ask_tiles(page, rules="national", hand="234m55p789s [999p] [6666z] 2f")
    assert used(page, "source=wall")["win"]["from"] == "wall"

    ask_tiles(page, hand="88m22233p555777s", win={"tile": "8m", "from": "wall"})
    edit(page, "loose 3p", "mark")
    assert used(page, "set=8m8m8m")["hand"] == "2223p555777s [888m]"

    page.route("**/api/score*", lambda route: route.abort())
    ask_tiles(page, connected=False)
    page.locator(".notation input").fill("123m567p999s22p78s + 6s")
    assert used(page, "source=wall", "last") == {
        "hand": "123m22567p78999s",
        "win": {"tile": "6s", "from": "wall", "last": True},
    }
    visit.problems[:] = [line for line in visit.problems if "ERR_FAILED" not in line]
