"""Makes the cases of later suites, and their right answers, while the target is at work."""

import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue

from pegcheck._core.case import Case


class Prefetcher:
    """`take` gives the suites in their order. The thread is one that Ctrl-C need not wait for."""

    def __init__(self, make: Callable[[str], list[Case]], suites: Sequence[str]) -> None:
        self._made: SimpleQueue[list[Case] | Exception] = SimpleQueue()
        self._closed = False
        threading.Thread(target=self._work, args=(make, suites), daemon=True).start()

    def take(self) -> list[Case]:
        made = self._made.get()
        if isinstance(made, Exception):
            raise made
        return made

    def close(self) -> None:
        self._closed = True

    def _work(self, make: Callable[[str], list[Case]], suites: Sequence[str]) -> None:
        every: list[Case] = []
        try:
            for suite in suites:
                self._made.put(cases := [] if self._closed else make(suite))
                every += cases
        except Exception as error:
            self._made.put(error)
        for case in every:
            if not self._closed:
                _ = case.output  # The case keeps it.
