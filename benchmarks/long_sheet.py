"""Whether reading the latest hands of a sheet, or entering the next, costs more on a long sheet.

Run as `python -m benchmarks.long_sheet`. One real server holds both, asked in turn.
"""

from __future__ import annotations

import secrets
import sys
import time
from statistics import median
from typing import Any, Final

import httpx

from benchmarks.servers import ServerProcess, databases

SHORT, LONG = 200, 19_900
ROUNDS, MOST_RATIO = 60, 1.5
_HAND: Final = {
    "outcome": {"kind": "won", "player": 1},
    **{f"entry{player}": {"score": 20} for player in range(4)},
}


class Phone:
    def __init__(self, http: httpx.Client, hands: int) -> None:
        rows = "".join(f"{'ABCD'[hand * 7 // 3 % 4]},20,24,28,32\n" for hand in range(hands))
        made = http.post("/api/sheets/import", content="winner,A,B,C,D\n" + rows).json()
        self.http, self.path, self.token = http, f"/api/sheets/{made['id']}", made["token"]
        self.next_hand = hands + 1
        self.read()

    def read(self) -> httpx.Response:
        return self.http.get(self.path, params={"latest": True})

    def enter(self) -> httpx.Response:
        change: dict[str, Any] = {"action": "fill", "were": {}, "now": _HAND, "save": True}
        change |= {"key": secrets.token_hex(), "hand": str(self.next_hand)}
        self.next_hand += 1
        bearer = {"Authorization": f"Bearer {self.token}"}
        return self.http.post(f"{self.path}/changes?latest=true", json=change, headers=bearer)


def cost(request: Any, phone: Phone) -> tuple[float, int]:
    """Milliseconds and bytes."""
    started = time.perf_counter()
    answer = request(phone).raise_for_status()
    return 1000 * (time.perf_counter() - started), len(answer.content)


def main() -> int:
    met = True
    with (
        databases("sqlite") as (new_database, _),
        ServerProcess(new_database()) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as http,
    ):
        phones = Phone(http, SHORT), Phone(http, LONG)
        for request in Phone.read, Phone.enter:
            rounds = [[cost(request, phone) for phone in phones] for _ in range(ROUNDS)]
            for at, unit in enumerate(["ms", "bytes"]):
                short, long = (median(each[sheet][at] for each in rounds) for sheet in (0, 1))
                met &= long / short <= MOST_RATIO
                print(
                    f"{request.__name__}: {short:,.1f} {unit} at {SHORT} hands, {long:,.1f} at "
                    f"{LONG:,}: {long / short:.2f} times (at most {MOST_RATIO})"
                )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
