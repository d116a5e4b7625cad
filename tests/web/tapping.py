"""Enters hands in the scorer as a player with real tiles would."""

from functools import cache
from typing import NamedTuple

import spurv
from spurv.analysis.questions import Situation, ask, assumptions
from spurv.scoring.scorer import without_winning_tile
from spurv.scoring.win import FLAGS


def selector(tap):
    """A mode (`exposed_pung`), a key (`3p`), a tile of the hand (`loose 3p`) or an answer."""
    if tap.startswith(("exposed_", "concealed_")):
        return f'[data-mode="{tap}"]'
    return f'[data-add="{tap}"]' if tap[0].isdigit() and len(tap) == 2 else f'[data-key="{tap}"]'


def tap(page, *taps):
    for each in taps:
        page.locator(selector(each)).first.click()


class Shown(NamedTuple):
    """A hand at the end of a deal."""

    taps: list[str]
    won: bool
    total: int


@cache
def hands_of_bots(deals):
    """Every player's hand from each of so many deals that somebody won."""
    shown, seed = [], 0
    while len(shown) < 4 * deals:
        seed += 1
        game, bot = spurv.Game(seed=seed), spurv.bots.load("steady", seed=seed)
        while not game.over and len(shown) < 4 * deals:
            game.deal()
            views = [game.view(player) for player in range(4)]
            while game.to_act:
                game.act(game.to_act[0], bot(game.view(game.to_act[0])))
            result = game.result
            for view in views if result.winner is not None else []:
                win = result.win if view.player == result.winner else None
                hand, score = result.hands[view.player], result.details[view.player]
                taps = taps_for(hand, score, win, view.seat, view.round)
                shown.append(Shown(taps, win is not None, score.total))
    return shown


def taps_for(hand, score, win, seat, round):
    """All taps from an empty page, the winds included. A loser enters only what scores."""
    scoring = [line.tiles for line in score.lines]
    groups = [group for group in score.groups if win or group.tiles in scoring]
    melds = list(hand.melds)
    sets = []
    for group in groups:
        on_table = group in melds
        if on_table:
            melds.remove(group)
        showing = "exposed" if on_table and not group.concealed else "concealed"
        sets.append((f"{showing}_{group.type}", str(group.tiles[0])))
    taps = []
    for mode, tile in sorted(sets):
        taps += [tile] if mode in taps else [mode, tile]
    taps += map(str, hand.bonus)

    truth = Situation(seat, round)
    if win:
        taps.append(f"loose {win.tile}")
        truth = Situation(seat, round, win.source, **{flag: getattr(win, flag) for flag in FLAGS})
        hand = without_winning_tile(hand, win)
    else:
        hand = spurv.Hand.parse(" ".join(map(str, [*groups, *hand.bonus])))
    return taps + answers_for(hand, win and win.tile, truth)


def answers_for(hand, tile, truth):
    """Each question that the total waits for, and each flag that is true and asked about."""
    rules, taps, unanswered = spurv.Rules.load(), [], ["seat", "round", "source"]
    while waited_for := assumptions(hand, tile, truth, rules, unanswered):
        unanswered.remove(waited_for[0])
        taps.append(f"{waited_for[0]}={getattr(truth, waited_for[0])}")
    asked = dict(ask(hand, tile, truth, rules)[1])
    return taps + [flag for flag in FLAGS if getattr(truth, flag) and flag in asked]
