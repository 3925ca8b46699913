"""Reads a text file in batches of lines, so that memory does not grow with the file."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO

MAX_LINE = 2**20  # A longer line comes in pieces, of which only the last has a line end.
_BATCH_CHARACTERS = 2**18
_LINES_AT_ONCE = 32


class LineBatches:
    """With `keep_on_interrupt`, Ctrl-C ends the file, so that the lines read so far still count."""

    def __init__(self, file: IO[str], keep_on_interrupt: bool = False) -> None:
        self.interrupted = False
        self._lines = iter(partial(file.readline, MAX_LINE), "")
        self._keep_on_interrupt = keep_on_interrupt
        self._next: list[str] = []

    def __iter__(self) -> Iterator[list[str]]:
        return iter(self.take, [])

    def peek(self) -> list[str]:
        self._next = self._next or self._read()
        return self._next

    def take(self) -> list[str]:
        """The next batch, which is empty at the end of the file."""
        batch, self._next = self.peek(), []
        return batch

    def take_line(self) -> str:
        return self._next.pop(0) if self.peek() else ""

    def _read(self) -> list[str]:
        batch: list[str] = []
        size = 0
        try:
            while size < _BATCH_CHARACTERS and not self.interrupted:
                count = len(batch)
                batch.extend(islice(self._lines, _LINES_AT_ONCE))
                if len(batch) == count:
                    break
                size += sum(map(len, batch[count:]))
        except KeyboardInterrupt:
            if not self._keep_on_interrupt:
                raise
            self.interrupted = True
        return batch


def is_unicode(text: str) -> bool:
    """Whether the text holds no byte that could not be decoded."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)
