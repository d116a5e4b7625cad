"""Runs the tests of the pages' own logic, which need Node but no browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT, require

NAMES = sorted(path.name for path in Path(__file__).parent.glob("*.test.js"))
MARKS = {"sheet-phones.test.js": pytest.mark.slow}


@pytest.mark.parametrize("name", [pytest.param(name, marks=MARKS.get(name, ())) for name in NAMES])
def test_in_node(name):
    command = [require(shutil.which("node"), "Node"), "--test", f"tests/pages/{name}"]
    environment = os.environ | {"PYTHON": sys.executable}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
