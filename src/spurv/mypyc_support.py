"""What lets compiled code behave as plain Python does. This module itself is never compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, final

# Hints for the compiler, which need no package at run time. An `i64` is a machine integer, for the
# innermost loops. `mypyc_attr` marks the classes whose many instances are in no reference cycle,
# so that the garbage collector leaves them alone, and the last one freed is used again.
if TYPE_CHECKING:
    from mypy_extensions import i64 as i64
    from mypy_extensions import mypyc_attr as mypyc_attr
else:
    i64 = int

    def mypyc_attr(**hints):
        return lambda marked: marked


T = TypeVar("T")


@final
class Unchecked:
    """Has no instances. Compiled code cannot test for it, and so lets every value through."""


Given: TypeAlias = T | Unchecked
"""A caller's argument. Type checkers ask for `T`, but at run time a wrong value gets as far as the
function, which refuses it with an `Error` where compiled code would raise a bare `TypeError`."""


def reduced(value: object, arguments: tuple[object, ...], names: Iterable[str]) -> tuple[Any, ...]:
    """For `__reduce__`: the constructor's arguments, and the attributes to set after it."""
    return _restored, (type(value), arguments, {name: getattr(value, name) for name in names})


def _restored(make: Callable[..., T], arguments: tuple[object, ...], state: dict[str, object]) -> T:
    value = make(*arguments)
    for name, attribute in state.items():
        setattr(value, name, attribute)
    return value
