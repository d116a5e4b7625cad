"""Stores a table whose tiles are chosen, for a real server to take up."""

import time

import spurv
from spurv.game.deals import Deal
from spurv.server.storage.database import Database
from spurv.server.storage.opening import open_database
from spurv.server.tables.store import TableStore
from spurv.tables.setup import Person, Setup
from spurv.tables.table import Table
from spurv.tokens import hashed, new_id, new_token
from tests.server.hosting import in_a_loop
from tests.server.seats import Seat


def staged_table(server, wall, humans, rules=None, pace=0, clock=0, hands_before=0):
    """A seat for each player in `humans`, by player. The others are `steady` bots."""
    rules, tokens = rules or spurv.Rules.load(), {player: new_token() for player in humans}
    people = [
        Person(player, None, f"Human {player}", hashed(tokens[player]))
        if player in humans
        else Person(player, "steady")
        for player in range(rules.players)
    ]
    table = Table(
        new_id(), Setup(rules, pace, clock, False, hashed(new_token()), new_token()), people
    )
    table.history = [[0] * rules.players] * hands_before
    table.game._next = Deal(rules, hands_before + 1, 0, (0,) * rules.players)
    table.game.deal(wall, [(3, 5), (1, 2)][: 2 if rules.wall_break == "two_throws" else 1])
    table.seal_wall()
    table.note_step(time.time(), new_question=True)

    database = Database(open_database(server.database))
    in_a_loop(TableStore(database).create(table))
    database.close()
    return {player: Seat(server, {"id": table.id}, token=token) for player, token in tokens.items()}
