"""Starts a process, sends it a batch, and collects its output within limits of time and size."""

import math
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import IO, Any, Literal

from msgspec import Struct

from pegcheck._core import jsontext
from pegcheck._core.stopwatch import Stopwatch
from pegcheck._targets.adapter import Budget, Lines, text_of
from pegcheck._targets.launching.spawning import Process
from pegcheck._targets.process.group import ProcessGroup

BatchEnding = Literal["ended", "silent", "long-line", "bulky", "overdue"]

LINGER_SECONDS = 0.3
_STDERR_BYTES = 4096
_BULK_BYTES = 64 * 2**20  # For all of a batch's lines of over 1 KiB together.
_WRITE_LINES = 2048
_MANY_LINES = 2**13
_UNASKED_LINES = 20


class BatchExchange(Struct, frozen=True):
    lines: list[bytes]
    ending: BatchEnding
    status: int | None  # None if we stopped the process.
    stderr: str
    seconds: float
    first_reply: float
    longest_silence: float
    is_mixed: bool  # Whether some of the lines are JSON objects and some are not.

    @property
    def death(self) -> str:
        return "closed its output" if self.status is None else describe_status(self.status)


def describe_status(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


class _DistinctLines(dict[bytes, bytes]):
    """Keeps one copy of each distinct line, since a board has few distinct replies."""

    def __init__(self) -> None:
        self.bulk = self.longest = 0
        self.kinds: set[bool] = set()

    def __missing__(self, line: bytes) -> bytes:
        if len(line) > 1024:
            self.bulk += len(line)
            self.longest = max(self.longest, len(line.removesuffix(b"\r")))
        if stripped := line.strip():
            self.kinds.add(is_object(stripped))
        if len(self) < 2**16 and len(line) <= 1024:
            self[line] = stripped
        return stripped

    def split(self, text: bytes, is_proof: bool) -> list[bytes]:
        """The lines that are not blank. Only a proof is long enough to pay for loading NumPy."""
        if is_proof and len(text) > 2**15:
            from pegcheck._targets.process.even_lines import even_lines

            # Long lines must each be counted against the limit, so they go the plain way.
            if text.find(b"\n") < 1024 and (lines := even_lines(text, self.__getitem__)):
                return lines
        return list(filter(None, map(self.__getitem__, text.split(b"\n"))))


class _Pipes:
    """A thread for each pipe, since blocking reads and writes work on every platform."""

    def __init__(self, process: Process, on_replies: Callable[[int], None]) -> None:
        self.process = process
        self.on_replies = on_replies
        self.lines: list[bytes] = []
        self.distinct = _DistinctLines()
        self.unfinished = self.stderr = b""
        self.ending: BatchEnding = "ended"
        self.now = Stopwatch().seconds
        self.active = 0.0  # When it last took input or gave a line.
        self.first_reply = self.longest_gap = self.longest_silence = 0.0
        self.finished = threading.Event()

    def write(self, lines: Lines, span: range) -> None:
        with suppress(OSError), _widened(self.process.stdin) as stdin:
            for start in span[::_WRITE_LINES]:
                stdin.write(text_of(lines, slice(start, min(start + _WRITE_LINES, span.stop))))
                self.active = self.now()

    def read(self, most_lines: float, most_bytes: float) -> None:
        distinct, size = self.distinct, 0
        with _widened(self.process.stdout) as stdout:
            while len(self.lines) <= most_lines and (chunk := stdout.read1(2**18)):
                text = self.unfinished + chunk
                end = text.rfind(b"\n") + 1
                self.unfinished = text[end:]
                self._take(distinct.split(text[:end], is_proof=len(self.lines) > _MANY_LINES))
                size += len(chunk)
                longest = max(distinct.longest, len(self.unfinished) - 1)
                if longest > jsontext.MAX_BYTES or size > most_bytes:
                    self.ending = "long-line"
                    break
                if distinct.bulk > _BULK_BYTES:
                    self.ending = "bulky"
                    break
                if sys.platform == "linux" and len(chunk) < 2**15:
                    time.sleep(0.001)  # Reading many lines at once costs less than waking for each.
            self.finished.set()

    def _take(self, lines: list[bytes]) -> None:
        if not lines:
            return
        now = self.now()
        if self.lines:
            self.longest_gap = max(self.longest_gap, now - self.active)
        else:
            self.first_reply = now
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
) -> BatchExchange:
    """Send `lines[span]` to a new process, and stop it after `patience` seconds of silence.

    With `one_document`, all of the output is one reply, on any number of lines. A process that has
    answered is stopped after `linger` seconds.
    """
    most_lines = len(span) or _UNASKED_LINES
    process = processes.start()
    pipes = _Pipes(process, on_replies)
    try:
        _spawn(pipes.write, lines, span)
        limits = (math.inf, jsontext.MAX_BYTES + 2) if one_document else (most_lines, math.inf)
        _spawn(pipes.read, *limits)
        drainer = _spawn(pipes.drain)
        ending = _watch(pipes, None if one_document else most_lines, patience, linger, budget)
        if ending == "ended" and pipes.finished.is_set():
            with suppress(TimeoutExpired):
                process.wait(LINGER_SECONDS)
        status = process.poll()
        died = ending == "ended" and bool(status)
        output = pipes.output(died and bool(span) and not one_document)
    finally:
        processes.stop(process)
    seconds = pipes.now()
    drainer.join(LINGER_SECONDS)
    stderr = pipes.stderr.decode(errors="replace").strip()
    first_reply = pipes.first_reply or seconds
    is_mixed = len(pipes.distinct.kinds | set(map(is_object, output[-1:]))) > 1
    silence = pipes.longest_silence
    return BatchExchange(output, ending, status, stderr, seconds, first_reply, silence, is_mixed)


def _watch(
    pipes: _Pipes, expected: int | None, patience: float, linger: float, budget: Budget
) -> BatchEnding:
    while not pipes.finished.wait(0.02):
        active, status, now = pipes.active, pipes.process.poll(), pipes.now()
        pipes.longest_silence = max(pipes.longest_silence, now - active)
        # One line too many may still come, as late as any line before it.
        quiet = now - active > linger + 2 * pipes.longest_gap
        late = now - (0 if expected is None else active) > patience
        if quiet and (
            is_json(pipes.output()) if expected is None else len(pipes.lines) >= expected
        ):
            return "ended"
        if late and status is None:
            return "silent"
        # A grandchild can hold the pipe open after the process has died. Read what is left.
        if (late or (quiet and status)) and not pipes.finished.wait(LINGER_SECONDS):
            if late or pipes.active == active:
                return "ended"
        elif budget.overdue:
            return "overdue"
    return pipes.ending


def is_object(line: bytes) -> bool:
    return line.startswith(b"{")


def is_json(lines: list[bytes]) -> bool:
    try:
        jsontext.decode(b"\n".join(lines))
    except jsontext.NotJson:
        return False
    return True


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
