"""What a hand costs beside its scores, under the rules that have it (G5, G11, B9, B10)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.scoring.payment import Payment, can_pay_for_all
from spurv.tiles.meld import CHOW, PUNG

MOST_MISNAMED: Final = 20


class Misnaming(NamedTuple):
    by: int
    to: int
    """Who claimed the discard."""
    claim: str
    """`chow`, or `pung` for a kong too."""

    def debt(self, rules: Rules) -> Payment:
        return Payment(self.by, self.to, misnaming_costs(rules)[self.claim])


def misnaming_costs(rules: Rules) -> dict[str, int]:
    costs = {CHOW: rules.misnamed_chow, PUNG: rules.misnamed_pung}
    return {claim: cost for claim, cost in costs.items() if cost}


def checked_player(value: object, players: int) -> int:
    if type(value) is not int or not 0 <= value < players:
        raise Error("no_such_player", player=value, last=players - 1)
    return value


def checked_liable(value: object, rules: Rules) -> int:
    if not can_pay_for_all(rules):
        raise Error("nobody_pays_for_all")
    return checked_player(value, rules.players)


def checked_fellows(values: Sequence[object], rules: Rules) -> tuple[int, ...]:
    if values and rules.false_call_points is None:
        raise Error("one_false_caller")
    return tuple(sorted({checked_player(value, rules.players) for value in values}))


def checked_misnamings(values: Sequence[Any], rules: Rules) -> tuple[Misnaming, ...]:
    if len(values) > MOST_MISNAMED:
        raise Error("too_many_misnamed", limit=MOST_MISNAMED)
    found = []
    for fields in values:
        by, to = (checked_player(fields.get(who), rules.players) for who in ("by", "to"))
        if fields.get("claim") not in misnaming_costs(rules):
            raise Error("misnaming_is_free")
        if by == to:
            raise Error("misnamed_to_self")
        found.append(Misnaming(by, to, fields["claim"]))
    return tuple(found)
