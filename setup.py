"""Builds the wheel, with the inner packages compiled by mypyc where that can be done.

Each try is made in a new folder, so neither an earlier build nor a failed one gets into a wheel.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup

COMPILED = (
    "tiles/*.py",
    "shapes/*.py",
    "scoring/*.py",
    "game/**/*.py",
    "bots/**/*.py",
    "rules/rules.py",
    "env/episodes.py",
    "env/prefetch.py",
    "env/rows.py",
)


def build(*, compiled: bool) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        setup(
            ext_modules=extensions(scratch) if compiled else [],
            options={"build": {"build_base": scratch, "parallel": os.cpu_count()}},
        )


def extensions(scratch: str) -> list[Extension]:
    from mypyc.build import mypycify

    files = sorted(path for pattern in COMPILED for path in Path("src/spurv").glob(pattern))
    modules = [str(path) for path in files if path.name != "__init__.py"]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    made = mypycify(
        [*flags, f"--cache-dir={scratch}", *modules],
        group_name="spurv._compiled",
        target_dir=scratch,
        opt_level="2",  # a third longer to compile than level 1, and a tenth quicker to run
        debug_level="0",
    )
    for extension in made:  # a newer compiler's warnings are no reason to give up
        arguments = extension.extra_compile_args
        extension.extra_compile_args = [flag for flag in arguments if flag != "-Werror"]
        if sys.platform == "linux":  # each call into Python goes straight there
            extension.extra_compile_args.append("-fno-plt")
    return made


def try_the_compiler() -> None:
    """Fails at once without a C compiler or Python's headers, which spares the wait for mypyc."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        source = Path(scratch, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
        probe.get_command_obj("build").build_base = scratch
        probe.run_command("build_ext")


if "build_ext" in sys.argv:
    build(compiled=True)
elif "bdist_wheel" not in sys.argv or os.environ.get("SPURV_PLAIN", "0") not in ("", "0"):
    build(compiled=False)
else:
    try:
        try_the_compiler()
        build(compiled=True)
    except (Exception, SystemExit) as problem:  # mypyc and setuptools both fail by exiting
        print(f"spurv could not be compiled, and stays plain Python: {problem}", file=sys.stderr)
        build(compiled=False)
