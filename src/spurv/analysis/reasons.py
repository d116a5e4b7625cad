"""Why a move is good or bad: the figures behind its value that set it apart from the others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from spurv.bots.expert.judge import Judge
from spurv.bots.expert.option import Option, rank_with_place
from spurv.bots.expert.prices import MIXED, PLANS, RARE, SUITS, plan_of
from spurv.bots.expert.prospects import Prospects
from spurv.bots.expert.rivals import Rival
from spurv.game.actions import DISCARD, WIN
from spurv.game.view import View, own_counts
from spurv.scoring import win
from spurv.scoring.lines import Score
from spurv.scoring.scorer import score_winner
from spurv.scoring.win import Win
from spurv.tiles.hand import bonus_mask, concealed_counts
from spurv.tiles.kinds import has, kinds_in, lowest
from spurv.tiles.meld import CHOW, KONG, PUNG, Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES

_NOTABLE_RISK = 0.02
_NOTABLE_FEEDING = 0.1
_NOTABLE_FLOW = 1.15


class Reason(NamedTuple):
    """A code of `text/en/coach.toml`. Tiles, seats and patterns are given by their short names."""

    code: str
    values: Mapping[str, Any]

    def to_json(self) -> dict[str, Any]:
        values = {k: v.to_json() if isinstance(v, Reason) else v for k, v in self.values.items()}
        return {"code": self.code, **values}


def _reason(code: str, **values: object) -> Reason:
    return Reason(code, values)


def reasons_for(
    option: Option, options: Sequence[Option], judge: Judge, view: View
) -> tuple[Reason, ...]:
    """`options` are all of the view's, the best first."""
    left = option.prospects
    for_place = option is not options[0] and option is min(options, key=rank_with_place)
    place = [_reason("for_the_place")] if for_place else []
    if left is None:
        return (*place, _reason("wins", score=judge.winning_score(), net=round(option.expected)))
    reasons = [
        *_of_the_set(option, left, judge, view),
        *_of_the_shape(option, left, options, judge),
        *_of_the_worth(option, left, options, judge),
        *_of_the_danger(option, options, judge, view),
        *_of_the_feeding(option),
    ]
    if any(other.action is WIN for other in options):
        reasons.insert(0, _reason("declines_win", score=judge.winning_score()))
    if option.win_chance >= 0.005:
        percent = percent_of(option.win_chance * (1 - option.risk))
        net = round(sum(option.takings) / option.win_chance)
        reasons.append(_reason("outlook", percent=percent, net=net))
    return (*place, *reasons)


def _of_the_set(option: Option, left: Prospects, judge: Judge, view: View) -> Iterator[Reason]:
    """What a claim or a kong lays on the table."""
    type, prices = option.action.type, judge.prices
    if type in (PUNG, KONG):
        tile, bonus = option.action.tiles[0], bonus_mask(left.hand)
        before, after = prices.laid(view.hand.melds, bonus), prices.laid(left.hand.melds, bonus)
        held_already = has(own_counts(view).threes, tile.kind)
        if after.doubles > before.doubles and not held_already:
            yield _reason("set_doubles", tile=str(tile), count=after.doubles - before.doubles)
        if points := prices.laid(new_sets(left, view), 0).points:
            yield _reason("set_scores", count=points)
    if type in (CHOW, PUNG):
        yield _reason("then_discard", tile=str(TILES[option.thrown]))


def new_sets(left: Prospects, view: View) -> tuple[Meld, ...]:
    return tuple(meld for meld in left.hand.melds if meld not in view.hand.melds)


def _of_the_shape(
    option: Option, left: Prospects, options: Sequence[Option], judge: Judge
) -> Iterator[Reason]:
    live, tiles = judge.flow.live(left.useful), spell(kinds_in(left.useful))
    nearest = min(other.prospects.lacking for other in options if other.prospects is not None)
    if not any(option.chances):
        yield _reason("cannot_win")
        return
    if left.lacking > nearest and option.action.type == DISCARD:
        yield _reason("gives_up_ready" if nearest == 1 else "steps_back")
    if left.lacking == 1 and left.useful:
        yield _reason("ready" if live else "dead_wait", count=live, tiles=tiles)
    elif left.lacking == 2:
        yield _reason("makes_ready", count=live, tiles=tiles)
    elif left.lacking > 2:
        yield _reason("brings_nearer", count=live, short=left.lacking - 1, tiles=tiles)
    if option is options[0] and len(options) > 1:
        other = options[1].prospects
        if other is not None and comes_more_readily(left, other, judge):
            yield _reason("comes_readily")


def comes_more_readily(best: Prospects, other: Prospects, judge: Judge) -> bool:
    """Where the count of tiles does not speak for the best move, how readily they come may."""
    flow, givers = judge.flow, len(judge.rivals) if best.lacking == 1 else 1
    no_more = flow.live(best.useful) <= flow.live(other.useful)
    ours, theirs = flow.coming(best.useful, givers), flow.coming(other.useful, givers)
    return other.lacking == best.lacking and no_more and ours > _NOTABLE_FLOW * theirs


def _of_the_worth(
    option: Option, left: Prospects, options: Sequence[Option], judge: Judge
) -> Iterator[Reason]:
    plan, awaited = main_plan(option, left, judge), richest_rare_wait(left, judge)
    if plan is not None and not (plan == RARE and awaited):
        score = round(judge.prices.capped(left.scores[plan]))
        yield _reason("aims_for", **plan_named(plan, left, judge), score=score)
    if awaited:
        yield _reason("waits_for_special", special=awaited[1], score=awaited[0])
    if option.action.type != DISCARD:
        return
    if plan != RARE:  # a rare hand may have no use for a pung, or for a double
        yield from _of_doubling_honours(option, left, options, judge)
    kept = [each.prospects for each in options if each.action.type == DISCARD]
    most = max(each.as_loser for each in kept if each is not None)
    if left.as_loser < most:
        yield _reason("loses_score", score=left.as_loser, before=most)


def _of_doubling_honours(
    option: Option, left: Prospects, options: Sequence[Option], judge: Judge
) -> Iterator[Reason]:
    """Those that the other best move would keep, or would throw."""
    kind, counts = option.thrown, concealed_counts(left.hand)
    other = next((each for each in options if each is not option), option)
    if could_double(kind, counts.count(kind) + 1, judge):
        yield _reason("gives_up_double", tile=str(TILES[kind]))
    elif other.action.type == DISCARD and could_double(
        other.thrown, counts.count(other.thrown), judge
    ):
        yield _reason("keeps_double", tile=str(TILES[other.thrown]))


def richest_rare_wait(left: Prospects, judge: Judge) -> tuple[int, str] | None:
    """The score and the name of the best rare hand that a discard would complete."""
    scores = awaited_scores(left, judge) if left.lacking == 1 else []
    named = [(score.total, judge.prices.rare.named_in(score)) for score in scores]
    return max([(total, name) for total, name in named if name is not None], default=None)


def main_plan(option: Option, left: Prospects, judge: Judge) -> int | None:
    """A rich plan that brings most of the takings. A ready hand must be waiting for it."""
    prices, takings = judge.prices, option.takings
    if option.win_chance < 0.02:
        return None
    plan = max(range(MIXED + 1, len(PLANS)), key=takings.__getitem__)
    richer = plan == RARE or prices.score_of(plan, prices.laid((), 0), 1) > 1.2 * prices.unit
    awaited = left.lacking > 1 or plan in [plan_of(s, prices) for s in awaited_scores(left, judge)]
    return plan if richer and awaited and takings[plan] > sum(takings) / 2 else None


def plan_named(plan: int, left: Prospects, judge: Judge) -> dict[str, object]:
    """The values of a reason that name it."""
    if plan == RARE:
        awaited = richest_rare_wait(left, judge)
        return {"patterns": (awaited[1] if awaited else left.rare_pattern,), "rare": True}
    return {"patterns": PLANS[plan]}


def awaited_scores(ready: Prospects, judge: Judge) -> list[Score]:
    """Of a win on a discard, for each wait that has a tile left."""
    prices = judge.prices
    wins = [Win(TILES[kind], win.DISCARD) for kind in kinds_in(ready.useful) if judge.unseen[kind]]
    scores = [score_winner(ready.hand, w, prices.seat, prices.round, prices.rules) for w in wins]
    return [score for score in scores if score is not None]


def could_double(kind: int, held: int, judge: Judge) -> bool:
    return judge.prices.pung[kind].doubles > 0 and held + judge.unseen[kind] >= 3


def _of_the_danger(
    option: Option, options: Sequence[Option], judge: Judge, view: View
) -> Iterator[Reason]:
    riskiest = max(options, key=lambda each: each.risk)
    if option.thrown < 0 or riskiest.risk < _NOTABLE_RISK or riskiest.feared is None:
        return
    tile = str(TILES[option.thrown])
    if option.risk >= _NOTABLE_RISK and option.feared is not None:
        rival = option.feared
        seat = view.seats[rival.player]
        yield _reason("risky", tile=tile, percent=percent_of(option.risk))
        yield from signs(rival, seat, option.thrown)
        if rival.doubles:
            yield _reason("shows_doubles", seat=seat, count=rival.doubles)
        if view.rules.east_doubles and rival.player == view.dealer:
            yield _reason("east_doubles")
    elif option.risk < riskiest.risk / 3:
        rival = riskiest.feared
        seat = view.seats[rival.player]
        if has(rival.let_go_lately, option.thrown):
            yield _reason("let_go", tile=tile, seat=seat)
        else:
            yield _reason("safe", tile=tile, percent=max(1, ceil(100 * option.risk)))
        yield from signs(rival, seat, riskiest.thrown)


def _of_the_feeding(option: Option) -> Iterator[Reason]:
    if option.doubling_risk >= _NOTABLE_FEEDING:
        tile, percent = str(TILES[option.thrown]), percent_of(option.doubling_risk)
        yield _reason("feeds_double", tile=tile, percent=percent)


def signs(rival: Rival, seat: str, kind: int) -> Iterator[Reason]:
    """What shows that a rival may be waiting for this kind."""
    if rival.ready:
        yield _reason("rival_ready", seat=seat)
    in_suit = sum(has(rival.suit, meld.tiles[0].kind) for meld in rival.melds)
    if in_suit > 1 and not any(has(suit, kind) for suit in SUITS if suit != rival.suit):
        yield _reason("shows_suit", seat=seat, count=in_suit, suit=TILES[lowest(rival.suit)].suit)
    elif len(rival.melds) > 1 and not rival.ready:
        yield _reason("shows_sets", seat=seat, count=len(rival.melds))


def percent_of(chance: float) -> int:
    return min(99, max(1, round(100 * chance)))
