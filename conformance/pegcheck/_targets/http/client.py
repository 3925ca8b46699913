"""Requests to one server: connections, time limits and rate limits. Threads may share a client."""

import re
import socket
import sys
import time
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import unquote

import urllib3
from urllib3 import HTTPHeaderDict
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, ReadTimeoutError

from pegcheck._core import jsontext
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._targets.http.response import TimedReader, TimedResponse
from pegcheck._targets.http.secrets import Credentials

_CONNECT_SECONDS = 5.0
_RATE_LIMIT_SECONDS = 60.0


class Answer(NamedTuple):
    """`data` is cut off soon after `jsontext.MAX_BYTES`."""

    status: int
    headers: HTTPHeaderDict
    data: bytes


class NoAnswer(Exception):
    """A request got no whole response. The message says why."""


class CannotConnect(NoAnswer):
    """The server never got the request."""


class TimedOut(NoAnswer):
    pass


class Dropped(NoAnswer):
    """The connection ended without a whole response."""


class Stale(Dropped):
    """A kept-alive connection was closed before any response, as a server may do at any time."""


class CutOff(Dropped):
    """The response began, and then the connection ended."""


class Client:
    def __init__(
        self, url: str, headers: Sequence[str], timeout: float, keep_alive: bool = True
    ) -> None:
        self.url = parse_url(url)
        self.address = address_of(url)
        self.keep_alive = keep_alive
        self.answered = False  # Whether any response has come.
        self.headers = HTTPHeaderDict()  # The user's, whose values are secret.
        for header in headers:
            self.headers.add(*parse_header(header))
        self.secrets = Credentials()
        if self.url.auth:
            user, _, password = unquote(self.url.auth, "latin-1").partition(":")
            basic = urllib3.make_headers(basic_auth=f"{user}:{password}")["authorization"]
            self.secrets.add_header(basic)
            self.headers.setdefault("Authorization", basic)
        for _, value in self.headers.items():
            self.secrets.add_header(value)
        self._timeout = timeout
        self._idle: deque[HTTPConnection] = deque()

    def close(self) -> None:
        """Close the idle connections. A later request opens a new one."""
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        allowance: float = 0,
    ) -> Answer:
        """Send it once, and again only after a rate limit. `allowance` adds to the timeout.

        The user's headers take the place of `headers` of the same name, but cookies are joined.
        """
        merged = self.headers.copy()
        for name, value in (headers or {}).items():
            if name.lower() == "cookie":
                merged[name] = "; ".join([*merged.getlist(name), value])
            else:
                merged.setdefault(name, value)
        waited = 0.0
        while True:
            answer = self._send(method, path, body, merged, self._timeout + allowance)
            self.answered = True
            retry_after = answer.headers.get("Retry-After")
            if not (answer.status == 429 or (answer.status == 503 and retry_after)):
                return answer
            pause = max(_seconds(retry_after), waited / 2, 0.05)
            if (waited := waited + pause) > _RATE_LIMIT_SECONDS:
                raise TargetError(
                    f"{self.address} answers HTTP {answer.status}, and the wait would pass"
                    f" {_RATE_LIMIT_SECONDS:g} s; lower --jobs or lift its rate limit"
                )
            time.sleep(pause)

    def _send(
        self, method: str, path: str, body: bytes | None, headers: HTTPHeaderDict, timeout: float
    ) -> Answer:
        try:
            connection, reused = self._idle.pop(), True
        except IndexError:
            connection, reused = self._connect(), False
        reader = TimedReader(connection.sock, timeout)
        connection.response_class = partial(TimedResponse, reader)  # type: ignore[assignment]
        connection.timeout = timeout
        try:
            # A server may reject a long body, and close, before it has read it all.
            with suppress(BrokenPipeError, ConnectionResetError):
                connection.request(method, path, body, headers, preload_content=False)
            answer = _answer(connection)
        except (TimeoutError, ReadTimeoutError):
            connection.close()
            raise TimedOut(f"no reply within {self._timeout:g} s") from None
        except (OSError, HTTPException, HTTPError):
            connection.close()
            if reader.received:
                raise CutOff("its response was cut off, or is not HTTP") from None
            raise (Stale if reused else Dropped)("it dropped the connection") from None
        expired = reused and answer.status == 408
        whole = len(answer.data) <= jsontext.MAX_BYTES
        if self.keep_alive and whole and not (expired or connection.is_closed):
            self._idle.append(connection)
        else:
            connection.close()
        if expired:
            raise Stale("it closed an idle connection")
        return answer

    def _connect(self) -> HTTPConnection:
        kind = HTTPSConnection if self.url.scheme == "https" else HTTPConnection
        host = (self.url.host or "").strip("[]")
        connection = kind(host, self.url.port or kind.default_port, timeout=_CONNECT_SECONDS)
        try:
            connection.connect()
        except (OSError, HTTPError, ValueError) as error:
            connection.close()
            raise CannotConnect(f"cannot connect: {error.__cause__ or error}") from None
        return connection


def _answer(connection: HTTPConnection) -> Answer:
    if sys.platform == "linux" and connection.sock:
        # Else a server that writes headers and body apart waits 40 ms for our ACK.
        connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
    data = b""
    with connection.getresponse() as response:
        while len(data) <= jsontext.MAX_BYTES and (chunk := response.read1(2**16, True)):
            data += chunk
    return Answer(response.status, response.headers, data)


def parse_url(text: str) -> urllib3.util.Url:
    with suppress(HTTPError):
        url = urllib3.util.parse_url(text)
        if url.scheme in ("http", "https") and url.host:
            return url
    raise UsageError("--url takes an address such as http://127.0.0.1:8000/score")


def address_of(url: str) -> str:
    """The URL without its credentials."""
    return parse_url(url)._replace(auth=None).url


def parse_header(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"([\w!#$%&'*+.^`|~-]+) *:([\t -~]*)", text.strip(), re.ASCII)
    if not found:  # The text may hold a secret, so it is not shown.
        raise UsageError("--header takes 'Name: value', on one line, in ASCII")
    return found[1], found[2].strip()


def _seconds(retry_after: str | None) -> float:
    try:
        return urllib3.Retry().parse_retry_after(retry_after or "0")
    except (HTTPError, ValueError, OverflowError):
        return 1.0
