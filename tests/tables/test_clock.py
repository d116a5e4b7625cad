"""A table's clock runs only for those who are there."""

from random import Random

import pytest

import spurv
from spurv.tables import clock
from spurv.tables.setup import Person, Setup
from spurv.tables.table import Table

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
