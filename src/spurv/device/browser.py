"""What `static/js/device/worker.js` calls. Only this file of the package needs Pyodide."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from spurv.device import router
from spurv.device.store import Database, Store
from spurv.text import cldr

_LOADED_LATE = "spurv.web.rendering", "spurv.bots.expert.bot", "chardet", "tomlkit"


def start(
    database: Database,
    grouped: Callable[[str, str], str],
    plural_category: Callable[[str, str], str],
) -> Store:
    """The browser's `Intl` takes Babel's place. Numbers cross as text, which loses no digit."""
    cldr.grouped = lambda number, language: grouped(str(number), language)
    cldr.plural_category = lambda count, language: plural_category(str(count), language)  # type: ignore[assignment]
    return Store(database)


async def answer(store: Store, method: str, address: str, token: str, body: Any) -> str:
    found = await router.answer(store, method, address, token or None, body.to_bytes())
    return json.dumps(found._asdict())


def compile_all() -> str:
    """Writes the bytecode of all that a request can need, and lists its files.

    Most of Pyodide's start goes into compiling, which the server cannot do for another Python.
    """
    import py_compile

    handlers = {f"spurv.device.{name.partition('.')[0]}" for name in router.ROUTES.values()}
    for name in (*handlers, *_LOADED_LATE):
        import_module(name)
    modules = [each for each in sys.modules.values() if isinstance(each, ModuleType)]
    sources = {vars(module).get("__file__") or "" for module in modules}
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    return json.dumps(
        [
            py_compile.compile(source, invalidation_mode=unchecked)
            for source in sources
            if source.endswith(".py") and os.path.isfile(source)
        ]
    )
