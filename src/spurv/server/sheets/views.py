"""A sheet as JSON, with everything worked out, so that a page needs no rules."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from spurv.game.deals import places_of
from spurv.game.dice import Dice, break_in_wall, stacks_a_side
from spurv.rules.link import link_of_rules
from spurv.rules.rules import Rules
from spurv.scoring.payment import Payment, fewest_payments
from spurv.sheets.pad import Pad
from spurv.sheets.tally import Reckoning, games_of
from spurv.text.words import Words
from spurv.tiles.winds import WIND_LETTERS


def sheet_view(pad: Pad, most_hands: int, words: Words) -> dict[str, Any]:
    hands, draft = pad.hands, pad.draft
    totals, first = draft.before.totals, max(0, len(hands) - most_hands)
    shown = zip(pad.ids[first:], hands[first:], strict=True)
    step = pad.steps[-1] if pad.steps else None
    return {
        "number": pad.number,
        "names": pad.names,
        "rules": link_of_rules(pad.rules),
        "losers_score": pad.rules.losers_score,
        "giver_pays": pad.rules.discard_paid_by == "giver",
        "totals": totals,
        "places": places_of(totals),
        "payments": _payments(fewest_payments(totals)),
        "history": [hand.before.totals for hand in [*hands, draft][1:]],
        "games": [game._asdict() | {"places": places_of(game.totals)} for game in games_of(hands)],
        "hands": [hand_view(id, hand, words) for id, hand in shown],
        "next": hand_view(pad.draft_id, draft, words),
        "undo": step and {"number": step.number, "action": step.action, "hand": step.at + 1},
    }


def hand_view(id: str, hand: Reckoning, words: Words) -> dict[str, Any]:
    deal = hand.before.deal
    return {
        "id": id,
        "number": hand.before.number,
        "game": hand.before.game,
        "starts_game": deal.number == 1,
        "round": WIND_LETTERS[deal.round],
        "seats": [WIND_LETTERS[deal.seat_of(player)] for player in range(len(hand.scores))],
        "fields": hand.row.to_json(),
        "scores": hand.scores,
        "debts": _payments(hand.debts),
        "net": hand.net,
        "faults": [{"code": error.code, "message": words.error(error)} for _, error in hand.faults],
        "warnings": [
            {"code": error.code, "message": words.error(error)} for error in hand.warnings
        ],
    }


def dice_view(dice: Dice, rules: Rules) -> dict[str, Any]:
    side, stack = break_in_wall(dice, rules)
    return {
        "dice": dice,
        "side": WIND_LETTERS[side],
        "stack": stack,
        "stacks": stacks_a_side(rules),
    }


def _payments(payments: Iterable[Payment]) -> list[dict[str, int]]:
    return [{"from": payer, "to": payee, "amount": amount} for payer, payee, amount in payments]
