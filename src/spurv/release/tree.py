"""One release as files that never change. Each is made when it is first asked for."""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Final

from spurv.release import shell
from spurv.release.pages import common_words, ready_pages, rendered
from spurv.release.sources import files_under, python_files, release_name
from spurv.text.words import LANGUAGES
from spurv.web.rendering import STATIC

_EMPTY_ZIP: Final = b"PK\5\6" + bytes(18)


class Release:
    """Its files are under `folder`.

    Those named `.packed` are gzipped, and the browser unpacks them, since many hosts compress
    nothing. No name ends in `.mjs` or `.wasm`, whose media types some hosts do not know.
    """

    def __init__(self, pyodide: Path) -> None:
        self.name: Final = release_name()
        self.folder: Final = f"app/{self.name}/"
        self._made: dict[str, bytes] = {}
        self._makers: dict[str, Callable[[], bytes]] = {
            "python.packed": lambda: _packed(_joined(python_files(pyodide / "python_stdlib.zip"))),
            "pyodide/wasm.packed": lambda: _packed((pyodide / "pyodide.asm.wasm").read_bytes()),
            "pyodide/pyodide.js": (pyodide / "pyodide.mjs").read_bytes,
            "pyodide/asm.js": (pyodide / "pyodide.asm.mjs").read_bytes,
            "pyodide/pyodide-lock.json": lambda: _with_no_packages(pyodide / "pyodide-lock.json"),
            "pyodide/python_stdlib.zip": lambda: _EMPTY_ZIP,  # its files are in python.packed
            "pages/tiles.packed": lambda: _packed((STATIC / "tiles.svg").read_bytes()),
        }
        for name, file in files_under(STATIC):
            if name not in ("tiles.svg", shell.SERVICE_WORKER):
                self._makers[f"static/{name}"] = file.read_bytes
        for language in LANGUAGES:
            self._makers[f"pages/{language}/words.packed"] = partial(_words, language)
            for number, address in enumerate(ready_pages()):
                self._makers[f"pages/{language}/{number}.packed"] = partial(
                    _page, address, language
                )

    @property
    def names(self) -> list[str]:
        return list(self._makers)

    def file(self, name: str) -> bytes:
        """Raises KeyError for one that is not in `names`."""
        if name not in self._made:
            self._made[name] = self._makers[name]()
        return self._made[name]

    def service_worker(self, serverless: bool) -> bytes:
        release = {"name": self.name, "files": self.names, "serverless": serverless}
        source = (STATIC / shell.SERVICE_WORKER).read_text("utf-8")
        loader = shell.loader("RELEASE/", serverless)  # only the browser knows the site's path
        return f"self.release = {json.dumps(release | {'loader': loader})};\n{source}".encode()


def _with_no_packages(lock_file: Path) -> bytes:
    return json.dumps(json.loads(lock_file.read_bytes()) | {"packages": {}}).encode()


def _page(address: str, language: str) -> bytes:
    return _packed(rendered(address, language).encode())


def _words(language: str) -> bytes:
    return _packed(json.dumps(common_words(language)).encode())


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def _joined(files: Iterable[tuple[str, bytes]]) -> bytes:
    """A line of JSON with each file's size by its name, and then their contents."""
    contents = dict(files)
    sizes = json.dumps({name: len(content) for name, content in contents.items()})
    return b"".join([sizes.encode(), b"\n", *contents.values()])
