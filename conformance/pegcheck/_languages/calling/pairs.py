"""Every secret against every guess, with the bridge counting through the pairs itself."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.conversation import Conversation
from pegcheck._languages.calling.replies import ReplyReader
from pegcheck._targets.adapter import START_UP_SECONDS, Adapter, Budget, in_parallel

_COLUMNS = 2048  # The most guesses in a request, so that reading them is a small part of its work.
_FIRST_PAIRS = 64
_SECONDS_PER_REQUEST = 0.25

_Block = tuple[slice, slice]  # The rows of its secrets, and the columns of its guesses.


class PairScorer:
    """Sends blocks of pairs. One that gets no answer is sent again as single calls."""

    def __init__(
        self,
        adapter: Adapter,
        converse: Callable[[], Conversation],
        reader: ReplyReader,
        pairs: protocol.Pairs,
        budget: Budget,
    ) -> None:
        self._adapter, self._converse, self._reader = adapter, converse, reader
        self._pairs, self._budget = pairs, budget
        self._numbers: dict[RawReply, int] = {None: 0}
        self._indexes = np.zeros((len(pairs.secrets), len(pairs.guesses)), np.int32)
        self._next = (0, 0)  # The first row and column that no block has taken.
        self._lock = threading.Lock()

    def run(self, jobs: int) -> tuple[list[RawReply], NDArray[np.int32]]:
        try:
            in_parallel(self._work, min(jobs, 1 + self._indexes.size // protocol.MAX_PAIRS))
        except KeyboardInterrupt:
            self._adapter.stop.request()
        with self._lock:  # After Ctrl-C, workers may still be writing.
            return list(self._numbers), self._indexes.flatten()

    def _work(self, _: int) -> None:
        conversation, size = self._converse(), _FIRST_PAIRS
        allowance = START_UP_SECONDS
        try:
            while not (self._budget.spent or self._adapter.stop.requested):
                if not (block := self._take(size)):
                    return
                secrets, guesses = self._pairs.secrets[block[0]], self._pairs.guesses[block[1]]
                request = msgspec.structs.replace(self._pairs, secrets=secrets, guesses=guesses)
                started, patience = time.monotonic(), self._adapter.settings.timeout + allowance
                table = conversation.ask(request.line(), patience)
                if isinstance(table, protocol.OutcomeTable):
                    replies = list(map(self._reader.read, table.outcomes))
                    self._record(block, replies, np.frombuffer(table.indexes, "<u2"))
                    self._adapter.settings.on_replies(len(table.indexes) // 2)
                    if time.monotonic() - started < _SECONDS_PER_REQUEST / 2:
                        size = min(protocol.MAX_PAIRS, 2 * size)
                    allowance = 8 * _SECONDS_PER_REQUEST
                elif not self._adapter.stop.requested:
                    conversation.close()
                    self._call_singly(block, request, table, patience)
                    conversation, allowance = self._converse(), START_UP_SECONDS
        finally:
            conversation.close()

    def _take(self, size: int) -> _Block | None:
        """The next pairs: whole rows of a band of columns, or a part of its first row."""
        with self._lock:
            (row, column), (height, width) = self._next, self._indexes.shape
            if column >= width or not height:
                return None
            left = column - column % _COLUMNS
            right = min(width, left + _COLUMNS)
            count = max(1, size // (right - left)) if column == left else 1
            stop = min(right, column + size)
            if stop < right:
                self._next = row, stop
            else:
                self._next = (row + count, left) if row + count < height else (0, right)
            return slice(row, row + count), slice(column, stop)

    def _call_singly(
        self, block: _Block, request: protocol.Pairs, failure: object, patience: float
    ) -> None:
        step = -1 if request.guess_first else 1
        lines = [
            msgspec.json.encode([*[secret, guess][::step], *request.extra])
            for secret in request.secrets
            for guess in request.guesses
        ]
        started = time.monotonic()
        replies = self._adapter.send(lines, self._budget)
        was_only_slow = time.monotonic() - started > patience / 2
        if isinstance(failure, Broken) and not (failure.reason == "hung" and was_only_slow):
            culprits = (r for r in replies if isinstance(r, Broken) and r.reason != "raised")
            if None not in replies and not any(culprits):
                detail = f"in a long run of calls: {failure.detail}, though it answers each part"
                replies[-1] = Broken("batch", detail, b"", failure.stderr, tuple(lines[:-1]))
                self._budget.found += 1
        self._record(block, replies, np.arange(len(replies)))

    def _record(self, block: _Block, replies: Sequence[RawReply], indexes: NDArray[Any]) -> None:
        with self._lock:
            numbers = [self._numbers.setdefault(reply, len(self._numbers)) for reply in replies]
            target = self._indexes[block]
            target[:] = np.array(numbers, np.int32)[indexes].reshape(target.shape)
