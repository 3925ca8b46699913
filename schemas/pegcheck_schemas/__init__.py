"""The JSON Schemas of pegcheck's contracts and files."""

import json
from pathlib import Path
from typing import Any

__all__ = ["CONTRACTS", "load"]

CONTRACTS = ("feedback", "colors", "candidates", "game", "solver", "secret")
_NAMES = {
    *(f"{contract}/{part}" for contract in CONTRACTS for part in ("input", "output")),
    *("rejection", "case", "run", "baseline", "transcript"),
}


def load(name: str) -> dict[str, Any]:
    """Return a fresh copy of a self-contained schema.

    `name` is `CONTRACT/input`, `CONTRACT/output`, `rejection`, `case`, `run`, `baseline` or
    `transcript`.
    """
    if name not in _NAMES:
        raise ValueError(f"no schema is called {name!r}; there are {', '.join(sorted(_NAMES))}")
    schema: dict[str, Any] = json.loads((Path(__file__).parent / f"{name}.json").read_bytes())
    return schema
