"""A response that has one time limit for all of it, and that skips interim responses."""

import io
import socket
from contextlib import suppress
from http.client import HTTPResponse
from typing import Any

from pegcheck._core.stopwatch import TICK_SECONDS, Stopwatch


class TimedReader(io.RawIOBase):
    """Reads a socket until `seconds` have passed, however slowly the bytes trickle in."""

    def __init__(self, sock: socket.socket, seconds: float) -> None:
        self.received = 0
        self._socket = sock
        self._seconds = seconds
        self._watch = Stopwatch()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._socket.settimeout(min(TICK_SECONDS, self._seconds))
        while self._watch.seconds() <= self._seconds:
            with suppress(TimeoutError):
                count = self._socket.recv_into(buffer)
                self.received += count
                return count
        raise TimeoutError


class TimedResponse(HTTPResponse):
    def __init__(self, reader: TimedReader, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        # A socket stays open for as long as a file that was made from it.
        self._socket_file, self.fp = self.fp, io.BufferedReader(reader)

    def begin(self) -> None:
        super().begin()
        while 102 <= self.status < 200:  # The base class skips only 100.
            self.headers = None  # type: ignore[assignment]
            super().begin()

    def close(self) -> None:
        super().close()
        self._socket_file.close()
