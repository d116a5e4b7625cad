"""What spurv costs to import and to hold. Resident memory is read as Linux tells it."""

from __future__ import annotations

import gc
import subprocess
import sys
import tracemalloc
from tempfile import TemporaryDirectory

import spurv
from spurv.bots import Bot

_PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], flush=True)"

_IMPORT = f"""
import sys, time
sys.pycache_prefix, sys.dont_write_bytecode = sys.argv[1], False
start = time.process_time()
import spurv
print(time.process_time() - start)
{_PEAK}
"""

_PLAY = f"""
import sys, spurv
hands = int(sys.argv[1])
bots = [spurv.bots.load(name, 1) for name in ("steady", "random", "random", "random")]
game = spurv.Game(seed=0)
for hand in range(1, hands + 1):
    if game.over:
        game = spurv.Game(seed=hand)
    game.deal()
    while game.to_act:
        player = game.to_act[0]
        game.act(player, bots[player](game.view(player)))
    if hand in (hands // 10, hands):
        {_PEAK}
"""

_TABLES = f"""
import sys, numpy, spurv.env
tables, early, late = map(int, sys.argv[1:])
many, chance = spurv.env.vector("classical", num_envs=tables), numpy.random.default_rng(1)
seen, _ = many.reset(seed=1)
for step in range(1, late + 1):
    mask = seen["action_mask"]
    seen = many.step((mask + chance.random(mask.shape, numpy.float32) / 2).argmax(axis=1))[0]
    if step in (early, late):
        {_PEAK}
"""


def importing(repeats: int = 9) -> tuple[float, float]:
    """The median CPU milliseconds of `import spurv`, and the megabytes of that whole process."""
    with TemporaryDirectory() as bytecode:
        _run(_IMPORT, bytecode)  # installing writes the bytecode, but a checkout may have none
        seconds, kibibytes = sorted(_run(_IMPORT, bytecode) for _ in range(repeats))[repeats // 2]
    return 1000 * seconds, kibibytes * 1024 / 1e6


def megabytes_in_play(hands: int) -> tuple[float, float]:
    """A process's peak after a tenth of the hands, and after all."""
    early, late = _run(_PLAY, str(hands))
    return early * 1024 / 1e6, late * 1024 / 1e6


def megabytes_of_tables(tables: int, early: int, late: int) -> tuple[float, float]:
    """The peak of a process with one `vector`, after so many steps of each of its tables."""
    first, last = _run(_TABLES, str(tables), str(early), str(late))
    return first * 1024 / 1e6, last * 1024 / 1e6


def kilobytes_a_game(games: int = 50) -> float:
    """What games hold with their live walls nearly used up, when they hold the most."""
    bot = spurv.bots.load("random", 1)
    _late_in_a_hand(0, bot)  # tables that all games share are made on first use
    tracemalloc.start()
    held = [_late_in_a_hand(seed, bot) for seed in range(games)]
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(held) / 1000


def _late_in_a_hand(seed: int, bot: Bot) -> spurv.Game:
    game = spurv.Game(seed=seed)
    game.deal()
    while game.to_act and (view := game.view(game.to_act[0])).tiles_left > 1:
        game.act(view.player, bot(view))
    return game


def _run(script: str, *arguments: str) -> list[float]:
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], text=True)
    return [float(number) for number in printed.split()]
