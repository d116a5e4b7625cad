from collections import Counter
from itertools import combinations

import pytest

import spurv
from spurv.clubs.actions.sheets import check_rules
from spurv.clubs.games import sheet_of_game
from spurv.clubs.planning import resting_in
from spurv.clubs.results import result_of
from spurv.clubs.things import MOST_SHEETS, Table, added
from spurv.present.clubs.evenings import evening_view
from spurv.present.clubs.overview import club_view
from spurv.sheets.pad import Pad
from tests.clubs.organising import Organiser, refusal
from tests.sheets.pads import C28, DEAD, pad_of


def sizes(tables):
    return sorted(len(table.members) for table in tables)


def test_thirteen_give_a_rest_or_tables_of_three_and_each_sheet_has_its_names():
    organiser = Organiser()
    evening = organiser.evening()
    assert sizes(organiser.seat(evening, range(1, 14))) == [4, 4, 4]
    tables = organiser.seat(evening, range(1, 14), threes=True)
    assert sizes(tables) == [3, 3, 3, 4]
    for table in tables:
        names = tuple(organiser.club.members[each].name for each in table.members)
        assert organiser.pads[table.id].names == names


def test_one_evening_remembers_who_met_and_rested_on_the_others():
    organiser, met, rested = Organiser(9), Counter(), []
    for _ in range(2):
        evening = organiser.evening()
        for table in organiser.seat(evening, range(1, 10)):
            met.update(combinations(sorted(table.members), 2))
        rested += resting_in(organiser.club, organiser.club.evenings[evening], 1)
    assert len(set(rested)) == 2
    assert list(met.values()).count(2) == 3  # the fewest there can be


def test_late_comers_are_seated_without_touching_any_table():
    organiser = Organiser()
    evening = organiser.evening()
    first = organiser.seat(evening, range(1, 10))
    assert organiser.seat_again(evening, 1, range(1, 11)) == first
    again = organiser.seat_again(evening, 1, range(1, 13))
    assert (again[:2], again[2].number, sizes(again)) == (first, 3, [4, 4, 4])


def test_a_leaver_breaks_up_only_what_has_not_been_played():
    organiser = Organiser(12)
    evening = organiser.evening(ranking={})
    organiser.seat(evening, range(1, 13), rounds=2)
    played, left, untouched = organiser.club.tables_of(evening, 1)
    organiser.enter(played.id, C28)
    staying = set(range(1, 13)) - {played.members[0], left.members[0]}
    first, three, third = organiser.seat_again(evening, 1, staying, threes=True)
    assert (first, set(three.members), third) == (played, set(left.members[1:]), untouched)
    later = organiser.club.tables_of(evening, 2)
    assert {each for table in later for each in table.members} == staying


def test_hands_that_come_for_a_table_that_was_broken_up_are_shown_to_the_organiser():
    organiser = Organiser(5)
    evening = organiser.evening()
    (offline,) = organiser.seat(evening, range(1, 5))
    organiser.seat_again(evening, 1, range(2, 6))
    organiser.enter(offline.id, C28)

    def strays():
        return [(each["sheet"], each["known"]) for each in club_view(club, None, True)["strays"]]

    club = organiser.club
    assert (organiser.standings(), strays()) == ([], [(offline.id, False)])
    organiser.do("leave_out", sheet=offline.id, hands=1)
    assert strays() == [(offline.id, True)]
    organiser.enter(offline.id, DEAD)
    assert strays() == [(offline.id, False)]
    organiser.add_sheet(organiser.pads[offline.id], offline.members, offline.id, evening=evening)
    assert (len(organiser.standings()), strays()) == (4, [])


def test_a_table_with_hands_is_not_undone_or_removed_or_seated_over():
    organiser = Organiser()
    organiser.played([1, 2, 3, 4], (3, -1, -1, -1))
    assert {
        refusal(organiser.undo),
        refusal(organiser.do, "remove_round", evening=1, round=1),
        refusal(organiser.do, "remove_evening", evening=1),
        refusal(organiser.by_hand, 1, [1, 2, 3, 5], round=1),
    } == {"table_has_hands"}


def test_a_person_has_one_seat():
    organiser = Organiser()
    evening = organiser.evening()
    assert refusal(organiser.by_hand, evening, [1, 2, 3], [3, 4, 5]) == "person_seated_twice"
    assert refusal(organiser.by_hand, evening, [1, 2]) == "three_or_four_at_a_table"
    one, _ = organiser.by_hand(evening, [1, 2, 3], [4, 5, 6])
    assert refusal(organiser.do, "match", sheet=one.id, members=[1, 2, 4]) == "person_seated_twice"
    assert refusal(organiser.add_sheet, pad_of(C28), [1, 2, 3, 1]) == "person_seated_twice"


def test_pairing_by_standing_asks_first_if_a_table_is_not_in():
    organiser = Organiser(8)
    evening = organiser.evening(ranking={"by": "total"})
    one, other = organiser.by_hand(evening, [1, 2, 3, 4], [5, 6, 7, 8])
    organiser.enter(one.id, {"net": [40, -10, -40, 10]})
    assert refusal(organiser.seat, evening, range(1, 9), by_standing=True) == "tables_not_in"
    organiser.enter(other.id, {"net": [-30, 30, 20, -20]})
    top, _ = organiser.seat(evening, range(1, 9), by_standing=True)
    assert set(top.members) == {1, 4, 6, 7}


@pytest.mark.parametrize("kind", [{}, {"ranking": {}}], ids=["evening", "tournament"])
def test_meetings_on_other_evenings_do_not_keep_the_leaders_apart(kind):
    organiser = Organiser(8)
    for _ in range(3):
        organiser.by_hand(organiser.evening(), [1, 4, 6, 7], [2, 3, 5, 8])
    evening = organiser.evening(**kind)
    one, other = organiser.by_hand(evening, [1, 2, 3, 4], [5, 6, 7, 8])
    organiser.enter(one.id, {"net": [40, -10, -40, 10]})
    organiser.enter(other.id, {"net": [-30, 30, 20, -20]})
    top, _ = organiser.seat(evening, range(1, 9), by_standing=True)
    assert set(top.members) == {1, 4, 6, 7}


def test_a_planned_tournament_is_fair_in_itself_whatever_the_season_has_had():
    organiser = Organiser()
    for _ in range(3):
        organiser.by_hand(organiser.evening(), [1, 2, 3, 4], resting=[13])
    evening = organiser.evening(ranking={})
    organiser.seat(evening, range(1, 14), rounds=13)
    club = organiser.club
    assert sorted(club.evenings[evening].resting) == [(each,) for each in range(1, 14)]
    easts = Counter(table.members[0] for table in club.tables_of(evening))
    assert easts == dict.fromkeys(range(1, 14), 3)


def test_the_limit_on_sheets_is_stated_and_nobody_is_seated_past_it():
    organiser = Organiser(4)
    evening = organiser.evening()
    organiser.by_hand(evening, [1, 2, 3, 4])
    for number in range(1, MOST_SHEETS):
        organiser.club.put(added(Table(str(number), evening, 0, number, (1, 2, 3, 4))))
    with pytest.raises(spurv.Error, match=r"at most 10,?000 sheets"):
        organiser.by_hand(evening, [1, 2, 3, 4])
    assert refusal(organiser.add_sheet, pad_of(C28), [1, 2, 3, 4]) == "too_many_club_sheets"


def test_the_clock_tells_what_is_left_and_begins_anew_in_each_round():
    organiser = Organiser(4)
    evening = organiser.evening(minutes=60, ranking={})
    assert refusal(organiser.do, "clock", evening=evening, press="start") == "no_clock_to_press"
    organiser.seat(evening, range(1, 5), rounds=2)

    def shown(now, press=None):
        if press:
            organiser.do("clock", evening=evening, press=press, at=now)
        return tuple(evening_view(organiser.club, evening, False, now)["clock"].values())

    assert [shown(0), shown(10, "start"), shown(20, "start"), shown(70, "pause")] == [
        (3600, False),
        (3600, True),
        (3590, True),
        (3540, False),
    ]
    assert [shown(500, "extend"), shown(600, "start"), shown(9000)] == [
        (3600, False),
        (3600, True),
        (0, True),
    ]
    organiser.do("go_to_round", evening=evening, round=2)
    assert shown(700) == (3600, False)
    organiser.undo()
    assert [shown(700), shown(800, "reset")] == [(3500, True), (3600, False)]


def test_a_sheet_is_added_once_and_only_under_the_clubs_rules():
    organiser = Organiser()
    sheet = organiser.add_sheet(pad_of(C28), [1, {"name": "Noora", "guest": True}, 3, None])
    assert organiser.standings() == [(1, "Cleo", 168), (2, "Aino", -88), (None, "Noora", -4)]
    assert refusal(organiser.add_sheet, pad_of(C28), [1, 2, 3, 4], sheet) == "sheet_added_already"
    assert refusal(organiser.add_sheet, pad_of(C28), [1, 2, 3, 4]) == "sheet_seems_added"
    organiser.add_sheet(pad_of(C28), [1, 2, 3, 4], sure=True)

    club, load = organiser.club, spurv.Rules.load
    check_rules(club, load("classical", players=3, hands=4))
    assert refusal(check_rules, club, load("national")) == "other_rulebook"
    assert refusal(check_rules, club, load("classical", limit=None)) == "other_house_rules"


@pytest.mark.parametrize("rules", ["classical", "national", "german", "british"])
def test_a_game_becomes_a_sheet_with_the_same_payments_and_the_winners_tiles(rules):
    game, bot = spurv.Game(spurv.Rules.load(rules, hands=2), seed=3), spurv.bots.load("casual")
    record = spurv.Record(game.rules, ["Ann", "Ann", "Ben", "Cleo"])
    while not game.over:
        game.deal()
        while game.to_act:
            game.act(game.to_act[0], bot(game.view(game.to_act[0])))
        record.add(game)
    pad = Pad(sheet_of_game(record))
    assert [hand.net for hand in pad.hands] == [result.net for result in record.results]
    assert pad.names == ("Ann", "Ann (2)", "Ben", "Cleo")
    won = [share for share in result_of(pad).shares if share.wins]
    assert won and all(share.best_hand.tiles for share in won)
