"""Who pays whom. Inside, the players at a table are numbered from 0."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, Final, NamedTuple

from spurv.errors import Error, whole_number
from spurv.mypyc_support import Given
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, RulesLike, rules_or_default
from spurv.tiles.winds import WIND_LETTERS, occupied_winds, read_seat

LARGEST_SCORE = 10**15

# The values of `pays_for_all`.
NEVER: Final = "never"
WINNING_DISCARD: Final = "winning_discard"
ANY_CLAIM: Final = "any_claim"


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int


def settle(
    scores: Mapping[Any, Any],
    winner: Given[str],
    giver: Given[str | None] = None,
    rules: RulesLike = None,
    *,
    pays_for_all: Given[str | None] = None,
) -> dict[str, int]:
    """What each seat gains or loses, from the scores by wind.

    `giver` is who discarded the winning tile or was robbed of it; leave it out for a drawn tile.
    `pays_for_all` is who made a dangerous discard, under rules that have them.
    """
    book = rules_or_default(rules)
    net = net_of(debts_by_wind(scores, winner, giver, book, pays_for_all), book.players)
    return {WIND_LETTERS[wind]: net[at] for at, wind in enumerate(occupied_winds(book.players))}


def debts_by_wind(
    scores: Mapping[Any, Any],
    winner: object,
    giver: object,
    rules: Rules,
    pays_for_all: object = None,
) -> list[Payment]:
    """The debts behind `settle`, with East as player 0."""
    winds = occupied_winds(rules.players)

    def player(wind: object) -> int:
        return winds.index(read_seat(wind, rules.players))

    if not isinstance(scores, Mapping):
        raise Error("scores_by_wind")
    given: dict[int, int] = {}
    for wind, value in scores.items():
        if player(wind) in given:
            raise Error("repeated_seat", seat=wind)
        given[player(wind)] = checked_score(value, wind)
    won = player(winner)
    gave = None if giver is None else player(giver)
    if gave == won:
        raise Error("giver_is_winner")
    liable = None if pays_for_all is None else player(pays_for_all)
    if liable is not None:
        check_liable(liable, won, gave, rules)
    for at, seat in enumerate(winds):
        if at not in given and (at == won or (rules.losers_score and liable is None)):
            raise Error("missing_score", seat=WIND_LETTERS[seat], players=rules.players)
    return debts([given.get(at, 0) for at in range(len(winds))], won, gave, 0, rules, liable)


def can_pay_for_all(rules: Rules) -> bool:
    return rules.pays_for_all != NEVER or rules.misnamed_win == "pays_for_all"


def check_liable(liable: int, winner: int, giver: int | None, rules: Rules) -> None:
    if not can_pay_for_all(rules):
        raise Error("nobody_pays_for_all")
    if liable == winner:
        raise Error("winner_pays_for_all")
    if rules.pays_for_all != ANY_CLAIM and giver not in (None, liable):
        raise Error("only_giver_pays_for_all")


def checked_score(value: Any, whose: object) -> int:
    number = whole_number(value)
    if number is None or not 0 <= number <= LARGEST_SCORE:
        raise Error("bad_score", whose=whose, value=value)
    return number


def debts(
    scores: Sequence[int],
    winner: int,
    giver: int | None,
    east: int,
    rules: Rules,
    liable: int | None = None,
) -> list[Payment]:
    """Each debt that the rules name (C27, N8, G5), before any is set off against another."""
    if liable is not None and rules.pays_for_all != ANY_CLAIM:
        giver = liable
    limit = rules.limit
    worth = [value if limit is None else min(value, limit) for value in scores]
    losers = [player for player in range(len(worth)) if player != winner]
    payers = [giver] if giver is not None and rules.discard_paid_by == "giver" else losers
    twice = giver if rules.discard_paid_by == "giver_double" else None
    owed = [
        Payment(payer, winner, worth[winner] * (2 if payer == twice else 1)) for payer in payers
    ]
    if liable is not None:
        due = sum([debt.amount for debt in _with_east_doubled(owed, east, rules)])
        return [Payment(liable, winner, due)] if due else []
    if rules.losers_score:
        for one, other in combinations(losers, 2):
            low, high = (one, other) if worth[one] < worth[other] else (other, one)
            owed.append(Payment(low, high, worth[high] - worth[low]))
    return _with_east_doubled(owed, east, rules)


def false_call_debts(
    offender: int, east: int, rules: Rules, fellows: Sequence[int] = ()
) -> list[Payment]:
    """The penalty to each other player, which the false callers share (C34, G11, B10)."""
    penalty = rules.false_call_points
    if penalty is None:
        penalty = (rules.limit or NOTIONAL_LIMIT) * rules.false_call_percent // 100
    callers = sorted([offender, *fellows])
    others = [player for player in range(rules.players) if player not in callers]
    share = penalty // len(callers)
    owed = [Payment(caller, other, share) for caller in callers for other in others if share]
    return _with_east_doubled(owed, east, rules) if rules.east_doubles_false_call else owed


def _with_east_doubled(owed: list[Payment], east: int, rules: Rules) -> list[Payment]:
    return [
        Payment(payer, payee, amount * (2 if rules.east_doubles and east in (payer, payee) else 1))
        for payer, payee, amount in owed
        if amount
    ]


def net_of(payments: Sequence[Payment], players: int) -> tuple[int, ...]:
    net = [0] * players
    for payer, payee, amount in payments:
        net[payer] -= amount
        net[payee] += amount
    return tuple(net)


def fewest_payments(net: Sequence[int]) -> tuple[Payment, ...]:
    """The fewest transfers that settle up to four players' gains and losses."""
    left = list(net)
    payments = []
    while any(left):
        # Two who cancel each other exactly save a transfer; else the largest go first.
        pairs = [(one, other) for one in range(len(left)) for other in range(len(left))]
        exact = [(one, other) for one, other in pairs if left[other] == -left[one] > 0]
        payer, payee = exact[0] if exact else (left.index(min(left)), left.index(max(left)))
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        payments.append(Payment(payer, payee, amount))
    return tuple(payments)
