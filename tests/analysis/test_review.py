import json

import pytest

import spurv
from spurv import Game, Record, Rules
from spurv.analysis.outcomes import noise
from spurv.analysis.review import review
from tests.game.staging import EAST, SOUTH, dealt, play
from tests.records.games import entries_of, first, recorded, text_of


def record_of(game):
    record = Record(game.rules)
    record.add(game)
    return record


@pytest.fixture(scope="module")
def two_hands():
    _, record = recorded(Rules.load(hands=2), seed=3, wildness=0.2)
    told = []
    return record, review(record, 1, lambda *progress: told.append(progress)), told


def test_passing_a_win_costs_and_is_a_mistake():
    game = dealt(east="4m ...", south="23m456789p12355s")
    play(game, east="discard 4m", south="pass")
    [decision] = review(record_of(game), SOUTH).costliest(5)
    assert (decision.hand, str(decision.played), str(decision.best)) == (1, "pass", "win")
    assert decision.loss > 1000  # earthly harmony


def test_a_move_as_good_as_the_best_is_no_mistake():
    for wind in "3z", "4z":
        game = dealt(east="23m456789p1255s34z")
        play(game, east=f"discard {wind}")
        judged = review(record_of(game), EAST)
        assert [each.mistake for each in judged.decisions] == [False]
        assert (judged.total_loss, judged.costliest(5)) == (0, [])


@pytest.mark.parametrize("book", ["classical", "national"])
def test_giving_up_a_ready_hand_is_a_mistake_however_small_the_scores(book):
    game = dealt(east="23m456789p12355s3z", rules=Rules.load(book))
    play(game, east="discard 5s")
    assert [each.mistake for each in review(record_of(game), EAST).decisions] == [True]


@pytest.mark.parametrize(("book", "paid"), [("classical", 4 * 36), ("national", 12)])
def test_the_noise_follows_what_a_modest_win_is_paid(book, paid):
    view = dealt(rules=Rules.load(book)).view(EAST)
    assert noise(view, 0) == pytest.approx(paid / 20)


def test_bad_luck_is_no_mistake():
    losses = []
    for south in "23m456789p12355s", "":
        game = dealt(east="4m123456789s1122z", south=south)
        play(game, east="discard 4m", **({"south": "win"} if south else {}))
        losses.append([each.loss for each in review(record_of(game), EAST).decisions])
    assert losses == [[0], [0]]


def test_a_step_is_the_place_of_the_decisions_own_entry(two_hands):
    record, judged, _ = two_hands
    entries = entries_of(str(record))
    deals = [at for at, entry in enumerate(entries) if entry.get("event") == "deal"]
    assert {each.hand for each in judged.decisions} == {1, 2}
    for each in judged.decisions:
        entry = entries[deals[each.hand - 1] + each.step]
        assert entry["player"] == 1
        assert entry.get("action", f"discard {entry.get('tile')}") == str(each.played)


def test_the_sums_are_of_the_mistakes(two_hands):
    _, judged, _ = two_hands
    losses = [each.loss for each in judged.costliest(1000)]
    assert losses == sorted(losses, reverse=True) and len(judged.costliest(2)) == 2
    assert sum(losses) == pytest.approx(judged.total_loss) == sum(judged.loss_by_hand)
    assert json.loads(json.dumps(judged.to_json()))["loss_by_hand"] == list(judged.loss_by_hand)


def test_progress_runs_to_the_end(two_hands):
    *_, told = two_hands
    assert told == sorted(told) and (told[0], told[-1]) == ((0, 2), (2, 2))


def test_a_game_full_of_breaches_is_reviewed():
    _, record = recorded(Rules.load(hands=1, mistakes=True), seed=2, wildness=0.3)
    assert all(each.loss >= 0 for each in review(record, 0).decisions)


def test_a_game_not_yet_begun_has_no_decisions():
    assert review(record_of(Game()), 0).to_json()["decisions"] == []


def test_a_changed_record_and_an_absent_player_are_refused(two_hands):
    record, *_ = two_hands
    with pytest.raises(spurv.Error, match="no player 4"):
        review(record, 4)
    entries = entries_of(str(record))
    entries[first(entries, "end")]["net"] = [1, -1, 0, 0]
    with pytest.raises(spurv.Error, match="line"):
        review(Record.parse(text_of(entries)), 0)
