"""Which unseen tiles will come. Rivals keep what fits their hands, and their discards show it."""

from __future__ import annotations

from math import exp
from typing import Final, final

from spurv.bots.expert.network import Network, flag
from spurv.bots.expert.rivals import Rival
from spurv.game.view import View
from spurv.rules.rules import chow_limit
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import DRAGONS, FIRST_BONUS, FIRST_WIND, count_of, has, lowest, suit_near


@final
class Flow:
    """The lists are by kind, and are 1 for a kind that comes as readily as any unseen tile."""

    def __init__(self, unseen: list[int], in_wall: list[float], thrown: list[float]) -> None:
        self.unseen: Final = unseen
        self.in_wall: Final = in_wall
        """How likely a copy is to lie in the wall, and not in a rival's hand."""
        self.thrown: Final = thrown
        """How likely a copy is to be among the rivals' discards of the next few turns."""

    def after_taking(self, kind: int) -> Flow:
        unseen = self.unseen[:]
        unseen[kind] -= 1
        return Flow(unseen, self.in_wall, self.thrown)

    def live(self, kinds: int) -> int:
        """How many tiles of these kinds are unseen."""
        return _count(self.unseen, kinds)

    def coming(self, kinds: int, givers: int = 0) -> float:
        """The same, by how readily they come from the wall and from so many rivals."""
        tiles = 0.0
        while kinds:
            kind = lowest(kinds)
            tiles += self.unseen[kind] * (self.in_wall[kind] + givers * self.thrown[kind])
            kinds &= kinds - 1
        return tiles / (1 + givers)


@final
class FlowReader:
    """Reads the flow from the rivals' discards and melds."""

    def __init__(self, view: View, rivals: list[Rival], unseen: list[int], progress: float) -> None:
        self.unseen: Final = unseen
        self._rivals: Final = rivals
        self._held: Final = view._counts
        melds = sum([len(rival.melds) for rival in rivals])
        hidden = HAND_SIZE * len(rivals) - 3 * melds
        self._situation: Final = [
            progress,
            min(progress, 0.4),  # the opening
            min(1.0, hidden / max(1, sum(unseen))),  # the unseen tiles' share that rivals hold
            len([rival for rival in rivals if rival.ready]) / 1,
            melds / 3,
            flag(rivals[0].slow),
            flag(not view.rules.announce_ready),
            flag(not view.rules.losers_score),
            (3 - len(rivals)) / 1,  # empty seats
            flag(chow_limit(view.rules) < 2),
        ]

    def read(self, network: Network) -> tuple[Flow, list[float]]:
        """The flow, and how likely a copy of each kind is to be thrown in the very next turn."""
        in_wall, thrown, at_once = [1.0] * FIRST_BONUS, [1.0] * FIRST_BONUS, [1.0] * FIRST_BONUS
        for kind in range(FIRST_BONUS):
            if self.unseen[kind]:
                outputs = network.apply(self.features(kind))
                in_wall[kind] = exp(min(1.0, max(-2.0, outputs[0])))
                thrown[kind] = exp(min(1.5, max(-2.0, outputs[1])))
                at_once[kind] = exp(min(2.0, max(-3.0, outputs[2])))
        return Flow(self.unseen, in_wall, thrown), at_once

    def features(self, kind: int) -> list[float]:
        suited, number, copies = kind < FIRST_WIND, kind % 9, self.unseen[kind]
        from_edge = min(number, 8 - number) if suited else -1
        beside, near = suit_near(kind, 1), suit_near(kind, 2)
        outside = beside & ((1 << kind) - 1 if number < 4 else -(1 << kind))
        same = let_go = thrown_beside = thrown_near = thrown_outside = around = last = melded = 0
        for rival in self._rivals:
            same += has(rival.thrown, kind)
            let_go += has(rival.let_go_lately, kind)
            thrown_beside += count_of(rival.thrown & beside)
            thrown_near += count_of(rival.thrown & near)
            thrown_outside += rival.thrown & outside != 0
            around += rival.thrown & (beside | near | 1 << kind) != 0
            last += rival.last_thrown & (beside | near) != 0
            melded += rival.melded & (beside | 1 << kind) != 0
        return self._situation + [
            flag(not suited),
            flag(has(DRAGONS, kind)),
            flag(from_edge == 0),
            flag(from_edge == 1),
            flag(from_edge == 2),
            flag(copies < 2),
            flag(copies < 3),
            flag(copies < 4),
            self._held.count(kind) / 2,
            _count(self.unseen, beside) / 4,
            _count(self.unseen, near) / 4,
            same / 1,
            let_go / 1,
            thrown_beside / 2,
            thrown_near / 2,
            thrown_outside / 1,
            around / 2,
            last / 1,
            melded / 1,
            flag(self._rivals[-1].ready),  # the one whose discards may be chowed
            sum([has(rival.prices.valued, kind) for rival in self._rivals]) / 2,
        ]


def _count(unseen: list[int], kinds: int) -> int:
    tiles = 0
    while kinds:
        tiles += unseen[lowest(kinds)]
        kinds &= kinds - 1
    return tiles
