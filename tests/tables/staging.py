"""A table whose tiles are chosen, with no server. Player N has the token `token-N`."""

import json

import spurv
from spurv.present.frames import open_frame, own_frame
from spurv.records.record import line_of
from spurv.tables import saving
from spurv.tables.setup import Person, Setup
from spurv.tables.table import Table
from spurv.tokens import hashed


def seated(humans, pace=1, book="classical", **options):
    people = [
        Person(at, None, f"Human {at}", hashed(f"token-{at}"))
        if at in humans
        else Person(at, "steady")
        for at in range(4)
    ]
    setup = Setup(spurv.Rules.load(book, **options), pace, 0, False, hashed("host"), "secret")
    return Table("id", setup, people)


def dealt(wall, humans=range(4), pace=1, **options):
    table = seated(humans, pace, **options)
    table.game.deal(wall, [(3, 5), (1, 2)])
    table.seal_wall()
    table.note_step(0, new_question=True)
    return table


def frame(table, player):
    return own_frame(table, player) | open_frame(table)


def act(table, player, action, now=0):
    table.act(player, table.people[player].decisions, action, now)


def run_out(table):
    """Until a person is needed. Returns the time then."""
    now = 0
    while (due := table.due_at()) is not None:
        table.run(now := max(now, due))
    return now


def reloaded(table):
    table.stored_events = 0
    lines = "".join(map(line_of, saving.take_new_lines(table)))
    state = json.loads(json.dumps(saving.state_of(table)))
    return saving.restored(table.id, table.number, table.setup, state, lines)
