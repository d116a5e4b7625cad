"""Who sits where: in a plan, from one round to the next, and by standing."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from spurv.clubs.seating import Round, next_round, plan_rounds, round_by_standing
from spurv.clubs.seating.designs import without_repeats
from spurv.errors import Error

slow = pytest.mark.slow


def tables_of(plan):
    return [table for seated in plan for table in seated.tables]


def meetings(plan):
    return Counter(pair for table in tables_of(plan) for pair in combinations(sorted(table), 2))


def times_met(plan):
    return set(meetings(plan).values())


def winds(plan, seat):
    return Counter(table[seat] for table in tables_of(plan) if seat < len(table))


def rests(plan):
    return Counter(person for seated in plan for person in seated.resting)


def at_threes(plan):
    return Counter(person for table in tables_of(plan) if len(table) == 3 for person in table)


def spread(counts, people):
    return max(counts[each] for each in people) - min(counts[each] for each in people)


def groups(seated):
    return [set(table) for table in seated.tables]


def assert_fair(plan, people):
    for seated in plan:
        assert sorted(sum(seated.tables, seated.resting)) == sorted(people)
    assert spread(winds(plan, 0), people) <= 1
    assert spread(rests(plan), people) <= 1
    assert spread(at_threes(plan), people) <= 1
    if not at_threes(plan):
        by_seat = [winds(plan, seat) for seat in range(4)]
        for person in people:
            assert spread([counts[person] for counts in by_seat], range(4)) <= 1


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(16, 5), (20, 5), (24, 5), (32, 7), (40, 7), (18, 5), (19, 5), (21, 5), (24, 7), (200, 10)],
)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=slow) for n in (1, 2, -3, 10**30))])
def test_no_two_meet_twice(players, rounds, seed):
    plan = plan_rounds(range(players), rounds, seed=seed)
    assert len(plan) == rounds and times_met(plan) == {1}
    assert_fair(plan, range(players))


@slow
@pytest.mark.parametrize(
    ("players", "rounds"),
    [(28, 9), (32, 9), (36, 11), (40, 13), (44, 13), (48, 13), (52, 17), (23, 7), (27, 9), (25, 7)],
)
def test_no_two_meet_twice_in_the_tightest_plans(players, rounds):
    plan = plan_rounds(range(players), rounds, seed=players)
    assert times_met(plan) == {1}
    assert_fair(plan, range(players))


@slow
@pytest.mark.parametrize("players", range(4, 112, 4))
def test_every_design_seats_everybody_and_has_no_repeat(players):
    design = [Round(tables, ()) for tables in without_repeats(players, players // 4 + 1)]
    assert times_met(design) == {1} and {len(table) for table in tables_of(design)} == {4}
    for seated in design:
        assert sorted(person for table in seated.tables for person in table) == list(range(players))


@pytest.mark.parametrize(
    "players", [12, 13, *(pytest.param(n, marks=slow) for n in (16, 17, 20, 21, 24, 25))]
)
def test_any_two_meet_three_times_and_everybody_rests_once_or_never(players):
    plan = plan_rounds(range(players), players - 1 + players % 2, seed=players)
    assert meetings(plan) == dict.fromkeys(combinations(range(players), 2), 3)
    assert rests(plan) == Counter(range(players) if players % 2 else ())
    assert_fair(plan, range(players))


@pytest.mark.parametrize(("players", "rounds"), [(8, 3), (12, 3), (12, 4)])
def test_repeats_that_cannot_be_avoided_are_the_fewest_possible(players, rounds):
    """A table's four come from two or three of another round's, so two pairs or one meet again."""
    again = sum(n * (n - 1) // 2 for n in meetings(plan_rounds(range(players), rounds)).values())
    assert again == {8: 4, 12: 3}[players] * rounds * (rounds - 1) // 2


@pytest.mark.parametrize(
    ("cases", "most_players", "most_rounds"), [(12, 12, 4), pytest.param(24, 45, 12, marks=slow)]
)
def test_any_plan_shares_winds_rests_and_threes_evenly(cases, most_players, most_rounds):
    chance = random.Random(cases)
    for case in range(cases):
        people = chance.sample(range(-1000, 1000), chance.randint(3, most_players))
        plan = plan_rounds(people, chance.randint(1, most_rounds), threes=case % 2, seed=case)
        assert_fair(plan, people)


@slow
def test_the_largest_plan_is_fair_too():
    assert_fair(plan_rounds(range(499), 100), range(499))


def test_nobody_rests_again_before_everybody_has():
    assert spread(rests(plan_rounds(range(5), 10)[:5]), range(5)) == 0


@pytest.mark.parametrize(
    ("players", "threes", "sizes", "resting"),
    [
        (3, False, [3], 0),
        (5, True, [4], 1),
        (6, True, [3, 3], 0),
        (7, False, [4], 3),
        (8, True, [4, 4], 0),
        (9, True, [3, 3, 3], 0),
        (14, True, [4, 4, 3, 3], 0),
    ],
)
@pytest.mark.parametrize("seat", [next_round, round_by_standing])
def test_those_left_over_rest_or_make_threes(seat, players, threes, sizes, resting):
    seated = seat(range(players), [], threes=threes)
    assert ([len(table) for table in seated.tables], len(seated.resting)) == (sizes, resting)


def test_a_seed_gives_one_plan_on_every_machine():
    assert plan_rounds(range(9), 2, seed=7) == [
        Round(((6, 8, 0, 2), (1, 3, 4, 5)), (7,)),
        Round(((0, 7, 6, 1), (2, 4, 3, 8)), (5,)),
    ]
    assert plan_rounds(range(9), 2, seed=8) != plan_rounds(range(9), 2, seed=7)


def test_the_next_round_is_the_best_there_is_after_any_past():
    chance = random.Random(1)
    for seed in range(10):
        past = [Round((tuple(chance.sample(range(12), 2 + n % 3)),), ()) for n in range(40)]
        met = meetings(past)

        def repeats(table, met=met):
            halves = table, set(range(8)) - set(table)
            return sum(met[pair] for half in halves for pair in combinations(sorted(half), 2))

        first, _ = next_round(range(8), past, seed=seed).tables
        assert repeats(first) == min(map(repeats, combinations(range(8), 4)))


def test_of_pairs_who_have_met_as_often_those_who_just_did_are_kept_apart():
    pairs = [pair for pair in combinations(range(8), 2) if pair != (2, 5)] + [(2, 5)]
    past = [Round((pair,), ()) for pair in pairs]
    for seed in range(5):
        assert (2, 5) not in meetings([next_round(range(8), past, seed=seed)])


def test_a_plan_goes_on_from_the_past():
    past = plan_rounds(range(22), 2)
    plan = past + plan_rounds(range(22), 2, past)
    assert times_met(plan) == {1} and spread(rests(plan), range(22)) == 1


@pytest.mark.parametrize("threes", [False, True])
def test_a_season_gives_each_a_fair_share_of_the_rounds_that_they_came_to(threes):
    chance, past, due = random.Random(2), [], Counter()
    for seed in range(40):
        present = [person for person in range(12) if chance.random() < 0.4 + person / 20]
        past.append(seated := next_round(present, past, threes=threes, seed=seed))
        for person in present:
            due["rest", person] += len(seated.resting) / len(present)
            due["three", person] += at_threes([seated]).total() / len(present)
        for table in seated.tables:
            for seat, person in product(range(len(table)), table):
                due[seat, person] += 1 / len(table)
    had = {"rest": rests(past), "three": at_threes(past)} | {n: winds(past, n) for n in range(4)}
    assert max(abs(had[kind][person] - share) for (kind, person), share in due.items()) < 2


def test_a_newcomer_has_no_rests_or_easts_to_catch_up_with():
    past = plan_rounds(range(5), 20)
    for seed in range(6):
        past.append(next_round([0, 1, 2, 3, 99], past, seed=seed))
    assert rests(past)[99] in (1, 2) and winds(past, 0)[99] in (1, 2)


def test_neighbours_in_the_standings_share_a_table_and_the_last_rests_first():
    ranked = [50, 40, 30, 20, 10, 9, 8, 7, 6]
    first = round_by_standing(ranked, [])
    assert (groups(first), first.resting) == ([{50, 40, 30, 20}, {10, 9, 8, 7}], (6,))
    assert round_by_standing(ranked, [first]).resting == (7,)


def test_the_nearest_swap_avoids_a_repeat():
    seated = round_by_standing(range(12), [Round(((0, 3),), ())])
    assert groups(seated) == [{0, 1, 2, 4}, {3, 5, 6, 7}, {8, 9, 10, 11}]


def test_tables_of_three_move_through_the_standings():
    first = round_by_standing(range(11), [], threes=True)
    second = round_by_standing(range(11), [first], threes=True)
    assert at_threes([first]).keys() == {8, 9, 10} and max(at_threes([first, second]).values()) == 1


def test_nobody_is_moved_far_from_their_place():
    chance, past = random.Random(3), []
    for _ in range(8):
        ranked = chance.sample(range(24), 24)
        past.append(round_by_standing(ranked, past))
        assert sorted(sum(past[-1].tables, ())) == list(range(24))
        for at, table in enumerate(past[-1].tables):
            assert all(4 * at - 3 <= ranked.index(person) <= 4 * at + 6 for person in table)


@pytest.mark.parametrize(
    ("present", "message"),
    [
        ([], "seating takes 3 to 500 players, not 0"),
        ([1, 2], "seating takes 3 to 500 players, not 2"),
        (range(501), "seating takes 3 to 500 players, not 501"),
        ([1, 2, 3, 2], "player 2 is listed twice"),
    ],
)
@pytest.mark.parametrize("seat", [next_round, round_by_standing])
def test_people_who_cannot_be_seated_are_refused(seat, present, message):
    with pytest.raises(Error, match="^(players_to_seat|present_twice)$|" + message):
        seat(present, [])


@pytest.mark.parametrize("rounds", [0, -1, 101])
def test_rounds_beyond_the_limits_are_refused(rounds):
    with pytest.raises(Error, match=f"1 to 100 rounds, not {rounds}"):
        plan_rounds(range(8), rounds)
