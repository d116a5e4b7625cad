"""A sheet as JSON, with everything worked out, so that a page needs no rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from random import SystemRandom
from typing import Any, Final, TypeVar

from spurv.game.deals import places_of
from spurv.game.dice import break_in_wall, stacks_a_side, throw, throws_wanted
from spurv.rules.books import book_named
from spurv.rules.link import link_of_rules
from spurv.rules.rules import Rules
from spurv.scoring.payment import Payment, can_pay_for_all, fewest_payments
from spurv.sheets.excerpt import Excerpt, basis_of
from spurv.sheets.pad import Pad, Step
from spurv.sheets.penalties import MOST_MISNAMED, misnaming_costs
from spurv.sheets.tally import Reckoning, games_of
from spurv.text.words import Words
from spurv.tiles.winds import WIND_LETTERS

T = TypeVar("T")

USUAL_HANDS: Final = 100
_MOST_POINTS: Final = 200
"""Of a chart."""


def sheet_view(pad: Pad, most_hands: int, words: Words) -> dict[str, Any]:
    """With the totals after every hand, and of every game."""
    history = [hand.before.totals for hand in [*pad.hands, pad.draft][1:]]
    return _common_view(pad, most_hands, words) | {
        "history": [_by_player(totals, pad) for totals in history],
        "games": _games(pad.hands, pad),
    }


def latest_view(pad: Pad, most_hands: int, words: Words) -> dict[str, Any]:
    """Its size and its cost do not depend on the length of the sheet."""
    hands, rules = pad.hands, pad.rules
    points = min(len(hands), _MOST_POINTS)
    charted = [len(hands) * point // points for point in range(1, points + 1)]
    listed = hands[-max(1, most_hands) :]
    games = enumerate(_games(listed, pad), listed[0].before.game if listed else 1)
    return _common_view(pad, most_hands, words) | {
        "next": open_hand_view(pad.draft_id, pad.draft, pad, words),
        "history": [_by_player(hands[number - 1].after.totals, pad) for number in charted],
        "history_hands": charted,
        "games": [game | {"number": number} for number, game in games],
        "seating": pad.seating,
        "east_doubles": rules.east_doubles,
        "mistakes": _knows_mistakes(rules),
        **_penalties(rules),
        "redo": _last_step(pad.undone, pad),
    }


def view_to_keep(pad: Pad, most_hands: int, words: Words) -> dict[str, Any]:
    """One that a page can go on from with no signal."""
    return latest_view(pad, most_hands, words) | {"basis": basis_of(pad, most_hands)}


def excerpt_view(pad: Excerpt, told: Mapping[str, Any], words: Words) -> dict[str, Any]:
    """The chart's earlier points are those of the view that the server `told`."""
    view = latest_view(pad, len(pad.ids), words)
    earlier = [number for number in told["history_hands"] if number <= pad.skipped]
    return view | {
        "history": told["history"][: len(earlier)] + view["history"],
        "history_hands": earlier + [pad.skipped + number for number in view["history_hands"]],
    }


def _common_view(pad: Pad, most_hands: int, words: Words) -> dict[str, Any]:
    hands, draft = pad.hands, pad.draft
    totals, first = _by_player(draft.before.totals, pad), max(0, len(hands) - most_hands)
    shown = zip(pad.ids[first:], hands[first:], strict=True)
    return {
        "number": pad.number,
        "names": pad.names,
        "rules": link_of_rules(pad.rules),
        "losers_score": pad.rules.losers_score,
        "giver_pays": pad.rules.discard_paid_by != "all",
        "totals": totals,
        "places": places_of(totals),
        "payments": _payments(fewest_payments(draft.before.totals), pad),
        "hands": [_hand_view(id, hand, pad, words) for id, hand in shown],
        "next": _hand_view(pad.draft_id, draft, pad, words),
        "undo": _last_step(pad.steps, pad),
    }


def open_hand_view(id: str, hand: Reckoning, pad: Pad, words: Words) -> dict[str, Any]:
    """With the fewest payments that come to the same as its debts."""
    return _hand_view(id, hand, pad, words) | {"netted": _payments(fewest_payments(hand.net), pad)}


def _hand_view(id: str, hand: Reckoning, pad: Pad, words: Words) -> dict[str, Any]:
    deal = hand.before.deal
    places = _by_player(range(len(pad.names)), pad)
    return {
        "id": id,
        "number": hand.before.number,
        "game": hand.before.game,
        "starts_game": deal.number == 1,
        "round": WIND_LETTERS[deal.round],
        "seats": [WIND_LETTERS[deal.seat_of(place)] for place in places],
        "fields": hand.row.reordered(places).to_json(),
        "scores": _by_player(hand.scores, pad),
        "debts": _debts(hand, pad),
        "net": _by_player(hand.net, pad),
        "faults": [{"code": error.code, "message": words.error(error)} for _, error in hand.faults],
        "warnings": [
            {"code": error.code, "message": words.error(error)} for error in hand.warnings
        ],
    }


def thrown_dice(rules: Rules) -> dict[str, Any]:
    dice = tuple(throw(SystemRandom()) for _ in range(throws_wanted(rules)))
    side, stack = break_in_wall(dice, rules)
    return {
        "dice": dice,
        "side": WIND_LETTERS[side],
        "stack": stack,
        "stacks": stacks_a_side(rules),
    }


def _knows_mistakes(rules: Rules) -> bool:
    """Whether C32-C34 apply. They come with the losers' scores, which two of them are about."""
    return rules.losers_score or rules.mistakes or "false_call" in book_named(rules.name).cites


def _penalties(rules: Rules) -> dict[str, Any]:
    """Those that the rules have, so that a page asks for no others."""
    offered = {
        "pays_for_all": can_pay_for_all(rules),
        "shared_false_calls": rules.false_call_points is not None,
        "misnamed": misnaming_costs(rules),
        "misnamed_win": rules.misnamed_win != "nothing" and rules.misnamed_win,
    }
    return {"penalties": offered | {"most": MOST_MISNAMED}} if any(offered.values()) else {}


def _debts(hand: Reckoning, pad: Pad) -> list[dict[str, int]]:
    """A `flat` one is not twice anything for being East's."""
    row, debts = hand.row, _payments(hand.debts, pad)
    all_flat = (
        row.pays_for_all is not None
        if row.offender is None
        else not pad.rules.east_doubles_false_call
    )
    first = 0 if all_flat else len(debts) - len(row.misnamed)
    return [debt | {"flat": True} if at >= first else debt for at, debt in enumerate(debts)]


def _games(hands: Sequence[Reckoning], pad: Pad) -> list[dict[str, Any]]:
    games = (game._replace(totals=_by_player(game.totals, pad)) for game in games_of(hands))
    return [game._asdict() | {"places": places_of(game.totals)} for game in games]


def _last_step(steps: Sequence[Step], pad: Pad) -> dict[str, Any] | None:
    if not steps:
        return None
    step = steps[-1]
    return {"number": step.number, "action": step.action, "hand": pad.skipped + step.at + 1}


def _by_player(in_order_of_play: Sequence[T], pad: Pad) -> tuple[T, ...]:
    return tuple(in_order_of_play[pad.seating.index(player)] for player in range(len(pad.names)))


def _payments(payments: Iterable[Payment], pad: Pad) -> list[dict[str, int]]:
    return [
        {"from": pad.seating[payer], "to": pad.seating[payee], "amount": amount}
        for payer, payee, amount in payments
    ]
