"""Measures the bots' figures that the progress page shows. `docs/progress.md` gives the method.

Run as `python -m scripts.measure_bots` on a compiled build, where a rulebook takes a minute or
two. Name rulebooks after it to measure only those.
"""

from __future__ import annotations

import sys
import tomllib
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import tomlkit

from spurv import Action, Game, Rules, bots
from spurv.analysis.progress import USUAL_RIVAL, HandFigures, hand_figures
from spurv.analysis.review import judge_decision
from spurv.rules.books import BOOKS

FIGURES = Path(__file__).parent.parent / "src/spurv/present/pages/bot_figures.toml"
HANDS = {"random": 1000, "casual": 3000, "steady": 3000, "expert": 1000}
REVIEWED = {"random": 80, "casual": 250, "steady": 300, "expert": 20}
"""The first hands, of which each decision is judged too. That costs as much as `expert` does."""


def played(name: str, book: str, reviewed: int) -> Iterator[HandFigures]:
    """The hands of whole games against three usual rivals, from each seat in turn."""
    for number in count():
        seed, seat = f"progress/{book}/{name}/{number}", number % 4
        game = Game(Rules.load(book), seed)
        players = [
            bots.load(name if at == seat else USUAL_RIVAL, f"{seed}/{at}") for at in range(4)
        ]
        while not game.over:
            game.deal()
            decisions = []
            while game.to_act:
                view = game.view(game.to_act[0])
                action = Action.parse(players[view.player](view))
                if view.player == seat and reviewed > 0:
                    decisions.append(judge_decision(view, 0, action))
                game.act(view.player, action)
            reviewed -= 1
            assert game.result is not None
            yield hand_figures(game.result, seat, filter(None, decisions))


def sums(values: Sequence[float]) -> dict[str, float]:
    """What a mean and its interval are worked out from."""
    squares = sum(value**2 for value in values)
    return {"count": len(values), "sum": round(sum(values), 1), "squares": round(squares, 1)}


def measure(name: str, book: str) -> dict[str, dict[str, float]]:
    hands = list(islice(played(name, book, REVIEWED[name]), HANDS[name]))
    return {
        "wins": sums([hand.score is not None for hand in hands]),
        "score": sums([hand.score for hand in hands if hand.score is not None]),
        "gave": sums([hand.gave for hand in hands]),
        "lost": sums([hand.lost for hand in hands[: REVIEWED[name]]]),
    }


def main() -> None:
    figures = tomllib.loads(FIGURES.read_text("utf-8"))
    for book in sys.argv[1:] or BOOKS:
        figures[book] = {name: measure(name, book) for name in bots.NAMES}
    heading = "# Written by `python -m scripts.measure_bots`.\n\n"
    FIGURES.write_text(heading + tomlkit.dumps(figures), "utf-8")


if __name__ == "__main__":
    main()
