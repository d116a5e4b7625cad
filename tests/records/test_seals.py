"""A hosted record's walls are checked against their hashes."""

import json

import pytest

from spurv import Error, Record
from spurv.present.replays import scenes
from spurv.records.record import line_of
from spurv.records.seals import Seal
from spurv.rules.books import BOOKS
from spurv.tables.saving import record_header
from spurv.tables.setup import MOST_HANDS
from spurv.tiles.notation import read_kinds, spell
from tests.helpers import ROOT
from tests.tables.staging import frame, run_out, seated

SAMPLE = (ROOT / "tests/samples/record-v1-wall-hashes.jsonl").read_text("utf-8")


def edited(change):
    lines = [json.loads(line) for line in SAMPLE.splitlines()]
    change(lines)
    return "".join(map(line_of, lines))


def second_wall(lines):
    return [at for at, line in enumerate(lines) if line.get("event") == "wall"][1]


def swap_two_tiles_of_the_ruin(lines):
    """Nobody drew them, so only the hash can tell."""
    wall = lines[second_wall(lines)]
    tiles = read_kinds(wall["tiles"])
    other = next(at for at in range(-13, -8) if tiles[at] != tiles[-14])
    tiles[-14], tiles[other] = tiles[other], tiles[-14]
    wall["tiles"] = spell(tiles)


def test_the_sample_verifies_and_is_written_back_unchanged():
    record = Record.parse(SAMPLE)
    assert record.verify().over
    assert str(record) == SAMPLE


def test_a_changed_wall_is_refused_at_its_line_and_still_shown():
    text = edited(swap_two_tiles_of_the_ruin)
    with pytest.raises(Error) as caught:
        Record.parse(text).verify()
    line = second_wall([json.loads(line) for line in text.splitlines()]) + 1
    assert caught.value.code == "wall_hash_differs" and f"line {line}" in str(caught.value)
    ends = [scenes(text.encode(), hand)["moments"][-1]["open"] for hand in (1, 2)]
    assert [end["wall_proof"]["fits"] for end in ends] == [True, False]


def test_a_hand_without_a_hash_is_verified_as_before():
    def unseal(lines):
        swap_two_tiles_of_the_ruin(lines)
        lines[0]["wall_hashes"][1] = None

    assert Record.parse(edited(unseal)).verify().over


@pytest.mark.parametrize("hashes", ["text", [5], ["abc:def"], {}, [["a"]]])
def test_malformed_hashes_are_refused(hashes):
    with pytest.raises(Error, match="wall_hashes"):
        Record.parse(edited(lambda lines: lines[0].update(wall_hashes=hashes)))


def test_a_table_that_was_stored_without_hashes_has_them_from_its_next_hand():
    table = seated([], hands=2)
    table.start_if_full(0)
    table.seals = []
    assert frame(table, None)["wall_hash"] is None
    run_out(table)
    first, second = json.loads(record_header(table))["wall_hashes"]
    assert first is None and second.startswith(frame(table, None)["wall_hash"])


@pytest.mark.parametrize("book", BOOKS)
def test_the_hashes_of_the_longest_game_fit_in_the_first_line(book):
    table = seated(range(4), book=book)
    table.history, table.seals = [[0] * 4] * MOST_HANDS, [str(Seal.on("1m"))] * MOST_HANDS
    assert Record.parse(record_header(table)).rules.name == book
