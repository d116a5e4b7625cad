"""One's own figures and the puzzles, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

import spurv
from tests.game.staging import wall_of
from tests.helpers import ROOT
from tests.server.hosting import eventually
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table
from tests.web.browsing import check_page
from tests.web.test_table_pages import sit

NARROW = {"width": 320, "height": 568}
SAMPLE = json.loads((ROOT / "tests/samples/progress-v1.json").read_text("utf-8"))


def visit_with(visit, path, name, value, **options):
    page = visit("/static/icon.svg", NARROW, **options)
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(value)])
    page.goto(path)
    return page


def kept(page):
    return json.loads(page.evaluate("localStorage.getItem('spurv.progress')"))


def answer(page, press, rightly):
    with page.expect_response("**/api/puzzles/*") as asked:
        press()
    puzzle = asked.value.json()
    action = puzzle["moves"][0 if rightly else -1]["action"]
    page.locator(f'#puzzle [data-action="{action}"]:enabled').first.press("Enter")
    expect(page.locator("#answer")).to_have_attribute(
        "data-verdict", "best" if rightly else "wrong"
    )
    expect(page.locator("#next")).to_be_focused()
    return puzzle["hand"]


@pytest.mark.sample
def test_a_mistake_comes_back_until_it_is_put_right(visit):
    page = visit_with(
        visit, "/progress", "spurv.progress", SAMPLE | {"puzzles": SAMPLE["puzzles"][:1]}
    )
    expect(page.locator("[data-figure=wins] tbody tr")).to_have_count(5)
    missed = answer(page, page.locator("#to-puzzles").click, rightly=False)
    check_page(page)
    assert answer(page, page.reload, rightly=True) == missed
    assert kept(page)["puzzles"] == []


@pytest.mark.parametrize(("language", "theme"), [("fi", "dark"), ("nb", "light")])
def test_a_game_is_counted_once_and_house_rules_are_not_set_beside_the_bots(
    visit, server, language, theme
):
    seat = Seat(server, new_table(server, options={"hands": 2, "limit": 300}))
    seat.play()
    seats = {seat.id: {"token": seat.token, "since": 0}}
    page = visit_with(
        visit, f"/progress?lang={language}", "spurv.tables", seats, color_scheme=theme
    )
    for _ in range(2):
        expect(page.locator("#rules")).to_contain_text("limit=300 (2 ")
        expect(page.locator("[data-figure=wins] tbody tr")).to_have_count(1)
        expect(page.locator("#unlike")).to_be_visible()
        check_page(page)
        page.reload()
    assert kept(page)["closed"] == [seat.id]
    page.click("#to-puzzles")
    expect(page.locator("#puzzle")).to_be_visible()
    page.check("#only-new")
    expect(page.locator("#about")).to_contain_text({"fi": "Uusi", "nb": "En ny"}[language])
    expect(page.locator("#about")).to_contain_text("limit=300")
    check_page(page)


@pytest.mark.parametrize("how", ["left", "removed"])
def test_the_finished_hands_of_a_game_that_is_given_up_are_counted(visit, server, how):
    seats = staged_table(server, wall_of("9p ...", "123m456p789s55s78p"), [0, 1])
    seats[0].act(seats[0].view(), "discard 9p")
    seats[1].act(seats[1].view(), "win")
    page = sit(visit, seats[1], NARROW)
    if how == "left":
        page.get_by_role("button", name="See the table").click()
        for button in "#open-menu", "#ask-leave", "#confirm-leave":
            page.locator(button).press("Enter")
        expect(page.locator("#no-games")).to_be_visible()
    else:
        page.goto("/")
        page.click("#games .remove")
        expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert seats[1].token not in page.evaluate("JSON.stringify(localStorage)")
    page.goto("/progress")
    expect(page.locator("#rules")).to_contain_text("(1 hand)")
    expect(page.locator("[data-figure=wins] tbody tr").first).to_contain_text("100%")
    assert page.evaluate("localStorage['spurv.uncounted.1']") == "{}"


def test_a_hand_that_a_bot_won_for_me_is_left_out_and_the_review_says_so(visit, server):
    wall, rules = wall_of("9p ...", "123m456p789s55s78p"), spurv.Rules.load(hands=1)
    seats = staged_table(server, wall, [0, 1], rules, clock=3)
    with seats[0].live():
        seats[0].act(seats[0].view(), "discard 9p")
        eventually(lambda: seats[0].view()["over"])
    mine = {seats[1].id: {"token": seats[1].token, "since": 0}}
    page = visit_with(visit, "/progress", "spurv.tables", mine)
    expect(page.locator("#by-bots")).to_contain_text("1 hand is left out")
    expect(page.locator("#rules")).to_contain_text("(0 hands)")
    check_page(page)
    page.goto(f"/replay?table={seats[1].id}")
    page.locator(".transport:not([inert]) #ask-review").click()
    expect(page.locator("#review-by-bots")).to_contain_text("your moves in hand 1,")


def test_a_double_tap_on_a_puzzle_presses_nothing_that_comes_under_the_finger(visit):
    page = visit_with(visit, "/puzzles", "spurv.progress", SAMPLE, has_touch=True)
    page.locator("#puzzle [data-action]:enabled").first.wait_for()
    unhindered = page.evaluate(
        """() => ["#puzzle [data-action]:enabled", "#next"].map((selector) => {
            const [node, tap] = [document.querySelector(selector), { bubbles: true, detail: 1 }];
            node.dispatchEvent(new PointerEvent("pointerdown", { ...tap, pointerType: "touch" }));
            const event = (type) => new MouseEvent(type, { ...tap, cancelable: true });
            return ["mousedown", "click"].map((type) => node.dispatchEvent(event(type)));
        })"""
    )
    assert unhindered == [[True, True], [False, False]]
    expect(page.locator("#answer")).to_be_visible()
