"""`spurv play` and `spurv serve` as they start."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.helpers import spurv_command
from tests.server.hosting import eventually


def test_play_makes_its_database_prints_its_address_and_opens_the_browser(tmp_path):
    opened = tmp_path / "opened"
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    command = [sys.executable, "-m", "spurv", "play", "--port", "0", "--set", "limit=1000"]
    environment = os.environ | {"BROWSER": str(browser)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            page = httpx.get(address, timeout=60, trust_env=False).text
            eventually(lambda: opened.exists() and opened.read_text().strip() == address)
        finally:
            process.terminate()
    assert "data-start" in page
    assert 'value="classical,limit=1000" selected' in page
    assert Path(os.environ["XDG_DATA_HOME"], "spurv", "spurv.db").exists()


@pytest.mark.slow
def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = spurv_command("serve", "--port", port)
    assert (done.returncode, f"port {port} is in use" in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (file := tmp_path / "notes.txt").write_text("not a database" * 100)
    done = spurv_command("serve", "--port", 0, "--db", f"sqlite:///{file}")
    assert (done.returncode, str(file) in done.stderr) == (2, True)
    assert file.read_text() == "not a database" * 100


@pytest.mark.slow
def test_a_flag_of_the_other_kind_of_game_is_refused():
    assert "add --terminal" in spurv_command("play", "--seed", 0).stderr
    assert "leave out --terminal" in spurv_command("play", "--terminal", "--lan").stderr
