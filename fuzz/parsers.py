"""Fuzzes one parser with atheris: `python -m fuzz.parsers NAME [libFuzzer's flags]`.

It stops at the first failure, and keeps its input in a file. Name that file to try it again.
"""

from __future__ import annotations

import sys
from pathlib import Path
from random import Random
from tempfile import gettempdir

import atheris

from fuzz.mutations import mutated

with atheris.instrument_imports(include=["spurv"]):
    from fuzz.targets import TARGETS


def mutate(data: bytes, largest: int, seed: int) -> bytes:
    chance = Random(seed)
    by_bytes = chance.random() < (0.2 if len(data) > 2000 else 0.6)
    return (atheris.Mutate(data, largest) if by_bytes else mutated(data, chance))[:largest]


def main() -> None:
    name, *flags = sys.argv[1:] or [""]
    if name not in TARGETS:
        sys.exit(f"name one of: {', '.join(TARGETS)}")
    corpus = Path(gettempdir(), "spurv-fuzz", name)  # a later run goes on from it
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[name].seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    usual = ["-max_len=30000", "-timeout=60", "-print_final_stats=1", f"-artifact_prefix={corpus}-"]
    inputs = [] if any(not flag.startswith("-") for flag in flags) else [str(corpus)]
    atheris.Setup([name, *usual, *flags, *inputs], TARGETS[name].check, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
