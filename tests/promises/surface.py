"""Lists all that is public. After adding to it: python -m tests.promises.surface --write"""

import ast
import inspect
import sys
from importlib import import_module
from pathlib import Path

import typer.main
from sqlalchemy import create_engine

from spurv.cli.main import app
from spurv.rules.options import SETTINGS, SPECIAL_FIELDS
from spurv.server.app import create_app
from spurv.server.settings import Settings
from tests.helpers import ROOT

PROMISED = Path(__file__).with_name("public.txt")
MODULES = "spurv", "spurv.bots", "spurv.batch", "spurv.env"
CONSTRUCTED = "Game", "Record", "Win"


def _parameters(name, function):
    """A line for each, so that a new one adds a line and any other change removes one."""
    arguments = function.args
    ordered = [each for each in arguments.posonlyargs + arguments.args if each.arg != "self"]
    for place, each in enumerate(ordered):
        optional = place >= len(ordered) - len(arguments.defaults)
        yield f"{name}({place}: {each.arg}{' optional' * optional})"
    yield from (f"{name}({each.arg})" for each in arguments.kwonlyargs)
    yield f"{name} requires {len(ordered) - len(arguments.defaults)}"


def _definition(thing):
    """From the source, since compiled code has no signatures."""
    path = ROOT / "src" / f"{thing.__module__.replace('.', '/')}.py"
    path = path if path.exists() else path.with_suffix("") / "__init__.py"
    nodes = ast.parse(path.read_text("utf-8")).body
    return [node for node in nodes if getattr(node, "name", None) == thing.__name__][-1]


def _members(name, thing):
    for node in _definition(thing).body:
        member = node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", "_")
        if member == "__init__" and thing.__name__ in CONSTRUCTED:
            yield from _parameters(name, node)
        elif not member.startswith("_"):
            yield f"{name}.{member}"
            decorators = map(ast.unparse, getattr(node, "decorator_list", []))
            if isinstance(node, ast.FunctionDef) and "property" not in decorators:
                yield from _parameters(f"{name}.{member}", node)


def names():
    for module in map(import_module, MODULES):
        for short in module.__all__:
            name, thing = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isclass(thing) and thing.__module__.startswith("spurv"):
                yield from _members(name, thing)
            elif inspect.isroutine(thing):
                yield from _parameters(name, _definition(thing))
    yield from (f"bot {name}" for name in import_module("spurv.bots").NAMES)
    yield from (f"setting {name}" for name in SETTINGS)
    yield from (f"setting special.KEY.{field}" for field in SPECIAL_FIELDS)


def flags():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"spurv {name}"
        for parameter in command.params:
            yield from (f"spurv {name} {flag}" for flag in parameter.opts if flag.startswith("-"))
            yield from [f"spurv {name} ${parameter.envvar}"] if parameter.envvar else []


def routes():
    api = create_app(Settings("sqlite://"), create_engine("sqlite://")).openapi()
    for path, methods in api["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)
    for name, schema in api["components"]["schemas"].items():
        yield from (f"body {name}.{field}" for field in schema.get("properties", ()))


def surface():
    return {*names(), *flags(), *routes()}


if __name__ == "__main__" and sys.argv[1:] == ["--write"]:
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(surface())), "utf-8")
