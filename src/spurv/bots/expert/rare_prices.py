"""What the rare hands are worth. The scorer is asked about an example, so any rules will do."""

from __future__ import annotations

from typing import Final, final

from spurv.rules.rules import Rules
from spurv.rules.special import SEVEN_PAIRS, Special, specials_in
from spurv.scoring.lines import Score
from spurv.scoring.scorer import score_winner
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import DISCARD, WALL, Win
from spurv.tiles.hand import Hand
from spurv.tiles.tile import Tile

_COMMON: Final = (
    "mah_jong",
    "no_chows",
    "one_suit_with_honours",
    "only_possible_tile",
    "drawn_from_wall",
    "drawn_from_live_wall",
    "minor_pair_completed",
    "major_pair_completed",
    "wholly_concealed",
    "concealed_with_honours",
)
"""Patterns of the examples that are not what makes them rare."""
_USUAL_POINTS: Final = 12
"""About what a winner's sets add, for a hand that multiplies its points."""


@final
class Goal:
    """A rare hand. Its score is 0 where the rules give it nothing of its own."""

    def __init__(self, pattern: str, score: float) -> None:
        self.pattern: Final = pattern
        self.score: Final = score


@final
class RarePrices:
    def __init__(self, rules: Rules, seat: int, round: int) -> None:
        self._rules: Final = rules
        self._winds: Final = seat, round
        self._patterns: Final[set[str]] = set()
        self.three_dragons: Final = self._like("[555z] [666z] [777z] [222m] 5p", "5p")
        self.little_dragons: Final = self._like("[555z] [666z] [234m] [444p] 7z", "7z")
        self.four_winds: Final = self._like("[111z] [222z] [333z] [444z] 5p", "5p")
        self.little_winds: Final = self._like("[111z] [222z] [333z] [234m] 4z", "4z")
        self.honours: Final = self._like("[111z] [222z] [555z] [666z] 3z", "3z")
        self.majors: Final = self._like("[111m] [999p] [111s] [555z] 9s", "9s")
        self.terminals: Final = self._like("[111m] [999m] [111p] [999s] 1s", "1s")
        self.concealed_pungs: Final = self._like("222m444p666888s5p", "5p", WALL)
        self.wonders: Final = self._like("19m19p19s1234567z", "1m")
        self.defined: Final = {
            special.key: self._defined(special)
            for special in specials_in(rules.settings)
            if special.key != SEVEN_PAIRS and special.pattern not in self._patterns
        }
        """The other hands that the rules define, by their keys."""

    def named_in(self, score: Score) -> str | None:
        """The rare hand that a win is, if any."""
        for line in score.lines:
            if line.pattern in self._patterns:
                return line.pattern
        return None

    def _like(self, tiles: str, last: str, source: str = DISCARD) -> Goal:
        win, (seat, round) = Win(Tile.parse(last), source), self._winds
        score = score_winner(Hand.parse(tiles), win, seat, round, self._rules)
        for line in score.lines if score is not None else ():
            if score is not None and not line.tiles and line.pattern not in _COMMON:
                self._patterns.add(line.pattern)
                return Goal(line.pattern, float(score.total))
        return Goal("", 0.0)

    def _defined(self, special: Special) -> Goal:
        tariff = tariff_of(self._rules)
        points, doubles = tariff.worth("winner.points.mah_jong") + _USUAL_POINTS, 0
        value, flat = tariff.won.get(special.key), 0
        if value is not None:
            instead = value.instead(points)
            flat = 0 if instead is None else instead.points
            points += sum([line.points for line in value.added])
            doubles += sum([line.doubles for line in value.added])
        self._patterns.add(special.pattern)
        score = max(points << doubles, flat)
        return Goal(special.pattern, float(min(score, self._rules.limit or score)))
