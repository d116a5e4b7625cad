import copy
from functools import cache

from spurv.release import pyodide
from spurv.release.tree import Release
from tests.helpers import require


@cache
def this_release():
    return Release(require(pyodide.find(), "Pyodide (npm ci)"))


def next_release():
    """The same files under another name, which is all that a browser can tell of a release."""
    release = copy.copy(this_release())
    vars(release).update(name="0123456789ab", folder="app/0123456789ab/")
    return release
