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
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from pegcheck._core.errors import TargetError

Process = subprocess.Popen[bytes]

_MARK = "PEGCHECK_RUN"
# Its input ends when pegcheck does, even by SIGKILL. It then kills the groups last sent to it.
_WATCHDOG = 'while read -r line; do ids=$line; done; [ -z "$ids" ] || kill -s KILL -- $ids'


class ProcessGroup:
    """Each process leads a session of its own, so that Ctrl-C reaches only pegcheck."""

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], folder: Path
    ) -> None:
        self._folder = folder
        self.command = list(command)
        self._mark = os.urandom(8).hex()
        self._environment = {**os.environ, **environment, _MARK: self._mark}
        self._living: set[Process] = set()
        self._watchdog: Process | None = None
        self._lock = threading.Lock()
        self._closed = False

    def start(self, stderr: int = subprocess.PIPE) -> Process:
        """A process with a pipe for each of its streams."""
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
        return self._start(self.command, **pipes, start_new_session=True, creationflags=flags)

    def start_on_terminal(self, command: Sequence[str], terminal: int) -> Process:
        """A process that has the pseudo-terminal `terminal` as its own, /dev/tty included."""
        return self._start(command, preexec_fn=partial(os.login_tty, terminal))

    def _start(self, command: Sequence[str], **settings: Any) -> Process:
        program, *arguments = command
        if sys.platform == "win32":
            program = shutil.which(program) or program  # Finds npx.cmd for npx.
        with self._lock:
            if self._closed:
                raise TargetError("the run has ended")
            self._tell_watchdog()  # Starts it, so that it learns of the process at once.
            try:
                process = subprocess.Popen(
                    [program, *arguments], cwd=self._folder, env=self._environment, **settings
                )
            except (OSError, ValueError) as error:
                raise TargetError(_cannot_start(program, error, self._folder)) from None
            self._living.add(process)
            self._tell_watchdog()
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
        with self._lock:
            if process in self._living:
                self._living.remove(process)
                self._tell_watchdog()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in list(self._living):
            self.stop(process)
        with self._lock:
            watchdog, self._watchdog = self._watchdog, None
        if watchdog:
            watchdog.kill()
            watchdog.communicate()
        # A descendant that left its process group still carries our mark in its environment.
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if (descendant := psutil.Process(pid)).environ().get(_MARK) == self._mark:
                    descendant.kill()

    def _tell_watchdog(self) -> None:
        if sys.platform == "win32":
            return
        with suppress(OSError):
            self._watchdog = self._watchdog or subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            if pipe := self._watchdog.stdin:
                pipe.write(" ".join(f"-{process.pid}" for process in self._living).encode() + b"\n")


def _cannot_start(program: str, error: Exception, folder: Path) -> str:
    message = f"cannot start {shlex.quote(program)}: {getattr(error, 'strerror', None) or error}"
    path, call = folder / program, shlex.join(["pegcheck", "run", "--call", program])
    if program and os.path.isdir(path):  # noqa: PTH112
        return (
            f"cannot start {shlex.quote(program)}: it is a folder\n"
            f"To find the scoring function in it: {call}\n"
            "To play a console game: pegcheck play -- COMMAND"
        )
    if os.path.isfile(path) and not os.access(path, os.X_OK):  # noqa: PTH113
        return (
            f"cannot start {shlex.quote(program)}: it is not executable\n"
            f"To find the scoring function in it: {call}\n"
            "To run it as a program, name its interpreter first."
        )
    if " " in program:
        return f"{message}. Give a command as separate words after --, not as one quoted string"
    if not shutil.which(program) and shutil.which(folder.absolute() / program):
        return f"{message}. To run the file in this folder, write ./{program}"
    return message
