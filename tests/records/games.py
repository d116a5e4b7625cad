"""Recorded games for the tests of records."""

import json
from random import Random

import spurv
from tests.helpers import ROOT

SAMPLE = ROOT / "tests/samples/record-v1.jsonl"


def recorded(rules, seed, wildness=0.1):
    """A game and its record. The players are steady, but now and then do anything at all."""
    game, record = spurv.Game(rules, seed), spurv.Record(rules)
    chance, steady = Random(seed), spurv.bots.load("steady")
    while not game.over:
        game.deal()
        while game.to_act:
            player = chance.choice(game.to_act)
            view = game.view(player)
            wild = chance.random() < wildness
            game.act(player, chance.choice(view.actions) if wild else steady(view))
        record.add(game)
    return game, record


def entries_of(text):
    return [json.loads(line) for line in text.splitlines()]


def text_of(entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def first(entries, event):
    """The index of the first such event. Its line number is one more."""
    return next(at for at, entry in enumerate(entries) if entry.get("event") == event)
