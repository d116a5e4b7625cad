import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from spurv.server.storage.upkeep import copies
from spurv.server.storage.upkeep.pruning import prune
from tests.clubs.organising import DATE
from tests.server.hosting import Server, eventually, run_sql
from tests.server.organisers import Organiser, refused
from tests.server.seats import Seat, new_table
from tests.server.test_sheets import Writer, bearer
from tests.sheets.pads import C28, DEAD, NAMES

AFTER_C28 = {"Aino": -88, "Bjørn": -4, "Cleo": 168, "Dag": -76}


def test_each_link_does_its_part_and_no_more(server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    assert [club.get("", role).json()["role"] for role in club.tokens] == list(club.tokens)
    assert refused(server.http.get(f"{club.path}/standings")) == (401, "wrong_club_link")
    for role in "score", "read":
        change = club.post("/changes", role, key="k", action="rename_club", name="Ours")
        assert refused(change) == refused(club.get("/links", role)) == (403, "only_organiser")
    assert table.made["token"] in club.get("/evenings/1", "score").text
    assert table.made["token"] not in club.get("/evenings/1", "read").text
    assert club.get("", f"{table.made['id']}.{table.made['token']}").json()["role"] == "read"
    assert not any(token in json.dumps(table.view()) for token in club.tokens.values())
    assert refused(club.get("/evenings/9")) == (404, "no_such_evening")


def test_nothing_that_a_reader_can_see_writes_on_a_sheet(server):
    club, thief = Organiser(server), Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    table.add(C28)
    sheet, views = table.made["id"], ["", "/standings", "/records", "/members/3", "/evenings/1"]
    seen = [club.get(view, "read") for view in views]
    seen += [club.get("/file", "read", part="results"), server.http.get(table.path)]
    seen += [server.http.get(path) for path in (f"/sheets/{sheet}", f"/clubs/{club.made['id']}")]
    assert not [each for each in seen if re.search("[0-9a-f]{40}", each.raise_for_status().text)]
    reader = Writer(server, {"id": sheet, "token": club.tokens["read"]})
    assert reader.send("add", now=C28).status_code == 401

    # Another club that adds the sheet gets a copy, and its token is good for that alone.
    players = dict(zip(table.view()["names"], range(1, 5), strict=True))
    thief.do("add_sheet", link=f"/sheets/{sheet}", date=DATE, players=players)
    (copy,) = thief.get("/evenings/1").json()["added"]
    assert copy["sheet"] != sheet
    assert thief.writer(copy | {"sheet": sheet}).send("add", now=C28).status_code == 401


def replace_link(club, role, key, token=None):
    headers = bearer(token or club.tokens["organise"])
    return club.server.http.post(
        f"{club.path}/links", json={"role": role, "key": key}, headers=headers
    )


def test_a_replaced_scoring_link_keeps_no_way_to_the_club_or_its_sheets(server):
    club = Organiser(server)
    (old,) = club.seated([1, 2, 3, 4])
    assert refused(replace_link(club, "score", "k" * 16, club.tokens["score"]))[0] == 403
    tokens = replace_link(club, "score", "k" * 16).json()["tokens"]
    assert [role for role in tokens if tokens[role] != club.tokens[role]] == ["score"]
    assert refused(club.get("", "score")) == (401, "wrong_club_link")
    assert refused(club.get("", f"{old.made['id']}.{old.made['token']}"))[0] == 401
    assert refused(old.send("add", now=C28)) == (401, "table_link_replaced")
    club.writer(club.tables(1)[0]).add(C28)
    assert club.totals() == AFTER_C28


def test_a_replaced_reading_link_opens_nothing_and_leaves_the_tables_alone(server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    new = replace_link(club, "read", "k" * 16).json()["tokens"]["read"]
    for view in "", "/standings", "/records", "/members/1", "/evenings/1", "/file":
        assert refused(club.get(view, "read")) == (401, "wrong_club_link")
        assert club.get(view, new).is_success
    assert table.send("add", now=C28).is_success


def test_an_organiser_who_lost_the_answer_with_the_new_link_gets_it_again(server):
    club, key = Organiser(server), secrets.token_hex()
    first, again = (replace_link(club, "organise", key).json() for _ in range(2))
    assert first == again and refused(club.get()) == (401, "wrong_club_link")
    assert refused(replace_link(club, "organise", secrets.token_hex())) == (401, "wrong_club_link")
    assert Organiser(server, first).get("/links").json() == first
    assert first["tokens"]["read"] == club.tokens["read"]


def test_a_repeated_request_acts_once(server):
    new = {"json": {"name": "Twice"}, "headers": bearer(secrets.token_hex())}
    assert (
        server.http.post("/api/clubs", **new).json() == server.http.post("/api/clubs", **new).json()
    )
    club = Organiser(server)
    seat = {"key": "same", "evening": club.evening(), "present": list(range(1, 14))}
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(lambda _: club.do("seat", **seat), range(3)))
    assert answers == [club.do("seat", **seat)] * 3
    assert len(club.get("/evenings/1").json()["rounds"]) == 1
    assert refused(club.send("seat", **seat, threes=True)) == (409, "key_used")


def test_of_two_organisers_who_seat_at_once_one_is_told(server):
    club = Organiser(server)
    seat = {"evening": club.evening(), "present": [1, 2, 3, 4], "seen": club.get().json()["number"]}
    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(lambda _: club.send("seat", **seat), range(2)))
    _, second = sorted(answers, key=lambda answer: answer.status_code)
    assert refused(second) == (409, "other_organiser_first")
    assert len(club.get("/evenings/1").json()["rounds"]) == 1


def test_hands_that_come_after_the_closing_are_kept_and_both_sides_are_told(server):
    club = Organiser(server)
    (table,) = club.seated([1, 2, 3, 4])
    assert table.add(C28)["club"]["name"] == "Sparrows"
    club.do("close", sheets=[table.made["id"]])
    view = table.add(C28)
    assert len(view["hands"]) == 2 and view["club"]["table"]["changed_since_closing"]
    assert club.totals() == AFTER_C28 and club.get().json()["changed_since_closing"]
    club.do("close", sheets=[table.made["id"]])
    assert club.totals()["Cleo"] == view["totals"][2]


def test_a_sheet_joins_by_the_link_that_writes_and_is_copied_by_the_one_that_reads(server):
    owner, copier, sheet = Organiser(server), Organiser(server), Writer(server)
    sheet.send("rename", old_names=NAMES, names=["aino", "Matti K", "Three", "Four"])
    sheet.add(C28)
    offer = owner.post("/matches", link=sheet.made["link"]).json()
    assert [(each["member"], each["alike"]) for each in offer["players"]][:2] == [
        (1, []),
        (None, [13]),
    ]
    adding = {"date": DATE, "players": {"aino": 1, "Matti K": 2, "Three": 3, "Four": 4}}
    unmatched = owner.send("add_sheet", link=sheet.made["link"], date=DATE, players={"aino": 1})
    assert refused(unmatched) == (422, "names_unmatched")
    copier.do("add_sheet", link=sheet.made["read_link"], **adding)
    assert "club" not in sheet.view()
    owner.do("add_sheet", link=sheet.made["link"], **adding)
    assert owner.totals() == copier.totals() == AFTER_C28

    sheet.send("remove", hand="1", were={})
    assert (owner.totals(), copier.totals()) == ({}, AFTER_C28)
    for club in owner, copier:
        again = club.send("add_sheet", link=sheet.made["link"], **adding)
        assert refused(again) == (409, "sheet_added_already")
    national = Writer(server, rules="national").made["link"]
    assert refused(owner.post("/matches", link=national)) == (422, "other_rulebook")
    assert refused(owner.post("/matches", link="a letter")) == (422, "not_a_sheets_link")


@pytest.mark.slow
def test_an_imported_file_counts_once_and_keeps_its_own_rules(server):
    def imported(**new):
        sheet = Writer(server, **new)
        sheet.add(C28 if not new else DEAD)
        file = server.http.get(f"{sheet.path}/file").content
        return server.http.post("/api/sheets/import", content=file).json()["link"]

    club = Organiser(server)
    adding = {"date": DATE, "players": dict(zip(NAMES, range(1, 5), strict=True))}
    club.do("add_sheet", link=imported(), **adding)
    assert refused(club.send("add_sheet", link=imported(), **adding)) == (409, "sheet_seems_added")
    other = club.send("add_sheet", link=imported(options={"limit": 1000}), **adding)
    assert refused(other) == (422, "other_house_rules")
    assert club.totals() == AFTER_C28


@pytest.mark.slow
def test_an_online_game_is_added_once_it_is_over_and_a_large_plan_is_made_elsewhere(server):
    club, table = Organiser(server), new_table(server, options={"hands": 1})
    seat = Seat(server, table, "Aino")
    assert refused(club.post("/matches", link=table["link"])) == (409, "game_not_over")
    totals = seat.play()["totals"]
    offer = club.post("/matches", link=table["link"]).json()
    players = {each["name"]: each["member"] for each in offer["players"]}
    club.do("add_sheet", link=table["link"], date=DATE, players=players)
    assert club.totals() == {"Aino": totals[seat.player]}

    club.do("seat", evening=club.evening(ranking={}), present=list(range(1, 14)), rounds=13)
    rests = [round["resting"][0]["member"] for round in club.get("/evenings/2").json()["rounds"]]
    assert sorted(rests) == list(range(1, 14))


@pytest.mark.slow
def test_a_correction_reaches_the_other_process_and_its_watchers(database):
    with Server(database) as one, Server(database) as other:
        club = Organiser(one)
        (table,) = club.seated([1, 2, 3, 4])
        there = Organiser(other, club.made)
        with other.socket(f"{club.path}/live") as live:
            before = json.loads(live.recv(60))
            saved = table.add(C28)["hands"][0]["fields"]
            assert json.loads(live.recv(60))["tick"] > before["tick"]
        assert there.totals() == AFTER_C28
        table.send("correct", hand="1", were=saved, now=DEAD).raise_for_status()
        assert there.totals() == club.totals() == dict.fromkeys(AFTER_C28, 0)
        replace_link(club, "score", "k" * 16).raise_for_status()
        assert Writer(other, table.made).send("add", now=C28).status_code == 401


@pytest.mark.slow
def test_a_club_outlives_a_kill_pruning_and_a_backup(database, tmp_path):
    with Server(database) as server:
        club = Organiser(server)
        closed, still_open = club.seated([1, 2, 3, 4], [5, 6, 7, 8])
        closed.add(C28)
        club.do("close", sheets=[closed.made["id"]])
        for table in closed, still_open:
            table.add(C28)
        Writer(server)
        totals = club.totals()
        eventually(lambda: not run_sql(database, "SELECT 1 FROM club_sheets WHERE result IS NULL"))
        server.kill()
        run_sql(database, "UPDATE club_sheets SET result = NULL")  # they are only a cache
        server.start()
        assert club.totals() == totals
    assert prune(database, 0, unfinished=True, sheets=True, dry_run=False) == (0, 1, 0)
    other = f"sqlite:///{tmp_path}/other.db"
    assert copies.back_up(database, tmp_path / "b.gz") == copies.restore(tmp_path / "b.gz", other)
    with Server(other) as server:
        club = Organiser(server, club.made)
        assert club.totals() == totals
        Writer(server, still_open.made).add(C28)
        assert club.totals() != totals


@pytest.mark.slow
def test_a_club_goes_on_after_a_move_to_postgresql(sqlite, postgres):
    with Server(sqlite) as server:
        club = Organiser(server)
        played, waiting = club.seated([1, 2, 3, 4], [5, 6, 7, 8])
        played.add(C28)
    assert copies.move(sqlite, postgres) == (0, 2, 1)
    with Server(postgres) as server:
        club = Organiser(server, club.made)
        assert club.totals() == AFTER_C28
        Writer(server, waiting.made).add(C28)
        assert club.totals()["Gro"] == 168
