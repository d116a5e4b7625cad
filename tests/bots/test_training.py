import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spurv
from scripts.expert_training import hand_fitting, levelling
from scripts.expert_training.consulting import consult
from scripts.expert_training.network import Network
from scripts.expert_training.turns import OUTCOMES, Recorder
from spurv import Game
from spurv.bots.expert.bot import Expert
from spurv.bots.expert.judge import EARNINGS, Judge
from spurv.bots.expert.network import Model, shipped_model, weights_path
from tests.game.staging import EAST, dealt

SLOW_RIVALS = 15


@pytest.mark.slow
def test_a_seed_gives_the_same_weights_in_any_number_of_processes_and_they_play(tmp_path):
    out = tmp_path / "weights.bin"

    def trained(seed, jobs):
        flags = "--hands 32 --turns 16 --rounds 2 --played 8 --teacher none"
        flags += f" --seed {seed} --jobs {jobs}"
        command = [sys.executable, "-m", "scripts.train_expert", *flags.split(), "--out", out]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True)
        return out.read_bytes()

    weights = trained(1, 1)
    assert trained(1, 2) == weights != trained(2, 2)
    game, bot = Game(seed=1), Expert(Model(weights))
    game.deal()
    while game.to_act:
        game.act(game.to_act[0], bot(game.view(game.to_act[0])))
    assert game.result.offender is None


@pytest.mark.slow
def test_the_lessons_of_its_own_build_are_what_the_network_says_already():
    this_build = Path(spurv.__file__).parents[1]
    inputs, aims = consult(Path(weights_path()).read_bytes(), this_build, "test", 5)
    rows, aims = inputs.reshape(-1, inputs.shape[-1]), aims.reshape(-1, aims.shape[-1])
    situations = rows[:, -31:-4]
    usual = situations[:, SLOW_RIVALS] == 0  # a teacher is never told of slow ones
    rows, aims, situations = rows[usual], aims[usual], situations[usual]
    outputs = np.array([shipped_model().hand.apply(row.tolist()) for row in rows])
    outputs[:, :EARNINGS] += [shipped_model().level.apply(row.tolist())[:1] for row in situations]
    foreseen = hand_fitting.forecast(outputs, aims[:, OUTCOMES:])
    assert len(rows) > 50
    assert foreseen == pytest.approx(aims[:, :OUTCOMES], abs=1e-3)


@pytest.mark.parametrize(("thrown", "turns"), [("discard 7z", 1), ("discard 4m", 0)])
def test_a_turn_counts_if_the_next_player_draws_a_win_but_not_if_the_discard_wins(thrown, turns):
    game = dealt(east="4m7z ...", west="23m456789p12355s", draws="1m", players=2)
    judge, recorder = Judge(game.view(EAST), shipped_model()), Recorder()
    options = judge.ranked()
    tried = sorted(options, key=lambda option: str(option.action) != thrown)[:3]
    recorder.record(game, [spurv.bots.load("steady")] * 2, judge, options, tried)
    assert recorder.count == turns


def test_the_level_comes_down_only_where_fewer_hands_are_won_than_foreseen():
    chance, rows = np.random.default_rng(1), np.zeros((200_000, levelling.SIZES[0] + 2), np.float32)
    rows[::2, SLOW_RIVALS] = 1
    rows[:, -1] = chance.random(len(rows)) < 0.5 - 0.05 * rows[:, SLOW_RIVALS]
    level = Network(levelling.SIZES, chance)
    levelling.fit(level, [rows])
    assert level.apply(rows[:2, :-2])[:, 0] == pytest.approx([-0.2, 0], abs=0.04)
