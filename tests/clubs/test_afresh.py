"""After any series of changes, the standings equal those worked out afresh from the sheets."""

from collections import Counter, defaultdict
from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

from spurv import Error
from spurv.clubs.club import Club
from spurv.clubs.results import result_of
from spurv.clubs.standings import season_standings
from spurv.sheets.tally import tally
from tests.clubs.organising import Organiser
from tests.sheets.pads import DEAD, add, do, undo, won

POINTS = {4: (4, 2, 1, 0), 3: (4, Fraction(3, 2), 0)}


class Notebook:
    """What a secretary would write down. An undo turns back to the page before."""

    def __init__(self):
        self.tables = {}
        """Each sheet's evening and members."""
        self.closed = {}
        """The pad as it was then."""
        self.merged, self.season_of, self.penalties = {}, {}, []

    def person(self, member):
        return self.person(self.merged[member]) if member in self.merged else member

    def sums(self, season, pads):
        sums = defaultdict(Counter)
        for sheet, (evening, members) in self.tables.items():
            if self.season_of[evening] == season:
                written, seating = self.closed.get(sheet) or frozen(pads[sheet])
                self._add_up(tally(written), [self.person(members[at]) for at in seating], sums)
        for evening, member, total, points in self.penalties:
            if self.season_of[evening] == season:
                sums[self.person(member)].subtract(total=total, points=points)
        return sums

    def _add_up(self, hands, people, sums):
        games = defaultdict(Counter)
        for hand in hands:
            for seat, (person, net) in enumerate(zip(people, hand.net, strict=True)):
                sums[person].update(total=net, hands=1, wins=int(hand.row.winner == seat))
                games[hand.before.game][person] += net
        for game in games.values():
            best_first = sorted(game.values(), reverse=True)
            for person, total in game.items():
                places = zip(best_first, POINTS[len(game)], strict=True)
                shared = [points for each, points in places if each == total]
                sums[person].update(games=1, points=Fraction(sum(shared)) / len(shared))


def frozen(pad):
    return pad.sheet, pad.seating


class Season:
    def __init__(self, seed):
        self.chance, self.organiser = Random(seed), Organiser(8, hands=3)
        self.club, self.book, self.pages = self.organiser.club, Notebook(), []

    def member(self):
        return self.chance.randint(1, 8)

    def evening(self):
        return self.chance.choice(list(self.book.season_of))

    def sheet(self):
        return self.chance.choice(list(self.book.tables))

    def hand(self, pad):
        scores = [self.chance.choice([0, 0, 20]) for _ in pad.names]
        return self.chance.choice([DEAD, *(won(at, *scores) for at in range(len(scores)))])

    # On a sheet. It may be one that no longer counts.

    def enter(self, pad):
        add(pad, self.hand(pad))

    def correct(self, pad):
        hand = self.chance.choice(pad.ids)
        do(pad, "correct", hand=hand, were=pad._saved[hand].to_json(), now=self.hand(pad))

    def remove(self, pad):
        do(pad, "remove", hand=self.chance.choice(pad.ids), were={})

    def reseat(self, pad):
        seating = self.chance.sample(pad.seating, len(pad.seating))
        do(pad, "reseat", old_seating=pad.seating, seating=seating)

    def take_back(self, pad):
        undo(pad)

    # In the club. Each is written in the notebook only once the club has taken it.

    def open_evening(self):
        self.book.season_of[self.organiser.evening()] = self.club.season().id

    def start_season(self):
        self.organiser.do("start_season")

    def move_evening(self):
        evening, season = self.evening(), self.chance.choice(list(self.club.seasons))
        self.organiser.do("edit_evening", evening=evening, season=season)
        self.book.season_of[evening] = season

    def seat(self):
        members, evening = (
            self.chance.sample(range(1, 9), self.chance.choice([3, 4])),
            self.evening(),
        )
        (table,) = self.organiser.by_hand(evening, members)
        self.book.tables[table.id] = evening, list(map(self.book.person, members))

    def match(self):
        evening, members = self.book.tables[sheet := self.sheet()]
        members = [self.member(), *members[1:]]
        self.organiser.do("match", sheet=sheet, members=members)
        self.book.tables[sheet] = evening, members

    def merge(self):
        member, into = self.member(), self.member()
        self.organiser.do("merge", member=member, into=into)
        self.book.merged[member] = self.book.person(into)

    def separate(self):
        member = self.chance.choice(list(self.book.merged))
        self.organiser.do("separate", member=member)
        del self.book.merged[member]

    def close(self):
        self.organiser.close(sheet := self.sheet())
        self.book.closed[sheet] = frozen(self.organiser.pads[sheet])

    def reopen(self):
        self.organiser.do("reopen", sheet=(sheet := self.chance.choice(list(self.book.closed))))
        del self.book.closed[sheet]

    def leave_out(self):
        self.organiser.do("leave_out", sheet=(sheet := self.sheet()), hands=0)
        del self.book.tables[sheet]

    def penalise(self):
        penalty = {"evening": self.evening(), "member": self.member(), "total": 7, "points": 1}
        self.organiser.do("penalise", **penalty, reason="Late")
        self.book.penalties.append(tuple(penalty.values()))

    def step(self):
        """The name of what was done."""
        on_sheets = [self.enter] * 6 + [self.correct, self.remove, self.reseat, self.take_back]
        in_club = [self.seat, self.merge] * 3 + [self.open_evening, self.start_season, self.match]
        in_club += [self.separate, self.close, self.reopen, self.leave_out, self.penalise]
        deed = self.chance.choice([*on_sheets * 2, *in_club, self.move_evening, *[None] * 4])
        if deed is None:
            page = self.pages[-1]
            self.organiser.undo()
            self.book, self.pages = page, self.pages[:-1]
            return "undo"
        if deed in on_sheets:
            sheet = self.chance.choice(list(self.organiser.pads))
            deed(self.organiser.pads[sheet])
            self.organiser.report(sheet)
        else:
            page = deepcopy(self.book, {id(each): each for each in self.book.closed.values()})
            deed()
            self.pages.append(page)
        return deed.__name__


def shown(club, season):
    return {
        each.member.id: (
            *(each.place, each.measures["total"], each.measures["points"]),
            *(each.tally.games, each.tally.hands, each.tally.wins),
        )
        for each in season_standings(club, season)
    }


def expected(sums):
    return {
        person: (
            1 + sum(other["total"] > own["total"] for other in sums.values()),
            *(own["total"], float(own["points"]), own["games"], own["hands"], own["wins"]),
        )
        for person, own in sums.items()
    }


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.slow)])
def test_the_standings_are_those_of_the_sheets(seeds):
    done = Counter()
    for seed in seeds:
        run = Season(seed)
        for _ in range(300):
            try:
                done[run.step()] += 1
            except (Error, IndexError):  # it was refused, or there was nothing to choose from
                continue
            season = run.chance.choice(list(run.club.seasons))
            assert shown(run.club, season) == expected(run.book.sums(season, run.organiser.pads))

        restarted = Club(run.organiser.start)
        for change in run.organiser.stored:
            restarted.apply(change)
        for sheet, pad in run.organiser.pads.items():
            restarted.take_result(sheet, result_of(pad))
        for season in run.club.seasons:
            assert shown(restarted, season) == expected(run.book.sums(season, run.organiser.pads))
    assert len(done) == 17, done
