"""Scores and settles a hand that has ended."""

from __future__ import annotations

from typing import Final

from spurv.game import events
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.events import Event
from spurv.game.result import Result
from spurv.game.seat import DEALT, Seat
from spurv.rules.rules import Rules
from spurv.scoring.lines import NO_SCORE, Score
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


def false_call(deal: Deal, seats: list[Seat], offender: int) -> Result:
    net = net_of(false_call_debts(offender, deal.dealer, deal.rules), len(seats))
    return Result(None, None, offender, None, _hands(seats), (NO_SCORE,) * len(seats), net)


def claimed_win(window: Window, seat: Seat, wall_is_empty: bool) -> Win:
    earthly = window.first_discard and seat.dealt_ready and not wall_is_empty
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
) -> Result:
    """The winner's seat already holds the winning tile."""
    win, best = best_win(deal, seats[winner], deal.seat_of(winner), wins, claimed[winner])
    details = tuple(
        [
            best
            if player == winner
            else _loser_score(deal, seat, deal.seat_of(player), claimed[player])
            for player, seat in enumerate(seats)
        ]
    )
    owed = debts([score.total for score in details], winner, giver, deal.dealer, deal.rules)
    return Result(winner, giver, None, win, _hands(seats), details, net_of(owed, len(seats)))


def debts_behind(result: Result, east: int, rules: Rules) -> list[Payment] | None:
    """Each payment that the rules name. None if a record's hand was settled in another way."""
    owed: list[Payment] = []
    if result.winner is not None:
        owed = debts(result.scores, result.winner, result.giver, east, rules)
    elif result.offender is not None:
        owed = false_call_debts(result.offender, east, rules)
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
