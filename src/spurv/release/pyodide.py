"""Finds Pyodide's files, or gets them through npm."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path
from typing import Final

from platformdirs import user_cache_path

from spurv.errors import Error

VERSION: Final = "314.0.8"
"""As `package.json` pins it."""
_FILES: Final = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_IN_NPM: Final = Path("node_modules", "pyodide")


def find(given: str | None = None) -> Path | None:
    """The folder that was named, which must be right, or else one that npm has filled."""
    if given:
        for folder in Path(given), Path(given) / _IN_NPM:
            if _is_pyodide(folder):
                return folder.resolve()
        raise Error("not_pyodide", folder=given, version=VERSION)
    checkout = Path(__file__).parents[3]
    folders = (home / _IN_NPM for home in (checkout, Path(), _cache()))
    return next((folder.resolve() for folder in folders if _is_pyodide(folder)), None)


def fetch() -> Path:
    """Into the user's cache, where `find` looks too."""
    npm = shutil.which("npm")
    if npm is None:
        raise Error("no_npm", version=VERSION)
    _cache().mkdir(parents=True, exist_ok=True)
    quietly = "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"
    command = [npm, "install", "--prefix", str(_cache()), *quietly, f"pyodide@{VERSION}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if not _is_pyodide(_cache() / _IN_NPM):
        raise Error("npm_failed", version=VERSION, reason=done.stderr.strip().partition("\n")[0])
    return _cache() / _IN_NPM


def _cache() -> Path:
    return user_cache_path("spurv")


def _is_pyodide(folder: Path) -> bool:
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return version == VERSION and all((folder / name).is_file() for name in _FILES)
