"""A bot for `classical` that imitates `expert`, and then improves by PPO against `steady`.

pip install ".[rl]" torch sb3-contrib
spurv arena --bots expert,steady,steady,steady --hands 3000 --seed 1 --records games
python -m examples.learner games
spurv arena --bots examples.learner:improved,steady,steady,steady
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch
import typer
from gymnasium import Env, spaces, wrappers
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from torch import Tensor, nn

import spurv
from examples.features import FEATURES, KINDS, features
from spurv.env import ACTIONS, action_number, decisions, observe, single

WIDTH = 32
POINTS = 100  # make one unit of reward
TYPES = list(dict.fromkeys(action.type for action in ACTIONS))
# Where each action is judged: at the kind of its first tile, if it has one, and by its type.
AT_KIND = torch.tensor([action.tile.kind if action.tile else 0 for action in ACTIONS])
AT_TYPE = torch.tensor([TYPES.index(action.type) for action in ACTIONS])
HAS_TILE = torch.tensor([action.tile is not None for action in ACTIONS])

torch.set_num_threads(1)


class Network(nn.Module):
    """The same weights judge every tile kind, so one example teaches it about all of them."""

    def __init__(self) -> None:
        super().__init__()
        self.of_kind = nn.Sequential(nn.Linear(FEATURES, WIDTH), nn.ReLU())
        self.of_hand = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.in_context = nn.Linear(WIDTH, WIDTH)
        self.logits = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, len(TYPES)))
        self.value = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and the reward to expect."""
        kinds = self.of_kind(rows.reshape(-1, KINDS, FEATURES))
        hand = kinds.mean(1)
        logits = self.logits(self.in_context(kinds) + self.of_hand(hand)[:, None])
        chosen = torch.where(HAS_TILE, logits[:, AT_KIND, AT_TYPE], logits.mean(1)[:, AT_TYPE])
        return chosen, self.value(hand.detach())  # outcomes are too noisy to shape the rest

    def forward_actor(self, rows: Tensor) -> Tensor:
        return self(rows)[0]

    def forward_critic(self, rows: Tensor) -> Tensor:
        return self(rows)[1]


class Policy(MaskableActorCriticPolicy):
    def _build(self, learning_rate: Callable[[float], float]) -> None:
        self.mlp_extractor = Network()
        self.action_net = self.value_net = nn.Identity()
        self.optimizer = torch.optim.Adam(self.parameters(), learning_rate(1))


def imitate(network: Network, records: str, epochs: int = 12, size: int = 256) -> None:
    parts = [
        (np.stack([*map(features, it["observation"])]), it["action_mask"], it["action"], it["net"])
        for it in decisions(records, "classical", names="expert")
    ]
    rows, masks, actions, nets = (torch.tensor(np.concatenate(x)) for x in zip(*parts, strict=True))
    optimizer = torch.optim.Adam(network.parameters())
    steps = epochs * -(-len(rows) // size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, steps)
    for epoch in range(1, epochs + 1):
        alike = 0
        for batch in torch.randperm(len(rows)).split(size):
            logits, values = network(rows[batch])
            logits = logits.masked_fill(masks[batch] == 0, -1e9)
            loss = nn.functional.cross_entropy(logits, actions[batch])
            loss += nn.functional.mse_loss(values[:, 0], nets[batch] / POINTS)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            alike += (logits.argmax(1) == actions[batch]).sum()
        print(f"epoch {epoch}: as expert in {alike / len(rows):.1%} of {len(rows)} decisions")


def table() -> Env[Any, Any]:
    space = spaces.Box(-np.inf, np.inf, (KINDS, FEATURES))
    one = single("classical", opponents=["steady"] * 3)
    by_kind = wrappers.TransformObservation(one, lambda seen: features(seen["observation"]), space)
    return wrappers.TransformReward(by_kind, lambda net: float(net) / POINTS)


def train(records: str, steps: int = 300_000, seed: int = 1) -> None:
    """Writes imitated.pt and improved.pt."""
    ppo = MaskablePPO(
        Policy,
        make_vec_env(table, 64),
        learning_rate=lambda left: 1e-3 * left,
        n_steps=256,
        batch_size=2048,
        n_epochs=2,
        gamma=1,
        gae_lambda=0.8,
        seed=seed,
        verbose=1,
    )
    network = ppo.policy.mlp_extractor
    imitate(network, records)
    torch.save(network.state_dict(), "imitated.pt")
    ppo.learn(steps)
    torch.save(network.state_dict(), "improved.pt")


@cache  # the arena asks for a new bot for every hand
def bot_from(path: str) -> spurv.bots.Bot:
    network = Network().requires_grad_(False)
    network.load_state_dict(torch.load(path))

    def decide(view: spurv.View) -> spurv.Action:
        rows = torch.from_numpy(features(observe(view)["observation"]))
        logits = network.forward_actor(rows)[0].numpy()
        return max(view.actions, key=lambda action: logits[action_number(action)])

    return decide


def imitated(seed: object = None) -> spurv.bots.Bot:
    return bot_from("imitated.pt")


def improved(seed: object = None) -> spurv.bots.Bot:
    return bot_from("improved.pt")


if __name__ == "__main__":
    typer.run(train)
