"""What spurv asks of the machine that it runs on."""

import ast
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

import spurv
from spurv.cli.home_network import likeliest_first
from spurv.server.storage.opening import open_database
from spurv.xmj.link import _connect
from tests.helpers import ROOT, require


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [project["optional-dependencies"][x] for x in ("cluster", "plot", "postgres", "rl")]
    declared = {plain(each) for group in (project["dependencies"], *extras) for each in group}
    imported = set()
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                imported.add(name.partition(".")[0])
    makers = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"spurv"}
    outside.remove("mypy_extensions")  # only the type checker and the compiler import it
    assert "starlette" in outside
    assert {name for name in outside if not declared & {*map(plain, makers[name])}} == set()


def test_make_names_a_python_that_is_too_old(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")
    command = [require(shutil.which("make"), "make"), "play", f"PLAY={tmp_path}/play"]
    done = subprocess.run(
        [*command, f"PYTHON=env PYTHONPATH={tmp_path} {sys.executable}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert re.search(r"needs Python 3\.11 or later, and .* is 3\.9", done.stderr)
    assert not (tmp_path / "play").exists()


def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(spurv.Error, match=r"needs 3\.33 or later"):
        open_database(f"sqlite:///{tmp_path}/spurv.db")
    assert not list(tmp_path.iterdir())


def test_sqlite_writes_through_the_drives_cache(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path}/spurv.db")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()


def test_a_system_without_unix_sockets_says_so(tmp_path, monkeypatch):
    monkeypatch.delattr(socket, "AF_UNIX")
    with pytest.raises(spurv.Error, match="no Unix sockets"):
        _connect(str(tmp_path / "xmj"))


def test_phones_get_the_default_routes_address_before_a_virtual_machines():
    found = ["127.0.0.1", "172.17.0.1", "192.168.56.1", "10.0.0.23", "169.254.3.4"]
    assert likeliest_first(found, "10.0.0.23") == ["10.0.0.23", "192.168.56.1", "172.17.0.1"]
    assert likeliest_first(found, None) == ["192.168.56.1", "10.0.0.23", "172.17.0.1"]
