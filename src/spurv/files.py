"""Reads files as people really save them, within stated limits."""

from __future__ import annotations

import errno
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from spurv.errors import Error

LONGEST_LINE = 100_000
LARGEST_FILE = 100_000_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, "cp1252", "mac-roman")
_PADDING = "\x1a\0"
"""What DOS programs and crashes leave at the end of a file."""

FilePath = str | os.PathLike[str]


@contextmanager
def refusing_os_errors(path: FilePath, code: str = "unreadable_file") -> Iterator[None]:
    try:
        if not _is_possible(path):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        yield
    except OSError as problem:
        if isinstance(problem, FileNotFoundError) and code == "unreadable_file":
            raise Error("no_such_file").at(file=path) from None
        raise Error(code, reason=problem.strerror or problem).at(file=path) from None


def _is_possible(path: FilePath) -> bool:
    """No file's name has a NUL or half a character."""
    try:
        return b"\0" not in os.fsencode(path)
    except UnicodeError:
        return False


def opened(path: FilePath, limit: int) -> io.BufferedReader:
    with refusing_os_errors(path):
        if os.stat(path).st_size > limit:
            raise Error("file_too_large", limit=limit).at(file=path)
        return open(path, "rb")


def read_bytes(path: FilePath, limit: int) -> bytes:
    with opened(path, limit) as file, refusing_os_errors(path):
        data = file.read(limit + 1)  # a pipe tells no size beforehand
    if len(data) > limit:
        raise Error("file_too_large", limit=limit).at(file=path)
    return data


def write_whole(path: FilePath, data: bytes) -> None:
    """Leaves either the old file or the new one, whenever the program is stopped."""
    with refusing_os_errors(path, "unwritable_file"):
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as file:
                file.write(data)
            return
        target = os.path.realpath(path)
        draft = f"{target}.{os.getpid()}.tmp"
        try:
            with open(draft, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
        finally:
            with suppress(FileNotFoundError):
                os.remove(draft)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, Windows-1252 or MacRoman, with plain line ends."""
    text = data.decode(_encoding_of(data, _ENCODINGS), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(_PADDING)


def _encoding_of(data: bytes, encodings: tuple[str, ...]) -> str:
    import chardet  # not of the standard library, so not loaded by `import spurv`

    text = data.rstrip(_PADDING.encode()).replace(b"\r", b"\n")  # line ends must not sway it
    found = chardet.detect(
        text, include_encodings=encodings, max_bytes=len(text) + 1, no_match_encoding="utf-8"
    )
    if found["encoding"] is None:
        raise Error("not_text")
    return found["encoding"]


def stream_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, as they arrive. Overlong ones come cut short.

    Only the start can be seen, which cannot tell UTF-8 from an older encoding: so Unicode alone.
    """
    text = io.TextIOWrapper(stream, _encoding_of(stream.peek(), _UNICODE), errors="replace")
    try:
        yield from _numbered_lines(text)
    finally:
        if not stream.closed:
            text.detach()  # the stream is its opener's to close


def _numbered_lines(text: io.TextIOBase) -> Iterator[tuple[int, str]]:
    number = size = 0
    mid_line = False
    while piece := text.readline(LONGEST_LINE + 1):
        size += len(piece)
        if size > LARGEST_FILE:
            raise Error("file_too_large", limit=LARGEST_FILE)
        if not mid_line:
            number += 1
            if piece.strip("\x1a\ufeff").strip():
                yield number, piece.rstrip("\n")
        mid_line = not piece.endswith("\n")


def json_object(line: str) -> dict[str, Any]:
    """One line of a JSON Lines file."""
    if len(line) > LONGEST_LINE:
        raise Error("line_too_long", limit=LONGEST_LINE)
    line = line.lstrip("\ufeff").strip()
    if not line.startswith("{"):
        raise Error("not_json_object")
    try:
        fields: dict[str, Any] = json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as problem:
        raise Error("bad_json", column=problem.colno) from None
    except Error:
        raise
    except (RecursionError, ValueError):
        raise Error("not_json_object") from None
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Error("repeated_field", field=name)
        fields[name] = value
    return fields
