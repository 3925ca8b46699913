"""Loads one entry, and answers the requests of the bridge protocol."""

from __future__ import annotations

import _thread
import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from .calling import call, call_with_document, call_with_pairs
from .colors import show_colors
from .entries import define_nested, function_of, step_of
from .facts import constants_of, error_of, parameters_of, running_at
from .loading import Loader
from .streams import CapturedOutput, NoInput

_LONGEST_PAUSE = 10  # Seconds for an animation, or for the player to read. More is a hang.
_STUCK_SECONDS = 0.2  # Far longer than any scorer needs for one call.


def describe(function: Callable[..., Any], scope: dict[str, Any]) -> dict[str, Any]:
    return {
        "is": "description",
        "parameters": parameters_of(function),
        "constants": constants_of(scope),
        "file": scope.get("__file__") or "",
    }


class Bridge:
    def __init__(self, entry: dict[str, Any]) -> None:
        loader = Loader(entry["skip"])
        scope: dict[str, Any] = {}
        self.problem: dict[str, Any] = {}
        try:
            scope = loader.load(entry["location"])
            define_nested(entry["expression"], scope)
            if entry["start"] is None:
                self.function = function_of(entry["expression"], scope)
            else:
                self.start = step_of(entry["start"], "secret", scope)
                self.function = step_of(entry["expression"], "guess", scope)
        except BaseException as error:
            own = [n for n, v in scope.items() if getattr(v, "__module__", 0) == scope["__name__"]]
            self.problem = {"is": "problem", "error": error_of(error), "defines": own}
        self.scope, self.stopped = scope, loader.stopped
        self.screen = CapturedOutput(echo=True)
        self.call: object = None  # The latest request.

    def answer(self, request: Any) -> dict[str, Any]:
        operation = "call" if isinstance(request, list) else request["op"]
        if self.problem or operation == "describe":
            facts = self.problem or describe(self.function, self.scope)
            return {**facts, "stopped": self.stopped}
        sys.stdout, self.screen.echo = self.screen, operation != "pairs"
        if operation == "call":
            return call(self.function, request, self.screen)
        if operation == "document":
            return call_with_document(self.function, request["text"], self.screen)
        if operation == "pairs":
            return call_with_pairs(self.function, request, self.screen)
        if operation == "start":
            return call(self.start, [request["secret"]], self.screen)
        return call(self.function, [request["guess"]], self.screen)


def _tell_where_it_is_stuck(bridge: Bridge, thread: int, sleep: Callable[[float], None]) -> None:
    """A call that hangs is killed from outside, so the line has to be told beforehand."""
    told = None
    while True:
        call = bridge.call
        sleep(_STUCK_SECONDS)
        is_stuck = isinstance(call, list) and call is bridge.call and call is not told
        if is_stuck and (place := running_at(sys._current_frames().get(thread))):
            os.write(2, f"[pegcheck: still running at {place}]\n".encode(errors="replace"))
            told = call


def main(entry_text: str) -> None:
    entry = json.loads(entry_text)
    # The protocol keeps the real streams. The user's code gets no input, and prints to stderr.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):  # What it prints while loading has no bearing on a finding.
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdin, sys.argv, sys.dont_write_bytecode = NoInput(), [entry["location"]], True
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    if entry["start"] is None:  # A game that opens a window would wait in it for ever.
        os.environ.pop("DISPLAY", None)
        os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    show_colors(entry["location"])
    sleep, loading = time.sleep, True
    time.sleep = lambda seconds: sleep(
        0 if loading or float(seconds) <= _LONGEST_PAUSE else seconds
    )
    bridge = Bridge(entry)
    loading = False
    sys.stdout.flush()
    os.dup2(2, 1)
    _thread.start_new_thread(_tell_where_it_is_stuck, (bridge, _thread.get_ident(), sleep))
    for line in requests:
        bridge.call = request = json.loads(line)
        replies.write(json.dumps(bridge.answer(request)).encode() + b"\n")
        replies.flush()
    sys.stderr.flush()
    os._exit(0)  # Threads that the file started must not hold the process up.
