"""A function: in a child process behind a bridge, or in this process."""

import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pegcheck._adapters.base import Adapter, Broken, Budget, Lines, Reply, Settings
from pegcheck._adapters.function import bridge
from pegcheck._adapters.process.stream import StreamAdapter
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.text import FilePath

_JAVASCRIPT = (".js", ".cjs", ".mjs")
_RETURNED = b'{"returned": '
_MOST_NOTES = 5
_MISSING = "No module named"


class Signature(NamedTuple):
    location: str  # As `--call` takes it; empty for a function of this process.
    name: str
    parameters: Sequence[str]
    constants: Sequence[Sequence[str]]
    file: str
    stopped: Sequence[str] = ()  # The statements of the file that were cut short, and why.

    @property
    def summary(self) -> list[str]:
        more = f", and so were {len(self.stopped) - 1} more statements" * (len(self.stopped) > 1)
        return [f"While loading, {first}{more}." for first in self.stopped[:1]]

    @property
    def lacks_a_package(self) -> bool:
        return any(_MISSING in note for note in self.stopped)

    @property
    def details(self) -> list[str]:
        return _details(self.stopped, self.lacks_a_package)

    @property
    def is_javascript(self) -> bool:
        return self.location.endswith(_JAVASCRIPT)


class BridgeAdapter(StreamAdapter):
    batch = 2**17

    def __init__(self, call: str, interpreter: FilePath | None, settings: Settings) -> None:
        found = re.fullmatch(r"((?:[A-Za-z]:[\\/])?[^:]+):(.*\S.*)", call, re.DOTALL)
        if not found:
            raise UsageError(f"--call takes FILE:FUNCTION, such as game.py:score, not {call!r}")
        location = self._location = found[1]
        self._entry = found[2].strip()
        is_javascript = location.endswith(_JAVASCRIPT)
        is_file = os.path.isfile(settings.folder / location)  # noqa: PTH113
        if is_file and Path(location).suffix not in (".py", "", *_JAVASCRIPT):
            raise UsageError("--call takes Python or JavaScript; for others, see pegcheck init")
        is_module = all(part.isidentifier() for part in location.split("."))
        if not is_file and (is_javascript or location.endswith(".py") or not is_module):
            raise UsageError(f"there is no file {location}")
        script = Path(bridge.__file__).with_suffix(".cjs" if is_javascript else ".py")
        program = os.fspath(interpreter or ("node" if is_javascript else sys.executable))
        super().__init__([program, str(script), location, self._entry], settings)

    def signature(self) -> Signature:
        result = self._exchange([b"?"], range(1), self._full_patience(Budget(0)), Budget(0))
        reply = b"".join(result.lines[:1])
        if not reply.startswith((b'{"parameters"', b'{"problem"')):
            what = "did not finish loading" if result.ending == "silent" else result.death
            if "bridge.py" in result.stderr and "SyntaxError" in result.stderr:
                raise TargetError("--interpreter needs Python 3.8 or later")
            raise TargetError(f"{self._location} could not be loaded: it {what}\n{result.stderr}")
        found = json.loads(reply)
        if "problem" in found:
            defines = [f"It defines {', '.join(found['defines'])}."] * bool(found["defines"])
            problem = f"{self._location}:{self._entry} could not be loaded: {found['problem']}"
            foreign = _MISSING in str(found) or "SyntaxError" in problem
            raise TargetError("\n".join([problem, *defines, *_details(found["notes"], foreign)]))
        if found["skip"]:  # Later processes need not wait for these statements again.
            self._processes.command.append(json.dumps(found["skip"]))
        if found["file"]:
            found["file"] = str(self.settings.folder / found["file"])
        described = [found[name] for name in ("parameters", "constants", "file", "notes")]
        return Signature(self._location, self._entry, *described)

    def _fill(self, lines: Lines, replies: list[Reply], budget: Budget) -> None:
        try:
            super()._fill(lines, replies, budget)
        finally:  # After Ctrl-C too, since the replies so far are still judged.
            opened = {reply: _opened(reply) for reply in set(replies)}
            replies[:] = map(opened.get, replies)


class FunctionAdapter(Adapter):
    """Nothing here can stop a function that hangs, or make it forget earlier calls."""

    batch = 4096
    restarts = False

    def __init__(self, function: Callable[..., Any], settings: Settings) -> None:
        super().__init__(settings)
        self._function = function
        found = bridge.describe(function, getattr(function, "__globals__", {}))
        self._signature = Signature("", getattr(function, "__name__", "function"), **found)

    def signature(self) -> Signature:
        return self._signature

    def reproduce(self, lines: Sequence[bytes]) -> str:
        name, texts = self._signature.name, (line.decode(errors="replace") for line in lines)
        if len(self._signature.parameters) == 1:
            return "; ".join(f"{name}(json.loads({text!r}))" for text in texts)
        return "; ".join(f"{name}({repr(json.loads(text))[1:-1]})" for text in texts)

    def _fill(self, lines: Lines, replies: list[Reply], budget: Budget) -> None:
        arity, screen = len(self._signature.parameters), bridge.Screen(echo=False)
        stdin, sys.stdin = sys.stdin, bridge.NoPlayer()
        try:
            for index, line in enumerate(lines[:]):
                if budget.overdue:
                    break
                replies[index] = _opened(bridge.respond(self._function, arity, line, screen))
                self.settings.on_replies(1)
        finally:
            sys.stdin = stdin


Function = BridgeAdapter | FunctionAdapter


def adapter_for(
    function: str | Callable[..., Any], interpreter: FilePath | None, settings: Settings
) -> Function:
    if isinstance(function, str):
        return BridgeAdapter(function, interpreter, settings)
    if interpreter:
        raise UsageError('an interpreter needs a target of the form "FILE:FUNCTION"')
    return FunctionAdapter(function, settings)


def _details(stopped: Sequence[str], foreign: bool) -> list[str]:
    advice = "If it needs another environment or version, add --interpreter PATH."
    return [f"While loading, {note}." for note in stopped[:_MOST_NOTES]] + [advice] * foreign


def _opened(reply: Reply) -> Reply:
    """The result that a bridge's reply holds, or the crash that it tells of."""
    if isinstance(reply, bytes) and reply.startswith(_RETURNED):
        return reply[len(_RETURNED) : -1]
    if isinstance(reply, bytes) and reply.startswith(b'{"raised"'):
        text = json.loads(reply)["raised"]
        return Broken("raised", text if text.startswith("it ") else f"it raised {text}")
    return reply
