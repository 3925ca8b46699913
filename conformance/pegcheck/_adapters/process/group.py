"""Starts a target's processes, and makes sure that none outlives the run."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from pegcheck._core.errors import TargetError

Process = subprocess.Popen[bytes]

_MARK = "PEGCHECK_RUN"


class ProcessGroup:
    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], folder: Path
    ) -> None:
        self._folder = folder
        self.command = list(command)
        self._mark = os.urandom(8).hex()
        self._environment = {**os.environ, **environment, _MARK: self._mark}
        self._living: set[Process] = set()
        self._lock = threading.Lock()
        self._closed = False

    def start(self) -> Process:
        """A process in a group of its own, so that Ctrl-C reaches only us."""
        program, *arguments = self.command
        flags = 0
        if sys.platform == "win32":
            program = shutil.which(program) or program  # Finds npx.cmd for npx.
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
        with self._lock:
            if self._closed:
                raise TargetError("the run has ended")
            try:
                process = subprocess.Popen(
                    [program, *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    cwd=self._folder,
                    env=self._environment,
                    start_new_session=True,
                    creationflags=flags,
                )
            except (OSError, ValueError) as error:
                raise TargetError(_cannot_start(program, error, self._folder)) from None
            self._living.add(process)
        return process

    def stop(self, process: Process) -> None:
        if sys.platform == "win32":
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self._living.discard(process)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in list(self._living):
            self.stop(process)
        # A descendant that left its process group still carries our mark in its environment.
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if (stray := psutil.Process(pid)).environ().get(_MARK) == self._mark:
                    stray.kill()


def _cannot_start(program: str, error: Exception, folder: Path) -> str:
    message = f"cannot start {shlex.quote(program)}: {getattr(error, 'strerror', None) or error}"
    if isinstance(error, PermissionError):
        return f"{message}. It is not executable: name its interpreter first, or use chmod +x"
    if " " in program:
        return f"{message}. Give a command as separate words after --, not as one quoted string"
    if not shutil.which(program) and shutil.which(folder.absolute() / program):
        return f"{message}. To run the file in this folder, write ./{program}"
    return message
