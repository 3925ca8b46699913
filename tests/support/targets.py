"""Small real programs and servers, made from the right Python example by changing one thing."""

import json
import runpy
import sys
import textwrap
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from support import PYTHON_EXAMPLE, with_quick_json

answer = runpy.run_path(PYTHON_EXAMPLE[1])["answer"]

# The contract's example, which is the first golden case.
EXAMPLE = {"secretCode": [1, 1, 2, 3], "guessedCode": [1, 2, 1, 1], "symbolCount": 6}
# A case in the middle of the patterns suite.
CULPRIT = {"secretCode": [0, 1, 1], "guessedCode": [1, 2, 0], "symbolCount": 3}
# 220 cases, among them the culprit.
SMALL = ["--suite", "patterns", "--length", "1..3"]

_START = f"""\
import os, sys, time
CULPRIT = {CULPRIT!r}
{with_quick_json(Path(PYTHON_EXAMPLE[1]).read_text().partition("def main")[0])}
"""
_LOOP = """\
for line in sys.stdin.buffer:
    reply = answer(line)
    case = json.loads(line)
    valid = "error" not in reply
    secret, guess = (case["secretCode"], case["guessedCode"]) if valid else ([], [])
{}
    print(json.dumps(reply), flush={})
"""


def program(source, name="target.py"):
    """The command for a script that has `answer(line)` at hand."""
    Path(name).write_text(_START + textwrap.dedent(source))
    return [sys.executable, "-S", name]


def scorer(each="pass", before="", after="", flush=True, name="target.py"):
    """A right scorer that runs `each` before every reply, with `case`, `secret` and `guess`."""
    loop = _LOOP.format(textwrap.indent(textwrap.dedent(each), "    "), flush)
    return program(f"{textwrap.dedent(before)}\n{loop}{textwrap.dedent(after)}", name)


def wrong_if(condition, before="", name="target.py"):
    """A scorer that gives a white too many for the valid inputs that meet `condition`."""
    return scorer(
        f"if valid and ({condition}): reply['whiteMisplacedPegs'] += 1", before, name=name
    )


def membership_if(condition):
    """A scorer that has the fault guess-membership for the valid inputs that meet `condition`."""
    return scorer(f"""
        if valid and ({condition}):
            marks = [2 if g == s else int(g in secret) for s, g in zip(secret, guess)]
            reply.update(whiteMisplacedPegs=marks.count(1), perPositionFeedback=marks)
    """)


def the_finding(run):
    (finding,) = run["findings"]
    return finding


def survivors():
    """Those still alive of the processes whose ids are in the file `pids`."""

    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(pid) for pid in Path("pids").read_text().split()]
    assert pids
    wait_until(lambda: not any(map(alive, pids)), seconds=5)
    return list(filter(alive, pids))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)


def right_response(request):
    reply = answer(request.body)
    request.send(400 if "error" in reply else 200, json.dumps(reply))


@contextmanager
def server(respond=right_response, protocol="HTTP/1.1", kind=ThreadingHTTPServer):
    """The URL of a loopback server. `respond` gets a request with `body`, `case` and `send`."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = protocol

        def do_POST(self):
            self.body = self.rfile.read(int(self.headers["Content-Length"]))
            self.case = json.loads(self.body)
            respond(self)

        def send(self, status, text="", **headers):
            self.send_response_only(status)
            self.send_header("Content-Length", len(text.encode()))
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(text.encode())

    class Server(kind):
        request_queue_size = 64

        def handle_error(self, *_):  # pegcheck hangs up on endless and late replies.
            pass

    with Server(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{running.server_port}/score"
        finally:
            running.shutdown()
