"""What the rows of C and Java share."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._core.errors import TargetError
from pegcheck._languages.language import Entry, literal_call

_SECONDS = 120
_MOST_LINES = 30


def run_compiler(command: Sequence[str | Path], file: Path, build: Path) -> None:
    """Raises TargetError with the compiler's message if it fails."""
    try:
        done = subprocess.run(
            command,
            cwd=build,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except OSError as error:
        raise TargetError(f"cannot start {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise TargetError(f"{file.name} was not compiled within {_SECONDS} s") from None
    if done.returncode:
        lines = done.stdout.splitlines()[:_MOST_LINES]
        raise TargetError("\n".join([f"{file.name} does not compile:", *lines]))


def reproduce(entry: Entry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    """The calls as text, since neither language can run one from a shell."""
    if entry.is_name:
        return "; ".join(literal_call(entry, arguments, _literal) for arguments in calls)
    return "; ".join(
        f"secret = {_literal(secret)}; guess = {_literal(guess)}; {entry.expression}"
        for secret, guess, *_ in calls
    )


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return "{" + ", ".join(map(_literal, value)) + "}"
    return json.dumps(value, ensure_ascii=False)
