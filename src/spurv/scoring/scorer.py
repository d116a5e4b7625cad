"""Scores a hand, won or lost."""

from __future__ import annotations

from typing import Final

from spurv.errors import Error
from spurv.mypyc_support import Given
from spurv.rules.books import book_named
from spurv.rules.rules import CLASSICAL, Rules, RulesLike, chow_limit, rules_or_default
from spurv.scoring.flat_scores import flat_score, or_instead
from spurv.scoring.lines import NO_SCORE, Line, Score
from spurv.scoring.ordinary import is_ordinary, ordinary_patterns
from spurv.scoring.reading import Finish, Reading, loser_reading, winner_readings
from spurv.scoring.special_values import Value
from spurv.scoring.tariff import Priced, Tariff, tariff_of
from spurv.scoring.win import Win, check_circumstances, read_flag
from spurv.shapes.groupings import winning_groupings
from spurv.shapes.shanten import wait_mask
from spurv.shapes.winning import shapes_of
from spurv.tiles.hand import HAND_SIZE, Hand, read_hand
from spurv.tiles.kinds import FIRST_BONUS, has, kinds_in
from spurv.tiles.meld import KONG, meld_of, with_melds
from spurv.tiles.notation import read_kinds
from spurv.tiles.tile import TILES, tiles_in
from spurv.tiles.winds import read_seat, read_wind

_NO_VALUES: Final[list[Value]] = []


def score(
    hand: Given[Hand | str],
    seat: Given[str] = "E",
    round: Given[str] = "E",
    win: Given[Win | None] = None,
    rules: RulesLike = None,
    *,
    claimed_kongs: Given[str] = "",
    dealt_ready: Given[bool] = False,
) -> Score:
    """A hand's score: a winner's with `win`, else a loser's.

    The hand is a `Hand` or its notation, `seat` and `round` are winds, and `win` is a `Win`.
    A winner's hand may hold its winning tile or not. A loser's may be only the tiles that score.
    `claimed_kongs` has a tile of each exposed kong that was claimed from a discard, and not added
    to a pung. `dealt_ready` is for a loser: a winner's is in the `win`.
    """
    book = rules_or_default(rules)
    held = hand_under(hand, book)
    seat_wind, round_wind = read_seat(seat, book.players), read_wind(round)
    if held._bonus and not book.bonus_tiles:
        raise Error("no_bonus_tiles", tile=held.bonus[0])
    claimed = 0 if claimed_kongs == "" else _claimed_kongs(claimed_kongs, held)
    called = dealt_ready is not False and read_flag("dealt_ready", dealt_ready)
    if called and win is not None:
        raise Error("winner_dealt_ready")
    if called and held._melds:
        raise Error("dealt_ready_melds", meld=held._melds[0])
    if win is None:
        if held.size > HAND_SIZE:
            code = "loser_of_14" if held.size == HAND_SIZE + 1 else "long_hand"
            raise Error(code, hand=str(held), count=held.size)
        return score_loser(held, seat_wind, round_wind, book, claimed, called)

    if not isinstance(win, Win):
        raise Error("bad_win")
    waiting = without_winning_tile(held, win)
    check_circumstances(win, waiting, seat_wind, book)
    best = score_winner(waiting, win, seat_wind, round_wind, book, claimed)
    if best is None:
        raise _no_win(waiting, win, book)
    return best


def _claimed_kongs(text: object, hand: Hand) -> int:
    if not isinstance(text, str):
        raise Error("bad_field", field="claimed_kongs")
    kinds = 0
    for kind in read_kinds(text):
        if kind >= FIRST_BONUS or meld_of(KONG, kind, False) not in hand._melds:
            raise Error("claimed_kong_not_held", tile=TILES[kind], hand=str(hand))
        kinds |= 1 << kind
    return kinds


def hand_under(hand: object, rules: Rules) -> Hand:
    """As `Hand.parse`, with pictures and names of flowers numbered as the rulebook does."""
    if isinstance(hand, str):
        return read_hand(hand, book_named(rules.name).flowers)
    return Hand.parse(hand)


def score_loser(
    hand: Hand,
    seat: int,
    round: int,
    rules: Rules,
    claimed_kongs: int = 0,
    dealt_ready: bool = False,
) -> Score:
    if not rules.losers_score:
        return NO_SCORE
    tariff = tariff_of(rules)
    reading = loser_reading(hand, claimed_kongs if rules.claimed_kong_concealed else 0, dealt_ready)
    lines = _common_lines(reading, hand._bonus, seat, round, tariff)
    best = Score(tuple(lines), reading.groups, rules.limit, rules.rounding)
    if tariff.fishing and hand.size == HAND_SIZE:
        for keys in _fished_for(hand, rules):
            values = [tariff.fishing[key] for key in keys if key in tariff.fishing]
            added = [line for value in values for line in value.added]
            scored = Score(tuple(lines + added), reading.groups, rules.limit, rules.rounding)
            scored = or_instead(
                scored, True, values, tariff.of_bonus(hand._bonus, seat), None, rules
            )
            if scored.total > best.total:
                best = scored
    return best


def counted_score(hand: Hand, seat: int, round: int, rules: Rules) -> Score:
    """Of the sets, pairs and bonus tiles alone, whether or not losers score."""
    reading = loser_reading(hand)
    lines = _common_lines(reading, hand._bonus, seat, round, tariff_of(rules))
    return Score(tuple(lines), reading.groups, rules.limit, rules.rounding)


def _fished_for(hand: Hand, rules: Rules) -> list[list[str]]:
    """For each tile that would win, the keys of the special hands that it would make."""
    counts, melds, shapes = hand._counts, hand._melds, shapes_of(rules)
    return [
        list(dict.fromkeys([entry.special.key for entry in shapes.made(counts.plus(kind), melds)]))
        for kind in kinds_in(wait_mask(counts, melds, rules))
    ]


def score_winner(
    hand: Hand, win: Win, seat: int, round: int, rules: Rules, claimed_kongs: int = 0
) -> Score | None:
    """The best reading of 13 tiles and the winning one, or None if none wins or scores enough."""
    tariff = tariff_of(rules)
    best: Score | None = None
    best_rank = -1
    as_concealed = claimed_kongs if rules.claimed_kong_concealed else 0
    for reading, finish in winner_readings(hand, win, seat, round, rules, as_concealed):
        lines = _common_lines(reading, hand._bonus, seat, round, tariff)
        ordinary = is_ordinary(reading, finish)
        if ordinary:
            made = ordinary_patterns(reading, finish)
            for bit, line in tariff.ordinary_winner:
                if made & bit:
                    lines.append(line)
        else:
            lines += [line for holds, line in tariff.winner if holds(reading, finish)]
        values = (
            [tariff.won[key] for key in dict.fromkeys(finish.specials) if key in tariff.won]
            if finish.specials
            else _NO_VALUES
        )
        for value in values:
            lines += value.added
        scored = counted = Score(tuple(lines), reading.groups, rules.limit, rules.rounding)
        limit_hands = tariff.ordinary_limit_hands if ordinary else tariff.limit_hands
        flat = _first_to_hold(limit_hands, reading, finish)
        # With no limit, a limit hand is only a floor under the points.
        if flat is not None and (rules.limit is not None or flat.points >= scored.total):
            scored = flat_score(flat, counted, tariff.of_bonus(hand._bonus, seat), win, rules)
        if values:
            # Tiles that make no sets have an ordinary score only if their definition adds to it.
            stands = finish.in_sets or any([value.added for value in values])
            other = or_instead(
                counted, stands, values, tariff.of_bonus(hand._bonus, seat), win, rules
            )
            if scored is counted or (other is not counted and other.total > scored.total):
                scored = other
        if (
            scored is counted
            and scored.doubles < rules.minimum_doubles
            and scored.total != rules.limit
        ):
            continue
        rank = 2 * scored.total + (scored is not counted)  # a named hand explains a total better
        if (
            best is None
            or rank > best_rank
            or (rank == best_rank and scored.uncapped > best.uncapped)
        ):
            best, best_rank = scored, rank
    if best is not None and best.total < rules.minimum_points and best.total != rules.limit:
        return None
    return best


def has_minimum(rules: Rules) -> bool:
    return rules.minimum_points > 0 or rules.minimum_doubles > 0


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
    if win.tile in waits:
        return Error("below_minimum", points=rules.minimum_points, doubles=rules.minimum_doubles)
    if winning_groupings(hand._counts.plus(win.tile.kind), hand._melds, win.tile.kind, CLASSICAL):
        return Error("too_many_chows", hand=str(hand), limit=chow_limit(rules))
    return Error("wrong_wait" if waits else "not_ready", tile=win.tile, hand=str(hand), waits=waits)
