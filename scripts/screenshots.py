"""Takes the README's pictures of a real game, in Chromium: `make screenshots`."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
HAND = "/score?hand=789s3456p+[888m]+[444z]+48f&win=3p&from=discard&seat=N&round=E"


def play_to_a_claim(server: httpx.Client) -> tuple[str, str]:
    """Follows the hints until a claim is on offer at a lively table. Returns its id and token."""
    while True:
        table = server.post("/api/tables", json={"pace": 0}).json()["id"]
        path = f"/api/tables/{table}"
        token = server.post(f"{path}/join", json={"name": "Player"}).json()["token"]
        server.headers["Authorization"] = f"Bearer {token}"
        while (view := server.get(f"{path}/view").json())["stage"] == "playing":
            if view["decision"] is not None and _is_lively(view):
                return table, token
            if view["decision"] is not None:
                best = server.get(f"{path}/hints").json()["moves"][0]["action"]
                server.post(f"{path}/actions", json={"decision": view["decision"], "action": best})


def _is_lively(view: dict[str, Any]) -> bool:
    with_melds = sum(bool(player["melds"]) for player in view["players"])
    claim = "pass" in view["actions"] and not view["winning"]
    return claim and with_melds >= 3 and 40 < view["tiles_left"] < 55


def take_pictures(address: str) -> None:
    table, token = play_to_a_claim(httpx.Client(base_url=address, timeout=60, trust_env=False))
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        for name, path, awaited, width, height, scale in (
            ("desktop", f"/t/{table}", "[data-action]", 1440, 900, 1),
            ("phone", f"/t/{table}", "[data-action]", 390, 844, 2),
            ("scorer", HAND, ".score-lines", 390, 844, 2),
        ):
            page = browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=scale,
                reduced_motion="reduce",
            )
            page.goto(address)
            seats = {table: {"token": token, "since": 0}}
            page.evaluate("(seats) => localStorage['spurv.tables'] = JSON.stringify(seats)", seats)
            page.goto(address + path)
            page.wait_for_selector(awaited)
            page.evaluate("document.activeElement.blur()")
            page.screenshot(path=PICTURES / f"{name}.jpg", quality=88)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spurv", "serve", "--port", "0", "--lang", "en"]
        command += ["--db", f"sqlite:///{folder}/spurv.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                take_pictures(next(w for w in server.stdout.readline().split() if "://" in w))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
