"""What follows from a sheet's rows: winds, scores, payments, totals and games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spurv.errors import Error
from spurv.game.deals import Deal, first_deal
from spurv.scoring.payment import Payment, debts, false_call_debts, fewest_payments, net_of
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
    """A player, `outcome` or `giver`."""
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
            return Deal(deal.rules, deal.number, deal.passes, totals)
        return deal.after(self.row.outcome and self.row.outcome.player, self.net)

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
    if row.outcome is not None and winner is None:
        owed = (
            [] if row.offender is None else false_call_debts(row.offender, deal.dealer, deal.rules)
        )
        return Reckoning(row, before, tuple(scores), tuple(owed), (), ())

    faults = [Fault("outcome", Error("no_outcome"))] if winner is None else []
    for player, entry in enumerate(row.entries):
        won = entry.win is not None if winner is None else player == winner
        try:
            scores[player] = _score(entry, won, player, deal, names[player])
        except Error as error:
            faults.append(Fault(player, error))
    if winner is not None:
        faults += [Fault("giver", error) for error in _giver_faults(row, winner, deal)]
    owed = []
    if winner is not None and not faults:
        owed = debts([each or 0 for each in scores], winner, row.giver, deal.dealer, deal.rules)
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
    return score(entry.hand, WIND_LETTERS[seat], WIND_LETTERS[deal.round], win, rules).total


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
    elif win and not win.self_drawn and row.giver is None and deal.rules.discard_paid_by == "giver":
        yield Error("giver_missing")


def _warnings(row: Row, deal: Deal, names: Sequence[str]) -> Iterator[Error]:
    holders: dict[Tile, Counter[str]] = {}
    for player, (name, entry) in enumerate(zip(names, row.entries, strict=True)):
        if entry.win and _possible_at(deal.seat_of(player), entry.win) != entry.win:
            yield Error("harmony_lost", name=name)
        if entry.score and deal.rules.limit and entry.score > deal.rules.limit:
            yield Error("over_the_limit", name=name, score=entry.score, limit=deal.rules.limit)
        for tile in _tiles(entry.hand, entry.win) if entry.hand is not None else ():
            holders.setdefault(tile, Counter())[name] += 1
    for tile, held in holders.items():
        in_a_set = 1 if tile.kind >= FIRST_BONUS else 4
        if held.total() > in_a_set:
            yield Error(
                "too_many_copies", tile=tile, count=held.total(), names=tuple(held), most=in_a_set
            )


def _tiles(hand: Hand, win: Win | None) -> list[Tile]:
    tiles = [*hand.concealed, *hand.bonus, *(tile for meld in hand.melds for tile in meld.tiles)]
    return [*tiles, win.tile] if win and hand.size == HAND_SIZE else tiles
