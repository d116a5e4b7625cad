"""A first hand for somebody who has never played: a real game on a wall laid out for teaching."""

from __future__ import annotations

from collections import Counter
from typing import Final, NamedTuple

from spurv.game.actions import PASS, Action
from spurv.game.game import Game
from spurv.game.view import View
from spurv.game.wall import full_set
from spurv.rules.rules import CLASSICAL
from spurv.tiles.notation import NAMES, read_kinds

LEARNER: Final = 1
"""South, who gets to watch one discard before their first turn."""

_DEALT: Final = (
    "78m22279p1349s136z",
    "1234569m5p8s3477z",
    "2468m138p25s2455z",
    "357m246p47999s16z",
)
_DRAWS: Final = "7s 7z 3z 1p 6s 9p 5p"


class Step(NamedTuple):
    name: str
    """The key of the coach's words."""
    shows: str = ""
    """Tiles to show in place of the table."""
    discards: str = ""
    """What the others discard before the coach speaks."""
    move: Action | None = None
    """What the learner is asked to do."""


STEPS: Final = (
    Step("suits", shows="123456789m 123456789p 123456789s"),
    Step("honours", shows="1234z 765z 15f"),
    Step("goal", shows="234m 678p 999s 666z 11z"),
    Step("dealt"),
    Step("draw", discards="3z", move=Action.parse("discard 4z")),
    Step("pung", discards="7z", move=Action.parse("pung 7z")),
    Step("after_pung", move=Action.parse("discard 9m")),
    Step("chow", discards="3z 1p 6s", move=Action.parse("chow 678s")),
    Step("after_chow", move=Action.parse("discard 3z")),
    Step("ready"),
    Step("win", discards="9p 5p", move=Action.parse("win")),
    Step("score"),
    Step("payment"),
)


def view_at(step: int) -> View:
    """What the learner sees while the coach speaks at this index of `STEPS`."""
    game = Game(CLASSICAL, seed=0)
    game.deal(_wall())
    for at, (_, _, discards, move) in enumerate(STEPS[: step + 1]):
        for tile in discards.split():
            _play(game, game.to_act[0], Action.parse(f"discard {tile}"))
        if move is not None and at < step:
            _play(game, LEARNER, move)
    return game.view(LEARNER)


def _play(game: Game, player: int, action: Action) -> None:
    """The others never claim a tile."""
    game.act(player, action)
    for other in game.to_act:
        if other != LEARNER and PASS in game.view(other).actions:
            game.act(other, PASS)


def _wall() -> list[str]:
    hands = [read_kinds(hand) for hand in _DEALT]
    row = [kind for at in (0, 4, 8) for hand in hands for kind in hand[at : at + 4]]
    row += [hand[12] for hand in hands] + hands[0][13:] + read_kinds(_DRAWS)
    row += (Counter(full_set(CLASSICAL)) - Counter(row)).elements()
    return [NAMES[kind] for kind in row]
