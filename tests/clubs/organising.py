"""Runs a club as the server does: check, store as JSON, apply, and pass on the sheets' results."""

import json

import pytest

from spurv import Error, Rules
from spurv.clubs import planning
from spurv.clubs.actions.sheets import closing
from spurv.clubs.club import Club, club_start
from spurv.clubs.links import ROLES, Links
from spurv.clubs.results import result_of
from spurv.clubs.standings import season_standings
from spurv.present.clubs.copies import blank_sheets
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet
from spurv.tokens import new_id, new_token
from tests.sheets.pads import add

NAMES = "Aino Bjørn Cleo Dag Eeva Finn Gro Heikki Ilse Jussi Kari Liv Matti".split()  # noqa: SIM905
DATE = "2031-01-31"


class Organiser:
    def __init__(self, members=13, **options):
        links = Links.of({role: new_token() for role in ROLES})
        self.start = club_start("Sparrows", Rules.load("classical", **options), links)
        self.club, self.pads, self.stored = Club(self.start), {}, []
        self.do("add_members", names=NAMES[:members])

    def do(self, action=None, **change):
        change = json.loads(json.dumps({"action": action, **change}))
        self.club.check(change)
        if action == "seat":
            for id, start in blank_sheets(self.club, change).items():
                self.pads[id] = Pad(Sheet.from_json(json.loads(start)))
        self.club.apply(change)
        self.stored.append(change)

    def undo(self):
        self.do("undo", number=self.club.steps[-1].number)

    def evening(self, **fields):
        self.do("open_evening", **{"date": DATE, **fields})
        return max(self.club.evenings)

    def seat(self, evening, present, **asked):
        asked |= {"evening": evening, "present": list(present)}
        self.do(**planning.plan_next(self.club, asked, seed=1).change())
        return self.club.tables_of(evening, self.club.evenings[evening].rounds)

    def seat_again(self, evening, round, present, **asked):
        asked |= {"evening": evening, "round": round, "present": list(present)}
        self.do(**planning.plan_again(self.club, asked, seed=1).change())
        return self.club.tables_of(evening, round)

    def by_hand(self, evening, *tables, round=None, resting=()):
        round = round or self.club.evenings[evening].rounds + 1
        asked = {"evening": evening, "round": round, "tables": tables, "resting": resting}
        self.do(**planning.seating_by_hand(self.club, asked))
        return self.club.tables_of(evening, round)

    def played(self, members, *nets, evening=None):
        """The sheet of one table, in a round of its own."""
        (table,) = self.by_hand(evening or self.evening(), members)
        for net in nets:
            self.enter(table.id, {"net": list(net)})
        return table.id

    def enter(self, sheet, fields):
        add(self.pads[sheet], fields)
        self.report(sheet)

    def report(self, sheet):
        self.club.take_result(sheet, result_of(self.pads[sheet]))

    def close(self, *sheets):
        self.do(**closing(self.club, sheets))

    def add_sheet(self, pad, players, sheet=None, **more):
        sheet, result = sheet or new_id(), result_of(pad)
        offered = {"sheet": sheet, "source": "", "hands": result.hands, "totals": result.totals}
        self.do("add_sheet", **offered, players=players, **{"date": DATE, **more})
        self.pads[sheet] = pad
        self.report(sheet)
        return sheet

    def standings(self, measure="total", season=None):
        found = season_standings(self.club, self.club.season(season).id)
        return [(each.place, each.member.name, each.measures[measure]) for each in found]


def refusal(action, /, *arguments, **fields):
    with pytest.raises(Error) as caught:
        action(*arguments, **fields)
    assert str(caught.value)
    return caught.value.code
