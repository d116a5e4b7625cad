"""Times `expert`'s decisions. It imports only spurv, so that a browser can run it too."""

from __future__ import annotations

import json
import time

import spurv

HANDS = 10


def timed(rules: str) -> str:
    """As JSON: the milliseconds of each decision that had a choice, and the totals."""
    game = spurv.Game(spurv.Rules.load(rules, rounds=None, hands=HANDS), seed=1)
    bots = [spurv.bots.load(name) for name in ("expert", "steady", "steady", "steady")]
    times = []
    while not game.over:
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            view = game.view(player)
            started = time.perf_counter()
            action = bots[player](view)
            if player == 0 and len(view.actions) > 1:
                times.append(1000 * (time.perf_counter() - started))
            game.act(player, action)
    return json.dumps({"times": times, "totals": game.totals})
