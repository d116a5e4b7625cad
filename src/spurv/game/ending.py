"""Scores and settles a hand that has ended."""

from __future__ import annotations

from typing import Final

from spurv.game import events
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.events import Event
from spurv.game.result import Result
from spurv.game.seat import DEALT, Seat
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, cite
from spurv.scoring.lines import NO_SCORE, Line, Score
from spurv.scoring.payment import Payment, debts, false_call_debts, net_of
from spurv.scoring.scorer import score_loser, score_winner
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import WALL, Win
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import kinds_in
from spurv.tiles.meld import KONG
from spurv.tiles.tile import TILES

_STEPS: Final = (events.DRAW, events.LOOSE, events.CLAIM, events.KONG, events.DISCARD)


def dead_hand(seats: list[Seat]) -> Result:
    players = len(seats)
    return Result(None, None, None, None, _hands(seats), (NO_SCORE,) * players, (0,) * players)


def false_call(deal: Deal, seats: list[Seat], caller: int, others: list[int]) -> Result:
    """The `others` called falsely on the same tile, and count only where the penalty is shared."""
    callers = [caller] if deal.rules.false_call_points is None else [caller, *others]
    offender = deal.dealer if deal.dealer in callers else caller
    fellows = tuple(sorted([player for player in callers if player != offender]))
    net = net_of(false_call_debts(offender, deal.dealer, deal.rules, fellows), len(seats))
    unscored = (NO_SCORE,) * len(seats)
    return Result(None, None, offender, None, _hands(seats), unscored, net, None, fellows)


def claimed_win(
    window: Window, seat: Seat, wall_is_empty: bool, by_first_discard: bool = False
) -> Win:
    as_dealt = not (seat.discarded or seat.melds) if by_first_discard else seat.dealt_ready
    earthly = window.first_discard and as_dealt and not wall_is_empty
    return Win(TILES[window.kind], window.source, wall_is_empty, seat.dealt_ready, False, earthly)


def drawn_wins(seat: Seat, twofold: bool = False) -> list[Win]:
    """The wins to choose from: any of the dealer's dealt tiles may be the winning one."""
    if seat.source == DEALT:
        return [Win(TILES[kind], WALL, heavenly=True) for kind in kinds_in(seat.counts.ones)]
    return [Win(TILES[seat.drawn], seat.source, seat.last, seat.dealt_ready, False, False, twofold)]


def is_twofold(log: list[Event], player: int, rules: Rules) -> bool:
    """Whether a kong's loose tile has just made a second kong (G10), where the rules care."""
    if not tariff_of(rules).values("twofold_fortune"):
        return False
    own = [
        event
        for event in log
        if event.player == player
        and event.type in _STEPS
        and not (event.type == events.LOOSE and event.tile is not None and event.tile.suit == "f")
    ][-4:]
    return (
        [event.type for event in own[1:]] == [events.LOOSE, events.KONG, events.LOOSE]
        and own[0].meld is not None
        and own[1].tile is own[2].tile
    )


def claimed_kongs(told: list[Event], rules: Rules) -> list[int]:
    """By player, the kinds of the kongs claimed from a discard (G9), where the rules care."""
    kinds = [0] * rules.players
    if rules.claimed_kong_concealed:
        for event in told:
            if event.type == events.CLAIM and event.meld is not None and event.meld.type == KONG:
                kinds[event.player] |= event.meld._mask
    return kinds


def won_hand(
    deal: Deal,
    seats: list[Seat],
    winner: int,
    giver: int | None,
    wins: list[Win],
    claimed: list[int],
    liable: int | None = None,
) -> Result:
    """The winner's seat already holds the winning tile."""
    win, best = best_win(deal, seats[winner], deal.seat_of(winner), wins, claimed[winner])
    if deal.ends_run(winner):
        best = at_end_of_run(best, deal.rules)
    details = tuple(
        [
            best
            if player == winner
            else _loser_score(deal, seat, deal.seat_of(player), claimed[player])
            for player, seat in enumerate(seats)
        ]
    )
    totals = [score.total for score in details]
    net = net_of(debts(totals, winner, giver, deal.dealer, deal.rules, liable), len(seats))
    return Result(winner, giver, None, win, _hands(seats), details, net, liable)


def at_end_of_run(score: Score, rules: Rules) -> Score:
    """East's last win scores the limit (G4). With no limit, a higher score stands."""
    line = Line("east_run", (), rules.limit or NOTIONAL_LIMIT, 0, cite(rules, "most_east_wins"))
    return (
        score
        if score.total > line.points
        else Score((line,), score.groups, rules.limit, rules.rounding)
    )


def payment_rule(result: Result, rules: Rules) -> str:
    if result.offender is not None:
        return cite(rules, "false_call")
    return cite(rules, "payment" if result.pays_for_all is None else "pays_for_all")


def doubles_east(result: Result, rules: Rules) -> bool:
    """Whether each of East's payments is twice what another player's would be."""
    if result.offender is not None:
        return rules.east_doubles and rules.east_doubles_false_call
    return rules.east_doubles and result.pays_for_all is None


def debts_behind(result: Result, east: int, rules: Rules) -> list[Payment] | None:
    """Each payment that the rules name. None if a record's hand was settled in another way."""
    owed: list[Payment] = []
    if result.winner is not None:
        owed = debts(result.scores, result.winner, result.giver, east, rules, result.pays_for_all)
    elif result.offender is not None:
        owed = false_call_debts(result.offender, east, rules, result.fellow_offenders)
    return owed if net_of(owed, rules.players) == result.net else None


def best_win(
    deal: Deal, seat: Seat, wind: int, wins: list[Win], claimed: int = 0
) -> tuple[Win, Score]:
    return max(scored_wins(deal, seat, wind, wins, claimed), key=lambda each: each[1].total)


def scored_wins(
    deal: Deal, seat: Seat, wind: int, wins: list[Win], claimed: int
) -> list[tuple[Win, Score]]:
    """Those that the rules accept. The seat holds the winning tile."""
    scored = []
    for win in wins:
        waiting = Hand(seat.counts.minus(win.tile.kind), seat.melds, seat.bonus)
        score = score_winner(waiting, win, wind, deal.round, deal.rules, claimed)
        if score is not None:
            scored.append((win, score))
    return scored


def _loser_score(deal: Deal, seat: Seat, wind: int, claimed: int) -> Score:
    hand = seat.hand()
    in_mid_turn = 1 if seat.source else 0  # a tile drawn out of turn can end a hand there (C31)
    if hand.size > HAND_SIZE + in_mid_turn:
        return NO_SCORE  # C33
    return score_loser(hand, wind, deal.round, deal.rules, claimed, seat.dealt_ready)


def _hands(seats: list[Seat]) -> tuple[Hand, ...]:
    return tuple([seat.hand() for seat in seats])
