"""Records give the rows that the environment gave when they were played."""

import io
import tracemalloc
from random import Random

import numpy as np
import pytest

from spurv import Error, Record, Rules
from spurv.analysis.arena.match import play_arena
from spurv.env import ACTIONS, action_number, decisions, env
from spurv.game.hosting import can_proceed, paced_game, proceed
from spurv.rules.books import BOOKS
from tests.game.staging import dealt
from tests.game.test_properties import STEADY
from tests.helpers import ROOT
from tests.records.games import SAMPLE, entries_of, first, recorded, text_of
from tests.web.booklets import booklet

QUICK = [Rules.load(players=2, mistakes=True), Rules.load("german", players=3), booklet(2)]
EVERY_KIND = QUICK + [
    pytest.param(Rules.load(book, mistakes=mistakes), marks=pytest.mark.slow)
    for book in BOOKS
    for mistakes in (False, True)
]


def joined(batches):
    batches = list(batches)
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    assert [name for name in expected if not np.array_equal(found[name], expected[name])] == []


def played_in_the_environment(rules):
    table, record, chance, rows = env(rules, whole_game=True), Record(rules), Random(1), []
    table.reset(seed=1)
    while not table.game.over:
        view, before = table.view(table.agent_selection), table.game.copy()
        action = chance.choice(view.actions) if chance.random() < 0.1 else STEADY(view)
        chosen = {"action": action_number(action), "player": view.player}
        rows.append(table.observe(table.agent_selection) | chosen | {"hand": view.hand_number - 1})
        before.act(view.player, action)  # the environment deals again at once
        record.add(before)
        table.step(action)
    for row in rows:
        result = record.results[row["hand"]]
        row |= {"net": result.net[row["player"]], "won": result.winner == row["player"]}
    return record, {name: np.array([row[name] for row in rows]) for name in rows[0]}


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: repr(rules)[:60])
def test_a_record_and_its_file_give_the_environments_rows(rules, tmp_path):
    record, expected = played_in_the_environment(rules.replace(hands=2))
    record.save(tmp_path / "game.jsonl")
    batches = list(decisions(record, batch_size=50))
    assert {len(batch["action"]) for batch in batches[:-1]} == {50}
    assert batches[0]["observation"].dtype == np.float32 == batches[0]["net"].dtype
    assert batches[0]["action_mask"].dtype == np.int8
    assert_same(joined(batches), expected)
    assert_same(joined(decisions(tmp_path)), expected)


def test_a_draw_that_nobody_asked_for_is_no_decision():
    rules, chance = Rules.load(mistakes=True, hands=1), Random(1)
    game, record, asked, unasked = paced_game(rules), Record(rules), [], 0
    game.deal(dealt().events[1].to_json()["tiles"])
    while game.result is None:
        idle = [at for at in range(4) if at not in game.to_act and game.view(at).actions]
        if idle and (not unasked or chance.random() < 0.05):
            game.act(idle[0], game.view(idle[0]).actions[-1])
            unasked += 1
        elif can_proceed(game):
            proceed(game)
        else:
            asked.append(STEADY(game.view(game.to_act[0])))
            game.act(game.to_act[0], asked[-1])
    record.add(game)
    assert unasked and [ACTIONS[at] for at in joined(decisions(record))["action"]] == asked


def test_the_arenas_folder_is_one_set_of_rules_and_names_pick_a_bot(tmp_path):
    bots, rules = ["steady", "random"], Rules.load(players=2)
    *_, standings = play_arena(bots, 4, 1, rules, tmp_path / "runs/first")
    rows = joined(decisions(tmp_path, rules, names="steady"))
    assert set(zip(rows["hand"], rows["player"], strict=True)) == {(0, 0), (1, 1), (2, 0), (3, 1)}
    nets = dict(zip(rows["hand"], rows["net"], strict=True))
    assert sum(nets.values()) / 4 == standings[0].net.mean
    with pytest.raises(Error, match=r'has a player called "Steady".* are random, steady$'):
        list(decisions(tmp_path, names=["random", "Steady"]))


@pytest.mark.parametrize("name", ["v1-house-rules", "v1-wall-hashes"])
def test_released_records_are_read_however_they_were_saved(name, tmp_path):
    sample = ROOT / f"tests/samples/record-{name}.jsonl"
    (tmp_path / "a.jsonl").write_text(sample.read_text("utf-8"), "utf-16", newline="\r\n")
    (tmp_path / "._a.jsonl").write_bytes(b"\0\5\26\7")
    assert_same(joined(decisions(tmp_path)), joined(decisions(Record.load(sample))))


@pytest.mark.parametrize("lost", [1, 30])
def test_an_unfinished_hand_is_left_out_with_a_warning(lost, tmp_path):
    text = str(recorded(Rules.load(players=2, hands=2), 1)[1])
    last_line = text.rindex('{"event"')
    (tmp_path / "cut.jsonl").write_text(text[: last_line - lost])
    with pytest.warns(UserWarning, match="cut.jsonl: an unfinished hand"):
        assert set(joined(decisions(tmp_path))["hand"]) == {0}


def test_a_bad_file_is_named_with_its_line(tmp_path):
    entries, path = entries_of(SAMPLE.read_text("utf-8")), tmp_path / "bad.jsonl"
    at, end = first(entries, "draw"), first(entries, "end")
    for text, message in (
        ("", "line 1: this is not a spurv game record"),
        (text_of(entries[:at]) + "{oops\n" + text_of(entries[at:]), f"line {at + 1}: not valid"),
        (text_of([*entries[:at], {"event": []}, *entries[at:]]), f"line {at + 1}: "),
        (text_of([*entries[:end], entries[end] | {"net": [9, -9, 0, 0]}]), f"line {end + 1}: diff"),
        (str(Record("national")), "line 1: this record has the rules national, but the others"),
    ):
        path.write_text(text)
        with pytest.raises(Error) as refusal:
            list(decisions([SAMPLE, path]))
        assert str(refusal.value).startswith(f"{path}, {message}")


def test_a_file_that_was_read_gives_no_warning(recwarn):
    assert list(decisions(SAMPLE)) and not recwarn.list


def test_records_that_were_joined_into_one_file_are_told_apart(tmp_path):
    text, path = SAMPLE.read_text("utf-8"), tmp_path / "all.jsonl"
    path.write_text(text * 2)
    for read in Record.load, lambda path: list(decisions(path)):
        with pytest.raises(Error, match=f"line {len(text.splitlines()) + 1}: another record"):
            read(path)


def test_bad_arguments_are_refused(tmp_path):
    for arguments, message in (
        ({"records": tmp_path}, "there are no records"),
        ({"records": tmp_path / "lost"}, "lost: no such file"),
        ({"records": [SAMPLE, None]}, "not as a NoneType"),
        ({"records": [Record(), Record("xmj")]}, "<record 2>, line 1: this record has the rules"),
        ({"records": Record(), "rules": "german"}, "the others have german"),
        ({"records": tmp_path.glob("*.jsonl")}, "no records were given"),
        ({"records": io.StringIO("{}")}, "not as a StringIO"),
        ({"records": b"games"}, "not as a bytes"),
        ({"records": SAMPLE, "names": 0}, "names is a player's name.* not 0"),
        ({"records": SAMPLE, "names": [0, 1]}, "names is a player's name"),
        ({"records": SAMPLE, "names": []}, "names is a player's name"),
        ({"records": SAMPLE, "batch_size": "64"}, "not '64'"),
        ({"records": SAMPLE, "batch_size": 0}, "batch_size is a whole number"),
    ):
        with pytest.raises(Error, match=message):
            list(decisions(**arguments))


@pytest.mark.slow
def test_memory_does_not_grow_with_a_files_length(tmp_path):
    def peak(hands):
        recorded(Rules.load(rounds=None, hands=hands), 1)[1].save(tmp_path / "game.jsonl")
        list(decisions(tmp_path))  # fills the caches
        tracemalloc.start()
        assert sum(1 for _ in decisions(tmp_path, batch_size=32)) > hands
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40) < 1.5 * peak(4)
