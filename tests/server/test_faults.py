"""A short run of `python -m benchmarks.faults`."""

from benchmarks import faults
from benchmarks.fault_audit import findings
from benchmarks.fault_clients import ClubChange, Edit, Move
from spurv.server.storage.opening import open_database
from spurv.server.tables.watcher import Watcher
from tests.server.hosting import Server, in_a_loop, run_sql


def test_one_fault_of_each_kind_loses_nothing(postgres, cluster):
    done, ledger, found = faults.run(postgres, cluster, 9, seed=1, processes=2, longest_freeze=0.5)
    assert (len(done), found) == (9, [])
    assert {type(deed) for deed in ledger.acknowledged} == {Move, Edit, ClubChange}

    # The audit would have noticed.
    table, sheet = min(ledger.tables), min(ledger.sheets)
    ledger.acknowledged |= {Move(table, 0, 10**6, "pass"), Edit(sheet, "lost", "insert")}
    ledger.acknowledged.add(ClubChange(min(ledger.clubs), "lost"))
    run_sql(postgres, "UPDATE club_sheets SET tick = 0")  # as if no change had marked them
    ledger.seen.add((table, 1, 0, '{"event": "discard"}'))
    engine = open_database(postgres)
    with Server(postgres) as server, engine.connect() as connection:
        found = findings(connection, [server.url], ledger)
    engine.dispose()
    kinds = [finding.partition(":")[0] for finding in found]
    assert kinds == [
        "not stored once",
        "forked",
        "not stored once",
        "not on its sheet once",
        "not stored once",
        "the standings are not those of the sheets",
    ]


def test_one_who_falls_behind_misses_old_views_but_no_refusal():
    async def all_left():
        watcher = Watcher()
        watcher.say("refusal")
        for number in range(1000):
            watcher.say(f"view {number}", is_view=True)
        watcher.dismiss()
        messages = []
        while message := await watcher.next_message():
            messages.append(message)
        return messages

    messages = in_a_loop(all_left())
    assert (messages[0], messages[-1], len(messages)) == ("refusal", "view 999", 16)
