"""Runs the user's `--build` command."""

import os
import subprocess
import threading
from contextlib import ExitStack, closing
from typing import IO

from pegcheck._core.errors import TargetError
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.spawning import shell_command
from pegcheck._targets.process.exchange import LINGER_SECONDS, describe_status
from pegcheck._targets.process.group import ProcessGroup

_KEPT_BYTES = 2000  # Of each end of its output: compilers put errors first, and build tools last.


def build(command: str, launcher: Launcher) -> None:
    """Raises `TargetError` with its output if it fails."""
    output = bytearray()
    with launcher.building() as place, ExitStack() as stack:
        processes = ProcessGroup(place.command(shell_command(command)), {}, launcher, place)
        process = stack.enter_context(closing(processes)).start(stderr=subprocess.STDOUT)
        reader = threading.Thread(target=_read, args=(process.stdout, output), daemon=True)
        reader.start()
        if process.stdin:
            process.stdin.close()
        status = process.wait()
    reader.join(10 * LINGER_SECONDS)
    if status:
        text = output.decode(errors="replace").strip()
        raise TargetError(f"the build failed: it {describe_status(status)}\n{text}".strip())


def _read(pipe: IO[bytes], output: bytearray) -> None:
    gap = b"\n...\n"
    with pipe:
        while chunk := os.read(pipe.fileno(), 2**16):
            output += chunk
            if len(output) > 2 * _KEPT_BYTES + len(gap):
                output[_KEPT_BYTES:-_KEPT_BYTES] = gap
