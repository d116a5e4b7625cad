"""A connection that goes silent, and messages that must be seen."""

import json

from playwright.sync_api import expect

from tests.server.browsing import PHONE
from tests.server.proxy import SilentProxy
from tests.server.seats import Seat, new_table, plain_move
from tests.server.test_sheets import Writer
from tests.server.test_table_pages import sit
from tests.sheets.pads import C28

ASK = """async () => {
  const { api } = await import("/static/js/api.js");
  window.asked = api("GET", "/healthz").catch((refusal) => refusal.code);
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
    visit.problems[:] = [each for each in visit.problems if "WebSocket" not in each]


def test_a_message_shows_above_a_dialog_whichever_came_first(visit):
    page = visit("/", PHONE)
    on_top = page.evaluate(
        """async () => {
          const { html, toast } = await import("/static/js/dom.js");
          const dialog = () => document.body.appendChild(html("dialog", {}, html("button")));
          const open = () => dialog().showModal();
          const raised = [];
          document.getElementById("toast").onbeforetoggle = (event) => raised.push(event.newState);
          open();
          toast("mind the gap");
          const before = raised.length;
          open();
          return before > 0 && raised.length > before && raised.at(-1) === "open";
        }"""
    )
    assert on_top
    expect(page.locator("#toast:popover-open")).to_have_text("Mind the gap")
    expect(page.locator("dialog [role=alert]")).to_have_text("mind the gap")
