"""Backing up, restoring, moving and pruning."""

import gzip
import random
import sqlite3
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

import spurv
from spurv.cli.main import app
from spurv.server.storage.opening import open_database
from spurv.server.storage.schema import metadata, sheets, table_events, tables
from spurv.server.storage.upkeep import copies
from spurv.server.storage.upkeep.existing import connected
from spurv.server.storage.upkeep.pruning import prune
from tests.helpers import spurv_command
from tests.server.hosting import Server
from tests.server.seats import Seat, new_table

DAY = 24 * 3600


def add(database, id, days_old=0, over=True, revision=None):
    """A row under this id in every table that the database has."""
    samples = {str: id, int: 1, bool: over, float: time.time() - days_old * DAY}
    if revision is None:
        open_database(database).dispose()
    with connected(database) as connection:
        if revision is not None:
            copies.make_schema(connection, revision)
        schema = sa.MetaData()
        schema.reflect(connection, only=lambda name, _: name in metadata.tables)
        for table in schema.sorted_tables:
            row = {column.name: samples[column.type.python_type] for column in table.columns}
            connection.execute(table.insert(), row)
        connection.commit()


def rows(database):
    with connected(database) as connection:
        return {
            name: sorted(map(tuple, connection.execute(table.select())))
            for name, table in metadata.tables.items()
            if sa.inspect(connection).has_table(name)
        }


def run_sql(database, statement):
    with connected(database) as connection:
        connection.exec_driver_sql(statement)
        connection.commit()


def refusal(action, *arguments, **options):
    with pytest.raises(spurv.Error) as caught:
        action(*arguments, **options)
    assert str(caught.value)
    return caught.value.code


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.gz"


@pytest.fixture
def other(tmp_path):
    return f"sqlite:///{tmp_path}/other.db"


def test_a_backup_of_either_kind_of_database_holds_every_table(database, other, file):
    add(database, "bjørn 🀄")
    add(database, "second", over=False)
    assert all(rows(database).values())
    assert copies.back_up(database, file) == copies.restore(file, other) == (2, 2, 2)
    assert rows(other) == rows(database)
    assert file.stat().st_mode & 0o077 == 0
    assert not list(file.parent.glob(".spurv*"))


def test_games_backed_up_in_mid_play_go_on_in_the_other_kind_of_database(postgres, sqlite, file):
    with Server(postgres) as server:
        seat = Seat(server, new_table(server, options={"hands": 1}))
        view = seat.asked()
        sheet = server.http.post("/api/sheets", json={"names": ["A", "B"]}).json()
        done = spurv_command("backup", file, "--db", postgres)
    assert done.stdout == f"Backed up to {file}. Games: 1, sheets: 1, clubs: 0.\n"
    assert "Games: 1, sheets: 1" in spurv_command("restore", file, "--db", sqlite).stdout
    with Server(sqlite) as seat.server:
        assert seat.view() == view
        totals = seat.play()["totals"]
        assert list(spurv.Record.parse(seat.get("record").text).verify().totals) == totals
        assert seat.server.http.get(f"/api/sheets/{sheet['id']}").is_success
        assert copies.back_up(sqlite, file.with_name("again.gz")) == (1, 1, 0)
        assert refusal(copies.move, sqlite, postgres) == "database_in_use"


def test_a_backup_is_of_one_moment(postgres, other, file):
    add(postgres, "before")
    before, late = rows(postgres), ["after"]

    def write_meanwhile(connection, cursor, statement, *more):
        if statement.startswith("INSERT INTO sheets") and late:
            add(postgres, late.pop())

    sa.event.listen(sa.Engine, "after_cursor_execute", write_meanwhile)
    try:
        copies.back_up(postgres, file)
    finally:
        sa.event.remove(sa.Engine, "after_cursor_execute", write_meanwhile)
    copies.restore(file, other)
    assert rows(other) == before != rows(postgres)


def test_copying_holds_only_a_few_rows_in_memory(postgres, other, file):
    open_database(postgres).dispose()
    many = "SELECT n, n, 0, 0, repeat('x', 10000) FROM generate_series(1, 2000) AS n"
    run_sql(postgres, f"INSERT INTO sheets (id, token_hash, number, changed_at, start) {many}")
    tracemalloc.start()
    try:
        assert copies.back_up(postgres, file) == copies.restore(file, other) == (0, 2000, 0)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_an_older_database_is_backed_up_as_it_is_and_migrated_when_restored(database, other, file):
    add(database, "old", revision="0001")
    before = rows(database)
    assert copies.back_up(database, file) == copies.restore(file, other) == (1, 0, 0)
    assert rows(other) == {name: [] for name in metadata.tables} | before
    assert refusal(copies.restore, file, database) == "database_not_empty"
    options = {"unfinished": True, "sheets": True, "dry_run": False}
    assert refusal(prune, database, 0, **options) == "older_database"
    assert rows(database) == before
    assert "sheets" not in before


def test_nothing_is_overwritten(database, other, file):
    add(other, "backed up")
    copies.back_up(other, file)
    assert refusal(copies.back_up, other, file) == "backup_exists"
    open_database(database).dispose()
    assert copies.restore(file, database) == (1, 1, 1)
    run_sql(database, "DELETE FROM tables")
    assert refusal(copies.restore, file, database) == "database_not_empty"
    assert rows(database)["tables"] == []


def test_a_damaged_backup_is_refused_before_any_database_is_made(sqlite, other, file, tmp_path):
    add(sqlite, "game")
    copies.back_up(sqlite, file)
    whole, chance = file.read_bytes(), random.Random(1)
    plain = gzip.decompress(whole)
    damaged = [whole[:-1], whole[:40], whole + b"more", plain[:-1], plain[:-4096], plain[:50]]
    for at in chance.sample(range(30, len(whole)), 10):
        damaged.append(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
    with closing(sqlite3.connect(tmp_path / "foreign.db")) as foreign:
        foreign.execute("CREATE TABLE birds (name)")
    strangers = [b"", b"text", gzip.compress(b"text"), (tmp_path / "foreign.db").read_bytes()]
    for content in damaged + strangers:
        file.write_bytes(content)
        codes = {"not_a_backup"} if content in strangers else {"broken_backup", "not_a_backup"}
        assert refusal(copies.restore, file, other) in codes
    assert refusal(copies.restore, tmp_path / "missing", other) == "no_such_file"
    assert refusal(copies.restore, tmp_path, other) == "unreadable_file"
    assert not (tmp_path / "other.db").exists()
    file.write_bytes(plain)
    assert copies.restore(file, other) == (1, 1, 1)


def test_restoring_from_a_databases_own_file_takes_its_newest_rows_too(sqlite, other, tmp_path):
    held_open = open_database(sqlite)
    add(sqlite, "only in the write-ahead log")
    assert copies.restore(tmp_path / "spurv.db", other) == (1, 1, 1)
    held_open.dispose()


def test_what_a_newer_version_wrote_is_refused_untouched(sqlite, other, file, tmp_path):
    add(sqlite, "game")
    run_sql(sqlite, "UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / "spurv.db").read_bytes()
    served = spurv_command("serve", "--port", 0, "--db", sqlite)
    assert (served.returncode, "upgrade spurv" in served.stderr) == (2, True)
    assert refusal(copies.back_up, sqlite, file) == "newer_database"
    assert (tmp_path / "spurv.db").read_bytes() == before
    file.write_bytes(gzip.compress(before))
    assert refusal(copies.restore, file, other) == "newer_version"


def test_a_mistyped_source_creates_nothing(postgres, file, tmp_path):
    typo = f"sqlite:///{tmp_path}/new/spruv.db"
    options = {"unfinished": False, "sheets": False, "dry_run": False}
    for source in typo, postgres:
        assert refusal(copies.back_up, source, file) == "no_such_database"
        assert refusal(prune, source, 1, **options) == "no_such_database"
    assert refusal(copies.move, typo, postgres) == "no_such_database"
    assert refusal(copies.back_up, f"{postgres}_typo", file) == "database_unusable"
    assert (list(tmp_path.iterdir()), rows(postgres)) == ([], {})


@pytest.mark.parametrize("folder", ["50% ?#ä", "a%20b"])
def test_a_backup_may_lie_in_any_folder(postgres, other, tmp_path, folder, monkeypatch):
    add(postgres, "game")
    monkeypatch.chdir(tmp_path)
    assert refusal(copies.back_up, postgres, Path(folder, "b")) == "unwritable_file"
    Path(folder).mkdir()
    assert copies.back_up(postgres, Path(folder, "b")) == copies.restore(Path(folder, "b"), other)
    assert {path.name for path in tmp_path.iterdir()} == {folder, "other.db"}


def test_a_move_is_all_or_nothing(sqlite, postgres):
    add(sqlite, "game")
    assert refusal(copies.move, postgres, sqlite) == "move_direction"
    run_sql(sqlite, "UPDATE table_events SET number = 1 << 40")  # too large for PostgreSQL
    with pytest.raises(spurv.Error, match=r"postgresql://spurv@.* out of range"):
        copies.move(sqlite, postgres)
    assert not any(rows(postgres).values())
    run_sql(sqlite, "UPDATE table_events SET number = 1")
    before = rows(sqlite)
    assert "Games: 1, sheets: 1" in spurv_command("move", "--db", sqlite, "--to", postgres).stdout
    assert rows(postgres) == rows(sqlite) == before
    assert refusal(copies.move, sqlite, postgres) == "database_not_empty"


@pytest.mark.slow
def test_pruning_takes_old_finished_games_and_more_only_if_asked(database):
    for number in range(12):
        add(database, f"old {number}", days_old=31)
    add(database, "abandoned", days_old=31, over=False)
    add(database, "recent", days_old=29)

    def left(table):
        return [row[0] for row in rows(database)[table.name]]

    def pruned(*flags):
        return CliRunner().invoke(app, ["prune", "--older-than", "30", "--db", database, *flags])

    before = rows(database)
    assert "would delete games: 12, sheets: 0" in pruned("--dry-run").output
    assert rows(database) == before
    assert pruned().output == "Deleted. Games: 12, sheets: 0, clubs: 0.\n"
    assert left(tables) == left(table_events) == ["abandoned", "recent"]
    assert len(left(sheets)) == 14
    assert pruned("--unfinished").output == "Deleted. Games: 1, sheets: 0, clubs: 0.\n"
    assert pruned("--sheets").output == "Deleted. Games: 0, sheets: 0, clubs: 0.\n"  # the clubs'
    assert "sheets: 13, clubs: 13" in pruned("--sheets", "--clubs", "--dry-run").output
    assert pruned("--sheets", "--clubs").output == "Deleted. Games: 0, sheets: 13, clubs: 13.\n"
    assert [left(table) for table in metadata.sorted_tables] == [["recent"]] * len(metadata.tables)
