"""An observation as a row for each tile kind, so that one small network can judge every kind."""

import numpy as np
from numpy.typing import NDArray

from spurv.batch import shanten
from spurv.env import OBSERVATION

Array = NDArray[np.float32]

KINDS, FEATURES, FIRST_WIND = 34, 28, 27
ONE = np.eye(KINDS, dtype=np.int8)
SUIT, NUMBER = np.divmod(np.arange(KINDS), 9)
HONOUR, DRAGON = SUIT == 3, np.arange(KINDS) >= FIRST_WIND + 4
SAME_SUIT = np.equal.outer(SUIT, SUIT).astype(np.float32)
# `NEAR @ counts` gives each kind the counts two below it, one below, one above and two above.
NEAR = np.stack(
    [np.eye(KINDS, k=k, dtype=np.float32) * SAME_SUIT * ~HONOUR for k in (-2, -1, 1, 2)]
)


def features(observation: Array) -> Array:
    seen = {name: observation[part] for name, part in OBSERVATION.items()}
    hand, offer, unseen = seen["hand"], seen["offer"], seen["unseen"]
    chows = seen["chows"][:KINDS]  # the player's own come first
    melds = chows + seen["pungs"][:KINDS] + seen["kongs"][:KINDS] + seen["concealed_kongs"][:KINDS]
    doubles = DRAGON + (seen["seats"][:4] + seen["round"]) @ ONE[FIRST_WIND:][:4]
    steps, helping = after_each_discard(hand + offer, unseen)
    best = steps == steps.min()
    columns = [
        *(hand > 0, hand > 1, hand > 2, *NEAR @ np.minimum(hand, 2), unseen / 2),
        *(offer, *NEAR[2:] @ offer, HONOUR, NUMBER % 8 == 0, doubles),
        *(SAME_SUIT @ hand / 5, SAME_SUIT @ melds, best, helping / 20),
        best * (helping - helping[best].max()) / 4,
        # The rest are the same for every kind.
        *(steps.min() / 2, steps.min() == 0, offer.sum(), melds.sum() / 2, chows.any()),
        *(seen["tiles_left"][0] / 40, seen["ready"][1:].sum(), seen["seats"][0]),
        seen["bonus"][:8].sum() / 2,
    ]
    rows = np.empty((KINDS, FEATURES), np.float32)
    for at, column in enumerate(columns):
        rows[:, at] = column
    return rows


def after_each_discard(tiles: Array, unseen: Array) -> tuple[Array, Array]:
    """By kind, the shanten without one such tile, and how many unseen tiles would lower it."""
    steps, helping = np.full(KINDS, 8, np.float32), np.zeros(KINDS, np.float32)
    hand, held = tiles.astype(np.int8), np.flatnonzero(tiles)
    melds, missing = divmod(14 - int(hand.sum()), 3)
    if not missing:  # else the hand is over
        # `shanten` counts concealed tiles, so a pung of spare honours stands in for each meld.
        hand[FIRST_WIND + hand[FIRST_WIND:].argsort(kind="stable")[:melds]] += 3
        kept = hand - ONE[held]
        drawn = np.minimum(kept[:, None] + ONE, 4).reshape(-1, KINDS)
        steps[held], after = np.split(shanten(np.concatenate([kept, drawn])), [len(held)])
        helping[held] = (after.reshape(-1, KINDS) < steps[held, None]) @ unseen
    return steps, helping
