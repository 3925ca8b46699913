"""The oracle as an implementation, right or playing a fault: on stdio, or on HTTP on loopback."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import IO

from pegcheck._contracts import contract_named
from pegcheck._contracts.base import Fault
from pegcheck._core import jsontext
from pegcheck._core.case import Document, read_input
from pegcheck._core.errors import UsageError, unknown
from pegcheck_oracle import InvalidInput
from pegcheck_oracle._rules import checked, rules

Answerer = Callable[[bytes], Document]


def answerer(contract: str, fault_name: str | None) -> Answerer:
    fault = None if fault_name is None else _fault(contract, fault_name)

    @lru_cache(maxsize=1)  # An audit of secrets sends one line many times.
    def read(line: bytes) -> Document:
        document: Document = read_input(line)
        try:
            return checked(contract, document)
        except InvalidInput as problem:
            if not fault or problem.code != fault.accepts:
                raise
        return document

    def respond(line: bytes) -> Document:
        try:
            document = read(line)
        except InvalidInput as problem:
            return problem.rejection()
        if not fault:
            return rules(contract).answer(document)
        return {k: v for k, v in fault.models[0](document).items() if k != fault.omits}

    return respond


def _fault(contract: str, name: str) -> Fault:
    faults = {fault.name: fault for fault in contract_named(contract).faults}
    if name not in faults:
        raise UsageError(unknown(f"{contract} fault", name, list(faults)))
    return faults[name]


def serve_lines(respond: Answerer, source: IO[bytes], sink: IO[bytes]) -> None:
    while line := source.readline(jsontext.MAX_BYTES + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):  # Pass over the rest of a line that is too long.
            rest = source.readline(jsontext.MAX_BYTES)
        if line.strip() or len(line) > jsontext.MAX_BYTES:
            sink.write(
                jsontext.encode(respond(line.removesuffix(b"\n").removesuffix(b"\r"))) + b"\n"
            )
            sink.flush()


def serve_http(
    respond: Answerer, routes: Mapping[str, Answerer], port: int, announce: Callable[[str], None]
) -> None:
    """`respond` answers at every path that `routes` lacks."""
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True
        timeout = 60

        def do_POST(self) -> None:
            length = self.headers.get("Content-Length", "")
            if not (length.isascii() and length.isdigit()):
                self._refuse(411, "the request needs a Content-Length")
            elif len(length) > 9 or int(length) > jsontext.MAX_BYTES:
                self._refuse(413, "the input is longer than 1 MiB")
            else:
                reply = routes.get(self.path, respond)(self.rfile.read(int(length)))
                self._send(400 if "error" in reply else 200, reply)

        def do_GET(self) -> None:
            self._refuse(405, "POST an input document")

        def _refuse(self, status: int, message: str) -> None:
            self.close_connection = True
            self._send(status, InvalidInput("bad-request", "", message).rejection())
            # Closing on unread data would reset the connection before the client reads this.
            self.connection.settimeout(1)
            for _ in range(1024):
                if status == 405 or not self.rfile.read1(2**16):
                    break

        def _send(self, status: int, reply: Document) -> None:
            body = jsontext.encode(reply) + b"\n"
            self.send_response_only(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            if self.close_connection:
                self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(OSError):  # The client went away.
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 256

    try:
        server = Server(("127.0.0.1", port), Handler)
    except OSError as error:
        raise UsageError(f"cannot listen on port {port}: {error.strerror}") from None
    with server:
        announce(f"http://127.0.0.1:{server.server_port}/")
        server.serve_forever()
