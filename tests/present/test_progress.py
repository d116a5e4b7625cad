import json
import zlib
from base64 import b64encode

import pytest

import spurv
from spurv.analysis.progress import rules_of_a_hand
from spurv.analysis.review import review
from spurv.present.pages.progress import progress_page
from spurv.present.puzzles import kept_puzzle, new_puzzle
from spurv.present.replays import mistakes
from spurv.rules.books import BOOKS
from tests.helpers import ROOT
from tests.records.games import SAMPLE


def test_a_hands_figures_and_puzzles_agree_with_the_record_and_its_review():
    record, puzzles = spurv.Record.load(SAMPLE), 0
    reviewed = review(record, 1)
    for number, result in enumerate(record.results, 1):
        judged = mistakes(SAMPLE.read_bytes(), number, 1, "en")
        assert judged["figures"] == {
            "score": result.scores[1] if result.winner == 1 else None,
            "gave": result.giver == 1,
            "lost": reviewed.loss_by_hand[number - 1],
        }
        for mistake in judged["mistakes"]:
            kept, puzzles = mistake["puzzle"], puzzles + 1
            puzzle = kept_puzzle(kept["record"].encode(), kept["player"], "en")
            assert (puzzle["hand"], puzzle["moves"][0]) == (mistake["tiles"], mistake["advice"][0])
            assert mistake["played"] in set(puzzle["choices"]) - set(puzzle["right"])
    assert puzzles


@pytest.mark.parametrize("rules", ["classical", "national", "classical,players=3,mistakes=true"])
@pytest.mark.parametrize("seeds", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_a_new_puzzle_has_one_right_answer_and_opens_again_in_any_language(rules, seeds):
    hands = set()
    for seed in range(seeds):
        try:
            puzzle = new_puzzle(rules, seed, "fi")
        except spurv.Error as error:
            assert error.code == "no_puzzle"
            continue
        best, second = puzzle["moves"][:2]
        assert puzzle["right"] == [best["action"]] and not best["as_good"]
        assert best["expected"] - second["expected"] > 0.1 * abs(best["expected"])
        assert kept_puzzle(puzzle.pop("record").encode(), puzzle["player"], "fi") == puzzle
        hands.add(puzzle["hand"])
    assert len(hands) >= 0.7 * seeds


def test_the_puzzles_that_a_release_kept_still_open():
    kept = json.loads((ROOT / "tests/samples/progress-v1.json").read_text("utf-8"))["puzzles"]
    opened = [kept_puzzle(each["record"].encode(), each["player"], "nb") for each in kept]
    assert opened and all(len(puzzle["choices"]) > 1 for puzzle in opened)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello",
        b"\xff",
        b64encode(zlib.compress(b"\xff")),
        b64encode(zlib.compress(b" " * 10**7)),
    ],
    ids=len,
)
def test_a_damaged_puzzle_is_refused(data):
    with pytest.raises(spurv.Error) as refusal:
        kept_puzzle(data, 0, "en")
    assert refusal.value.code in ("not_a_puzzle", "not_a_record")


def test_only_the_length_of_a_game_is_left_out_of_its_rules():
    assert rules_of_a_hand(spurv.Rules.load("classical", hands=1, first_round="W")) == "classical"
    assert rules_of_a_hand(spurv.Rules.load("national", rounds=2, limit=50)) == "national,limit=50"


def test_every_bot_is_measured_under_every_rulebook():
    measured = progress_page().values["bots"]
    assert {book: tuple(dict(measured[book])) for book in measured} == dict.fromkeys(
        BOOKS, tuple(spurv.bots.NAMES)
    )
