"""The pace, leaving, freeing a seat, and phrases."""

import pytest

from spurv import Error
from spurv.tables import clock
from spurv.tables.choices import choose_pace, choose_passes
from spurv.tables.leaving import leave
from spurv.tables.lobby import free_seat, seat_bots, start_without_the_awaited
from spurv.tables.starting import rematch_of
from spurv.tables.talk import say
from tests.game.staging import wall_of
from tests.tables.staging import act, dealt, frame, reloaded, run_out, seated


def refusal(operation, *arguments):
    with pytest.raises(Error) as caught:
        operation(*arguments)
    return caught.value.code


def test_a_new_pace_holds_at_once_and_is_stored():
    table = dealt(wall_of("7z ..."), humans=[0], pace=600)
    act(table, 0, "discard 7z")
    choose_pace(table, "token-0", 0.4, 1)
    table = reloaded(table)
    assert (table.due_at(), frame(table, 0)["pace"], clock.step_back(table, 1)) == (1.4, 0.4, 0)
    assert run_out(table) < 10


def test_only_one_who_plays_alone_changes_the_pace():
    table = dealt(wall_of(), humans=[0, 1])
    assert refusal(choose_pace, table, "token-0", 0, 0) == "pace_is_shared"
    assert refusal(choose_pace, dealt(wall_of(), humans=[0]), "host", 0, 0) == "wrong_token"


def test_a_seat_that_is_left_in_the_lobby_can_be_taken():
    table = seated([0, 1])
    leave(table, "token-1")
    assert refusal(table.player_of, "token-1") == "wrong_token"
    assert table.join("New", "new", 0) == 1
    assert table.started


def test_a_bot_keeps_a_seat_that_is_left_in_play_under_the_same_name():
    table = dealt(wall_of(), humans=[0, 1])
    leave(table, "token-0")
    table = reloaded(table)
    assert refusal(table.player_of, "token-0") == "wrong_token"
    assert refusal(table.join, "Back", "token-0", 0) == "table_full"
    run_out(table)
    east = frame(table, 1)["players"][0]
    assert (east["name"], east["bot"], east["away"], east["left"]) == ("Human 0", None, True, True)
    assert table.owes(1)


def test_the_game_ends_with_the_hand_in_which_the_last_person_leaves():
    table = dealt(wall_of(), humans=[0])
    leave(table, "token-0")
    table = reloaded(table)
    run_out(table)
    seen = frame(table, None)
    assert (seen["stage"], len(seen["history"]), seen["cut_short"]) == ("over", 1, False)


def test_a_rematch_keeps_the_settings_and_waits_for_nobody_who_left():
    table = dealt(wall_of(), humans=[0, 1], hands=1)
    leave(table, "token-1")
    choose_passes(table, "token-0", "chows", 0)
    choose_pace(table, "token-0", 2, 0)
    table.people[0].away = True
    run_out(table)
    assert refusal(leave, table, "token-0") == "game_over"
    rematch = rematch_of(table, True, 0)
    rematch.come_back(player := rematch.seat_of("token-0"), 0)
    seen = frame(rematch, player)
    assert (seen["stage"], seen["pace"], seen["passes"]) == ("playing", 2, "chows")
    assert [each["bot"] for each in seen["players"]].count("steady") == 3


def test_only_the_host_frees_a_seat_and_only_before_the_deal():
    table = seated([0, 1])
    for token in "token-0", None, "other":
        assert refusal(free_seat, table, token, 1) == "wrong_token"
    assert refusal(free_seat, table, "host", 4) == "no_such_player"
    free_seat(table, "host", 1)
    free_seat(table, "host", 3)
    assert table.empty_seats() == [1, 3]
    seat_bots(table, "host", "steady", 0)
    assert refusal(free_seat, table, "host", 0) == "already_dealt"


def test_the_players_take_over_from_a_host_who_leaves():
    table = seated([0, 1, 2])
    leave(table, "token-2", "not the host's")
    assert refusal(seat_bots, table, "token-1", "steady", 0) == "wrong_token"
    leave(table, "token-0", "host")
    assert refusal(seat_bots, table, None, "steady", 0) == "wrong_token"
    seat_bots(table, "token-1", "steady", 0)
    assert table.started


def test_a_rematch_can_start_although_somebody_has_left_its_lobby():
    table = seated([0, 1, 2])
    table.people[0].awaited = True
    leave(table, "token-2")
    start_without_the_awaited(table, "token-1", 0)
    assert table.started


def test_each_player_has_three_phrases_in_half_a_minute_wherever_the_table_is_loaded():
    table = dealt(wall_of())
    for now in 0, 1, 2:
        say(table, "token-0", "oops", now)
        table = reloaded(table)
    assert refusal(say, table, "token-0", "oops", 29) == "too_many_phrases"
    say(table, "token-1", "thanks", 29)
    say(table, "token-0", "oops", 30)
    assert refusal(say, table, "token-1", "I wait on 3p", 30) == "unknown_choice_at_table"
    assert refusal(say, table, "host", "oops", 30) == "wrong_token"


def test_only_a_bots_decisions_count_as_stood_in():
    table = dealt(wall_of("7z ..."), humans=[0, 1])
    table.people[0].away = True
    act(table, 0, "discard 7z")
    assert frame(table, 0)["stood_in"] == 0
    table.people[1].away = True
    run_out(table)
    assert frame(table, 1)["stood_in"] == frame(table, 1)["next_decision"] > 0
