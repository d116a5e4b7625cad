"""The example of `docs/training.md`. The part that learns runs only where PyTorch is installed."""

import json
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

import spurv
from examples.features import FEATURES, KINDS, after_each_discard, features
from spurv.env import single
from tests.helpers import ROOT, spurv_command


@pytest.mark.parametrize("text", ["23479m1568p2399s1z", "2346m55p78s [555z] [123s]"])
def test_a_discards_shanten_and_helping_tiles_are_the_librarys(text):
    hand, unseen = spurv.Hand.parse(text), np.arange(KINDS, dtype=np.float32) % 3
    unseen[27:] = 0
    tiles = np.bincount([tile.kind for tile in hand.concealed], minlength=KINDS)
    steps, helping = after_each_discard(tiles.astype(np.float32), unseen)
    for tile in hand.concealed:
        kept = hand.minus(tile)
        after = [spurv.shanten(kept.plus(f"{n}{suit}")) for suit in "mps" for n in range(1, 10)]
        assert steps[tile.kind] == spurv.shanten(kept)
        assert helping[tile.kind] == unseen[:27] @ np.less(after, steps[tile.kind])


def test_every_observation_of_a_hand_has_features():
    table, bot = single(opponents=["steady"] * 3), spurv.bots.load("steady")
    for seed in range(5):
        (seen, _), ended = table.reset(seed=seed), False
        while not ended:
            seen, _, ended, _, _ = table.step(bot(table.view()))
            rows = features(seen["observation"])
            assert rows.shape == (KINDS, FEATURES) and abs(rows).max() < 20


@pytest.mark.slow
@pytest.mark.skipif(find_spec("sb3_contrib") is None, reason="PyTorch is no dependency")
def test_it_learns_from_records_and_enters_the_arena(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    spurv_command(
        "arena", "--bots", "expert,steady,steady,steady", "--hands", 120, "--records", "a"
    )
    subprocess.run([sys.executable, "-m", "examples.learner", "a", "--steps", "1"], check=True)
    bots = "examples.learner:imitated,examples.learner:improved,random,random"
    figures = json.loads(spurv_command("arena", "--bots", bots, "--hands", 40, "--json").stdout)
    assert [bot["win_share"] > 0.1 for bot in figures["bots"]] == [True, True, False, False]
