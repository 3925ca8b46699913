"""Measures a wait, leaving out the time for which pegcheck was suspended, as by Ctrl-Z."""

import threading
import time

TICK_SECONDS = 0.25
_SUSPENDED_SECONDS = 1.0


class Stopwatch:
    """Read it at least every `TICK_SECONDS`: a much longer gap is taken for a suspension."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_read = time.monotonic()
        self._seconds = 0.0

    def seconds(self) -> float:
        with self._lock:
            now = time.monotonic()
            gap, self._last_read = now - self._last_read, now
            self._seconds += gap if gap < _SUSPENDED_SECONDS else TICK_SECONDS
            return self._seconds
