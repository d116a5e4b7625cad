"""What follows from a sheet's rows: winds, scores, payments, totals and games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spurv.analysis.questions import Situation, assumptions
from spurv.errors import Error
from spurv.game.deals import Deal, first_deal
from spurv.rules.rules import NOTIONAL_LIMIT
from spurv.scoring.payment import (
    ANY_CLAIM,
    Payment,
    check_liable,
    debts,
    false_call_debts,
    fewest_payments,
    net_of,
)
from spurv.scoring.scorer import score
from spurv.scoring.win import Win
from spurv.sheets.rows import LONG, PlayerScore, Row
from spurv.sheets.sheet import Sheet
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import FIRST_BONUS
from spurv.tiles.tile import Tile
from spurv.tiles.winds import EAST, WIND_LETTERS


class Fault(NamedTuple):
    """Why a hand cannot be settled."""

    part: int | str
    """A player, `outcome`, `giver` or `pays_for_all`."""
    error: Error


@dataclass(frozen=True, slots=True)
class Position:
    """Where a sheet stands before a hand."""

    number: int
    """From 1, through all the games."""
    game: int
    deal: Deal
    totals: tuple[int, ...]
    """Of all the games."""


@dataclass(frozen=True, slots=True)
class Reckoning:
    """One row, worked out. Nobody pays while it has faults."""

    row: Row
    before: Position
    scores: tuple[int | None, ...]
    debts: tuple[Payment, ...]
    faults: tuple[Fault, ...]
    warnings: tuple[Error, ...]
    """What looks wrong, but does not stop the payment."""

    @property
    def net(self) -> tuple[int, ...]:
        return net_of(self.debts, len(self.scores))

    @property
    def next_deal(self) -> Deal:
        """In the same game, which may be over."""
        deal = self.before.deal
        if self.row.net is not None and self.row.outcome is None:
            totals = tuple(map(sum, zip(deal.totals, self.net, strict=True)))
            return Deal(deal.rules, deal.number, deal.passes, totals, deal.east_wins)
        if offenders := self.row.offenders:
            return deal.after(
                deal.dealer if deal.dealer in offenders else offenders[0], self.net, True
            )
        return deal.after(self.row.winner, self.net)

    @property
    def after(self) -> Position:
        """A hand after the end of a game starts a new one, from the first East again."""
        number, game, deal = self.before.number + 1, self.before.game, self.next_deal
        totals = tuple(map(sum, zip(self.before.totals, self.net, strict=True)))
        if deal.over:
            return Position(number, game + 1, first_deal(deal.rules), totals)
        return Position(number, game, deal, totals)


class Game(NamedTuple):
    hands: int
    totals: tuple[int, ...]
    over: bool


def tally(sheet: Sheet) -> list[Reckoning]:
    hands: list[Reckoning] = []
    for row in sheet.rows:
        hands.append(reckon(row, position_after(hands, sheet), sheet.names))
    return hands


def position_after(hands: Sequence[Reckoning], sheet: Sheet) -> Position:
    if hands:
        return hands[-1].after
    return Position(1, 1, first_deal(sheet.rules), (0,) * len(sheet.names))


def games_of(hands: Sequence[Reckoning]) -> list[Game]:
    last_hands = {hand.before.game: hand for hand in hands}
    deals = [hand.next_deal for hand in last_hands.values()]
    return [Game(deal.number - 1, deal.totals, deal.over) for deal in deals]


def reckon(row: Row, before: Position, names: Sequence[str]) -> Reckoning:
    deal, winner = before.deal, row.winner
    scores: list[int | None] = [None] * len(names)
    if row.net is not None:
        return Reckoning(row, before, tuple(scores), fewest_payments(row.net), (), ())
    fines = [each.debt(deal.rules) for each in row.misnamed]
    if row.outcome is not None and winner is None:
        callers = row.offenders
        owed = false_call_debts(callers[0], deal.dealer, deal.rules, callers[1:]) if callers else []
        return Reckoning(row, before, tuple(scores), (*owed, *fines), (), ())

    faults = [Fault("outcome", Error("no_outcome"))] if winner is None else []
    for player, entry in enumerate(row.entries):
        won = entry.win is not None if winner is None else player == winner
        try:
            scores[player] = _score(entry, won, player, deal, names[player])
        except Error as error:
            if error.code != "no_score_yet" or won or row.pays_for_all is None:
                faults.append(Fault(player, error))
    if winner is not None:
        faults += [Fault("giver", error) for error in _giver_faults(row, winner, deal)]
        faults += [Fault("pays_for_all", error) for error in _liable_faults(row, winner, deal)]
        if deal.ends_run(winner) and (counted := scores[winner]) is not None:
            scores[winner] = max(counted, deal.rules.limit or NOTIONAL_LIMIT)  # G4
    owed = []
    if winner is not None and not faults:
        worth = [each or 0 for each in scores]
        owed = debts(worth, winner, row.giver, deal.dealer, deal.rules, row.pays_for_all) + fines
    warnings = tuple(_warnings(row, deal, names))
    return Reckoning(row, before, tuple(scores), tuple(owed), tuple(faults), warnings)


def _score(entry: PlayerScore, won: bool, player: int, deal: Deal, name: str) -> int | None:
    rules = deal.rules
    if won and entry.size:
        raise Error("wrong_size_wins", name=name)
    if not won and entry.win:
        raise Error("loser_with_win", name=name)
    if entry.size == LONG:
        return 0  # C33
    if not won and not rules.losers_score:
        return None
    if entry.hand is None:
        if entry.score is None:
            raise Error("no_score_yet", name=name)
        return entry.score if rules.limit is None else min(entry.score, rules.limit)
    if won and not entry.win:
        raise Error("winner_without_win", name=name)
    seat = deal.seat_of(player)
    win = entry.win and _possible_at(seat, entry.win)
    winds = WIND_LETTERS[seat], WIND_LETTERS[deal.round]
    claimed, called = entry.claimed_kongs or "", entry.dealt_ready
    return score(entry.hand, *winds, win, rules, claimed_kongs=claimed, dealt_ready=called).total


def _possible_at(seat: int, win: Win) -> Win:
    """A correction can move a harmony to a seat that cannot have it."""
    if win.heavenly if seat != EAST else win.earthly:
        return Win(win.tile, win.source, win.last, win.dealt_ready)
    return win


def _giver_faults(row: Row, winner: int, deal: Deal) -> Iterator[Error]:
    win = row.entries[winner].win
    if row.giver == winner:
        yield Error("giver_is_winner")
    elif win and win.self_drawn and row.giver is not None:
        yield Error("giver_of_drawn_tile")
    elif win and not win.self_drawn and row.giver is None and deal.rules.discard_paid_by != "all":
        yield Error("giver_missing")


def _liable_faults(row: Row, winner: int, deal: Deal) -> Iterator[Error]:
    if row.pays_for_all is None:
        return
    try:
        check_liable(row.pays_for_all, winner, row.giver, deal.rules)
    except Error as error:
        yield error
        return
    win = row.entries[winner].win
    if deal.rules.pays_for_all != ANY_CLAIM and (row.drawn if win is None else win.self_drawn):
        yield Error("only_giver_pays_for_all")


def _assumes_added_kongs(entry: PlayerScore, player: int, deal: Deal) -> bool:
    """Whether the score depends on how a kong was made, and nobody has said (G9)."""
    hand, win, rules = entry.hand, entry.win, deal.rules
    if not rules.claimed_kong_concealed or hand is None or entry.claimed_kongs is not None:
        return False
    given = Situation(WIND_LETTERS[deal.seat_of(player)], WIND_LETTERS[deal.round])
    if win is not None:
        given = given._replace(source=win.source, last=win.last, twofold=win.twofold)
    return bool(assumptions(hand, win and win.tile, given, rules, ["claimed_kongs"]))


def _warnings(row: Row, deal: Deal, names: Sequence[str]) -> Iterator[Error]:
    holders: dict[Tile, Counter[str]] = {}
    for player, (name, entry) in enumerate(zip(names, row.entries, strict=True)):
        if entry.win and _possible_at(deal.seat_of(player), entry.win) != entry.win:
            yield Error("harmony_lost", name=name)
        if _assumes_added_kongs(entry, player, deal):
            yield Error("kongs_taken_as_added", name=name)
        if player == row.winner and deal.ends_run(player):
            yield Error("east_run_ends", name=name, count=deal.east_wins + 1)
        if entry.score and deal.rules.limit and entry.score > deal.rules.limit:
            yield Error("over_the_limit", name=name, score=entry.score, limit=deal.rules.limit)
        yield from _typed_score_doubts(entry, player == row.winner, deal, name)
        for tile in _tiles(entry.hand, entry.win) if entry.hand is not None else ():
            holders.setdefault(tile, Counter())[name] += 1
    for tile, held in holders.items():
        in_a_set = 1 if tile.kind >= FIRST_BONUS else 4
        if held.total() > in_a_set:
            yield Error(
                "too_many_copies", tile=tile, count=held.total(), names=tuple(held), most=in_a_set
            )


def _typed_score_doubts(entry: PlayerScore, won: bool, deal: Deal, name: str) -> Iterator[Error]:
    """A typed score counts as it stands, even one that no tiles could give under these rules."""
    rules, typed = deal.rules, entry.score
    counts = entry.hand is None and entry.size != LONG and (won or rules.losers_score)
    if typed is None or not counts or (rules.limit is not None and typed >= rules.limit):
        return
    if rules.rounding != "exact" and typed % 10:
        yield Error("score_not_rounded", name=name, score=typed)
    if won and typed < rules.minimum_points:
        yield Error("score_under_minimum", name=name, score=typed, least=rules.minimum_points)


def _tiles(hand: Hand, win: Win | None) -> list[Tile]:
    tiles = [*hand.concealed, *hand.bonus, *(tile for meld in hand.melds for tile in meld.tiles)]
    return [*tiles, win.tile] if win and hand.size == HAND_SIZE else tiles
