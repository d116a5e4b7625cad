"""What lets compiled code behave as plain Python does. This module itself is never compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar, final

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
