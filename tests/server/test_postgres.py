"""What is PostgreSQL's own: its addresses, its news and locks, and its being away."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager

import psycopg
import pytest

import spurv
from benchmarks.cluster import PASSWORD
from spurv.server.storage.database import Database
from spurv.server.storage.opening import open_database
from tests.game.staging import wall_of
from tests.server.hosting import Server, in_a_loop, run_sql
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("postgresql://spurv:hush@127.0.0.1:{port}/postgres", "database_unusable"),
        ("postgres://spurv@127.0.0.1:{port}/postgres?password=hush", "database_unusable"),
        ("postgresql://spurv:hush@127.0.0.1:{port}/postgres?colour=red", "database_unusable"),
        ("postgresql://spurv:a@hush@127.0.0.1:{port}/postgres", "at_sign_in_database_url"),
        ("postgresql://spurv:hush@127.0.0.1:port/postgres", "bad_database_url"),
        ("mysql://spurv:hush@127.0.0.1:{port}/postgres", "bad_database_url"),
    ],
)
def test_a_refused_address_never_shows_its_password(cluster, address, code):
    with pytest.raises(spurv.Error) as refused:
        open_database(address.format(port=cluster.port))
    assert refused.value.code == code
    assert "hush" not in f"{refused.value} {refused.value.values}"


def test_without_the_extra_it_says_what_to_install(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "spurv.server.storage.postgres", raising=False)
    with pytest.raises(spurv.Error, match=r"pip install.*\[postgres\]"):
        open_database(postgres)


def test_play_outlasts_a_database_that_hangs_stops_and_restarts(cluster, postgres):
    with Server(postgres.replace("postgresql:", "postgres:")) as server:
        east = staged_table(server, wall_of("4m ..."), humans=[0, 1])[0]
        view = east.view()
        with cluster.frozen():
            assert east.post("actions", decision=0, action="discard 4m").status_code == 503
        cluster.stop()
        try:
            assert server.http.get("/healthz").status_code == 503
        finally:
            cluster.start()
        east.act(view, "discard 4m")
        assert east.view()["players"][0]["discards"] == ["4m"]
        assert PASSWORD not in server.log


def test_a_table_that_somebody_has_locked_holds_up_no_other(postgres):
    with Server(postgres) as server:
        locked, free = (staged_table(server, wall_of("4m ..."), [0, 1])[0] for _ in range(2))
        with ThreadPoolExecutor(1) as thread, psycopg.connect(postgres) as holder:
            holder.execute("SELECT 1 FROM tables WHERE id = %s FOR UPDATE", [locked.id])
            move = thread.submit(locked.post, "actions", decision=0, action="discard 4m")
            # Tables share their writes, so a write that waited for the lock would hold up all.
            while not wait([move], timeout=0.05).done:
                assert not holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall()
            assert move.result().json()["code"] == "too_busy"
            free.act(free.view(), "discard 4m")
        locked.act({"decision": 0}, "discard 4m")


@asynccontextmanager
async def peer(address):
    database = Database(open_database(address))
    running = asyncio.create_task(database.peers.run())
    try:
        async with asyncio.timeout(60):
            yield database
    finally:
        running.cancel()
        await asyncio.wait([running])
        database.close()


async def claimed(database, topic):
    while not await database.peers.claim(topic):
        await asyncio.sleep(0.05)


def test_a_claim_is_one_processs_until_it_lets_go_or_loses_its_session(postgres):
    async def scene():
        async with peer(postgres) as one, peer(postgres) as other:
            await claimed(one, "table:a")
            assert not await other.peers.claim("table:a")
            one.peers.release("table:a")
            await claimed(other, "table:a")
            assert not await one.peers.claim("table:a")
            run_sql(
                postgres,
                "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'",
            )
            await claimed(one, "table:a")
            while await other.peers.claim("table:a"):
                await asyncio.sleep(0.05)

    in_a_loop(scene())


def test_more_claims_than_postgresql_has_locks_for_do_not_fill_it(postgres):
    async def scene():
        async with peer(postgres) as one:
            await claimed(one, "table:first")
            while not all(await asyncio.gather(*[one.peers.claim(str(n)) for n in range(15_000)])):
                await claimed(one, "table:first")  # on a busy machine its session may time out
            held = run_sql(postgres, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")
            assert 0 < held[0][0] <= 1600

    in_a_loop(scene())


@pytest.mark.sample
def test_news_of_a_commit_reaches_the_others_however_long_it_is(postgres):
    async def scene():
        async with peer(postgres) as one, peer(postgres) as other:
            own, heard, topics = [], [], [f"table:{number:014}" for number in range(1000)]
            one.peers.listeners.append(own.append)
            other.peers.listeners.append(heard.append)
            while not set(heard) >= set(topics):  # it may not be listening yet
                await one.write(lambda connection: one.peers.announce(connection, topics))
                await asyncio.sleep(0.1)
            assert not own

    in_a_loop(scene())


def test_any_name_fits_a_database_that_is_not_in_utf8(postgres):
    with psycopg.connect(postgres, autocommit=True) as session:
        session.execute("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    with Server(f"{postgres.rpartition('/')[0]}/latin") as server:
        seat = Seat(server, new_table(server), "李")
        assert seat.view()["players"][seat.player]["name"] == "李"
