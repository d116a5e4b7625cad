"""`spurv site`: writes the site that needs no server."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.cli.serve import PyodideOption
from spurv.errors import printable


def site(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="Where the files go.")],
    pyodide: PyodideOption = None,
    lang: LanguageOption = None,
) -> None:
    """Write the site as plain files, for any static host."""
    from spurv.release.folder import write_site
    from spurv.release.pyodide import fetch, find
    from spurv.release.tree import Release

    size = write_site(Path(folder), Release(find(pyodide) or fetch()))
    print(language()("site.device.written", folder=printable(folder), size=round(size / 1e6)))
