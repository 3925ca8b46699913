"""The processes of one command, which end together."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress

from pegcheck._core.errors import TargetError
from pegcheck._targets.launching.launcher import Launcher, Variables
from pegcheck._targets.launching.places import Workplace
from pegcheck._targets.launching.spawning import Process

_MARK = "PEGCHECK_RUN"


class ProcessGroup:
    def __init__(
        self, command: Sequence[str], variables: Variables, launcher: Launcher, place: Workplace
    ) -> None:
        self.command = list(command)
        self.place = place
        self._launcher = launcher
        self._mark = os.urandom(8).hex()
        self._variables = {**variables, _MARK: self._mark}
        self._living: set[Process] = set()
        self._closed = False

    def start(self, terminal: str = "", stderr: int = subprocess.PIPE) -> Process:
        """With a pipe for each of its streams, or on the pseudo-terminal at that path."""
        if not self._closed:
            process = self._launcher.start(
                self.command, self.place, self._variables, terminal, stderr
            )
            self._living.add(process)
            if not self._closed:  # Another thread may have closed the group meanwhile.
                return process
            self.stop(process)
        raise TargetError("the run has ended")

    def stop(self, process: Process) -> None:
        self._launcher.stop(process)
        self._living.discard(process)

    def close(self) -> None:
        self._closed = True
        for process in list(self._living):
            self.stop(process)
        # A descendant that left its process group still carries our mark in its environment.
        if sys.platform == "linux" and not _is_in_an_environment(self._mark):
            return
        import psutil

        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if (descendant := psutil.Process(pid)).environ().get(_MARK) == self._mark:
                    descendant.kill()


def _is_in_an_environment(text: str) -> bool:
    """Of any process of Linux. This look costs a tenth of psutil's, and seldom finds one."""
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError), open(f"/proc/{pid}/environ", "rb", buffering=0) as file:
            if text.encode() in file.read():
                return True
    return False
