"""The expert plays among other bots, and some of its turns are recorded."""

from __future__ import annotations

import gc
from random import Random

from scripts.expert_training.tables import models_of, some_table
from scripts.expert_training.turns import HANDS, Recorder, Turns
from spurv import Game, Rules, View
from spurv.bots import Bot
from spurv.bots.expert.bot import Expert
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import Model
from spurv.bots.expert.option import Option
from spurv.bots.expert.rare_hands import tiles_among
from spurv.game.actions import DISCARD
from spurv.game.view import own_counts
from spurv.tiles.kinds import BAMBOO, CHARACTERS, CIRCLES, HONOURS, count_of

_EXPLORING = 0.08
_OWN_KIND = 0.03
"""The share of the rivals that are experts too."""
_DEALS = (1, 1, 3, 12)
"""The richest of so many deals is played, since rare hands decide much of the mean."""
_TURNS_A_PART = 200


def play(weights: bytes, seed: str, turns: int) -> list[Turns]:
    gc.disable()  # nothing here makes cycles, and looking for them takes a fifth of the time
    models, chance, parts = models_of(weights), Random(seed), []
    for _ in range(max(1, turns // _TURNS_A_PART)):
        recorder = Recorder()
        while recorder.count < min(turns, _TURNS_A_PART):
            rules, (bots, slow) = some_table(chance)
            model = models[slow]
            bots = [Expert(model) if chance.random() < _OWN_KIND else bot for bot in bots]
            me = chance.randrange(rules.players)
            game = _dealt(rules, rich_seed(rules, me, chance))
            _play_hand(game, me, bots, model, recorder, chance)
        parts.append(recorder.turns())
    return parts


def rich_seed(rules: Rules, me: int, chance: Random) -> str:
    seeds = [f"training/{chance.getrandbits(64)}" for _ in range(chance.choice(_DEALS))]
    return max(seeds, key=lambda seed: _richness(_dealt(rules, seed).view(me)))


def _dealt(rules: Rules, seed: str) -> Game:
    game = Game(rules, seed)
    game.deal()
    return game


def _richness(view: View) -> float:
    hand, counts = view.hand, own_counts(view)
    suit = max(tiles_among(hand, suit) for suit in (CHARACTERS, CIRCLES, BAMBOO))
    alike = count_of(counts.twos) + count_of(counts.threes) + count_of(counts.twos & HONOURS)
    return suit + 0.7 * tiles_among(hand, HONOURS) + alike


def _play_hand(
    game: Game, me: int, bots: list[Bot], model: Model, recorder: Recorder, chance: Random
) -> None:
    foreseen: View | None = None
    while game.to_act:
        view = game.view(game.to_act[0])
        if view.player != me:
            game.act(view.player, bots[view.player](view))
            continue
        judge = Judge(view, model)
        options = judge.ranked()
        if view.offer is None:
            if foreseen is not None and view.events == foreseen.events:
                recorder.check(view, judge, options[0])
            foreseen = None
        taken = chosen(options, chance)
        rest = [each for each in options if each.action.type == DISCARD and each is not taken]
        if (
            taken.action.type == DISCARD
            and rest
            and _is_worth_recording(view, judge, taken, chance)
        ):
            tried = [
                taken,
                rest[0],
                *(further_down(rest[1:] or rest, chance) for _ in range(HANDS - 2)),
            ]
            foreseen = recorder.record(game, bots, judge, options, tried)
        game.act(me, taken.action)


def chosen(options: list[Option], chance: Random) -> Option:
    """The best, or now and then another, but never in place of a win."""
    explores = options[0].prospects is not None and chance.random() < _EXPLORING
    return further_down(options[1:] or options, chance) if explores else options[0]


def further_down(options: list[Option], chance: Random) -> Option:
    return options[int(chance.expovariate(0.4)) % len(options)]


def _is_worth_recording(view: View, judge: Judge, taken: Option, chance: Random) -> bool:
    """The more is at stake, the likelier."""
    at_stake = sum(taken.takings) / judge.opposition.stakes / judge.prices.unit
    return not view.dealt_ready and view.tiles_left > 0 and chance.random() < 0.35 + 0.4 * at_stake
