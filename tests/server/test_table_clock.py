"""A table's time: the clock runs only for those who are there, and bots alone get what is spare."""

import asyncio
import json
import signal
import time
from itertools import pairwise
from random import Random

import pytest

import spurv
from spurv.server.tables.thinking import Thinker
from spurv.tables import clock
from spurv.tables.setup import Person, Setup
from spurv.tables.table import Table
from tests.game.staging import wall_of
from tests.server.hosting import Server, eventually, in_a_loop, run_sql
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table

DEALT_AT = 100_000.0


def table_of_two(seconds=30, pace=1):
    """East was asked at `DEALT_AT`."""
    setup = Setup(spurv.Rules.load(players=2), pace, seconds, False, "", "")
    table = Table("id", setup, [Person(chair, None, "Name", "token") for chair in range(2)])
    table.start_if_full(DEALT_AT)
    clock.attend(table, DEALT_AT, since=0)
    return table


def stay(table, until):
    while (due := clock.attend_at(table)) <= until:
        clock.attend(table, due, since=0)
        if table.people[0].away:
            return due
    return None


def test_the_clock_runs_out_on_time_while_somebody_is_there():
    assert stay(table_of_two(), DEALT_AT + 60) == DEALT_AT + 30


def test_time_with_nobody_there_is_given_back_and_time_used_is_not():
    table = table_of_two()
    stay(table, DEALT_AT + 10.1)
    assert table.due_at() is None
    clock.attend(table, DEALT_AT + 5000, since=0)
    assert table.deadline(0) == pytest.approx(DEALT_AT + 5020)


def test_even_a_short_downtime_is_given_back():
    table = table_of_two()
    clock.attend(table, DEALT_AT + 4, since=DEALT_AT + 3)
    assert table.deadline(0) == DEALT_AT + 34


def test_stand_ins_stop_soon_after_the_last_player_has_left():
    table = table_of_two()
    for person in table.people:
        person.away = True
    while (due := table.due_at()) is not None:
        table.run(due)
    assert table.beat_at < DEALT_AT + 15
    clock.attend(table, DEALT_AT + 5000, since=0)
    assert table.due_at() is not None


@pytest.mark.parametrize("seed", range(20))
def test_no_step_of_the_systems_clock_costs_time_or_holds_up_the_bots(seed):
    chance, table = Random(seed), table_of_two()
    used = chance.uniform(0, 29)
    stay(table, DEALT_AT + used)
    now = DEALT_AT + used + chance.choice([-1, 1]) * chance.uniform(5, 10 ** chance.randint(1, 4))
    clock.follow_step_back(table, now)
    clock.attend(table, now, since=now)
    assert 30 - used <= table.deadline(0) - now <= 30 - used + 3.34
    assert table.beat_at <= now + 3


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
