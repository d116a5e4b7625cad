"""Runs the tests of the pages' own logic, which need Node but no browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, require


@pytest.mark.parametrize("name", sorted(p.name for p in Path(__file__).parent.glob("*.test.js")))
def test_in_node(name):
    command = [require(shutil.which("node"), "Node"), "--test", f"tests/pages/{name}"]
    environment = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
