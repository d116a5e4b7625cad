"""What is to run in a browser loads with the standard library, or with three pure libraries."""

import subprocess
import sys

from tests.helpers import ROOT

PURE = "tables", "sheets", "clubs", "present", "teaching", "analysis", "text"
NOT_PURE = "spurv.sheets.files.xlsx_files", "spurv.analysis.arena"
PROGRAM = """
import importlib, sys
before = set(sys.modules)
for name in sys.argv[1:]:
    importlib.import_module(name)
print(*set(sys.modules) - before)
"""


def libraries_loaded_by(*packages):
    files = [file for each in packages for file in (ROOT / "src/spurv" / each).rglob("*.py")]
    names = [".".join(file.relative_to(ROOT / "src").with_suffix("").parts) for file in files]
    modules = [name.removesuffix(".__init__") for name in names if not name.startswith(NOT_PURE)]
    loaded = subprocess.check_output([sys.executable, "-c", PROGRAM, *modules], text=True).split()
    assert {f"spurv.{package}" for package in packages} <= set(loaded)
    assert "spurv.server" not in loaded
    tops = {name.partition(".")[0] for name in loaded if not name.endswith("__mypyc")}
    return tops - sys.stdlib_module_names - {"spurv"}


def test_the_pure_packages_load_only_the_standard_library():
    assert libraries_loaded_by(*PURE) == set()


def test_pages_are_rendered_with_three_libraries():
    markdown_it = {"markdown_it", "mdurl"}  # the second is its own dependency
    assert libraries_loaded_by("web") == {"jinja2", "markupsafe", *markdown_it}
