"""Asks the system what a game's threads are doing: working, sleeping or waiting for its terminal.

Linux says which system call each thread is blocked in. Other systems only say how much of the
processor a process has used.
"""

import os
import platform
import re
import struct
import time
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

PROC = Path("/proc")
_MOST_THREADS = 500
_BETWEEN_LOOKS = 0.25  # Seconds.
_LEAST_WORK = 0.05  # Seconds of the processor. A runtime's own timers use less.
_TIMERS_SHARE = 0.05  # Of the processor. A runtime that waits, as a JVM, uses less.

# The numbers of the system calls that matter here, from the kernel's tables.
_X86 = {0: "read", 19: "read", 7: "poll", 271: "ppoll", 23: "select", 270: "select"}
_X86 |= {232: "epoll", 281: "epoll", 441: "epoll2", 35: "sleep", 230: "sleep"}
_GENERIC = {63: "read", 65: "read", 73: "ppoll", 72: "select", 22: "epoll"}
_GENERIC |= {441: "epoll2", 101: "sleep", 115: "sleep"}
_CALLS = {"x86_64": _X86, "aarch64": _GENERIC, "riscv64": _GENERIC}.get(platform.machine(), {})


class Activity(Enum):
    READING = auto()  # Its only thread is blocked in a read of the terminal.
    LISTENING = auto()  # A thread waits for the terminal with no time limit, and none works.
    WATCHING = auto()  # A thread waits for the terminal, but a timer or another thread is live.
    BUSY = auto()  # It works or sleeps, and no thread waits for the terminal.
    UNKNOWN = auto()  # It does no work, and the system does not say why.


class Observer:
    """Says what a process and its descendants do about the terminal of that path."""

    def __init__(self, pid: int, terminal: str) -> None:
        self._pid, self._terminal = pid, terminal
        self._sees_calls = bool(_CALLS) and _shows_calls(pid)
        self._used, self._since = 0.0, time.monotonic()  # Processor time, and when it was read.

    def activity(self) -> Activity:
        if not self._sees_calls:
            return self._by_processor_time()
        try:
            threads = [_thread(folder, self._terminal) for folder in _threads(self._pid)]
        except PermissionError:  # The system lets no process look into another.
            return self._by_processor_time()
        except (OSError, struct.error):  # A thread has just ended, or has left its call.
            return Activity.BUSY
        if threads == [Activity.READING]:
            return Activity.READING
        if Activity.READING in threads or Activity.LISTENING in threads:
            return Activity.WATCHING if Activity.BUSY in threads else Activity.LISTENING
        if Activity.WATCHING in threads and Activity.BUSY not in threads:
            return Activity.WATCHING
        return Activity.BUSY

    def _by_processor_time(self) -> Activity:
        """A process's status is no guide: macOS calls one that waits running."""
        (used, runs), now = _usage(self._pid), time.monotonic()
        works = runs or abs(used - self._used) > _TIMERS_SHARE * _BETWEEN_LOOKS
        if works or now - self._since > _BETWEEN_LOOKS:
            self._used, self._since = used, now
        return Activity.BUSY if works else Activity.UNKNOWN


class Idleness:
    """Tells a process that sleeps or is blocked from one that is only slow, like a JVM."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._used = self._since = self._looked = 0.0

    def seconds(self, now: float) -> float:
        """For how long neither it nor a descendant has used the processor, or waited to."""
        if now - self._looked >= _BETWEEN_LOOKS:
            self._looked = now
            used, runs = _usage(self._pid)
            if runs or abs(used - self._used) >= _LEAST_WORK:
                self._used, self._since = used, now
        return self._looked - self._since


def _usage(pid: int) -> tuple[float, bool]:
    """The processor time of a process and its descendants, and whether one is known to run."""
    import psutil

    working = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    try:
        family = [game := psutil.Process(pid), *game.children(recursive=True)]
        runs = _shows_calls(pid) and any(process.status() in working for process in family)
        return sum(sum(process.cpu_times()[:4]) for process in family), runs
    except psutil.Error:  # One has just ended.
        return 0, True


def _shows_calls(pid: int) -> bool:
    folder = PROC / str(pid) / "task" / str(pid)
    return (folder / "syscall").exists() and (folder / "children").exists()


def _threads(pid: int) -> Iterator[str]:
    """Their folders. Paths are text here, since `Path` would cost more than the looking."""
    processes, count = [str(pid)], 0
    while processes and count < _MOST_THREADS:
        for thread in list(os.scandir(f"{PROC}/{processes.pop()}/task")):
            processes += _text(f"{thread.path}/children").split()
            count += 1
            yield thread.path


def _text(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read().decode()


def _thread(folder: str, terminal: str) -> Activity:
    """What the process would be doing if this were its only thread."""
    number, *rest = _text(f"{folder}/syscall").split()
    if number == "running":
        return Activity.BUSY
    arguments = [int(word, 16) for word in rest]

    def is_terminal(descriptor: int) -> bool:
        link = f"{folder}/fd/{descriptor}"
        return os.path.islink(link) and os.readlink(link) in (terminal, "/dev/tty")

    match _CALLS.get(int(number)):
        case "sleep":
            return Activity.BUSY
        case "read":
            return Activity.READING if is_terminal(arguments[0]) else Activity.UNKNOWN
        case "poll" | "ppoll" as call:
            entries = _memory(folder, arguments[0], 8 * min(arguments[1], 64))
            watched = [descriptor for descriptor, _, _ in struct.iter_unpack("ihh", entries)]
            timed = _is_timed(arguments[2]) if call == "poll" else arguments[2] != 0
        case "select":
            bits = int.from_bytes(_memory(folder, arguments[1], 8), "little")
            watched = [fd for fd in range(min(arguments[0], 64)) if bits >> fd & 1]
            timed = arguments[4] != 0
        case "epoll" | "epoll2" as call:
            listing = _text(f"{folder}/fdinfo/{arguments[0]}")
            watched = [int(fd) for fd in re.findall(r"tfd: *(\d+)", listing)]
            timed = _is_timed(arguments[3]) if call == "epoll" else arguments[3] != 0
        case _:
            return Activity.UNKNOWN
    if not any(map(is_terminal, watched)):
        return Activity.UNKNOWN
    return Activity.WATCHING if timed else Activity.LISTENING


def _is_timed(milliseconds: int) -> bool:
    """A negative 32-bit number means no time limit."""
    return not milliseconds & 0x80000000


def _memory(folder: str, address: int, size: int) -> bytes:
    if not address:
        return b""
    with open(f"{folder}/mem", "rb", buffering=0) as memory:
        return os.pread(memory.fileno(), size, address)
