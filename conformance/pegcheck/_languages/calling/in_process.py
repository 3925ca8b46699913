"""A function of this process."""

import json
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from pegcheck._core.observation import RawReply
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._languages.calling.signature import Signature, signature_of
from pegcheck._languages.language import CallEntry
from pegcheck._languages.python.bridge.calling import call, call_with_document
from pegcheck._languages.python.bridge.main import describe
from pegcheck._languages.python.bridge.streams import CapturedOutput, NoInput
from pegcheck._languages.registry import PYTHON
from pegcheck._targets.adapter import Adapter, Budget, Lines, Settings


class FunctionAdapter(Adapter):
    """Nothing here can stop a function that hangs, or make it forget earlier calls."""

    batch = 4096
    restarts = False

    def __init__(self, function: Callable[..., Any], settings: Settings) -> None:
        super().__init__(settings)
        self._function = function
        facts = describe(function, getattr(function, "__globals__", {}))
        entry = CallEntry("", getattr(function, "__name__", "function"))
        description = msgspec.convert(facts, protocol.Description)
        self._signature = signature_of(entry, PYTHON, description)
        self._reader = ReplyReader(PYTHON, len(self._signature.parameters) == 1)

    def signature(self) -> Signature:
        return self._signature

    def reproduce(self, lines: Sequence[bytes]) -> str:
        name, texts = self._signature.name, (line.decode(errors="replace") for line in lines)
        if self._reader.takes_document:
            return "; ".join(f"{name}(json.loads({text!r}))" for text in texts)
        return "; ".join(f"{name}({repr(json.loads(text))[1:-1]})" for text in texts)

    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None:
        screen = CapturedOutput(echo=False)
        for index, line in enumerate(lines[:]):
            if budget.overdue:
                break
            with _STDIN.replaced(NoInput()), _STDOUT.replaced(screen):
                if self._reader.takes_document:
                    text = line.decode(errors="replace")
                    outcome = call_with_document(self._function, text, screen)
                else:
                    outcome = call(self._function, json.loads(line), screen)
            replies[index] = self._reader.read(protocol.decode(json.dumps(outcome).encode()))
            self.settings.on_replies(1)


class _StreamByThread:
    """Stands in for a stream of `sys` while any thread calls a function. Others keep theirs."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()
        self._by_thread: dict[int, list[object]] = {}
        self._original: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._by_thread.get(threading.get_ident(), [self._original])[-1], name)

    @contextmanager
    def replaced(self, stream: object) -> Iterator[None]:
        thread = threading.get_ident()
        with self._lock:
            if not self._by_thread:
                self._original = getattr(sys, self._name)
                setattr(sys, self._name, self)
            self._by_thread.setdefault(thread, []).append(stream)
        try:
            yield
        finally:
            with self._lock:
                self._by_thread[thread].pop()
                if not self._by_thread[thread]:
                    del self._by_thread[thread]
                if not self._by_thread:
                    setattr(sys, self._name, self._original)


_STDIN, _STDOUT = _StreamByThread("stdin"), _StreamByThread("stdout")
