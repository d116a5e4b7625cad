"""Scores that one named hand gives, in place of points and doubles."""

from __future__ import annotations

from spurv.rules.rules import Rules
from spurv.scoring.lines import Line, Score
from spurv.scoring.special_values import Value
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import DISCARD, LOOSE, Win


def or_instead(
    counted: Score,
    stands: bool,
    values: list[Value],
    bonus: list[Line],
    win: Win | None,
    rules: Rules,
) -> Score:
    """The highest of the special hands' own values, or the ordinary score if that `stands` (B8)."""
    best = counted
    for value in values:
        points = counted.points - sum([line.points for line in bonus])
        if value.times and win is not None:
            if win.source == LOOSE:
                points += tariff_of(rules).worth("winner.points.drawn_from_live_wall")
            points <<= _last_discard_doubles(win, rules)
        flat = value.instead(points)
        if flat is not None:
            scored = flat_score(flat, counted, bonus, win, rules)
            if scored.total > best.total or (
                best is counted and (scored.total == best.total or not stands)
            ):
                best = scored
    return best


def flat_score(
    flat: Line, counted: Score, bonus: list[Line], win: Win | None, rules: Rules
) -> Score:
    """Where bonus tiles add to it, each has a line with its doubles already worked in."""
    lines = [flat]
    if rules.limit_hands_add_bonus and (rules.limit is None or flat.points < rules.limit):
        doubles = sum([line.doubles for line in bonus]) + _last_discard_doubles(win, rules)
        lines += [
            Line(line.pattern, line.tiles, line.points << doubles, 0, flat.rule)
            for line in bonus
            if line.points
        ]
    return Score(tuple(lines), counted.groups, rules.limit, rules.rounding)


def _last_discard_doubles(win: Win | None, rules: Rules) -> int:
    on_it = win is not None and win.last and win.source == DISCARD
    return tariff_of(rules).worth("winner.doubles.last_discard") if on_it else 0
