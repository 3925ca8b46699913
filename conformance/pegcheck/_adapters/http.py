"""A server that takes each input as a POST."""

import html
import json
import re
import shlex
import socket
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import quote, unquote

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, ReadTimeoutError

from pegcheck._adapters.base import (
    START_UP_SECONDS,
    Adapter,
    Broken,
    Budget,
    Lines,
    Rejected,
    Reply,
    Settings,
    in_parallel,
)
from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError, UsageError

_REJECTIONS = (400, 413, 422)
_CONNECT_SECONDS = 5.0
_RESTART_SECONDS = 3.0  # For a supervisor to bring a dead server back.
_THROTTLE_SECONDS = 60.0
_STALE = 3  # After this many, connections are no longer kept alive.


class _NoReply(Exception):
    """A request failed. It has no `blame` if the server never got it.

    It is `stale` if a used connection was dropped, which a server may do at any time.
    """

    def __init__(self, reason: str, blame: Broken | None = None, stale: bool = False) -> None:
        super().__init__(reason)
        self.blame = blame
        self.stale = stale


class HttpAdapter(Adapter):
    restarts = False

    def __init__(self, url: str, headers: Sequence[str], settings: Settings) -> None:
        super().__init__(settings)
        self._url = parse_url(url)
        self._given = dict(map(_parse_header, headers))
        if self._url.auth:
            basic = urllib3.make_headers(basic_auth=unquote(self._url.auth))
            self._given.setdefault("Authorization", basic["authorization"])
        self._headers = self._given.copy()
        if "content-type" not in map(str.lower, self._given):
            self._headers["Content-Type"] = "application/json"
        self._address = self._url._replace(auth=None).url
        self.batch = 128 * min(settings.jobs, 8)
        self._idle: deque[HTTPConnection] = deque()
        self._answered = self._gone = self._one_at_a_time = False
        self._stalled: Budget | None = None
        self._stale = 0  # Connections that the server closed without saying that it would.

    def reproduce(self, lines: Sequence[bytes]) -> str:
        command = ["curl", "-sS", "-g", self._address]
        for name, value in self._headers.items():
            command += ["-H", f"{name}: {'VALUE' if name in self._given else value}"]
        bodies = (line.decode(errors="replace") for line in lines)
        return "; ".join(shlex.join([*command, "--data-raw", body]) for body in bodies)

    def redact(self, text: str) -> str:
        # A server may echo a whole value, or the token after a word such as Bearer, escaped or not.
        parts = {part for value in self._given.values() for part in (value, *value.split()[1:])}
        for spell in (lambda part: json.dumps(part)[1:-1], html.escape, quote):
            parts |= set(map(spell, parts))
        parts |= {part.replace("/", "\\/") for part in parts}
        for part in sorted(parts, key=len, reverse=True):
            if len(part) >= 4:
                text = text.replace(part, "[hidden]")
        return text

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _fill(self, lines: Lines, replies: list[Reply], budget: Budget) -> None:
        bodies, pending = lines[:], deque(range(len(lines)))
        failed: dict[int, _NoReply] = {}

        def work(_: int) -> None:
            with suppress(IndexError):
                while not failed and not budget.overdue and not self.stop.requested:
                    index = pending.popleft()
                    try:
                        replies[index] = self._post(bodies[index])
                    except _NoReply as problem:
                        failed[index] = problem

        while pending and not (self._gone or budget.overdue or self._stalled is budget):
            started, workers = time.monotonic(), min(self._jobs(budget), len(pending))
            if self._one_at_a_time:
                workers = 1
            in_parallel(work, workers)
            if failed:
                for index, problem in sorted(failed.items()):
                    replies[index] = self._retry(bodies[index], problem, workers > 1, budget)
                failed.clear()
                budget.seconds -= time.monotonic() - started
                if budget.spent:
                    self._stalled = budget

    def _retry(self, body: bytes, problem: _NoReply, crowded: bool, budget: Budget) -> Reply:
        """Ask again alone, if the cause may be a stale connection or a neighbour in flight."""
        self.close()
        blame = problem.blame
        if self._gone or not self._is_alive(problem):
            blame = None if crowded else blame
        elif crowded or problem.stale or not blame:
            self.close()
            try:
                reply = self._post(body)
            except _NoReply as again:
                blame = again.blame
            else:
                self._reduce_concurrency(problem, crowded)
                return reply
        budget.found += 1
        return blame

    def _reduce_concurrency(self, problem: _NoReply, crowded: bool) -> None:
        """Use new connections, or one at a time. If it fails again, the server is at fault."""
        if problem.stale:
            self._stale += 1
            self.notes.append("A request was sent again: its kept-alive connection was closed.")
        elif crowded:
            self._one_at_a_time = True
            self.notes.append("A request failed beside others but not alone, so --jobs fell to 1.")

    def _is_alive(self, problem: _NoReply) -> bool:
        deadline = time.monotonic() + (_RESTART_SECONDS if self._answered else 0)
        while True:
            for body in self.settings.liveness_inputs():
                with suppress(_NoReply):
                    self._post(body, first=False)
                    return True
            if time.monotonic() > deadline:
                break
            time.sleep(0.2)
        if not self._answered:
            raise TargetError(f"{self._address} never answered: {problem}")
        self._gone = True
        self.notes.append(f"The server stopped answering ({problem}), so the rest was not run.")
        return False

    def _post(self, body: bytes, first: bool = True) -> Reply:
        timeout = self.settings.timeout + (START_UP_SECONDS if first and not self._answered else 0)
        waited = 0.0
        while True:
            status, retry_after, data = self._request(body, timeout)
            self._answered = True
            if not (status == 429 or (status == 503 and retry_after)):
                self.settings.on_replies(1)
                return self._interpret(status, data)
            pause = max(_seconds(retry_after), waited / 2, 0.05)
            if (waited := waited + pause) > _THROTTLE_SECONDS:
                raise TargetError(
                    f"{self._address} answers HTTP {status}, and the wait would pass"
                    f" {_THROTTLE_SECONDS:g} s; lower --jobs or lift its rate limit"
                )
            time.sleep(pause)

    def _interpret(self, status: int, data: bytes) -> Reply:
        if 200 <= status < 300:
            return data
        text = self.redact(data.decode(errors="replace"))[:500].strip()
        if status in _REJECTIONS:
            return Rejected(f"HTTP {status} {text}".strip())
        if status >= 500:
            return Broken("server-error", f"it answered HTTP {status}", text.encode())
        advice = "redirects are not followed" if status < 400 else "check the URL and --header"
        raise TargetError(f"{self._address} answered HTTP {status}: {advice}\n{text}".strip())

    def _request(self, body: bytes, timeout: float) -> tuple[int, str | None, bytes]:
        try:
            connection, used = self._idle.pop(), True
        except IndexError:
            connection, used = self._connect(), False
        deadline = time.monotonic() + timeout
        try:
            connection.timeout = timeout
            # A server may reject a long body, and close, before it has read it all.
            with suppress(BrokenPipeError, ConnectionResetError):
                connection.request(
                    "POST", self._url.request_uri, body, self._headers, preload_content=False
                )
            if sys.platform == "linux" and connection.sock:
                # Else a server that writes headers and body apart waits 40 ms for our ACK.
                connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            response, data = connection.getresponse(), b""
            while len(data) <= jsontext.MAX_BYTES and (chunk := response.read1(2**16, True)):
                data += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
        except (TimeoutError, ReadTimeoutError):
            connection.close()
            detail = f"no reply within {self.settings.timeout:g} s"
            raise _NoReply(detail, Broken("hung", detail)) from None
        except (OSError, HTTPException, HTTPError):
            connection.close()
            detail = "it dropped the connection, or does not speak HTTP"
            raise _NoReply(detail, Broken("died", detail), used) from None
        if len(data) > jsontext.MAX_BYTES or connection.is_closed or self._stale >= _STALE:
            response.close()
            connection.close()
        else:
            self._idle.append(connection)
        return response.status, response.headers.get("Retry-After"), data

    def _connect(self) -> HTTPConnection:
        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        host = (self._url.host or "").strip("[]")
        connection = kind(host, self._url.port or kind.default_port, timeout=_CONNECT_SECONDS)
        try:
            connection.connect()
        except (OSError, HTTPError, ValueError) as error:
            connection.close()
            raise _NoReply(f"cannot connect: {error.__cause__ or error}") from None
        return connection


def parse_url(text: str) -> urllib3.util.Url:
    with suppress(HTTPError):
        url = urllib3.util.parse_url(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    raise UsageError("--url takes an address such as http://127.0.0.1:8000/score")


def _parse_header(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"([\w!#$%&'*+.^`|~-]+) *:([\t -~]*)", text.strip(), re.ASCII)
    if not found:  # The text may hold a secret, so it is not shown.
        raise UsageError("--header takes 'Name: value', on one line, in ASCII")
    return found[1], found[2].strip()


def _seconds(retry_after: str | None) -> float:
    try:
        return urllib3.Retry().parse_retry_after(retry_after or "0")
    except (HTTPError, ValueError, OverflowError):
        return 1.0
