"""What is stored, and what comes back after a kill."""

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import spurv
from spurv.server.storage.opening import open_database
from spurv.server.storage.schema import metadata
from tests.game.staging import wall_of
from tests.server.hosting import Server, eventually, run_sql
from tests.server.seats import Seat, new_table, plain_move
from tests.server.staged import staged_table


def test_the_migrations_make_the_schema_that_the_code_uses(database):
    engine = open_database(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_database_from_a_newer_version_is_refused_untouched(database):
    engine = open_database(database)
    run_sql(database, "DROP TABLE sheet_changes", "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(spurv.Error, match="9999"):
        open_database(database)
    with engine.connect() as connection:
        assert connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == "9999"
        assert not sa.inspect(connection).has_table("sheet_changes")
    engine.dispose()


@pytest.mark.slow
def test_after_a_kill_no_acknowledged_action_is_lost_and_every_table_goes_on(database):
    with Server(database) as server:
        seat = Seat(server, new_table(server, options={"hands": 1}))
        bots = new_table(server, humans=0, pace=0.02, options={"hands": 1})
        waiting = Seat(server, new_table(server, humans=2), key="again")
        view = seat.asked()
        seat.act(view, move := plain_move(view))
        server.kill()
        server.start()
        assert seat.view()["next_decision"] == view["decision"] + 1
        seat.act(view, move)
        assert Seat(server, {"id": waiting.id}, key="again").token == waiting.token
        totals = seat.play()["totals"]
        assert list(spurv.Record.parse(seat.get("record").text).verify().totals) == totals
        # Nobody has asked for this one since the restart.
        eventually(
            lambda: run_sql(
                database, f"SELECT 1 FROM tables WHERE id = '{bots['id']}' AND \"over\""
            )
        )


def test_fault_16_a_restart_keeps_east_the_round_the_totals_and_the_limit(database):
    rules = spurv.Rules.load(limit=1000, players=2)
    with Server(database) as server:
        seats = staged_table(server, wall_of("123456789m123p55s", rules=rules), [0, 1], rules)
        seats[0].act(seats[0].view(), "win")
        while len(seats[0].view()["history"]) < 2:  # nobody wins, so the second hand is dead
            for seat in seats.values():
                if (view := seat.view())["decision"] is not None and len(view["history"]) < 2:
                    seat.act(view, plain_move(view | {"winning": False}))
        for seat in seats.values():
            seat.act(seat.view(), "continue")
        before = [seat.view() for seat in seats.values()]
        server.kill()
        server.start()
        assert [seat.view() for seat in seats.values()] == before
    view = before[0]
    assert (view["hand_number"], view["dealer"], view["round"]) == (3, 0, "E")
    assert (view["totals"], view["rules"]["limit"]) == ([2000, -2000], 1000)


@pytest.mark.slow
def test_a_write_that_the_database_refuses_refuses_the_action(database):
    with Server(database) as server:
        east = staged_table(server, wall_of("4m ..."), humans=[0, 1])[0]
        before = east.view()
        run_sql(database, "ALTER TABLE table_events RENAME TO hidden")
        refused = east.post("actions", decision=0, action="discard 4m")
        assert (refused.status_code, refused.json()["code"]) == (503, "database_away")
        run_sql(database, "ALTER TABLE hidden RENAME TO table_events")
        assert east.view() == before
        east.act(before, "discard 4m")
        assert east.view()["players"][0]["discards"] == ["4m"]


@pytest.mark.slow
def test_tokens_are_neither_stored_nor_logged(database):
    with Server(database) as server:
        table = new_table(server, options={"hands": 1})
        seat = Seat(server, table, key="the-joiners-key")
        with seat.live() as socket:
            socket.recv(60)
        seat.play()
        kept = (
            str(run_sql(database, "SELECT * FROM tables", "SELECT * FROM table_events"))
            + server.log
        )
    assert table["id"] in kept
    assert not any(
        secret in kept for secret in (seat.token, table["host_token"], "the-joiners-key")
    )


@pytest.mark.slow
def test_a_bot_plays_for_one_who_stays_away_from_several_people(sqlite):
    with Server(sqlite, "--away-after", 3) as server:
        alone = staged_table(server, wall_of(), humans=[0])[0]
        alone.view()
        seats = staged_table(server, wall_of(), humans=[0, 1])
        with seats[1].live():
            assert seats[1].asked()["players"][0]["away"]
            assert not seats[0].view()["players"][0]["away"]
        assert alone.view()["decision"] == 0
