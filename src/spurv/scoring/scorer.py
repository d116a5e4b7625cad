"""Scores a hand, won or lost."""

from __future__ import annotations

from spurv.errors import Error
from spurv.mypyc_support import Given
from spurv.rules.books import book_named
from spurv.rules.rules import Rules, RulesLike, rules_or_default
from spurv.scoring.lines import NO_SCORE, Line, Score
from spurv.scoring.patterns import is_ordinary
from spurv.scoring.reading import Finish, Reading, loser_reading, winner_readings
from spurv.scoring.tariff import Priced, Tariff, tariff_of
from spurv.scoring.win import Win, check_circumstances
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE, Hand, read_hand
from spurv.tiles.kinds import has
from spurv.tiles.meld import with_melds
from spurv.tiles.tile import tiles_in
from spurv.tiles.winds import read_seat, read_wind


def score(
    hand: Given[Hand | str],
    seat: Given[str] = "E",
    round: Given[str] = "E",
    win: Given[Win | None] = None,
    rules: RulesLike = None,
) -> Score:
    """A hand's score: a winner's with `win`, else a loser's.

    The hand is a `Hand` or its notation, `seat` and `round` are winds, and `win` is a `Win`.
    A winner's hand may hold its winning tile or not. A loser's may be only the tiles that score.
    """
    book = rules_or_default(rules)
    held = hand_under(hand, book)
    seat_wind, round_wind = read_seat(seat, book.players), read_wind(round)
    if held._bonus and not book.bonus_tiles:
        raise Error("no_bonus_tiles", tile=held.bonus[0])
    if win is None:
        if held.size > HAND_SIZE:
            code = "loser_of_14" if held.size == HAND_SIZE + 1 else "long_hand"
            raise Error(code, hand=str(held), count=held.size)
        return score_loser(held, seat_wind, round_wind, book)

    if not isinstance(win, Win):
        raise Error("bad_win")
    waiting = without_winning_tile(held, win)
    check_circumstances(win, waiting, seat_wind, book)
    best = score_winner(waiting, win, seat_wind, round_wind, book)
    if best is None:
        raise _no_win(waiting, win, book)
    return best


def hand_under(hand: object, rules: Rules) -> Hand:
    """As `Hand.parse`, with pictures and names of flowers numbered as the rulebook does."""
    if isinstance(hand, str):
        return read_hand(hand, book_named(rules.name).flowers)
    return Hand.parse(hand)


def score_loser(hand: Hand, seat: int, round: int, rules: Rules) -> Score:
    if not rules.losers_score:
        return NO_SCORE
    reading = loser_reading(hand)
    lines = _common_lines(reading, hand._bonus, seat, round, tariff_of(rules))
    return Score(tuple(lines), reading.groups, rules.limit)


def score_winner(hand: Hand, win: Win, seat: int, round: int, rules: Rules) -> Score | None:
    """The best reading of 13 tiles and the winning one, or None if they do not win."""
    tariff = tariff_of(rules)
    best: Score | None = None
    best_rank = -1
    for reading, finish in winner_readings(hand, win, seat, round, rules):
        lines = _common_lines(reading, hand._bonus, seat, round, tariff)
        ordinary = is_ordinary(reading, finish)
        for holds, line in tariff.ordinary_winner if ordinary else tariff.winner:
            if holds(reading, finish):
                lines.append(line)
        scored = Score(tuple(lines), reading.groups, rules.limit)
        rank = 2 * scored.total
        limit_hands = tariff.ordinary_limit_hands if ordinary else tariff.limit_hands
        flat = _first_to_hold(limit_hands, reading, finish)
        # With no limit, a limit hand is only a floor under the points.
        if flat is not None and (rules.limit is not None or flat.points >= scored.total):
            scored = Score((flat,), reading.groups, rules.limit)
            rank = 2 * scored.total + 1  # a named hand explains the same total better
        if (
            best is None
            or rank > best_rank
            or (rank == best_rank and scored.uncapped > best.uncapped)
        ):
            best, best_rank = scored, rank
    return best


def without_winning_tile(hand: Hand, win: Win) -> Hand:
    size, tile = hand.size, win.tile
    if size == HAND_SIZE:
        return hand
    if size != HAND_SIZE + 1:
        raise Error("winner_size", hand=str(hand), count=size)
    if not has(hand._counts.ones, tile.kind):
        raise Error("winning_tile_not_held", tile=tile, hand=str(hand))
    return Hand(hand._counts.minus(tile.kind), hand._melds, hand._bonus)


def _common_lines(
    reading: Reading, bonus: int, seat: int, round: int, tariff: Tariff
) -> list[Line]:
    lines: list[Line] = []
    for group in reading.groups:
        for line in tariff.of_group(group, seat, round):
            lines.append(line)
    if bonus:
        lines.extend(tariff.of_bonus(bonus, seat))
    for holds, line in tariff.everyone:
        if holds(reading):
            lines.append(line)
    return lines


def _first_to_hold(priced: Priced, reading: Reading, finish: Finish) -> Line | None:
    for holds, line in priced:
        if holds(reading, finish):
            return line
    return None


def _no_win(hand: Hand, win: Win, rules: Rules) -> Error:
    if has(with_melds(hand._counts, hand._melds).fours, win.tile.kind):
        return Error("fifth_copy_wins", tile=win.tile, hand=str(hand))
    waits = tiles_in(wait_mask(hand._counts, hand._melds, rules))
    return Error("wrong_wait" if waits else "not_ready", tile=win.tile, hand=str(hand), waits=waits)
