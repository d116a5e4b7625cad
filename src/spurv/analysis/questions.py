"""What is worth asking about a hand, found by scoring it under every answer."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations, product
from typing import Any, Final, NamedTuple, TypeVar

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.scoring.lines import Score
from spurv.scoring.scorer import score
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import ALL_FLAGS, DISCARD, LOOSE, ROBBED, WALL, Win
from spurv.shapes.shanten import waits
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import HAND_SIZE, MOST_MELDS, Hand, bonus_mask
from spurv.tiles.kinds import FIRST_WIND
from spurv.tiles.meld import KONG
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES, Tile
from spurv.tiles.winds import EAST, WIND_LETTERS, occupied_winds


class Situation(NamedTuple):
    """An answer to each question, in the order of asking. An earlier one rules out later ones."""

    seat: str = "E"
    round: str = "E"
    source: str = DISCARD
    heavenly: bool = False
    earthly: bool = False
    dealt_ready: bool = False
    last: bool = False
    twofold: bool = False
    claimed_kongs: str = ""
    """A tile of each exposed kong that was claimed from a discard."""

    def win(self, tile: Tile) -> Win:
        return Win(tile, self.source, **{flag: getattr(self, flag) for flag in ALL_FLAGS})

    def score(self, hand: Hand, tile: Tile | None, rules: Rules) -> Score:
        win = None if tile is None else self.win(tile)
        called = win is None and self.dealt_ready and values_original_call(rules)
        claimed = self.claimed_kongs
        return score(
            hand, self.seat, self.round, win, rules, claimed_kongs=claimed, dealt_ready=called
        )

    def total(self, hand: Hand, tile: Tile | None, rules: Rules) -> int:
        """0 for a hand that falls short of a minimum, since that is a possible answer too."""
        try:
            return self.score(hand, tile, rules).total
        except Error as error:
            if error.code != "below_minimum":
                raise
            return 0


class Question(NamedTuple):
    name: str
    """A field of `Situation`."""
    totals: dict[Any, int]
    """Each possible answer, and what the hand would then score."""


class Wait(NamedTuple):
    tile: Tile
    claimed: int
    drawn: int


_ANSWERS: Final[dict[str, tuple[Any, ...]]] = {
    "seat": WIND_LETTERS,
    "round": WIND_LETTERS,
    "source": (DISCARD, WALL, LOOSE, ROBBED),
} | dict.fromkeys(ALL_FLAGS, (False, True))

_Answers = TypeVar("_Answers", bound=tuple[Any, ...])


def ask(
    hand: Hand,
    tile: Tile | None,
    given: Situation,
    rules: Rules,
    *,
    known: Collection[str] = (),
    always: Collection[str] = (),
    may_win: bool = False,
) -> tuple[Situation, list[Question]]:
    """The possible situation nearest to the given one, and the questions that can change the score.

    `tile` won, or is None for a loser. What is `known` is neither asked nor changed. If the hand
    `may_win` yet, a question also counts when it changes what a wait would score. What is wanted
    `always` is asked even if it changes nothing.
    """
    if tile is None:
        called = values_original_call(rules)
        known = {
            *known,
            "source",
            *(flag for flag in ALL_FLAGS if flag != "dealt_ready" or not called),
        }
        given = Situation(
            given.seat,
            given.round,
            dealt_ready=called and given.dealt_ready,
            claimed_kongs=given.claimed_kongs,
        )
    outcomes = _outcomes(hand, tile, given, rules, known, may_win and tile is None)
    if not outcomes:
        given.score(hand, tile, rules)  # for the scorer's own refusal

    settled = _nearest(outcomes, given)
    questions = []
    for place, name in enumerate(Situation._fields):
        branches: dict[Any, dict[Situation, tuple[int, ...]]] = {}
        for situation, outcome in outcomes.items():
            if situation[:place] == settled[:place]:
                branches.setdefault(situation[place], {})[situation] = outcome
        later = [{at[place + 1 :]: to for at, to in way.items()} for way in branches.values()]
        if (name in always and name not in known) or _differ(later):
            totals = {answer: way[_nearest(way, settled)][0] for answer, way in branches.items()}
            questions.append(Question(name, totals))
    return settled, questions


def values_original_call(rules: Rules) -> bool:
    """Whether a loser's score can depend on having been ready from the deal."""
    return tariff_of(rules).values("original_call")


def _answers(name: str, hand: Hand, given: Situation, rules: Rules) -> tuple[Any, ...]:
    """Those worth trying."""
    kongs = [meld for meld in hand.melds if meld.type == KONG]
    if name == "twofold" and len(kongs) < 2:
        return (False,)
    if name != "claimed_kongs":
        return _ANSWERS[name]
    if not rules.claimed_kong_concealed:
        return (given.claimed_kongs,)
    kinds = sorted(meld.tiles[0].kind for meld in kongs if not meld.concealed)
    return tuple(spell(some) for size in range(5) for some in combinations(kinds, size))


def assumptions(
    hand: Hand, tile: Tile | None, situation: Situation, rules: Rules, unanswered: Collection[str]
) -> list[str]:
    """Those of the unanswered questions that the score depends on."""
    known = [name for name in Situation._fields if name not in unanswered]
    outcomes = _outcomes(hand, tile, situation, rules, known)
    return [
        name
        for name in Situation._fields
        if name in unanswered
        and any(
            outcomes.get(each._replace(**{name: answer}), outcome) != outcome
            for each, outcome in outcomes.items()
            for answer in _answers(name, hand, situation, rules)
        )
    ]


def scored_waits(hand: Hand, situation: Situation, rules: Rules) -> list[Wait]:
    """What each tile that completes the hand would score, as a discard and from the wall."""
    claimed, drawn = (
        Situation(situation.seat, situation.round, by, claimed_kongs=situation.claimed_kongs)
        for by in (DISCARD, WALL)
    )
    return [
        Wait(tile, claimed.total(hand, tile, rules), drawn.total(hand, tile, rules))
        for tile in (waits(hand, rules) if hand.size == HAND_SIZE else ())
    ]


def ways_to_win(hand: Hand, rules: Rules) -> list[tuple[Hand, Tile]]:
    """Each tile of 14 that can have been the winning one, after the hand that waited for it.

    Winners lay down the set that they complete, so the tile may lie in an exposed chow or pung.
    """
    ways = [(hand.minus(tile), tile) for tile in dict.fromkeys(hand.concealed)]
    for place, meld in enumerate(hand.melds):
        if meld.type != KONG:
            counts = counts_of(tile.kind for tile in hand.concealed + meld.tiles)
            taken_up = Hand(counts, hand.melds[:place] + hand.melds[place + 1 :], bonus_mask(hand))
            ways += [(taken_up.minus(tile), tile) for tile in dict.fromkeys(meld.tiles)]
    return [(waiting, tile) for waiting, tile in ways if tile in waits(waiting, rules)]


def winning_tile_matters(ways: list[tuple[Hand, Tile]], rules: Rules) -> bool:
    """Whether the score can depend on which of `ways_to_win` it was, in any situation."""
    if rules.sets_to_win < MOST_MELDS:
        return len(ways) > 1  # it decides which sets count, and trying them all takes seconds
    first = _outcomes(*ways[0], Situation(), rules)
    return any(_differ([first, _outcomes(*way, Situation(), rules)]) for way in ways[1:])


def _outcomes(
    hand: Hand,
    tile: Tile | None,
    given: Situation,
    rules: Rules,
    known: Collection[str] = (),
    with_waits: bool = False,
) -> dict[Situation, tuple[int, ...]]:
    """In every situation that the scorer accepts: the score, and then those of the waits."""

    @cache
    def outcome(situation: Situation) -> tuple[int, ...]:
        try:
            total = situation.total(hand, tile, rules)
        except Error:
            return ()
        hopes = scored_waits(hand, situation, rules) if with_waits else []
        return total, *[won for hope in hopes for won in (hope.claimed, hope.drawn)]

    seats, rounds = _stand_ins(hand if tile is None else hand.plus(tile), rules)
    choices = [
        (answer,) if name in known else _answers(name, hand, given, rules)
        for name, answer in given._asdict().items()
    ]
    return {
        Situation(seat, round, *rest): found
        for seat, round, *rest in product(*choices)
        if (found := outcome(Situation(seats.get(seat, seat), rounds.get(round, round), *rest)))
    }


def _stand_ins(hand: Hand, rules: Rules) -> tuple[dict[str, str], dict[str, str]]:
    """Seats, and rounds, that no tile of the hand belongs to: one is scored for them all."""
    tiles = hand.concealed + tuple(meld.tiles[0] for meld in hand.melds)
    unheld = [wind for wind in range(4) if TILES[FIRST_WIND + wind] not in tiles]
    special = {EAST} | {(tile.number - 1) % 4 for tile in hand.bonus}
    plain = [wind for wind in occupied_winds(rules.players) if wind in set(unheld) - special]
    return (
        {WIND_LETTERS[wind]: WIND_LETTERS[plain[0]] for wind in plain},
        {WIND_LETTERS[wind]: WIND_LETTERS[unheld[0]] for wind in unheld},
    )


def _nearest(possible: Collection[_Answers], wanted: _Answers) -> _Answers:
    """What keeps the earliest of the wanted answers."""
    if wanted in possible:
        return wanted
    return min(possible, key=lambda it: [a != b for a, b in zip(it, wanted, strict=True)])


def _differ(tables: Sequence[Mapping[_Answers, object]]) -> bool:
    """Whether some answers score otherwise in another table, as far as it allows them."""
    return any(
        other[_nearest(other, answers)] != outcome
        for table, other in permutations(tables, 2)
        for answers, outcome in table.items()
    )
