"""A connection that goes silent, and messages that must be seen."""

import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.server.seats import Seat, new_table, plain_move
from tests.server.test_sheets import Writer
from tests.sheets.pads import C28
from tests.web.browsing import PHONE
from tests.web.proxy import SilentProxy
from tests.web.test_table_pages import sit

ASK = """async () => {
  const { api } = await import("/static/js/api.js");
  window.asked = api("GET", "/healthz").catch((refusal) => refusal.code);
}"""
SHOW = """async (order) => {
  const { html, toast } = await import("/static/js/dom.js");
  const dialog = document.body.appendChild(html("dialog", {}, html("button")));
  dialog.style.cssText = `all: initial; position: fixed; inset: 0; background: blue`;
  for (const next of order) next === "dialog" ? dialog.showModal() : toast("mind the gap");
}"""


def test_a_ping_is_answered_on_both_kinds_of_socket(server):
    for path in f"/api/tables/{new_table(server, humans=2)['id']}", Writer(server).path:
        with server.socket(f"{path}/live") as live:
            live.send("")
            assert "pong" not in json.loads(live.recv(60))
            live.send("ping")
            assert json.loads(live.recv(60)) == {"pong": True}


def test_a_table_and_a_sheet_notice_silence_within_15_seconds_and_recover(visit, server):
    seat, writer = Seat(server, new_table(server)), Writer(server)
    view, made = seat.asked(), writer.made
    with SilentProxy(server.port) as proxy:
        sheet = visit(f"/sheets/{made['id']}#{made['token']}", PHONE, at=proxy)
        table = sit(visit, seat, PHONE, at=proxy)
        expect(table.locator(".hand button").first).to_be_visible()
        notices = table.locator("#table.offline"), sheet.get_by_text("No signal").first
        for notice in notices:
            expect(notice).to_be_hidden()

        proxy.silent = True
        sheet.evaluate(ASK)
        expect(notices[0]).to_be_visible(timeout=15_000)
        expect(notices[1]).to_be_visible(timeout=3000)
        assert sheet.evaluate("asked") == "offline"

        seat.act(view, plain_move(view))
        writer.add(C28)
        proxy.silent = False
        for notice in notices:
            expect(notice).to_be_hidden()
        expect(sheet.locator("[data-total]")).to_have_text(["−88", "−4", "+168", "−76"])
        for page in sheet, table:  # or they would go on calling a proxy that is gone
            page.goto("about:blank")
    visit.problems[:] = [each for each in visit.problems if "WebSocket" not in each]


@pytest.mark.parametrize("order", [["dialog", "message"], ["message", "dialog"]], ids=" then ".join)
def test_a_message_is_painted_above_a_dialog(visit, order):
    page = visit("/", PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # or the message may be gone before the picture is taken
    page.evaluate(SHOW, order)
    message = page.locator("#toast")
    expect(message).to_have_text("Mind the gap")
    if order[0] == "dialog":
        expect(page.locator("dialog [role=alert]")).to_have_text("mind the gap")

    picture, box = Image.open(BytesIO(page.screenshot())).convert("RGB"), message.bounding_box()
    left, middle = box["x"], box["y"] + box["height"] / 2
    beside, within = (f"rgb{picture.getpixel((left + step, middle))}" for step in (-40, 8))
    assert beside == "rgb(0, 0, 255)"
    expect(message).to_have_css("background-color", within, timeout=1000)
