"""How fast `british` and a booklet of 100 special hands play, beside `classical`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from time import process_time

import spurv
from spurv import Game, Rules

TARGET = 1 / 3
_SECONDS = 0.3
_ROUNDS = 3
_HONOURS = ("ESWN", "PFC, tile of winds", "2 different pairs of honours", "pung of dragons, E")


def booklet(hands: int = 100) -> Rules:
    """Like a club's: runs, pairs and knitted tiles in any suit, with honours or a free set."""
    chance = Random(1)

    def numbers(count: int) -> str:
        first = chance.randint(1, 10 - count)
        return "".join(map(str, range(first, first + count)))

    def doubled(count: int) -> str:
        return "".join(sorted(2 * numbers(count)))

    sorts: tuple[Callable[[], str], ...] = (
        lambda: f"123456789a, tile of a, {chance.choice(_HONOURS)}",
        lambda: f"{numbers(5)}a {numbers(5)}b, {chance.choice(_HONOURS)}",
        lambda: f"{doubled(4)}a {doubled(3)}b",
        lambda: f"{doubled(5)}a in any number, {chance.choice(_HONOURS)}",
        lambda: f"{numbers(3)}a {numbers(3)}b {numbers(3)}c, set, pair",
        lambda: f"{numbers(4)}a {numbers(4)}b {numbers(4)}c, pair",
    )
    special = {
        f"hand_{number}": {
            "tiles": make(),
            "melds": chance.choice(("none", "any")),
            "limit_percent": 100,
            "fishing_percent": 40,
        }
        for number, make in enumerate(islice(cycle(sorts), hands))
    }
    return Rules.load(special=special)


def decisions_a_second(rules: Rules, bot: str) -> float:
    game = Game(rules.replace(rounds=None, hands=10**9), seed=1)
    bots = [spurv.bots.load(bot, seed=player) for player in range(4)]
    decisions, start = 0, process_time()
    while process_time() - start < _SECONDS:
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            game.act(player, bots[player](game.view(player)))
            decisions += 1
    return decisions / (process_time() - start)


def main() -> int:
    books = {"classical": Rules.load(), "british": Rules.load("british"), "100 hands": booklet()}
    slowest = 1.0
    for bot in "random", "steady":
        rounds = [[decisions_a_second(it, bot) for it in books.values()] for _ in range(_ROUNDS)]
        best = [max(rates) for rates in zip(*rounds, strict=True)]
        for name, rate in zip(books, best, strict=True):
            print(f"{bot:8}{name:12}{rate:10,.0f} decisions a second{rate / best[0]:8.2f}")
        slowest = min(slowest, min(best) / best[0])
    return 0 if slowest >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
