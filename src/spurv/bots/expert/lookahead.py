"""What a waiting hand can become with its next tile. Only the likely moves are tried."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.expert.flow import Flow
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.prospects import Prospects
from spurv.game.seat import Seat
from spurv.scoring.lines import Score
from spurv.scoring.scorer import score_winner
from spurv.scoring.win import Win
from spurv.shapes.distance import distance_to
from spurv.shapes.forms import Form
from spurv.shapes.nearest import NEVER
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS, Hand
from spurv.tiles.kinds import NO_TILE, has, suit_near
from spurv.tiles.meld import CHOW, INDEXES, KONG, PUNG, Meld, meld_of, with_kong_added, without_meld
from spurv.tiles.tile import TILES

_NO_FORMS: Final[list[Form]] = []


@final
class Sequel:
    """The hand that a move leaves. After a kong nothing is thrown, and a draw follows at once."""

    __slots__ = ("flow", "prospects", "thrown")

    def __init__(self, prospects: Prospects, flow: Flow, thrown: int) -> None:
        self.prospects: Final = prospects
        self.flow: Final = flow
        self.thrown: Final = thrown


@final
class Lookahead:
    """For the hands that one turn can leave. The `spare` kinds are the best to throw first."""

    def __init__(self, judge: Judge, spare: list[int]) -> None:
        self._judge: Final = judge
        self._shapes: Final = shapes_of(judge.prices.rules)
        self._spare: Final = spare
        self._known: Final[dict[tuple[int, int, int, int, int], Prospects]] = {}
        self._flows: Final[dict[int, Flow]] = {}

    def win(self, found: Prospects, kind: int, source: str) -> Score | None:
        if found.lacking > 1 or not has(found.useful, kind):
            return None
        prices, win = self._judge.prices, Win(TILES[kind], source)
        return score_winner(found.hand, win, prices.seat, prices.round, prices.rules)

    def after_draw(self, found: Prospects, kind: int, safe: int = NO_TILE) -> list[Sequel]:
        """The first throws the new tile. A `safe` kind is tried too, whatever it breaks."""
        hand = found.hand
        counts, melds = hand._counts.plus(kind), hand._melds
        sequels = [Sequel(found, self._judge.flow, kind)]
        throws = self._throws(counts, melds, kind, found.lacking)
        if safe != NO_TILE and safe != kind and safe not in throws and has(counts.ones, safe):
            throws.append(safe)
        for thrown in throws:
            sequels.append(self._sequel(counts.minus(thrown), melds, hand._bonus, kind, thrown))
        if has(counts.fours, kind) and len(melds) < MOST_MELDS:
            kong = meld_of(KONG, kind, True)
            left = without_meld(counts, kong)
            sequels.append(self._sequel(left, (*melds, kong), hand._bonus, kind, NO_TILE))
        elif meld_of(PUNG, kind, False) in melds:
            added = with_kong_added(melds, meld_of(KONG, kind, False))
            sequels.append(self._sequel(hand._counts, added, hand._bonus, kind, NO_TILE))
        return sequels

    def after_claim(self, found: Prospects, kind: int, may_chow: bool) -> list[Sequel]:
        hand, seat = found.hand, Seat()
        seat.counts, seat.melds = hand._counts, hand._melds
        sequels = []
        for claim in seat.claims(kind, may_chow, self._judge.prices.rules):
            meld = meld_of(claim.type, claim._kind, False)
            left, melds = without_meld(hand._counts.plus(kind), meld), (*hand._melds, meld)
            if claim.type == KONG:
                sequels.append(self._sequel(left, melds, hand._bonus, kind, NO_TILE))
            elif claim.type != CHOW or self._lacking(left, melds, found.lacking) <= found.lacking:
                for thrown in self._throws(left, melds, NO_TILE, found.lacking):
                    sequels.append(
                        self._sequel(left.minus(thrown), melds, hand._bonus, kind, thrown)
                    )
        return sequels

    def _lacking(self, counts: Counts, melds: tuple[Meld, ...], most: int) -> int:
        """Special hands are left to the order of the spare kinds."""
        return distance_to(self._shapes, counts, melds, most, _NO_FORMS)

    def _throws(self, counts: Counts, melds: tuple[Meld, ...], new: int, before: int) -> list[int]:
        """The best that is no neighbour of the new tile, and a few that keep the hand nearest."""
        nearest = max(1, self._lacking(counts, melds, NEVER - 1))
        wanted = 3 if nearest == 1 else 2 if nearest < before else 1
        company = 0 if new == NO_TILE else 1 << new | suit_near(new, 1) | suit_near(new, 2)
        throws: list[int] = []
        any_will_do = True
        for kind in self._spare:
            if kind == new or not has(counts.ones, kind):
                continue
            keeps = wanted > 0 and self._lacking(counts.minus(kind), melds, nearest) <= nearest
            if keeps or (any_will_do and not has(company, kind)):
                throws.append(kind)
            wanted -= 1 if keeps else 0
            any_will_do = any_will_do and has(company, kind)
            if not wanted and not any_will_do:
                break
        return throws

    def _sequel(
        self, counts: Counts, melds: tuple[Meld, ...], bonus: int, new: int, thrown: int
    ) -> Sequel:
        flow = self._flows.get(new)
        if flow is None:
            flow = self._flows[new] = self._judge.flow.after_taking(new)
        laid = 0
        for meld in melds:
            laid = INDEXES * laid + meld._index
        key = counts.m, counts.p, counts.s, counts.z, 64 * laid + new
        found = self._known.get(key)
        if found is None:
            found = self._judge.planner.prospects(Hand(counts, melds, bonus), flow, False, False)
            self._known[key] = found
        return Sequel(found, flow, thrown)
