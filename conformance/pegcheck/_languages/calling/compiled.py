"""What the compiled languages share."""

from collections.abc import Sequence
from pathlib import Path

from pegcheck._core.errors import TargetError
from pegcheck._languages.language import Build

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
