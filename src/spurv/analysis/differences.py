"""The one thing that most sets a better move apart from another.

The gap in expected points is shared out among four causes: the chance to win, what a win gains,
the danger of the tile thrown, and what is lost when another wins later. The largest cause is told
by a fact that the player can count at the table, or else by the coach's own estimate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from math import ceil

from spurv.analysis.outcomes import noise
from spurv.analysis.reasons import (
    Reason,
    awaited_scores,
    comes_more_readily,
    could_double,
    main_plan,
    new_sets,
    plan_named,
    signs,
)
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.option import Option
from spurv.bots.expert.prices import RARE, Worth
from spurv.bots.expert.prospects import Prospects
from spurv.game.actions import DISCARD
from spurv.game.view import View, own_counts
from spurv.tiles.hand import concealed_counts
from spurv.tiles.kinds import has, kinds_in, suit_near
from spurv.tiles.meld import KONG, PUNG
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES

TIE = 0.06
"""The share of the coach's noise within which two moves are as good, however they differ."""
_WEIGHTY = 1 / 3
"""The share of the gap that a cause must make up to be named."""


def difference(best: Option, other: Option, judge: Judge, view: View) -> Reason:
    """A code under `[difference]` in `text/en/coach.toml`."""
    if other is best:
        return Reason("only_move", {"move": str(best.action)})
    points, other_points = round(best.expected, 1), round(other.expected, 1)
    gap, doubt = round(points - other_points, 1), noise(view, points)
    found: Reason | None
    if gap <= TIE * doubt:
        found = None
    elif best.prospects is None:
        found = _said("wins_now", net=round(points), other_net=round(other_points))
    elif other.prospects is None:
        found = _said("plays_on", net=round(points), other_net=round(other_points))
    else:
        ours, theirs = _Move(best, best.prospects, judge), _Move(other, other.prospects, judge)
        found = next(_Pair(ours, theirs, judge, view).differences(), None)
    if found is None or _shows_no_gap(found):
        found = _said("as_good") if gap <= doubt else _said("worth_more", count=max(1, round(gap)))
    return Reason(
        found.code, {"move": str(best.action), "other": str(other.action), **found.values}
    )


def _said(code: str, **values: object) -> Reason:
    return Reason(code, values)


def _shows_no_gap(said: Reason) -> bool:
    return "net" in said.values and said.values["net"] == said.values["other_net"]


class _Move:
    """A move that plays on. Its nets assume that nobody wins on the tile thrown."""

    def __init__(self, option: Option, left: Prospects, judge: Judge) -> None:
        self.option, self.left, self._judge = option, left, judge
        self.chance, self.safe = option.win_chance, 1 - option.risk
        self.short = left.lacking - 1
        self.live = judge.flow.live(left.useful)
        takings = sum(option.takings)
        self.as_winner = takings / self.chance if self.chance else 0.0
        if_safe = (option.expected - option.giving) / self.safe
        self.otherwise = (if_safe - takings) / (1 - self.chance)

    @cached_property
    def best_score(self) -> int:
        scores = awaited_scores(self.left, self._judge) if self.short == 0 else []
        return max((score.total for score in scores), default=0)

    def share_of(self, plan: int) -> float:
        return self.option.takings[plan] / (sum(self.option.takings) or 1)


_Telling = Callable[[], Iterator[Reason]]


class _Pair:
    def __init__(self, ours: _Move, theirs: _Move, judge: Judge, view: View) -> None:
        self.ours, self.theirs, self.judge, self.view = ours, theirs, judge, view

    def differences(self) -> Iterator[Reason]:
        """Those that speak for our move, the most telling first."""
        ours, theirs = self.ours, self.theirs
        gap = ours.option.expected - theirs.option.expected
        safe, chance = (ours.safe + theirs.safe) / 2, (ours.chance + theirs.chance) / 2
        stake = (ours.as_winner + theirs.as_winner - ours.otherwise - theirs.otherwise) / 2
        by_chance = safe * (ours.chance - theirs.chance) * stake
        by_gain = safe * chance * (ours.as_winner - theirs.as_winner)
        by_loss = safe * (1 - chance) * (ours.otherwise - theirs.otherwise)
        causes: list[tuple[float, _Telling, _Telling]] = [
            (by_chance, self._shape, self._chance),
            (by_gain, self._worth, self._gain),
            (by_loss, self._defence, self._loss),
            (gap - by_chance - by_gain - by_loss, self._danger, self._danger),
        ]
        causes.sort(key=lambda cause: -cause[0])
        weighty = [cause for cause in causes if cause[0] >= _WEIGHTY * max(gap, causes[0][0])]
        for _, facts, _ in weighty:
            yield from facts()
        for _, _, estimates in weighty:
            yield from estimates()

    def _shape(self) -> Iterator[Reason]:
        ours, theirs = self.ours, self.theirs
        waits, counts = spell(kinds_in(ours.left.useful)), (ours.live, theirs.live)
        if theirs.short == 0 and theirs.live == 0 < ours.live and theirs.left.useful:
            yield _said("dead_wait", tiles=spell(kinds_in(theirs.left.useful)))
        elif ours.short == 0 < theirs.short and ours.live:
            yield _said("ready", tiles=waits)
        elif 0 < ours.short < theirs.short:
            yield _said("nearer", count=ours.short, other_count=theirs.short)
        elif ours.short == theirs.short and ours.live > theirs.live:
            code = ("more_waits", "more_to_ready", "more_useful")[min(2, ours.short)]
            values = {"tiles": waits} if ours.short == 0 else {}
            yield _said(code, count=counts[0], other_count=counts[1], **values)
        elif ours.option.action.type == KONG != theirs.option.action.type:
            yield _said("extra_draw")
        yield from self._lone_tiles()
        if ours.short < 2 and comes_more_readily(ours.left, theirs.left, self.judge):
            yield _said("comes_readily")

    def _lone_tiles(self) -> Iterator[Reason]:
        """Of two tiles that go with nothing in the hand, one may find company sooner."""
        moves, held = (self.ours.option, self.theirs.option), own_counts(self.view)
        if any(move.action.type != DISCARD for move in moves):
            return
        company = []
        for kind in (move.thrown for move in moves):
            around = suit_near(kind, 1) | suit_near(kind, 2)
            if held.count(kind) > 1 or held.ones & around & ~(1 << kind):
                return
            company.append(self.judge.flow.live(around | 1 << kind))
        if company[0] < company[1]:
            thrown, kept = (str(TILES[move.thrown]) for move in moves)
            yield _said(
                "more_company", tile=kept, count=company[1], thrown=thrown, other_count=company[0]
            )

    def _chance(self) -> Iterator[Reason]:
        ours, theirs = (round(100 * move.chance * move.safe) for move in (self.ours, self.theirs))
        if ours > theirs + 1:
            yield _said("wins_more_often", percent=ours, other_percent=theirs)

    def _worth(self) -> Iterator[Reason]:
        ours, theirs = self.ours, self.theirs
        if ours.best_score > theirs.best_score > 0:
            yield _said("richer_wait", score=ours.best_score, other_score=theirs.best_score)
        yield from self._doubling_set()
        plan = main_plan(ours.option, ours.left, self.judge)
        if plan != RARE and self._throws_a_double(theirs) and not self._throws_a_double(ours):
            yield _said("keeps_double", tile=str(TILES[theirs.option.thrown]))
        if plan is not None and ours.share_of(plan) > theirs.share_of(plan) + 0.15:
            percent, other_percent = (round(100 * m.share_of(plan)) for m in (ours, theirs))
            named = plan_named(plan, ours.left, self.judge)
            yield _said("plan", **named, percent=percent, other_percent=other_percent)
        if (points := self._laid(ours).points) > self._laid(theirs).points:
            yield _said("set_scores", count=points)
        yield from self._as_loser()

    def _laid(self, move: _Move) -> Worth:
        return self.judge.prices.laid(new_sets(move.left, self.view), 0)

    def _doubling_set(self) -> Iterator[Reason]:
        action, threes = self.ours.option.action, own_counts(self.view).threes
        is_new = action.type == PUNG and not has(threes, action.tiles[0].kind)
        if is_new and self._laid(self.ours).doubles > self._laid(self.theirs).doubles:
            yield _said("set_doubles")

    def _throws_a_double(self, move: _Move) -> bool:
        kind, kept = move.option.thrown, concealed_counts(move.left.hand)
        return (
            kind >= 0
            and kept.count(kind) < 3
            and could_double(kind, kept.count(kind) + 1, self.judge)
        )

    def _gain(self) -> Iterator[Reason]:
        ours, theirs = round(self.ours.as_winner), round(self.theirs.as_winner)
        if ours > 1.05 * theirs and min(self.ours.chance, self.theirs.chance) >= 0.005:
            yield _said("gains_more", net=ours, other_net=theirs)

    def _as_loser(self) -> Iterator[Reason]:
        ours, theirs = self.ours.left.as_loser, self.theirs.left.as_loser
        if ours > theirs and self.view.rules.losers_score:
            yield _said("keeps_score", score=ours, other_score=theirs)

    def _defence(self) -> Iterator[Reason]:
        yield from self._doubling_set()
        yield from self._as_loser()
        ours, theirs = (round(100 * m.option.doubling_risk) for m in (self.ours, self.theirs))
        if theirs >= max(3, 2 * ours):
            yield _said("feeds_less", percent=ours, other_percent=theirs)

    def _loss(self) -> Iterator[Reason]:
        ours, theirs = round(-self.ours.otherwise), round(-self.theirs.otherwise)
        if 0 < ours < 0.95 * theirs:
            yield _said("loses_less", net=ours, other_net=theirs)

    def _danger(self) -> Iterator[Reason]:
        ours, theirs = self.ours.option, self.theirs.option
        percent, other_percent = ceil(100 * ours.risk), round(100 * theirs.risk)
        if theirs.feared is None or percent >= other_percent:
            return
        seat = self.view.seats[theirs.feared.player]
        sign = next(signs(theirs.feared, seat, theirs.thrown), None)
        values = {"percent": percent, "other_percent": other_percent}
        yield _said("safer", **values) if sign is None else _said("safer_as", sign=sign, **values)
