"""Whatever is done to a record, it is shown or refused with a line, and never passes as true."""

import os
from copy import deepcopy
from random import Random

import pytest

from spurv import Error, Record, Rules
from spurv.cli.replay import replay
from tests.records.games import entries_of, recorded, text_of

TRIES = int(os.environ.get("SPURV_TAMPERINGS", "60"))
ODD_VALUES = (
    *(None, True, -1, 0, 1, 3, 4, 2.5, 1999, 10**150, 10**400, float("inf"), [], {}, [[]], [9, 9]),
    *("", "x" * 2000, "\x1b[2J\x9b\x07", "\ud800", "{0}", "[red]", "1f", "8z", "5z", "1111m"),
    *("[123m]", "[11m]", "11m", "123m", "(1111m)", "[1111m]", "win", "pass", "robbed", "wall"),
    *("deal", "dealt", "claim", "kong", "add", "end", "stray", "early", "bonus", "discard"),
)


@pytest.fixture(scope="module", params=[False, True], ids=["careful", "mistakes"])
def entries(request):
    rules = Rules.load(players=3, hands=1, ruin=32, mistakes=request.param)
    records = (recorded(rules, seed, wildness=0.03)[1] for seed in range(50))
    return entries_of(str(next(record for record in records if record.results[0].win)))


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def tampered(entries, chance):
    """A changed copy, and the number of its first changed line."""
    changed = deepcopy(entries)
    at = chance.choice([0, len(entries) - 1, *chance.choices(range(len(entries)), k=4)])
    holder, key = chance.choice(list(places_in(changed[at])))
    match chance.randrange(8):
        case 0:
            del changed[at]
        case 1:
            changed.insert(at, chance.choice(changed))
        case 2:
            changed.insert(chance.randrange(len(entries)), changed.pop(at))
        case 3:
            del holder[key]
        case _:
            holder[key] = chance.choice(ODD_VALUES)
    pairs = enumerate(zip(entries, changed, strict=False), 1)
    return changed, next((line for line, (old, new) in pairs if old != new), None)


@pytest.mark.slow
def test_a_tampered_record_is_shown_safely_or_refused_with_its_line(entries, tmp_path, capsys):
    path, refusals = tmp_path / "game.jsonl", 0
    for seed in range(TRIES):
        path.write_text(text_of(tampered(entries, Random(seed))[0]))
        try:
            replay(str(path))
        except Error as error:
            assert "line" in error.place and str(error).isprintable(), seed
            refusals += 1
        lines = capsys.readouterr().out.split("\n")
        assert all(line.isprintable() and len(line) <= 80 for line in lines), seed
    assert 0 < refusals < TRIES


def test_verifying_names_the_first_line_that_differs(entries):
    for seed in range(2 * TRIES):
        changed, line = tampered(entries, Random(seed))
        if line is None or line == 1:  # other names or rules may make a true record too
            continue
        old, new = entries[line - 1], changed[line - 1]
        if {name: value for name, value in old.items() if value is not None or name in new} == new:
            continue  # a null was left out
        if old["event"] == "deal" and {**new, "dice": old["dice"]} == old:
            continue  # other dice are as good
        try:
            Record.parse(text_of(changed)).verify()
        except Error as error:
            named = error.place["line"]
        else:
            named = len(changed) + 1
        # Another decision may be legal too. Then the first line that it cannot explain is named.
        decided = new.get("event") in ("choice", "discard")
        assert named >= line if decided else named == line, (seed, old, new)
