"""The table at its most crowded, on each size of screen and in both themes."""

import pytest
from playwright.sync_api import expect

from tests.server.seats import Seat, new_table
from tests.web.browsing import check_page
from tests.web.staged_scenes import Stage

# The least width of a tile in the hand, and of one on the table.
SCREENS = {
    (320, 568): (40, 12),
    (375, 667): (40, 16),
    (390, 844): (40, 26),
    (667, 375): (35, 14),
    (844, 390): (40, 18),
    (1440, 900): (60, 30),
}

MEASURE = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0 && box.height > 0);
  const name = (node) => `${node.closest("[id]").id} ${node.getAttribute("class") ?? node.tagName}`;
  const within = (box, { left, top, right, bottom }) =>
    Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) < 0.5;
  const meet = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;

  const parts = all(`.table :is(.tile, button, select, input, .plate, .rack i, .wall, .plaque, h1,
    .log p:last-child, .prompt > span, .clock, #hint-line)`);
  const faults = [];
  parts.forEach(({ node, box }, at) => {
    if (!within(box, new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`off: ${name(node)}`);
    const home = node.parentElement.closest(".river, .seat, .plaque");
    if (home && !within(box, home.getBoundingClientRect())) faults.push(`astray: ${name(node)}`);
    for (const other of parts.slice(at + 1))
      if (!node.contains(other.node) && meet(box, other.box))
        faults.push(`${name(node)} meets ${name(other.node)}`);
  });
  const least = (selector) => Math.min(...all(selector).map(({ box }) => box.width));
  return {
    faults: [...new Set(faults)],
    hand: least(".hand .tile"),
    table: least(".river .tile, .shown .tile"),
    marks: [".gap", ".stack-r", ".stack-l"].map((mark) => all(`.wall ${mark}`).length),
  };
}"""


def measured(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(requestAnimationFrame)")
    return page.evaluate(MEASURE)


@pytest.mark.parametrize("locale", ["en", "fi"])
def test_the_fullest_tables_fit_each_screen_with_tiles_of_their_size(visit, server, locale):
    stage = Stage(visit, server, locale=locale)
    scenes = {
        "kongs everywhere": stage.crowded([24] * 4, kongs=4, own_melds=4),
        "a whole hand against kongs": stage.crowded([24] * 4, kongs=4, own_melds=0),
        "pungs, and one long row": stage.crowded([18, 18, 18, 32], kongs=0, own_melds=1),
        "three, nobody on the left": stage.crowded([32, 24, 32], kongs=2, own_melds=2),
        "three, nobody opposite": stage.crowded([32, 32, 24], kongs=2, own_melds=0, player=1),
        "two": stage.crowded([54, 54], kongs=4, own_melds=0),
    }
    wrong = []
    for name, scene in scenes.items():
        stage.show(scene)
        discards = sum(len(player["discards"]) for player in scene["players"])
        expect(stage.page.locator(".river:visible .tile")).to_have_count(discards)
        for screen, (in_hand, on_table) in SCREENS.items():
            seen = measured(stage.page, *screen)
            too_small = seen["hand"] < in_hand or seen["table"] < on_table - 0.1
            if seen["faults"] or too_small or not all(seen["marks"]):
                wrong.append((name, screen, seen))
    assert not wrong, "\n".join(map(str, wrong))


def test_a_hint_takes_its_room_from_the_wall_late_in_a_hand(visit, server):
    stage = Stage(visit, server)
    stage.show(stage.played(lambda scene: scene["tiles_left"] < 4 and scene["drawn"]))
    stage.page.locator("#hint-line").evaluate("(line) => line.append('A long reason. '.repeat(6))")
    for screen, (in_hand, on_table) in SCREENS.items():
        seen = measured(stage.page, *screen)
        assert not seen["faults"], screen
        assert seen["hand"] >= in_hand and seen["table"] >= on_table, screen


def test_a_replay_fits_with_all_tiles_open(visit, server):
    seat = Seat(server, new_table(server, options={"hands": 1}))
    seat.play()
    page = visit(f"/replay?table={seat.id}&open=1&step=999", color_scheme="dark")
    page.get_by_role("button", name="See the table").click()
    page.click("#back")
    for screen in SCREENS:
        assert not measured(page, *screen)["faults"], screen
    check_page(page)


def test_the_result_opens_on_the_winner_my_net_and_the_totals(visit, server):
    stage = Stage(visit, server)
    scene = stage.show(stage.played(lambda scene: scene["result"] and scene["result"]["winner"]))
    page, result = stage.page, scene["result"]
    net = page.locator(".own-net .number")
    expect(net).to_have_text(f"{result['net'][0]:+}".replace("-", "−"))
    expect(page.locator(".totals tbody tr")).to_have_count(4)
    expect(page.locator(".won .winning")).to_have_attribute("data-tile", result["win"]["tile"])
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for part in "#result-title", ".outcome .tile", ".own-net", ".totals":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_dice_are_gone_when_the_first_move_is_shown(visit, server):
    stage = Stage(visit, server)
    stage.page.clock.install()
    stage.page.clock.pause_at(2**32)
    stage.reload()
    expect(stage.page.locator("#opening")).to_be_visible()
    moved = stage.played(lambda scene: scene["players"][1]["discards"])
    stage.show(moved, new_hand=False)
    assert stage.page.locator("#opening").is_hidden()
    stage.reload()
    assert stage.page.locator("#opening").is_hidden()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_at_the_table(visit, server, theme):
    stage = Stage(visit, server, viewport={"width": 390, "height": 844}, color_scheme=theme)
    stage.show(stage.crowded([6] * 4, kongs=1, own_melds=1))
    check_page(stage.page)
    stage.show(stage.played(lambda scene: scene["result"] and scene["result"]["winner"]))
    expect(stage.page.locator("#result")).to_be_visible()
    check_page(stage.page)


def test_the_pages_follow_a_dark_system_and_print_light(visit):
    page = visit("/", color_scheme="dark")
    scored = "/score?hand=789s3456p+[888m]+[444z]+48f&win=3p&from=discard&seat=N&round=E"
    for path in "/", scored, "/sheets", "/rules", "/house", "/rules/classical":
        page.goto(path, wait_until="networkidle")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        check_page(page)
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(31, 42, 37)")
