from random import Random

import pytest

import spurv
from spurv import Error, Record, Rules
from spurv.game.hosting import can_proceed, paced_game, proceed
from tests.records.games import SAMPLE, entries_of, first, recorded, text_of


@pytest.mark.parametrize("mistakes", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("book", ["classical", "national", "xmj"])
def test_a_replay_gives_the_same_record(book, players, mistakes):
    rules = Rules.load(book, players=players, mistakes=mistakes, hands=1)
    for seed in range(4):
        game, record = recorded(rules, f"{book}{players}{seed}")
        read = Record.parse(str(record))
        again = Record(rules)
        again.add(read.verify())
        assert str(again) == str(read) == str(record)
        *_, (_, views) = read.steps()
        assert views == tuple(game.view(player) for player in range(players))


def test_a_game_of_many_hands_is_verified_to_its_totals():
    game, record = recorded(Rules.load("classical", players=2, rounds=2), seed=1)
    assert len(record.results) >= 4
    assert Record.parse(str(record)).verify().totals == game.totals


@pytest.mark.parametrize("seed", range(6))
def test_a_hosted_game_is_verified_with_the_mistakes_made_in_its_pauses(seed):
    rules, chance = Rules.load(mistakes=True, hands=1), Random(seed)
    game, record = paced_game(rules), Record(rules)
    dealt = spurv.Game(rules, seed)
    dealt.deal()
    game.deal(dealt.events[1].to_json()["tiles"])
    while not game.over:
        idle = [player for player in range(4) if game.view(player).actions]
        if can_proceed(game) and (not idle or chance.random() < 0.7):
            proceed(game)
            continue
        player = chance.choice(game.to_act or idle)
        game.act(player, chance.choice([a for a in game.view(player).actions if a.type != "win"]))
    record.add(game)
    assert Record.parse(str(record)).verify().events == game.events


def test_the_sample_of_version_1_still_opens():
    record = Record.load(SAMPLE)
    assert record.names == ("Steady 3", "Player", "Steady 1", "Steady 2")
    assert record.verify().totals == record.results[0].net == (-80, -40, 104, 16)


def test_private_events_say_who_may_see_them():
    for entry in entries_of(SAMPLE.read_text())[1:]:
        private = entry["event"] in ("dealt", "draw", "loose", "choice")
        expected = [] if entry["event"] == "wall" else [entry["player"]] if private else None
        assert entry.get("seen_by") == expected


def test_a_record_is_shown_as_it_was_scored_then():
    entries = entries_of(SAMPLE.read_text())
    entries[-1]["details"][2]["lines"][0] |= {"pattern": "since_removed", "points": 100}
    *_, (end, _) = Record.parse(text_of(entries)).steps()
    assert end.result.scores[2] == 124


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(save, tmp_path):
    (tmp_path / "game").write_bytes(save(SAMPLE.read_text()))
    record = Record.load(tmp_path / "game")
    assert (str(record), record.cut_off) == (SAMPLE.read_text(), None)


def test_a_record_cut_at_any_byte_opens_up_to_its_last_whole_event_and_goes_on():
    _, whole = recorded(Rules.load(players=2, hands=2), seed=5)
    text = str(whole)
    second_deal = text.rindex('{"event":"deal"')
    cuts = Random(1).sample(range(text.index("\n"), len(text)), 25)
    for cut in *cuts, second_deal, second_deal + 20, text.index("\n", second_deal) + 9:
        record = Record.parse(text[:cut])
        mid_line = "\n" not in text[cut - 1 : cut + 1]
        assert record.cut_off == (text.count("\n", 0, cut) + 1 if mid_line else None)
        assert str(record) == text[: text.rindex("\n", 0, cut + 1) + 1]
        record.add(record.verify())
        assert text.startswith(str(record))


def test_a_cut_record_still_opens_after_an_editor_has_ended_its_last_line():
    assert Record.parse(SAMPLE.read_text()[:-30] + "\n\n").cut_off == 124


def test_a_broken_line_before_the_end_is_no_cut():
    lines = SAMPLE.read_text().split("\n")
    lines[9] = lines[9][:12]
    with pytest.raises(Error, match="line 10: not valid JSON"):
        Record.parse("\n".join(lines))


def test_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(Error, match=r"line 1: .* version 2.*upgrade"):
        Record.parse(SAMPLE.read_text().replace('"version":1', '"version":2', 1))


def test_verifying_names_the_innermost_field_that_differs():
    entries = entries_of(SAMPLE.read_text())
    entries[-1]["details"][2]["lines"][1]["points"] = 40
    expected = r'line 124: .*"details\[2\].lines\[1\].points" is 40, but should be 4$'
    with pytest.raises(Error, match=expected):
        Record.parse(text_of(entries)).verify()


def test_a_deal_in_the_middle_of_a_hand_is_refused_even_as_the_last_line():
    entries = entries_of(SAMPLE.read_text())
    with pytest.raises(Error, match='line 31: the event "deal" cannot happen'):
        Record.parse(text_of([*entries[:30], entries[first(entries, "deal")]])).verify()


def test_a_hand_cannot_be_left_out_of_a_record():
    game, bot = spurv.Game(seed=1), spurv.bots.load("steady")
    game.deal()
    while game.to_act:
        game.act(game.to_act[0], bot(game.view(game.to_act[0])))
    game.deal()
    with pytest.raises(Error, match="lacks the end of hand 1"):
        Record().add(game)


def test_saving_over_a_file_keeps_its_permissions_and_leaves_nothing_beside_it(tmp_path):
    path = tmp_path / "game.jsonl"
    path.touch(0o600)
    Record.load(SAMPLE).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert (path.read_text(), path.stat().st_mode & 0o777) == (SAMPLE.read_text(), 0o600)
