"""Starts one process in a session of its own, so that Ctrl-C reaches only pegcheck."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from pegcheck._targets.launching import confinement
from pegcheck._targets.launching.confinement import Limits
from pegcheck._targets.launching.denials import Denials

Process = subprocess.Popen[bytes]

# The first terminal that a session's leader opens becomes its own, /dev/tty included.
_ON_TERMINAL = 'exec "$@" <>"$0" >&0 2>&0'


def spawn(
    command: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    limits: Limits | None,
    terminal: str = "",
    stderr: int = subprocess.PIPE,
) -> Process:
    """With pipes for its streams, or on the pseudo-terminal at that path. Raises OSError."""
    words: Any = list(command)
    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    streams["stderr"] = stderr
    if sys.platform == "win32":
        streams["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        words[0] = shutil.which(words[0]) or shutil.which(folder / words[0]) or words[0]
        if command[:-1] == shell_command("")[:-1]:  # cmd does not undo the quoting of a list.
            words = f'{subprocess.list2cmdline(words[:-1])} "{words[-1]}"'
    if terminal:
        _require_program(words[0], folder, variables)  # The shell would only say so on the screen.
        words, streams = ["/bin/sh", "-c", _ON_TERMINAL, terminal, *words], {}
    if limits and confinement.has_seatbelt():
        words = confinement.under_seatbelt(words, limits)
    return subprocess.Popen(words, cwd=folder, env=variables, start_new_session=True, **streams)


def shell_command(text: str) -> list[str]:
    return ["cmd", "/d", "/s", "/c", text] if sys.platform == "win32" else ["/bin/sh", "-c", text]


def under_landlock(start: Callable[[], Process], limits: Limits, denials: Denials) -> Process:
    """Landlock binds a thread and its children, so a thread is made to be bound, and to start it.

    Nothing then has to run between fork and exec, which is unsafe beside threads.
    """
    from pegcheck._targets.launching import write_watcher

    listeners: SimpleQueue[int | None] = SimpleQueue()
    results: SimpleQueue[Process | Exception] = SimpleQueue()

    def bound() -> None:
        listener = None
        try:
            try:
                confinement.restrict_this_thread(limits)
                listener = write_watcher.watch_this_thread(limits.offline)
            finally:
                listeners.put(listener)
            results.put(start())
        except Exception as error:
            results.put(error)

    def free() -> None:
        if (listener := listeners.get()) is None:
            denials.are_all_seen = False
        else:
            write_watcher.serve(listener, limits, denials)

    for work in (free, bound):
        threading.Thread(target=work, daemon=True).start()
    if isinstance(result := results.get(), Exception):
        raise result
    return result


def kill(process: Process) -> None:
    """With all that it has started."""
    if sys.platform == "win32":
        import psutil

        family = []
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True)
        process.kill()  # First, so that it starts no more.
        for child in family:
            with suppress(psutil.Error):
                child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _require_program(program: str, folder: Path, variables: Mapping[str, str]) -> None:
    folders = [""] if os.sep in program else os.get_exec_path(variables)
    paths = [path for each in folders if os.path.exists(path := folder / each / program)]
    if not any(os.access(path, os.X_OK) and not path.is_dir() for path in paths):
        code = errno.EACCES if paths else errno.ENOENT
        raise OSError(code, os.strerror(code))
