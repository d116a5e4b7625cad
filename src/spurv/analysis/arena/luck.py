"""How lucky each player's draws were, by the expert's estimate of the hands that they made.

A draw's luck is what its tile is worth, less the mean over every tile that could have come. So
however poor the estimate, luck is 0 in the mean, and taking it from a net leaves that unbiased.
"""

from __future__ import annotations

from collections.abc import Sequence

from spurv.bots.expert.judge import Judge
from spurv.bots.expert.lookahead import Lookahead
from spurv.bots.expert.network import shipped_model
from spurv.bots.expert.option import Option
from spurv.bots.expert.prospects import Prospects
from spurv.game import events
from spurv.game.actions import PASS
from spurv.game.game import Game
from spurv.game.public_state import History
from spurv.game.view import View, deal_of, own_counts
from spurv.scoring.payment import debts, net_of
from spurv.scoring.win import DISCARD, WALL
from spurv.tiles.counts import Counts
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, has, kinds_in, suit_near

_GAINED = 1.3
"""A better chance to win also spares what the others would have taken."""


class Luck:
    """Of one hand. It is shown the game before every decision."""

    def __init__(self, players: int) -> None:
        self.net = [0.0] * players
        self._waiting: dict[int, _Waiting] = {}
        self._draws = 0

    def watch(self, game: Game) -> None:
        view = game.view(game.to_act[0])
        draws = sum(event.type in (events.DRAW, events.LOOSE) for event in view.events)
        is_new, self._draws = draws > self._draws, draws
        if is_new and view.drawn is not None and view.hand.size == HAND_SIZE + 1:
            held = [own_counts(game.view(player)) for player in range(len(self.net))]
            if held[view.player].count(view.drawn.kind):
                held[view.player] = held[view.player].minus(view.drawn.kind)
                self._weigh_draw(view, view.drawn.kind, held)

    def _weigh_draw(self, view: View, drawn: int, held: list[Counts]) -> None:
        """Nothing here may depend on the tile drawn, until it is looked up."""
        for player, counts in enumerate(held):
            known = self._waiting.get(player)
            if player == view.player or known is None or known.counts.kinds() != counts.kinds():
                self._waiting[player] = _Waiting(view, player, counts)
        drawer, others = self._waiting[view.player], held[: view.player] + held[view.player + 1 :]
        copies = [
            drawer.judge.unseen[kind] - sum(counts.count(kind) for counts in others)
            for kind in range(FIRST_BONUS)
        ]
        for kind, count in enumerate(copies):
            if count > 0:
                surprise = (kind == drawn) - count / sum(copies)
                for player, gain in enumerate(self._gains(drawer, kind)):
                    self.net[player] += surprise * gain

    def _gains(self, drawer: _Waiting, kind: int) -> Sequence[float]:
        """What this tile would bring each player, beside one that changes nothing."""
        waiting = self._waiting.values()
        if (net := drawer.win_on(kind, None)) is None:
            may_help = has(drawer.found.useful, kind) or drawer.counts.count(kind)
            if may_help and (gain := drawer.gain_from(kind)):
                return [_GAINED * gain * share for share in drawer.shares]
            wins = (each.win_on(kind, drawer.player) for each in waiting if each is not drawer)
            net = next(filter(None, wins), None)
        if net is None:
            return ()
        return [
            gain - sum(each.score * each.shares[player] for each in waiting)
            for player, gain in enumerate(net)
        ]


class _Waiting:
    """A player's hand between turns."""

    def __init__(self, table: View, player: int, counts: Counts) -> None:
        self.player, self.counts, self._deal = player, counts, deal_of(table)
        view = View(self._deal, History(table.rules.players, list(table.events)), player, counts)
        self.judge = Judge(view, shipped_model())
        self.found = self.judge.planner.prospects(view.hand, self.judge.flow, False, False)
        self.score = self._score_of(self.found)
        self.shares = self._net(1, None)
        """What each point of a winning score brings each player."""
        self._ahead = Lookahead(self.judge, sorted(kinds_in(counts.ones), key=self._company))

    def win_on(self, kind: int, giver: int | None) -> tuple[int, ...] | None:
        score = self._ahead.win(self.found, kind, WALL if giver is None else DISCARD)
        return None if score is None else self._net(score.total, giver)

    def gain_from(self, kind: int) -> float:
        kept = self._ahead.after_draw(self.found, kind)[1:]
        return max([0.0, *(self._score_of(each.prospects) - self.score for each in kept)])

    def _score_of(self, found: Prospects) -> float:
        """The winning score, times the chance of it."""
        option, judge = Option(PASS, found), self.judge
        judge.value_waiting(option, judge.flow, len(judge.rivals), NO_TILE)
        return sum(option.takings) / judge.opposition.stakes

    def _net(self, score: int, giver: int | None) -> tuple[int, ...]:
        deal = self._deal
        scores = [score * (player == self.player) for player in range(deal.rules.players)]
        return net_of(debts(scores, self.player, giver, deal.dealer, deal.rules), len(scores))

    def _company(self, kind: int) -> int:
        ones = self.counts.ones
        beside, near = ones & suit_near(kind, 1), ones & suit_near(kind, 2)
        return 4 * self.counts.count(kind) + 2 * beside.bit_count() + near.bit_count()
