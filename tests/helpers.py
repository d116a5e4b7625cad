"""What tests of every part share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def require(found, what):
    """Skips a test that needs a missing program. In CI nothing may be missing."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def spurv_command(*arguments, stdin=None, **options):
    """Runs the real command. No input may end in a traceback."""
    command = [sys.executable, "-m", "spurv", *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
