"""spurv works when installed outside the checkout. These builds are plain, to be quick."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile

import pytest

from tests.helpers import ROOT, require, spurv_command
from tests.server.hosting import Server

pytestmark = pytest.mark.slow

PROJECT_FILES = "pyproject.toml", "setup.py", "MANIFEST.in", "README.md", "LICENSE"
OFFLINE = "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"
LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")


def run(*command, cwd=None, **variables):
    unset = ("PYTHONPATH", "SPURV_PLAIN", "GIT_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
    done = subprocess.run(command, cwd=cwd, env=kept | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree as a repository, with what earlier builds leave lying about."""
    clone = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "src/spurv", clone / "src/spurv", ignore=LEFTOVERS)
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, clone)
    git = require(shutil.which("git"), "git"), "-c", "user.name=Test", "-c", "user.email=test"
    for step in ("init",), ("add", "."), ("commit", "--no-gpg-sign", "--message=All"):
        run(*git, *step, cwd=clone)
    for name in "build/lib/spurv/gone.py", "build/lib/spurv/errors.py", "src/spurv/game/game.so":
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_text("stale")
    return clone


@pytest.fixture(scope="module")
def sources(clone):
    names = run("git", "ls-files", "-z", "spurv", cwd=clone / "src").strip("\0").split("\0")
    return {name: (clone / "src" / name).read_bytes() for name in names}


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, clone, CC="false")
    return next(folder.iterdir())


def test_with_no_compiler_the_wheel_is_exactly_the_present_sources_and_data(wheel, sources):
    assert wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
        assert set(names) == set(sources)
        assert [name for name in names if archive.read(name) != sources[name]] == []


def test_the_sdist_has_all_that_a_wheel_is_made_of(clone, sources, tmp_path):
    script = "import sys, setuptools.build_meta as backend; backend.build_sdist(sys.argv[1])"
    run(sys.executable, "-c", script, tmp_path, cwd=clone)
    with tarfile.open(next(tmp_path.iterdir())) as archive:
        names = {member.name.partition("/")[2] for member in archive if member.isfile()}
    assert {name[4:] for name in names if name.startswith("src/spurv/")} == set(sources)
    assert names >= set(PROJECT_FILES)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_spurv_scores_plays_and_serves(route, clone, wheel, tmp_path, monkeypatch):
    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    with open(f"{paths['purelib']}/dependencies.pth", "w") as borrowed:
        print(*site.getsitepackages(), sep="\n", file=borrowed)
    python, spurv = f"{paths['scripts']}/python", f"{paths['scripts']}/spurv"
    given = wheel if route == "wheel" else f"git+{clone.as_uri()}"
    quickly = "--ignore-installed", "--no-compile"
    run(python, "-m", "pip", "install", *OFFLINE, *quickly, given, SPURV_PLAIN="1")

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setattr(sys, "executable", python)
    found = run(python, "-c", "import spurv.build as build; print(build.COMPILED, build.__file__)")
    assert found.startswith(f"False {paths['purelib']}")
    assert '"score": 16' in run(spurv, "score", "555z", "--json")

    spurv_command("play", "--terminal", "game.jsonl", "--set=hands=1", stdin="\n" * 500, check=True)
    assert '"end"' in (tmp_path / "game.jsonl").read_text()

    with Server(f"sqlite:///{tmp_path}/spurv.db") as server:
        assert "data-start" in server.http.get("/").text
