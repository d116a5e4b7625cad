"""A table's time: the clock runs only for those who are there, and bots alone get what is spare."""

import asyncio
import json
import signal
import time
from itertools import pairwise

import pytest

from spurv.server.tables.thinking import Thinker
from tests.game.staging import wall_of
from tests.server.hosting import Server, eventually, in_a_loop, run_sql
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table


def watched(seat):
    return seat.server.http.get(f"{seat.path}/view").json()


def test_with_nobody_there_a_game_waits_and_one_who_polls_is_there(server):
    table = new_table(server, humans=2, players=2, clock=0.2)
    seats = [Seat(server, table), Seat(server, table, "Two")]
    dealt = watched(seats[0])
    time.sleep(0.7)
    assert watched(seats[0]) == dealt
    polls, hangs = sorted(seats, key=lambda seat: -seat.player)
    eventually(lambda: polls.view()["players"][hangs.player]["away"])


@pytest.mark.slow
def test_a_restart_leaves_the_decision_with_its_player(sqlite):
    with Server(sqlite) as server:
        east = staged_table(server, wall_of(), humans=[0, 1], clock=2)[0]
        with east.live() as socket:
            socket.recv(60)
            server.kill()
        time.sleep(1.5)
        server.start()
        with east.live() as socket:
            view = json.loads(socket.recv(60))
            assert (view["decision"], view["players"][0]["away"]) == (0, False)
            assert view["seconds_left"] > 0.5
            assert json.loads(socket.recv(60))["players"][0]["away"]


class SteppedServer(Server):
    program = ("tests.server.stepped_clock", "serve")


@pytest.mark.slow
def test_tables_go_on_after_a_step_of_the_systems_clock(sqlite):
    def changes():
        return run_sql(sqlite, f"SELECT number FROM tables WHERE id = '{bots}'")[0][0]

    with SteppedServer(sqlite) as server:
        bots = new_table(server, humans=0, pace=0.05)["id"]
        east = staged_table(server, wall_of(), humans=[0, 1], clock=600)[0]
        with east.live() as socket:
            socket.recv(60)
            for step in signal.SIGUSR1, signal.SIGUSR2, signal.SIGUSR2:
                server.process.send_signal(step)
                before = changes()
                eventually(lambda: changes() > before + 3)  # noqa: B023
                view = east.view()
                assert view["decision"] == 0 and 500 < view["seconds_left"] <= 600
        server.kill()
        before = changes()
        server.start()  # with the true time, an hour before the last
        eventually(lambda: changes() > before + 3)


def test_a_persons_thought_waits_for_one_spare_thought_at_most_and_those_rest():
    done = []

    def thought(name):
        started = time.monotonic()
        time.sleep(0.02)
        done.append((name, started, time.monotonic()))

    async def think():
        thinker = Thinker()
        spare = asyncio.gather(
            *[thinker.think_in_spare_time(lambda: thought("bots")) for _ in range(4)]
        )
        await asyncio.sleep(0)
        await thinker.think_slowly(lambda: thought("hint"))
        await spare

    in_a_loop(think())
    assert [name for name, *_ in done] == ["bots", "hint", "bots", "bots", "bots"]
    assert all(later[1] - earlier[2] > 0.05 for earlier, later in pairwise(done[2:]))
