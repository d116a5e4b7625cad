"""Passing by itself."""

from random import Random

import pytest

from spurv.bots.avoid_mistakes import careful_actions
from spurv.game.actions import PASS
from spurv.tables import pauses
from spurv.tables.choices import choose_passes
from tests.game.staging import wall_of
from tests.tables.staging import act, dealt, frame, reloaded, run_out, seated

EAST = "4m 147p 258s 1234567z"
SOUTH = {
    "nothing": "19m 258p 147s 12345z",
    "chow": "23m 258p 147s 12345z",
    "pung": "44m 258p 147s 12345z",
    "chow or pung": "2344m 258p 147s 123z",
    "win": "23m 555p 777s 999s 11z",
}


def after_the_discard(holding, passes, **options):
    table = dealt(wall_of(EAST, SOUTH[holding], draws="8p"), **options)
    for player in range(1, 4):
        choose_passes(table, f"token-{player}", passes, 0)
    act(table, 0, "discard 4m")
    return table


@pytest.mark.parametrize("mistakes", [False, True])
@pytest.mark.parametrize(
    ("passes", "asked"), [("chows", ["pung", "chow or pung", "win"]), ("all", ["win"])]
)
def test_a_player_is_asked_only_about_what_is_wanted(passes, asked, mistakes):
    for holding in SOUTH:
        table = reloaded(after_the_discard(holding, passes, mistakes=mistakes))
        assert ("pass" in frame(table, 1)["actions"]) == (holding in asked), holding
        run_out(table)
        south = frame(table, 1)
        assert (south["offer"] is not None) == (holding in asked), holding
        assert south["decision"] == 0


@pytest.mark.parametrize("mistakes", [False, True])
@pytest.mark.parametrize("pace", [0, 1])
@pytest.mark.parametrize("seed", [0, 31])  # the second is a long pause
def test_the_others_see_the_same_at_the_same_times_as_with_no_claim(
    monkeypatch, seed, pace, mistakes
):
    def shown(holding):
        monkeypatch.setattr(pauses, "_chance", Random(seed))
        table, seen = after_the_discard(holding, "all", pace=pace, mistakes=mistakes), []
        while True:
            frames = [frame(table, player) | {"wall_hash": ""} for player in (0, None)]
            seen.append((frames, due := table.due_at()))
            if due is None:
                return seen
            table.run(due)

    assert shown("nothing") == shown("chow") == shown("chow or pung")


def test_turning_it_off_within_the_pause_brings_the_question():
    table = after_the_discard("chow", "chows")
    choose_passes(table, "token-1", "never", 0.1)
    run_out(table)
    assert "chow 234m" in frame(table, 1)["actions"]


def test_a_question_that_was_shown_is_not_taken_away():
    table = after_the_discard("chow", "never")
    choose_passes(table, "token-1", "chows", 0.1)
    run_out(table)
    assert "chow 234m" in frame(table, 1)["actions"]


def test_one_who_draws_early_still_decides_about_that_tile():
    table = dealt(wall_of(EAST, SOUTH["nothing"], draws="8p"), mistakes=True)
    choose_passes(table, "token-1", "all", 0)
    act(table, 0, "discard 4m")
    act(table, 1, "draw")
    run_out(table)
    assert "keep" in frame(table, 1)["actions"]


@pytest.mark.parametrize("mistakes", [False, True])
def test_whole_hands_ask_about_no_claim_but_a_win_and_count_only_what_was_asked(mistakes):
    table, made = seated([0, 2], mistakes=mistakes, hands=2), {0: 0, 2: 0}
    table.start_if_full(0)
    for player in made:
        choose_passes(table, f"token-{player}", "all", 0)
    while (now := run_out(table)) is not None and not table.over:
        player = next(filter(table.owes, made))
        view = table.game.view(player)
        assert PASS not in view.actions or frame(table, player)["winning"]
        assert frame(table, player)["decision"] == made[player]
        act(table, player, str(careful_actions(view)[0]) if table.in_hand else "continue", now)
        made[player] += 1
    assert len(table.history) == 2
