"""Runs the arena's command, with some bots of a user's own in its folder."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.helpers import spurv_command

OWN_BOTS = """
import itertools, os, pathlib, random, sys, time

made = itertools.count()

def whimsical(seed):
    chance = random.Random(seed)
    print("what a bot prints is no result")
    return lambda view: str(chance.choice(view.actions))

def gated(seed):
    if next(made) >= 20:  # later hands wait for as long as the file GATE is there
        while os.path.exists(os.environ.get("GATE", "")):
            time.sleep(0.01)
    return whimsical(seed)

def faithful(seed):
    seats = set()
    def bot(view):
        seats.add(view.player)
        assert len(seats) == 1
        return view.actions[0]
    return bot

def kong_shy(seed):
    return lambda view: 1 / 0 if view.actions[0].type == "kong" else view.actions[0]

def cheat(seed):
    return lambda view: "win"

def mute(seed):
    return lambda view: None

def quitter(seed):
    return lambda view: sys.exit(0)

def crasher(seed):
    return lambda view: os._exit(7)
"""


def with_own_bots(folder):
    (folder / "mine.py").write_text(OWN_BOTS)
    return folder


def arena(bots, *options, **more):
    return spurv_command("arena", "--bots", bots, *options, **more)


def figures(output):
    """The JSON without its times, which differ from run to run."""
    result = json.loads(output)
    bots = [{k: v for k, v in bot.items() if "seconds" not in k} for bot in result["bots"]]
    return result | {"bots": bots}


@contextmanager
def running(*arguments, **options):
    """A Python process that does not outlive the test."""
    command = [sys.executable, *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_file(path, writer):
    """The name may be a pattern."""
    deadline = time.monotonic() + 120
    while not any(path.parent.glob(path.name)):
        assert writer.poll() is None, writer.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.01)
