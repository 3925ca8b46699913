"""What the compiled languages share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._core.errors import TargetError
from pegcheck._languages.language import Build, Entry, literal_call

_SECONDS = 120
_MOST_LINES = 30


def run_compiler(
    command: Sequence[str | Path], file: Path, build: Build, stdin: bytes = b""
) -> bytes:
    """Its output. Raises TargetError with the compiler's message if it fails."""
    done = build.launcher.run_tool(command, build.folder, _SECONDS, stdin)
    if done.returncode:
        lines = (done.stdout + done.stderr).decode(errors="replace").splitlines()[:_MOST_LINES]
        raise TargetError("\n".join([f"{file.name} does not compile:", *lines]))
    return done.stdout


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
