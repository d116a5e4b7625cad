"""The examples of the README and the manual are true.

A page's `python` and `console` blocks run in order, in one namespace and one empty folder.
In a command's expected output, a line `...` stands for any lines.
A block that opens with `python title="mine.py"` is saved as that file instead.
A page whose blocks name `spurv serve`'s default address gets a real server, on a free port.
"""

import importlib
import os
import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tests.server.hosting import Server

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
TITLE = re.compile(r' *```python title="([\w.]+)"')
DEFAULT_ADDRESS = "127.0.0.1:8484"
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page):
    text = page.read_text("utf-8")
    for block in BLOCK.finditer(text):
        if block[2] in ("python", "console"):
            title = TITLE.match(block[0])
            kind = Path(title[1]) if title else block[2]
            yield kind, text.count("\n", 0, block.start(3)), textwrap.dedent(block[3])


def matches(expected, output):
    lines = [line.rstrip() for line in expected.rstrip().splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if x.strip() == "..." else re.escape(x) + r"\n" for x in lines)
    return bool(re.fullmatch(pattern, "".join(f"{x.rstrip()}\n" for x in output.splitlines())))


def run_console(block):
    commands = COMMAND.findall(block)
    assert commands and block.startswith("$ "), block
    for command, expected in commands:
        done = subprocess.run(
            ["sh", "-c", f'spurv() {{ {shlex.quote(sys.executable)} -m spurv "$@"; }}\n{command}'],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        assert matches(expected, done.stdout.rstrip()), f"$ {command}\n{done.stdout}"
        refused = re.search("^spurv: ", expected, re.MULTILINE)
        assert done.returncode in ((0, 2) if refused else (0,)), f"$ {command}\n{done.stdout}"


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[] if page.name == "README.md" else pytest.mark.slow)
        for page in PAGES
        if any(blocks(page))
    ],
    ids=lambda page: page.name,
)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    if paths := os.environ.get("PYTHONPATH"):  # they may be relative to where pytest was started
        monkeypatch.setenv(
            "PYTHONPATH", os.pathsep.join(str(ROOT / p) for p in paths.split(os.pathsep))
        )
    namespace = {"__name__": "__main__"}
    with ExitStack() as stack:
        address = DEFAULT_ADDRESS
        if any(address in block for _, _, block in blocks(page)):
            server = stack.enter_context(Server(f"sqlite:///{tmp_path}/served.db"))
            address = f"127.0.0.1:{server.port}"
            monkeypatch.setenv("no_proxy", "127.0.0.1")
        for kind, lines_before, written in blocks(page):
            block = written.replace(DEFAULT_ADDRESS, address)
            if kind == "python":
                exec(compile("\n" * lines_before + block, page, "exec"), namespace)
            elif kind == "console":
                run_console(block)
            else:
                kind.write_text(block, "utf-8")
                importlib.invalidate_caches()


def test_the_readmes_python_runs_when_pasted_at_the_prompt(tmp_path):
    (pasted,) = [block for kind, _, block in blocks(PAGES[0]) if kind == "python"]
    prompt = [sys.executable, "-i", "-q"]
    done = subprocess.run(prompt, input=pasted, cwd=tmp_path, capture_output=True, text=True)
    assert not done.stderr.strip(">. \n")
    assert re.search(r"^(\d|None) \(", done.stdout, re.MULTILINE)


def test_dots_stand_for_any_lines_and_nothing_else_does():
    assert matches("a\n...\nd\n", "a\nb\nc\nd") and matches("a\n...\n", "a")
    assert not matches("a\n...\nd\n", "a\nb\nc") and not matches("a\n", "a\nb")


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        prose = BLOCK.sub("", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
