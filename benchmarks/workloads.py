"""The work that `speed` times, for spurv and for each peer.

Each function prepares the inputs in the form that its library is quickest with, and returns the
work itself, which says how many hands or steps it did.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
import riichienv
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld as MahjongMeld
from mahjong.shanten import Shanten

import spurv
import spurv.batch
import spurv.env
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, kinds_in
from spurv.tiles.notation import spell

Work = Callable[[], int]
Kinds = list[int]

_CLASSICAL = spurv.Rules.load("classical")
"""Its shanten counts seven pairs and thirteen wonders, as the peers' does."""
_ENDLESS = spurv.Rules.load(rounds=None, hands=10**9)


# Whole hands.


def random_play(hands: int) -> Work:
    game, choice = spurv.Game(_ENDLESS, seed=1), Random(1).choice

    def work() -> int:
        for _ in range(hands):
            game.deal()
            while game.to_act:
                player = game.to_act[0]
                game.act(player, choice(game.view(player).actions))
        return hands

    return work


def steady_play(hands: int) -> Work:
    game = spurv.Game(_ENDLESS, seed=1)
    bots = [spurv.bots.load("steady") for _ in range(4)]

    def work() -> int:
        for _ in range(hands):
            game.deal()
            while game.to_act:
                player = game.to_act[0]
                game.act(player, bots[player](game.view(player)))
        return hands

    return work


def riichienv_play(hands: int) -> Work:
    env = riichienv.RiichiEnv(game_mode="4p-red-single", skip_mjai_logging=True, seed=1)
    choice = Random(1).choice

    def work() -> int:
        for _ in range(hands):
            seen = env.reset()
            while not env.done():
                seen = env.step({who: choice(view.legal_actions()) for who, view in seen.items()})
        return hands

    return work


# Steps of an environment, each with its observation and its mask.


def vector_steps(tables: int, steps: int) -> Work:
    many, chance = spurv.env.vector("classical", num_envs=tables), np.random.default_rng(1)
    seen, _ = many.reset(seed=1)

    def work() -> int:
        nonlocal seen
        for _ in range(steps):
            mask = seen["action_mask"]
            seen = many.step((mask + chance.random(mask.shape, np.float32) / 2).argmax(axis=1))[0]
        return tables * steps

    return work


def riichienv_steps(hands: int) -> Work:
    env = riichienv.RiichiEnv(game_mode="4p-red-single", skip_mjai_logging=True, seed=1)
    choice = Random(1).choice

    def work() -> int:
        steps = 0
        for _ in range(hands):
            seen = env.reset()
            while not env.done():
                for view in seen.values():
                    view.encode(), view.mask()
                steps += len(seen)
                seen = env.step({who: choice(view.legal_actions()) for who, view in seen.items()})
        return steps

    return work


# Shanten.


def shanten_problems(count: int, chance: Random) -> list[Kinds]:
    """Every other hand is random, and the rest are within two tiles of complete."""
    hands = []
    for number in range(count):
        kept = [kind for group in _complete(chance) for kind in group] if number % 2 else []
        chance.shuffle(kept)
        kept = kept[chance.randint(0, 2) :]
        wall = [kind for kind in range(FIRST_BONUS) for _ in range(4 - kept.count(kind))]
        hands.append(sorted(kept + chance.sample(wall, 14 - len(kept))))
    return hands


def shanten(problems: list[Kinds]) -> Work:
    hands, calculate, rules = [_hand(kinds) for kinds in problems], spurv.shanten, _CLASSICAL
    return lambda: len([calculate(hand, rules) for hand in hands])


def batch_shanten(problems: list[Kinds]) -> Work:
    counts = np.array([_counts(kinds) for kinds in problems], dtype=np.uint8)
    return lambda: len(spurv.batch.shanten(counts, _CLASSICAL))


def riichienv_shanten(problems: list[Kinds]) -> Work:
    hands, calculate = [_numbered(kinds) for kinds in problems], riichienv.calculate_shanten
    return lambda: len([calculate(hand) for hand in hands])


def mahjong_shanten(problems: list[Kinds]) -> Work:
    hands, calculate = [_counts(kinds) for kinds in problems], Shanten.calculate_shanten
    return lambda: len([calculate(hand) for hand in hands])


def shanten_disagreements(problems: list[Kinds]) -> int:
    batch = spurv.batch.shanten(np.array([_counts(kinds) for kinds in problems]), _CLASSICAL)
    answers = [
        {
            int(of_batch),
            spurv.shanten(_hand(kinds), _CLASSICAL),
            riichienv.calculate_shanten(_numbered(kinds)),
            Shanten.calculate_shanten(_counts(kinds)),
        }
        for kinds, of_batch in zip(problems, batch, strict=True)
    ]
    return sum(len(given) > 1 for given in answers)


# Scoring.


class Winner(NamedTuple):
    concealed: Kinds
    """With the winning tile, which is the last."""
    melds: list[Kinds]
    drawn: bool
    seat: int


def winners(count: int, chance: Random) -> list[Winner]:
    """Every other hand is concealed, and the rest have one to three melds."""
    hands = []
    for number in range(count):
        groups, laid = _complete(chance), chance.randint(1, 3) if number % 2 else 0
        concealed = [kind for group in groups[laid:] for kind in group]
        chance.shuffle(concealed)
        hands.append(Winner(concealed, groups[:laid], chance.random() < 0.5, chance.randrange(4)))
    return hands


def scoring(hands: list[Winner]) -> Work:
    score, rules = spurv.score, _CLASSICAL
    given = [
        (
            spurv.Hand.parse(spell(concealed) + "".join(f"[{spell(meld)}]" for meld in melds)),
            "ESWN"[seat],
            spurv.Win(spell(concealed[-1:]), "wall" if drawn else "discard"),
        )
        for concealed, melds, drawn, seat in hands
    ]
    return lambda: len([score(hand, seat, "E", win, rules).total for hand, seat, win in given])


def riichienv_scoring(hands: list[Winner]) -> Work:
    evaluator, sorts, given = riichienv.HandEvaluator, riichienv.MeldType, []
    for hand in hands:
        concealed, laid = _numbered_winner(hand)
        melds = [riichienv.Meld(sorts.Chi if _is_chow(m) else sorts.Pon, m, True) for m in laid]
        conditions = riichienv.Conditions(
            tsumo=hand.drawn,
            player_wind=riichienv.hand.WINDS[hand.seat],
            round_wind=riichienv.EAST,
        )
        given.append((sorted(concealed), melds, concealed[-1], conditions))
        assert evaluator(sorted(concealed), melds).calc(concealed[-1]).has_win_shape
    return lambda: len(
        [evaluator(tiles, melds).calc(tile, None, how).han for tiles, melds, tile, how in given]
    )


def mahjong_scoring(hands: list[Winner]) -> Work:
    value, options = HandCalculator.estimate_hand_value, OptionalRules(has_open_tanyao=True)
    given = []
    for hand in hands:
        concealed, laid = _numbered_winner(hand)
        melds = [MahjongMeld(MahjongMeld.CHI if _is_chow(m) else MahjongMeld.PON, m) for m in laid]
        config = HandConfig(hand.drawn, player_wind=27 + hand.seat, round_wind=27, options=options)
        tiles = sorted(concealed + [tile for meld in laid for tile in meld])
        given.append((tiles, concealed[-1], melds, config))
        assert value(tiles, concealed[-1], melds, None, config).error in (None, "no_yaku")
    return lambda: len([value(all, tile, melds, None, how).han for all, tile, melds, how in given])


def _complete(chance: Random) -> list[Kinds]:
    """Four sets, each as likely a chow as a pung, and then a pair."""
    while True:
        starts = chance.choices(kinds_in(CHOW_STARTS), k=chance.getrandbits(4).bit_count())
        groups = [[first, first + 1, first + 2] for first in starts]
        groups += [[chance.randrange(FIRST_BONUS)] * 3 for _ in range(4 - len(starts))]
        chance.shuffle(groups)
        groups.append([chance.randrange(FIRST_BONUS)] * 2)
        if max(_counts([kind for group in groups for kind in group])) <= 4:
            return groups


def _hand(kinds: Kinds) -> spurv.Hand:
    return spurv.Hand.parse(spell(kinds))


def _counts(kinds: Kinds) -> list[int]:
    return [kinds.count(kind) for kind in range(FIRST_BONUS)]


def _numbered(kinds: Kinds) -> list[int]:
    """The peers number the 136 tiles one by one."""
    return [4 * kind + kinds[:at].count(kind) for at, kind in enumerate(kinds)]


def _numbered_winner(hand: Winner) -> tuple[list[int], list[list[int]]]:
    tiles, held = _numbered(sum(hand.melds, hand.concealed)), len(hand.concealed)
    return tiles[:held], [tiles[at : at + 3] for at in range(held, len(tiles), 3)]


def _is_chow(tiles: list[int]) -> bool:
    return tiles[0] // 4 != tiles[1] // 4
