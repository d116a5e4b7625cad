"""The files of a release, as `spurv site` writes them and the server serves them."""

import ast
import json
import os
import re
import shutil
import zipfile

import pytest

from spurv import Error
from spurv.release import pyodide
from spurv.release.folder import write_site
from spurv.release.sources import python_files
from spurv.web.rendering import KEPT_MEGABYTES
from tests.helpers import ROOT, require, spurv_command
from tests.release.releases import next_release, this_release
from tests.server.hosting import Server


def test_one_version_of_pyodide_is_named_everywhere():
    pinned = json.loads((ROOT / "package.json").read_text())["dependencies"]["pyodide"]
    documented = re.findall(r"pyodide@([\d.]+)", (ROOT / "docs/hosting.md").read_text("utf-8"))
    assert {pinned} == set(documented) == {pyodide.VERSION}


def test_a_new_release_replaces_the_old_one_and_nothing_else(tmp_path):
    (tmp_path / "app/other").mkdir(parents=True)
    (tmp_path / "CNAME").write_text("mahjong.example.org")
    size = write_site(tmp_path, this_release())
    assert size < 9e6 and abs(size / 1e6 - KEPT_MEGABYTES) < 1
    write_site(tmp_path, next_release())
    assert sorted(os.listdir(tmp_path / "app")) == [next_release().name, "other"]
    assert (tmp_path / "CNAME").read_text() == "mahjong.example.org"
    for page in tmp_path.rglob("index.html"):
        named = re.findall(r'(?:src|href)="(.*?)"', page.read_text("utf-8"))
        assert named and all((page.parent / name).is_file() for name in named)


def test_the_codecs_lose_nothing_but_comments():
    standard = require(pyodide.find(), "Pyodide (npm ci)") / "python_stdlib.zip"
    with zipfile.ZipFile(standard) as archive:
        codecs = {
            archive.read(name): source
            for name, source in python_files(standard)
            if name.startswith("encodings/") and source != archive.read(name)
        }
    assert len(codecs) > 50
    for whole, sent in codecs.items():
        assert ast.dump(ast.parse(sent)) == ast.dump(ast.parse(whole))


def test_somebody_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("Our club")
    with pytest.raises(Error, match=r"index\.html.*will not replace it"):
        write_site(tmp_path, this_release())
    assert os.listdir(tmp_path) == ["index.html"]


@pytest.mark.slow
def test_the_command_takes_a_folder_and_refuses_a_wrong_one(tmp_path):
    this_release()
    assert "Wrote" in spurv_command("site", tmp_path / "site", "--pyodide", pyodide.find()).stdout
    assert (tmp_path / "site" / this_release().folder / "python.packed").is_file()
    for command in ("site", tmp_path / "other"), ("serve", "--port", 0):
        refused = spurv_command(*command, "--pyodide", tmp_path)
        assert refused.returncode == 2 and f"Pyodide {pyodide.VERSION}" in refused.stderr


@pytest.mark.slow
def test_without_pyodide_it_serves_and_says_what_is_missing(tmp_path, sqlite, monkeypatch):
    shutil.copytree(ROOT / "src/spurv", tmp_path / "installed/lib/spurv")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "installed/lib"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    assert "no npm" in spurv_command("site", tmp_path / "site").stderr
    with Server(sqlite) as server:
        page = server.http.get("/").text
        assert "data-start" in page and "data-release" not in page
        assert "npm install pyodide@" in server.http.get("/service-worker.js").json()["message"]


def test_only_the_worker_may_run_webassembly(server):
    folder = this_release().folder
    assert f'data-release="{this_release().name}"' in server.http.get("/").text
    worker = server.http.get(f"/{folder}static/js/device/worker.js")
    assert re.findall(r"'[\w-]*unsafe.*?'", worker.headers["Content-Security-Policy"]) == [
        "'wasm-unsafe-eval'"
    ]
    for path in "/", "/t/my-abcdefghjkmnpq", "/service-worker.js":
        assert "unsafe" not in server.http.get(path).headers["Content-Security-Policy"]
    for path in "/app/0123456789ab/python.packed", f"/{folder}pyodide/package.json":
        assert server.http.get(path).status_code == 404
    for icon in server.http.get("/manifest.webmanifest").json()["icons"]:
        assert server.http.get(icon["src"]).headers["Content-Type"] == "image/png"


def test_nothing_that_spurv_imports_on_a_device_is_left_out_of_the_standard_library():
    standard = require(pyodide.find(), "Pyodide (npm ci)") / "python_stdlib.zip"
    sent, imported = dict(python_files(standard)), set()
    for source in (sent[name] for name in sent if re.fullmatch(r"spurv/.*\.py", name)):
        imported.update(re.findall(r"^ *(?:from|import) ([\w.]+)", source.decode(), re.MULTILINE))
    paths = {name.replace(".", "/") + end for name in imported for end in (".py", "/__init__.py")}
    with zipfile.ZipFile(standard) as archive:
        needed = paths & set(archive.namelist())
    assert "csv.py" in needed and needed - set(sent) == set()
