import pytest

from spurv.clubs.links import ROLES, Links
from spurv.clubs.matching import candidates
from spurv.clubs.names import are_alike
from spurv.tokens import new_token
from tests.clubs.organising import Organiser, refusal

MATTI = 13


@pytest.mark.parametrize("name", ["Matti", " matti ", "MATTI", "Ｍａｔｔｉ", "Mat\u200bti"])
def test_a_name_is_taken_however_it_is_typed(name):
    assert refusal(Organiser().do, "add_members", names=[name], sure=True) == "member_exists"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Matti", "Matti K"),
        ("Matti K.", "Matti Korhonen"),
        ("Korhonen, Matti", "Matti Korhonen"),
        ("M. Korhonen", "Matti Korhonen"),
        ("Päivi", "Paivi"),
        ("Bjørn", "Bjorn"),
        ("Matti", "Mati"),
        ("Matti", "Mtati"),
        ("Anne-Mari", "Annemari"),
        ("Matti", "Mаtti"),  # with a Cyrillic letter
    ],
)
def test_names_that_may_be_one_persons(one, other):
    assert are_alike(one, other) and are_alike(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Matti K", "Matti L"),
        ("Player 1", "Player 2"),
        ("Liv", "Siv"),
        ("Ann", "Anna"),
        ("🀄", "🀅"),
    ],
)
def test_names_that_are_not(one, other):
    assert not are_alike(one, other) and not are_alike(other, one)


def test_a_like_name_is_asked_about_and_nobody_is_added_until_the_answer():
    organiser = Organiser()
    assert refusal(organiser.do, "add_members", names=["Noora", "Matti K"]) == "member_alike"
    assert refusal(organiser.do, "add_members", names=["Noora", "noora"]) == "name_listed_twice"
    assert refusal(organiser.do, "edit_member", member=1, name="Matti K") == "member_alike"
    assert len(organiser.club.members) == 13
    organiser.do("add_members", names=["Noora", "Matti K"], sure=True)
    assert candidates(organiser.club, "matti k") == (15, [MATTI])


def test_merged_members_count_as_one_and_can_be_separated_long_after():
    organiser = Organiser()
    organiser.do("add_members", names=["Matti K"], sure=True)
    organiser.played([MATTI, 1, 2], (30, -10, -20))
    organiser.played([14, 1, 2], (8, -4, -4))
    apart = organiser.standings()
    organiser.do("merge", member=14, into=MATTI)
    assert organiser.standings() == [(1, "Matti", 38), (2, "Aino", -14), (3, "Bjørn", -24)]
    assert candidates(organiser.club, "Matti K").member == MATTI
    assert refusal(organiser.do, "merge", member=MATTI, into=14) == "merged_already"
    organiser.do("edit_member", member=MATTI, name="Matti K")
    assert refusal(organiser.do, "separate", member=14) == "member_exists"
    organiser.undo()
    organiser.do("separate", member=14)
    assert organiser.standings() == apart


def test_two_who_played_at_the_same_time_are_not_one_person():
    organiser = Organiser()
    organiser.by_hand(organiser.evening(), [1, 2, 3], [4, 5, 6], resting=[7])
    assert refusal(organiser.do, "merge", member=1, into=2) == "played_at_once"
    assert refusal(organiser.do, "merge", member=1, into=4) == "played_at_once"
    organiser.do("merge", member=7, into=1)
    assert refusal(organiser.seat, 1, [1, 2, 3, 7]) == "person_seated_twice"


def test_of_two_organisers_the_second_is_told_only_if_they_change_the_same_thing():
    organiser = Organiser()
    seen = organiser.club.number
    organiser.do("edit_member", member=1, name="Aino A", seen=seen)
    organiser.do("edit_member", member=2, retired=True, seen=seen)
    organiser.evening(seen=seen)
    organiser.do("penalise", evening=1, member=3, total=5, reason="late", seen=seen)
    for change in (
        {"action": "edit_member", "member": 1, "name": "Aino B"},
        {"action": "open_evening", "date": "2031-01-31"},
        {"action": "penalise", "evening": 1, "member": 3, "total": 5, "reason": "came late"},
    ):
        assert refusal(organiser.do, **change, seen=seen) == "other_organiser_first"
    assert refusal(organiser.do, "undo", number=seen + 1) == "club_undo_too_late"


def test_the_limit_on_members_is_stated():
    names = [f"Member {number}" for number in range(988)]
    assert refusal(Organiser().do, "add_members", names=names) == "too_many_members"


def test_only_the_organisers_token_opens_the_other_two():
    tokens = {role: new_token() for role in ROLES}
    links = Links.of(tokens)
    assert [links.role_of(token) for token in tokens.values()] == list(ROLES)
    assert links.tokens(tokens["organise"]) == tokens
    assert tokens["read"] not in links.tokens(tokens["score"]).values()
    assert not any(token in repr(links) for token in tokens.values())
    assert links.role_of(f"sheet.{links.table_token('sheet')}") == "read"
    assert links.role_of(f"other.{links.table_token('sheet')}") is None
