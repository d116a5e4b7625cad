"""What the fuzzers found, and a short seeded run of their checks."""

import random

import pytest

import spurv
from fuzz.mutations import mutated
from fuzz.targets import TARGETS


@pytest.mark.parametrize(
    ("name", "runs"), [("notation", 100), ("rules", 200), ("record", 40), ("csv", 150), ("xlsx", 8)]
)
def test_a_changed_sample_is_refused_or_read_truly(name, runs):
    target, chance = TARGETS[name], random.Random(1)
    seeds = target.seeds()
    for _ in range(runs):
        target.check(mutated(chance.choice(seeds), chance))


@pytest.mark.parametrize("name", ["a\ud800.toml", "a\0.toml"])
def test_a_path_that_no_file_can_have_is_refused(name, tmp_path):
    for use in spurv.Record.load, spurv.Rules.load, spurv.Record().save:
        with pytest.raises(spurv.Error, match=r"(?i)no such file|no rulebook"):
            use(tmp_path / name)


def test_half_a_character_is_neither_read_from_a_record_nor_written_to_one():
    text = str(spurv.Record(names=["Åsa", "B\udce4", "C", "D"]))
    assert spurv.Record.parse(text).names == ("Åsa", "B?", "C", "D")
    with pytest.raises(spurv.Error, match=r"line 1.*names"):
        spurv.Record.parse(text.replace("B?", r"\ud800"))
