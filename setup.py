"""Compiles the inner packages with mypyc. Without a C compiler they stay plain Python."""

import os
import sys
from pathlib import Path

from setuptools import setup

COMPILED = ("tiles", "shapes", "scoring", "game", "bots")


def extensions() -> list[object]:
    if os.environ.get("SPURV_PLAIN") or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    files = [path for package in COMPILED for path in Path("src/spurv", package).rglob("*.py")]
    files.append(Path("src/spurv/rules/rules.py"))
    modules = [str(path) for path in files if path.name != "__init__.py"]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return list(mypycify(flags + modules, group_name="spurv._compiled"))


setup(ext_modules=extensions())
