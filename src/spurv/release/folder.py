"""Writes a release as a site of plain files."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from spurv.errors import Error
from spurv.files import refusing_os_errors, write_whole
from spurv.release import shell
from spurv.release.pages import ready_pages
from spurv.release.tree import Release


def write_site(folder: Path, release: Release) -> int:
    """Returns its size. An earlier release goes last, and other people's files stay."""
    files = {release.folder + name: release.file(name) for name in release.names}
    paths = {"/t", "/rules/drill", *(address.partition("?")[0] for address in ready_pages())}
    for path in sorted(path.rstrip("/") for path in paths):
        page = shell.loader("../" * path.count("/") + release.folder, serverless=True)
        files[f"{path}/index.html"[1:]] = page.encode()
    files[shell.MANIFEST] = shell.manifest(f"{release.folder}static/")
    files[shell.SERVICE_WORKER] = release.service_worker(serverless=True)

    with refusing_os_errors(folder, "unwritable_file"):
        earlier = [tree for tree in folder.glob("app/*") if _is_release(tree)]
        in_the_way = [name for name in files if (folder / name).exists()]
        if in_the_way and not earlier:
            raise Error("site_in_the_way").at(file=folder / in_the_way[0])
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / name, content)
        for tree in earlier:
            if tree.name != release.name:
                shutil.rmtree(tree)
    return sum(map(len, files.values()))


def _is_release(tree: Path) -> bool:
    return bool(re.fullmatch("[0-9a-f]{12}", tree.name)) and (tree / "python.packed").is_file()
