import signal

import pytest

from spurv.analysis.arena.processes import usable_cores


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads the user's language, or touches their saved games."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("SPURV_LANG", raising=False)


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a server's clock."""
    return min(8, usable_cores() + 1)


def pytest_collection_modifyitems(items):
    """A test that starts a browser or a cluster is slow, unless it is marked as their sample."""
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker("browser")
        costly = {"playwright", "cluster"} & set(item.fixturenames)
        if costly and not item.get_closest_marker("sample"):
            item.add_marker("slow")
