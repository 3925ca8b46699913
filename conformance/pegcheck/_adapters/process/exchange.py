"""One life of a process: a batch goes in, and whatever comes out is collected within bounds."""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, Literal

from pegcheck._adapters.base import Budget, Lines, text_of
from pegcheck._adapters.process.group import Process, ProcessGroup
from pegcheck._core import jsontext

Ending = Literal["ended", "silent", "long-line", "bulky", "overdue"]

LINGER_SECONDS = 0.3
_STDERR_BYTES = 4096
_BULK_BYTES = 64 * 2**20  # For all of a batch's lines of over 1 KiB together.
_WRITE_LINES = 2048


@dataclass(frozen=True)
class Exchange:
    lines: list[bytes]
    ending: Ending
    status: int | None  # None if we stopped the process.
    stderr: str
    seconds: float
    first_reply: float

    @property
    def death(self) -> str:
        if self.status is None:
            return "closed its output"
        if self.status >= 0:
            return f"exited with status {self.status}"
        return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"


class _Spellings(dict[bytes, bytes]):
    """Keeps one copy of each distinct line, since a board has few distinct replies."""

    bulk = 0
    longest = 0

    def __missing__(self, line: bytes) -> bytes:
        if len(line) > 1024:
            self.bulk += len(line)
            self.longest = max(self.longest, len(line.removesuffix(b"\r")))
        stripped = line.strip()
        if len(self) < 2**16 and len(line) <= 1024:
            self[line] = stripped
        return stripped


class _Pipes:
    """A thread for each pipe, since blocking reads and writes work on every platform."""

    def __init__(self, process: Process, on_replies: Callable[[int], None]) -> None:
        self.process = process
        self.on_replies = on_replies
        self.lines: list[bytes] = []
        self.unfinished = self.stderr = b""
        self.ending: Ending = "ended"
        self.started = self.active = time.monotonic()
        self.first_reply = self.longest_gap = 0.0
        self.finished = threading.Event()

    def write(self, lines: Lines, span: range) -> None:
        with suppress(OSError), _widened(self.process.stdin) as stdin:
            for start in span[::_WRITE_LINES]:
                stdin.write(text_of(lines, slice(start, min(start + _WRITE_LINES, span.stop))))
                self.active = time.monotonic()

    def read(self, most: int) -> None:
        spellings = _Spellings()
        with _widened(self.process.stdout) as stdout:
            while len(self.lines) <= most and (chunk := stdout.read1(2**18)):
                *whole, self.unfinished = (self.unfinished + chunk).split(b"\n")
                self._take(list(filter(None, map(spellings.__getitem__, whole))))
                if max(spellings.longest, len(self.unfinished) - 1) > jsontext.MAX_BYTES:
                    self.ending = "long-line"
                    break
                if spellings.bulk > _BULK_BYTES:
                    self.ending = "bulky"
                    break
                if sys.platform == "linux" and len(chunk) < 2**15:
                    time.sleep(0.001)  # A wide pipe can wait, and waking for each line is dear.
            self.finished.set()

    def _take(self, lines: list[bytes]) -> None:
        if not lines:
            return
        now = time.monotonic()
        if self.lines:
            self.longest_gap = max(self.longest_gap, now - self.active)
        else:
            self.first_reply = now - self.started
        self.active = now
        self.lines += lines
        self.on_replies(len(lines))

    def drain(self) -> None:
        with _widened(self.process.stderr) as stderr:
            while chunk := stderr.read1(2**16):
                self.stderr = (self.stderr + chunk)[-_STDERR_BYTES:]

    def output(self, died: bool = False) -> list[bytes]:
        """The last line needs no line end; but a piece that a death cut short is no reply."""
        last = self.unfinished.strip()
        return [*self.lines, last] if last and (not died or is_json([last])) else self.lines.copy()


def exchange(
    processes: ProcessGroup,
    lines: Lines,
    span: range,
    patience: float,
    budget: Budget,
    on_replies: Callable[[int], None],
    one_document: bool = False,
    linger: float = LINGER_SECONDS,
) -> Exchange:
    """Send `lines[span]` to a new process, and stop it after `patience` seconds of silence.

    With `one_document`, all of the output is one reply, on any number of lines. A process that has
    answered is stopped after `linger` seconds.
    """
    process = processes.start()
    pipes = _Pipes(process, on_replies)
    try:
        _spawn(pipes.write, lines, span)
        _spawn(pipes.read, jsontext.MAX_BYTES if one_document else len(span))
        drainer = _spawn(pipes.drain)
        ending = _watch(pipes, None if one_document else len(span), patience, linger, budget)
        if ending == "ended" and pipes.finished.is_set():
            _await_exit(process)
        status = process.poll()
        output = pipes.output(died=ending == "ended" and bool(status) and not one_document)
    finally:
        processes.stop(process)
    seconds = time.monotonic() - pipes.started
    drainer.join(LINGER_SECONDS)
    stderr = pipes.stderr.decode(errors="replace").strip()
    return Exchange(output, ending, status, stderr, seconds, pipes.first_reply or seconds)


def _watch(
    pipes: _Pipes, expected: int | None, patience: float, linger: float, budget: Budget
) -> Ending:
    while not pipes.finished.wait(0.02):
        active, status = pipes.active, pipes.process.poll()
        # One line too many may still come, as late as any line before it.
        quiet = time.monotonic() - active > linger + 2 * pipes.longest_gap
        late = time.monotonic() - (pipes.started if expected is None else active) > patience
        if quiet and (
            is_json(pipes.output()) if expected is None else len(pipes.lines) >= expected
        ):
            return "ended"
        if late and status is None:
            return "silent"
        # A grandchild can hold the pipe open after the process has died. Its last words come first.
        if (late or (quiet and status)) and not pipes.finished.wait(LINGER_SECONDS):
            if late or pipes.active == active:
                return "ended"
        elif budget.overdue:
            return "overdue"
    return pipes.ending


def is_json(lines: list[bytes]) -> bool:
    try:
        jsontext.decode(b"\n".join(lines))
    except jsontext.NotJson:
        return False
    return True


def _await_exit(process: Process) -> None:
    deadline = time.monotonic() + LINGER_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.001)


def _spawn(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _widened(pipe: IO[bytes] | None) -> Any:
    """The pipe with a larger buffer where Linux allows one, so that a fast target never waits."""
    if sys.platform == "linux" and pipe:
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)
    return pipe
