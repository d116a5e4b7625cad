"""The Python files that go to a device, and the release's name, which follows from them."""

from __future__ import annotations

import hashlib
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from spurv.release import pyodide

_SPURV: Final = Path(__file__).parents[1]
_NOT_ON_A_DEVICE: Final = (
    *("cli/", "server/", "release/", "env/", "remote/", "xmj/", "analysis/arena/", "batch.py"),
    *("web/static/js/", "web/static/css/", "web/static/icons/"),
)
_LIBRARIES: Final = {
    "chardet": "chardet",
    "jinja2": "jinja2",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
    "tomlkit": "tomlkit",
}
_KINDS: Final = ".py", ".bin", ".toml", ".md", ".html", ".svg", ".css", ".js", ".png"
_UNUSED_STANDARD: Final = (
    *("_pyrepl/", "dbm/", "email/", "http/", "multiprocessing/", "pydoc", "sqlite3/", "unittest/"),
    *("wsgiref/", "xml/", "xmlrpc/", "doctest.py", "pdb.py", "_pydecimal.py", "_pyio.py"),
    *("imaplib.py", "mailbox.py", "optparse.py", "pickletools.py", "smtplib.py", "turtle"),
    *("_pydatetime.py", "argparse.py", "configparser.py", "ftplib.py", "plistlib.py", "bdb.py"),
    *("html/parser.py", "poplib.py", "pstats.py", "socketserver.py", "tarfile.py", "trace.py"),
    *("ctypes/", "zoneinfo/", "urllib/re", "urllib/robotparser.py", "logging/config.py", "cmd.py"),
    *("logging/handlers.py", "profile.py", "cProfile.py", "modulefinder.py", "wave.py", "uuid.py"),
    *("compileall.py", "timeit.py", "fileinput.py", "mimetypes.py", "symtable.py", "netrc.py"),
    *("statistics.py", "importlib/metadata/", "shelve.py", "tabnanny.py", "pyclbr.py", "zipapp.py"),
)
_CHARACTER_NAME: Final = re.compile(rb" +# +(0x\w+ -> )?[A-Z][\w ()-]*$", re.MULTILINE)
"""The comment on each line of a codec's table. Such comments are most of `encodings`."""


@cache
def release_name() -> str:
    """The same in every process and on every machine that has the same files."""
    digest = hashlib.sha256(
        " ".join([pyodide.VERSION, *map(version, _LIBRARIES.values())]).encode()
    )
    for name, file in files_under(_SPURV):
        digest.update(name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]


def python_files(standard_library: Path) -> Iterator[tuple[str, bytes]]:
    """By their paths in the folder that Python imports from. Compiled wheels hold sources too."""
    with zipfile.ZipFile(standard_library) as archive:
        for name in archive.namelist():
            if not name.endswith("/") and not name.startswith(_UNUSED_STANDARD):
                source, is_codec = archive.read(name), name.startswith("encodings/")
                yield name, _CHARACTER_NAME.sub(b"", source) if is_codec else source
    for name, file in files_under(_SPURV):
        if not name.startswith(_NOT_ON_A_DEVICE):
            yield f"spurv/{name}", file.read_bytes()
    for library in _LIBRARIES:
        spec = find_spec(library)
        assert spec and spec.origin
        for name, file in files_under(Path(spec.origin).parent):
            yield f"{library}/{name}", file.read_bytes()


def files_under(folder: Path) -> list[tuple[str, Path]]:
    files = (file for file in folder.rglob("*") if file.suffix in _KINDS)
    return sorted((file.relative_to(folder).as_posix(), file) for file in files)
