"""A bridge process that stays alive, and is asked one thing at a time."""

import threading
from contextlib import suppress
from typing import Any

from pegcheck._core.observation import Broken
from pegcheck._languages.calling import protocol
from pegcheck._targets.process.group import ProcessGroup

_MAX_REPLY_BYTES = 2**26
_STDERR_BYTES = 4096


class Conversation:
    def __init__(self, processes: ProcessGroup) -> None:
        self._processes = processes
        self._process: Any = processes.start()
        self._stderr = b""
        self._drainer = threading.Thread(target=self._drain, daemon=True)
        self._drainer.start()

    def ask(self, request: bytes, seconds: float) -> protocol.Message | Broken:
        """After a `Broken`, the process is gone."""
        lines: list[bytes] = []
        worker = threading.Thread(target=self._exchange, args=(request, lines), daemon=True)
        worker.start()
        worker.join(min(seconds, threading.TIMEOUT_MAX))
        hung = worker.is_alive()
        if lines and (message := protocol.decode(lines[0])):
            return message
        self.close()
        self._drainer.join(1)
        stderr = self._stderr.decode(errors="replace").strip()
        if hung:
            return Broken("hung", f"no reply within {seconds:g} s", b"", stderr)
        if lines and lines[0].endswith(b"\n"):
            detail = "it wrote to the stream that carries its replies"
            return Broken("extra-lines", detail, lines[0][:1000], stderr)
        return Broken("died", "its process ended without a reply", b"", stderr)

    def close(self) -> None:
        self._processes.stop(self._process)
        with suppress(OSError):
            self._process.stdin.close()

    def _exchange(self, request: bytes, lines: list[bytes]) -> None:
        with suppress(OSError, ValueError):
            self._process.stdin.write(request + b"\n")
            self._process.stdin.flush()
            lines.append(self._process.stdout.readline(_MAX_REPLY_BYTES))

    def _drain(self) -> None:
        with self._process.stderr as stderr:
            while chunk := stderr.read1(2**16):
                self._stderr = (self._stderr + chunk)[-_STDERR_BYTES:]
