"""The arena on a real Dask scheduler and workers, all on loopback."""

import json
import signal
import socket
import subprocess
from contextlib import ExitStack
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from tests.analysis.arena_helpers import arena, figures, running, wait_for_file, with_own_bots
from tests.helpers import require

pytestmark = pytest.mark.slow

BOTS = "steady,mine:gated,casual,casual"
SCHEDULER = """
import asyncio, dask, distributed, os, signal
dask.config.set({"distributed.comm.timeouts.connect": "2s"})  # how long it calls a dead worker
async def serve():
    async with distributed.Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0"
    ) as scheduler:
        def die_at_the_next_question(*_):
            scheduler.handlers["ncores"] = lambda **_: os._exit(7)
        signal.signal(signal.SIGUSR1, die_at_the_next_question)
        print(scheduler.address, flush=True)
        await scheduler.finished()
asyncio.run(serve())
"""
WORKER = """
import asyncio, distributed, sys
async def work():
    async with distributed.Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard_address="127.0.0.1:0",
        local_directory=sys.argv[2],
    ) as worker:
        print(flush=True)
        await worker.finished()
asyncio.run(work())
"""


@pytest.fixture(autouse=True)
def dask_is_installed():
    require(find_spec("distributed"), "the extra `cluster`")


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            return stack.enter_context(running("-c", *arguments, stderr=subprocess.DEVNULL))

        def workers(count):
            started = [start(WORKER, address, tmp_path / "dask") for _ in range(count)]
            assert all(worker.stdout.readline() for worker in started)
            return started

        def play(hands):
            options = f"--bots {BOTS} --hands {hands} --cluster {address} --records kept --json"
            command = running("-m", "spurv", "arena", *options.split(), cwd=with_own_bots(tmp_path))
            return stack.enter_context(command)

        scheduler = start(SCHEDULER)
        address = scheduler.stdout.readline().strip()
        yield SimpleNamespace(scheduler=scheduler, workers=workers, play=play)


def test_a_cluster_that_loses_a_worker_midway_gives_the_same_figures(
    cluster, tmp_path, monkeypatch
):
    gate = tmp_path / "gate"
    gate.touch()
    monkeypatch.setenv("GATE", str(gate))
    doomed, _ = cluster.workers(2)
    match = cluster.play(240)
    wait_for_file(tmp_path / "kept/hand-*.jsonl", match)
    doomed.kill()
    assert len(list((tmp_path / "kept").iterdir())) < 240
    gate.unlink()
    output, errors = match.communicate(timeout=120)
    assert match.returncode == 0, errors
    assert figures(output) == figures(arena(BOTS, "--hands", 240, "--json", cwd=tmp_path).stdout)
    assert json.loads(output)["hands"] == len(list((tmp_path / "kept").iterdir())) == 240


@pytest.mark.parametrize(
    ("end", "status"),
    [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGUSR1, 7)],
    ids=["at once", "while it is being asked"],
)
def test_a_scheduler_that_goes_away_is_reported(cluster, tmp_path, monkeypatch, end, status):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    cluster.workers(1)
    match = cluster.play(9999999)
    wait_for_file(tmp_path / "kept/hand-*.jsonl", match)
    cluster.scheduler.send_signal(end)
    assert cluster.scheduler.wait(120) == status
    _, errors = match.communicate(timeout=120)
    assert match.returncode == 2
    assert errors.endswith("went away\n") and "Traceback" not in errors, errors


def test_a_cluster_without_workers_is_reported(cluster, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "2s")
    assert "has had no worker for 2 s" in cluster.play(8).communicate(timeout=120)[1]


def test_an_unreachable_scheduler_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.2s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = arena(BOTS, "--cluster", address, cwd=with_own_bots(tmp_path))
    assert done.returncode == 2
    assert f'no Dask scheduler answers at "{address}"' in done.stderr
